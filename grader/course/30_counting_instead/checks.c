/* Exercise 30. The right counts, and each wrong way to count, are read off the containers' scripts.
 */
#include "grader/checks/exercise.h"
#include "protocol.h"

static const char *const names[SCRIPT_COUNT] = {
    "a linked list", "an array that doubles by realloc", "a table that copies itself to grow",
    "a buffer that shrinks and then leaks", "a container with all its room from the start"};

static void add(struct script *script, size_t turn, size_t block, size_t size, bool by_realloc)
{
    script->steps[script->step_count++] = (struct step){turn, block, size, by_realloc};
}

static void write_scripts(struct bl_random *random, struct script *scripts)
{
    for (size_t s = 0; s < SCRIPT_COUNT; s++) {
        scripts[s].inserts = s == SCRIPT_COUNT - 1 ? 1 : 33 + bl_random_below(random, 30);
        add(&scripts[s], 0, 0, s == SCRIPT_COUNT - 1 ? 4096 : 24, false);
    }
    for (size_t i = 1; i <= scripts[0].inserts; i++)
        add(&scripts[0], i, i, 16, false);
    for (size_t room = 1, table = 1; room <= 64; room *= 2, table++) {
        add(&scripts[1], room / 2 + 1, 1, 8 * room, true);
        add(&scripts[2], room / 2 + 1, table, 16 * room, false);
        if (table > 1)
            add(&scripts[2], room / 2 + 1, table - 1, 0, false);
    }
    add(&scripts[3], 2, 1, 5000, false);
    add(&scripts[3], 9, 1, 700, true);
    add(&scripts[3], scripts[3].inserts + 1, 2, 64, false);
    for (size_t s = 0; s < SCRIPT_COUNT; s++)
        for (size_t block = 0; s != 3 && block < (s == 0 ? scripts[0].inserts + 1 : 8); block++)
            if (block == 0 || s == 0 || (s == 1 && block == 1) || (s == 2 && block == 7))
                add(&scripts[s], scripts[s].inserts + 1, block, 0, false);
}

/* Each is already divided by the number of inserts. */
struct counts {
    double mallocs, reallocs, at_create, at_destroy;
    double held, peak, from_create, without_realloc;
};

static struct counts count_script(const struct script *script)
{
    struct counts counts = {0};
    double sizes[BLOCK_LIMIT] = {0}, share = 1 / (double)script->inserts;
    for (const struct step *step = script->steps; step < script->steps + script->step_count;
         step++) {
        double calls = step->size > 0 ? share : 0;
        if (step->turn > script->inserts) {
            counts.at_destroy += calls;
            continue;
        }
        double change = ((double)step->size - sizes[step->block]) * share;
        sizes[step->block] = (double)step->size;
        *(step->turn == 0    ? &counts.at_create
          : step->by_realloc ? &counts.reallocs
                             : &counts.mallocs) += calls;
        counts.held += change;
        counts.peak = fmax(counts.peak, counts.held);
        counts.from_create += step->turn == 0 ? change : 0;
        counts.without_realloc += step->by_realloc ? 0 : change;
    }
    return counts;
}

static struct finding allocations_cause(struct counts counts, double given)
{
    double right = counts.mallocs + counts.reallocs;
    if (numbers_agree(given, right + counts.at_create) ||
        numbers_agree(given, right + counts.at_create + counts.at_destroy) ||
        numbers_agree(given, right + counts.at_destroy))
        return finding_of("setup_counted", "What create or destroy allocates is no work of an "
                                           "insert. Count over the inserts alone.");
    if (numbers_agree(given, counts.mallocs))
        return finding_of("realloc_missed", "Calls of counted_realloc were missed, so growing by "
                                            "realloc would look free.");
    return finding_of("wrong_value", "Start from 0 on every call, and keep the fraction.");
}

static struct finding bytes_cause(struct counts counts, double given)
{
    if (numbers_agree(given, counts.peak))
        return finding_of("peak", "That is the peak, which includes memory that has since been "
                                  "given back.");
    if (numbers_agree(given, counts.without_realloc))
        return finding_of("realloc_missed", "What counted_realloc adds or returns was missed.");
    if (numbers_agree(given, counts.held - counts.from_create))
        return finding_of("create_missed", "The memory from create is held too.");
    return finding_of("wrong_value", "Start from 0 on every call, and look before destroy.");
}

static void judge_tally(struct judge *judge, const struct script *script, const char *name,
                        struct tally tally)
{
    if (tally.creates != 1 || tally.inserts != script->inserts || tally.destroys != 1)
        judge_fail_all(judge, "allocations bytes", "wrong_calls",
                       "count_cost() must call create once, insert n times and destroy once.");
    if (tally.spoiled > 0)
        judge_fail(judge, "bytes", "contents_lost",
                   "In %s, counted_realloc() lost what the block held. Counting must not change "
                   "what the container does, so pass the call on to realloc.",
                   name);
    struct counts counts = count_script(script);
    double allocations = tally.cost.allocations_per_call, bytes = tally.cost.bytes_per_entry;
    if (!numbers_agree(allocations, counts.mallocs + counts.reallocs)) {
        struct finding cause = allocations_cause(counts, allocations);
        judge_fail(judge, "allocations", cause.mistake,
                   "For %zu inserts into %s, allocations_per_call is %.4g, but you gave %.4g. %s",
                   script->inserts, name, counts.mallocs + counts.reallocs, allocations,
                   cause.message);
    }
    if (!numbers_agree(bytes, counts.held)) {
        struct finding cause = bytes_cause(counts, bytes);
        judge_fail(judge, "bytes", cause.mistake,
                   "For %zu inserts into %s, bytes_per_entry is %.4g, but you gave %.4g. %s",
                   script->inserts, name, counts.held, bytes, cause.message);
    }
}

static void judge_gate(struct judge *judge)
{
    static const struct gate gates[GATE_COUNT] = {
        {.cost = {1, 16}, .baseline = {1, 16}, .tolerance = 0},
        {.cost = {1.01, 16.2}, .baseline = {1, 16}, .tolerance = 0.02},
        {.cost = {0, 8}, .baseline = {0, 8}, .tolerance = 0.02},
        {.cost = {0.5, 4}, .baseline = {1, 16}, .tolerance = 0.02},
        {.cost = {1.5, 20}, .baseline = {1, 16}, .tolerance = 0.5},
        {.cost = {1.1, 16}, .baseline = {1, 16}, .tolerance = 0.02},
        {.cost = {1, 24}, .baseline = {1, 16}, .tolerance = 0.02},
        {.cost = {0.01, 8}, .baseline = {0, 8}, .tolerance = 0.02},
        {.cost = {0.1, 17}, .baseline = {1, 16}, .tolerance = 0},
        {.cost = {0.11, 8}, .baseline = {0.1, 8}, .tolerance = 0.05},
    };
    const size_t passing = 5;
    const struct run *run = judge_run(judge, &(struct trial){.function = "within_budget()",
                                                             .checks = "gate",
                                                             .entry = ENTRY_GATE,
                                                             TRIAL_INPUT(gates)});
    for (size_t i = 0; run && i < GATE_COUNT; i++)
        if ((RUN_OUTPUTS(run, int, GATE_COUNT)[i] != 0) != (i < passing))
            judge_fail(judge, "gate", i < passing ? "false_alarm" : "regression_missed",
                       "A cost of {%g, %g} against a baseline of {%g, %g} with a "
                       "tolerance of %g, should %s. Both figures count, and a baseline may be 0.",
                       gates[i].cost.allocations_per_call, gates[i].cost.bytes_per_entry,
                       gates[i].baseline.allocations_per_call, gates[i].baseline.bytes_per_entry,
                       gates[i].tolerance, i < passing ? "pass" : "fail");
}

static void judge_counting(struct judge *judge)
{
    struct script scripts[SCRIPT_COUNT] = {0};
    write_scripts(judge_random(judge), scripts);
    const struct run *run = judge_run(judge, &(struct trial){.function = "count_cost()",
                                                             .checks = "allocations bytes",
                                                             .entry = ENTRY_COUNT,
                                                             TRIAL_INPUT(scripts)});
    for (size_t s = 0; run && s < SCRIPT_COUNT; s++)
        judge_tally(judge, &scripts[s], names[s], RUN_OUTPUTS(run, struct tally, SCRIPT_COUNT)[s]);
    judge_gate(judge);
    judge_pass(judge, "allocations", "only the inserts' allocations were counted, reallocs too");
    judge_pass(judge, "bytes", "the bytes are those still held after the last insert");
    judge_pass(judge, "gate", "the gate watches both figures");
}

const struct grading grading = {
    .functions = {"counted_malloc", "counted_realloc", "counted_free", "count_cost",
                  "within_budget"},
    .checks = {{"allocations", .points = 40}, {"bytes", .points = 40}, {"gate", .points = 20}},
    .judge = judge_counting,
};
