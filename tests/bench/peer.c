#include "tests/bench/peer.h"

#include "grader/base/file.h"
#include "grader/base/json.h"
#include "grader/engine/kit.h"
#include "harness/statistics/summary.h"
#include "tests/bench/trial.h"

#include <err.h>
#include <math.h>

enum {
    REPETITIONS = 10
};

const char *const peer_tool_names[PEER_TOOL_COUNT] = {"ours", "Google's"};

/* Runs a command line, in which $0 is the kit and $1 its build folder. Returns the seconds. */
__attribute__((format(printf, 1, 2))) static double run(const char *format, ...)
{
    struct text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&line, format, arguments);
    va_end(arguments);
    double seconds =
        trial_time("sh", "-c", text_string(&line), kit_root(), kit_build_folder(), NULL);
    text_free(&line);
    return seconds;
}

/* Builds the program if this is its first use. The caller frees the name. */
static char *program_for(enum peer_tool tool, enum peer_build build, int padding_bytes,
                         int more_per_mille)
{
    static const struct {
        const char *compiler, *source, *libraries;
    } tools[] = {
        [PEER_OURS] = {"cc", "ours.c", "\"$1/libbenchlings.a\" -lcjson -lm"},
        [PEER_GOOGLE] = {"c++", "google.cc", "-lbenchmark -lpthread"},
    };
    char *name = text_format("./program-%d-%d-%d-%d", tool, build, padding_bytes, more_per_mille);
    if (file_exists(name))
        return name;
    const char *compiler = tools[tool].compiler;
    const char *flags =
        build == PEER_DOCUMENTED ? "-O2 -I\"$0\" @\"$1/layout.flags\"" : "-O2 -I\"$0\"";
    char *cases = text_format("cases-%d-%d.o", tool, build);
    if (!file_exists(cases))
        run("%s %s -c \"$0/tests/bench/peers/%s\" -o %s", compiler, flags, tools[tool].source,
            cases);
    run("cc %s -c \"$0/tests/bench/peers/kernels.c\" -o original.o", flags);
    run("cc %s -c \"$0/tests/bench/peers/kernels.c\" -o edited.o -DTABLE=edited_kernels "
        "-DPADDING_BYTES=%d -DMORE_PER_MILLE=%d",
        flags, padding_bytes, more_per_mille);
    if (build == PEER_LINKS)
        run("\"$1/benchlings\" links %s -- cc original.o edited.o %s %s", name, cases,
            tools[tool].libraries);
    else
        run("%s original.o edited.o %s %s -o %s", compiler, cases, tools[tool].libraries, name);
    free(cases);
    return name;
}

static cJSON *load_result(void)
{
    struct error error = {0};
    cJSON *json = json_load("result.json", 1 << 26, &error);
    if (!json)
        errx(EXIT_FAILURE, "%s", error.message);
    return json;
}

static const cJSON *first_of(const cJSON *json, const char *list)
{
    return cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(json, list), 0);
}

static struct peer_answer ask_ours(const struct peer_question *question, const char *old,
                                   const char *new)
{
    static int seed;
    char *options = text_format("--min-effect %g --seed %d", question->min_effect_percent, ++seed);
    struct peer_answer answer = {0};
    if (question->one_program)
        answer.seconds = run("%s --filter ^%s/ --budget-s %g %s --json result.json", new,
                             question->kernel, question->seconds / 2, options);
    else
        answer.seconds = run(
            "\"$1/benchlings\" ab %s %s --filter ^%s/edited --budget-s %g %s --json >result.json",
            old, new, question->kernel, question->seconds, options);
    free(options);
    cJSON *json = load_result();
    const cJSON *row = first_of(json, "comparisons");
    for (enum bl_outcome outcome = BL_OUTCOME_SLOWER; outcome < BL_OUTCOME_COUNT; outcome++)
        if (strcmp(json_string(row, "outcome", ""), bl_outcome_ids[outcome]) == 0)
            answer.outcome = outcome;
    /* A total that is clearly slower fails the gate, whatever the medians say. */
    if (cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(row, "regression")))
        answer.outcome = BL_OUTCOME_SLOWER;
    answer.blames_address = strcmp(json_string(row, "cause", ""), bl_rungs[BL_ADDRESS].id) == 0;
    answer.ratio = json_number(row, "ratio", NAN);
    answer.half_width = log(json_number(row, "ci_high", NAN) / json_number(row, "ci_low", NAN)) / 2;
    answer.rounds = json_number(cJSON_GetObjectItemCaseSensitive(row, "new"), "count", NAN);
    cJSON_Delete(json);
    return answer;
}

/* Stores the times of the repetitions, which come case by case, and returns the seconds. */
static double run_google(const char *program, const char *kernel, const char *copy,
                         double min_time_s, double *times_ns, size_t wanted)
{
    double seconds = run("%s --benchmark_filter=^%s/%s --benchmark_min_time=%g "
                         "--benchmark_repetitions=%d --benchmark_out=result.json 2>/dev/null",
                         program, kernel, copy, min_time_s, REPETITIONS);
    cJSON *json = load_result();
    size_t count = 0;
    for (const cJSON *row = first_of(json, "benchmarks"); row && count < wanted; row = row->next)
        if (strcmp(json_string(row, "run_type", ""), "iteration") == 0)
            times_ns[count++] = json_number(row, "real_time", 0);
    if (count < wanted)
        errx(EXIT_FAILURE, "%s gave %zu times, not %zu", program, count, wanted);
    cJSON_Delete(json);
    return seconds;
}

static struct peer_answer ask_google(const struct peer_question *question, const char *old,
                                     const char *new)
{
    /* It takes only a least time for each repetition, so that is steered until the total fits. */
    static double repetition_share = 0.034;
    double times_ns[2 * REPETITIONS], *new_ns = times_ns + REPETITIONS;
    double min_time_s = question->seconds * repetition_share, seconds;
    if (question->one_program)
        seconds = run_google(new, question->kernel, "", min_time_s, times_ns, 2 * REPETITIONS);
    else
        seconds = run_google(old, question->kernel, "edited", min_time_s, times_ns, REPETITIONS) +
                  run_google(new, question->kernel, "edited", min_time_s, new_ns, REPETITIONS);
    repetition_share *= (3 + question->seconds / seconds) / 4;
    struct bl_comparison row =
        trial_compare(times_ns, new_ns, REPETITIONS, false, question->min_effect_percent);
    /* The test alone decides, without the further checks that `benchlings compare` would make. */
    struct peer_answer answer = {.outcome = BL_OUTCOME_UNDECIDED,
                                 .ratio = bl_median(times_ns, REPETITIONS) /
                                          bl_median(new_ns, REPETITIONS),
                                 .half_width = log(row.interval.high / row.interval.low) / 2,
                                 .rounds = REPETITIONS,
                                 .seconds = seconds};
    if (row.p_value < BL_ALPHA &&
        fabs(log(answer.ratio)) >= log1p(question->min_effect_percent / 100))
        answer.outcome = answer.ratio > 1 ? BL_OUTCOME_FASTER : BL_OUTCOME_SLOWER;
    return answer;
}

struct peer_answer peer_ask(struct peer_question question)
{
    char *old = program_for(question.tool, question.build, 0, 0);
    char *new =
        program_for(question.tool, question.build, question.padding_bytes, question.more_per_mille);
    struct peer_answer answer = question.tool == PEER_OURS ? ask_ours(&question, old, new)
                                                           : ask_google(&question, old, new);
    free(old);
    free(new);
    return answer;
}

double peer_time_ns(enum peer_tool tool, const char *kernel)
{
    char *program = program_for(tool, PEER_DOCUMENTED, 0, 0);
    double times_ns[REPETITIONS], median_ns;
    if (tool == PEER_GOOGLE) {
        run_google(program, kernel, "edited", 0.024, times_ns, REPETITIONS);
        median_ns = bl_median(times_ns, REPETITIONS);
    } else {
        run("%s --filter ^%s/edited --json result.json --warmup-ms 10 --warmup-cap-ms 10 --samples "
            "20",
            program, kernel);
        cJSON *json = load_result();
        median_ns = json_number(first_of(json, "cases"), "median_ns", 0);
        cJSON_Delete(json);
    }
    free(program);
    return median_ns;
}
