/* `make mutants`: grades every mutant of each solution, to find wrong answers that still pass.
 *
 * A mutant that scores 100 has survived. That is harmless if the compiler makes the very same code
 * of it. Any other survivor must be listed in the exercise's mutants.txt, under a line that
 * starts "why " and says why it still passes. The status is 1 if one is not listed, or if the
 * list names a mutant that does not survive.
 *
 * Arguments: a list of exercises, which may be empty; the number of processes; and "again" to try
 * only the mutants that survived the last run. */
#include "grader/base/file.h"
#include "grader/engine/catalog.h"
#include "grader/engine/grade.h"
#include "grader/engine/kit.h"
#include "tests/mutants/mutate.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MUTANT_LIMIT = 4096,
    FILE_LIMIT_BYTES = 1 << 20,
    /* Many mutants never end. A solution uses far less than this share of a run's CPU time. */
    CPU_BUDGET_DIVISOR = 8,
};

enum fate {
    FATE_UNKNOWN, /* a fault of the grader's */
    FATE_NOT_TRIED,
    FATE_INVALID, /* it does not compile */
    FATE_CAUGHT,
    FATE_SAME_CODE,
    FATE_LISTED,
    FATE_UNLISTED,
    FATE_COUNT,
};

/* Shared by the processes that grade one exercise's mutants. */
struct board {
    atomic_size_t next;
    enum fate fates[MUTANT_LIMIT];
};

struct subject {
    const struct exercise *exercise;
    struct text solution, listed, last_survivors;
    struct mutants mutants;
    bool again;
};

static bool hung;

bool __real_sandbox_run(struct sandbox *sandbox, const struct sandbox_memory *memory,
                        uint32_t cpu_ms, struct sandbox_outcome *outcome, struct error *error);

/* One hang settles a mutant's fate, so its other runs are not made. */
bool __wrap_sandbox_run(struct sandbox *sandbox, const struct sandbox_memory *memory,
                        uint32_t cpu_ms, struct sandbox_outcome *outcome, struct error *error)
{
    if (hung)
        return error_set(error, "an earlier run did not finish");
    bool ok = __real_sandbox_run(sandbox, memory, cpu_ms / CPU_BUDGET_DIVISOR, outcome, error);
    hung = ok && outcome->ending == SANDBOX_TIMED_OUT && !outcome->blocked;
    return ok;
}

static enum fate grade(const struct exercise *exercise, const char *source)
{
    struct text text = {0};
    text_add(&text, "%s", source);
    struct report report;
    hung = false;
    grade_source(exercise, &text, &(struct sandbox_options){.pass_or_fail = true},
                 GRADE_DEFAULT_SEED, &report);
    enum fate fate = report.status == REPORT_PASSED                  ? FATE_UNLISTED
                     : report.status == REPORT_COMPILE_ERROR         ? FATE_INVALID
                     : report.status == REPORT_GRADER_ERROR && !hung ? FATE_UNKNOWN
                                                                     : FATE_CAUGHT;
    report_free(&report);
    text_free(&text);
    return fate;
}

/* The digest of the object file, or an empty one. The mutants are our own code. */
static struct digest machine_code_of(const struct exercise *exercise, const char *source)
{
    struct error error = {0};
    struct digest digest = {0};
    char *folder = file_temporary_folder(&error);
    if (!folder)
        return digest;
    char *object = text_format("%s/mutant.o", folder);
    setenv("OBJECT", object, 1);
    setenv("HEADERS", exercise->original, 1);
    setenv("COMPILER", kit_compiler(NULL), 1);
    FILE *compiler =
        popen("\"$COMPILER\" -std=gnu17 -O2 -w -I\"$HEADERS\" -xc -c - -o \"$OBJECT\"", "w");
    struct text code = {0};
    if (compiler) {
        fputs(source, compiler);
        if (pclose(compiler) == 0 && file_read(object, FILE_LIMIT_BYTES, &code, &error))
            digest = digest_of(code.data, code.length);
    }
    file_remove_tree(folder);
    text_free(&code);
    free(object);
    free(folder);
    return digest;
}

static bool has_line(const struct text *lines, const char *line)
{
    char *wanted = text_format("\n%s\n", line);
    bool found = strstr(text_string(lines), wanted);
    free(wanted);
    return found;
}

static void grade_share(const struct subject *subject, struct board *board)
{
    struct digest original = machine_code_of(subject->exercise, subject->solution.data);
    for (size_t i; (i = board->next++) < subject->mutants.count;) {
        const struct mutant *mutant = &subject->mutants.items[i];
        bool listed = has_line(&subject->listed, mutant->name);
        enum fate fate =
            subject->again && !listed && !has_line(&subject->last_survivors, mutant->name)
                ? FATE_NOT_TRIED
                : grade(subject->exercise, mutant->source);
        if (fate == FATE_UNLISTED && listed)
            fate = FATE_LISTED;
        else if (fate == FATE_UNLISTED && *original.hex &&
                 !strcmp(original.hex, machine_code_of(subject->exercise, mutant->source).hex))
            fate = FATE_SAME_CODE;
        board->fates[i] = fate;
    }
}

/* Prints the lines of the list that name no survivor or have no reason, and counts them. */
static size_t report_stale(const struct subject *subject, const struct text *survivors)
{
    size_t stale = 0;
    bool explained = false;
    char *lines = text_copy(text_string(&subject->listed));
    for (char *rest = lines, *line; (line = strsep(&rest, "\n"));) {
        if (!*line || *line == '#' || text_starts_with(line, "why ")) {
            explained = *line == 'w';
        } else if (!explained || !has_line(survivors, line)) {
            printf("  %s  %s\n", explained ? "listed, but no survivor" : "listed without a reason",
                   line);
            stale++;
        }
    }
    free(lines);
    return stale;
}

static bool load(struct subject *subject, const char *survivors_path, struct error *error)
{
    char *list =
        text_format("%s/grader/course/%s/mutants.txt", kit_root(), subject->exercise->folder);
    text_add(&subject->listed, "\n");
    bool ok = file_read(subject->exercise->solution, FILE_LIMIT_BYTES, &subject->solution, error) &&
              (!file_exists(list) || file_read(list, FILE_LIMIT_BYTES, &subject->listed, error)) &&
              (!subject->again ||
               file_read(survivors_path, FILE_LIMIT_BYTES, &subject->last_survivors, error));
    text_add(&subject->listed, "\n");
    subject->mutants = mutants_of(text_string(&subject->solution));
    if (ok && subject->mutants.count > MUTANT_LIMIT)
        ok = error_set(error, "%s has more than %d mutants", subject->exercise->solution,
                       MUTANT_LIMIT);
    if (ok && grade(subject->exercise, subject->solution.data) != FATE_UNLISTED)
        ok = error_set(error, "%s does not pass, so no mutant can tell anything",
                       subject->exercise->solution);
    free(list);
    return ok;
}

static void print_counts(const char *name, const size_t counts[FATE_COUNT])
{
    size_t survived = counts[FATE_SAME_CODE] + counts[FATE_LISTED] + counts[FATE_UNLISTED];
    printf("%s: %zu mutants, %zu caught, %zu the same machine code, %zu listed with a reason, "
           "%zu unexplained\n",
           name, counts[FATE_CAUGHT] + survived + counts[FATE_UNKNOWN], counts[FATE_CAUGHT],
           counts[FATE_SAME_CODE], counts[FATE_LISTED],
           counts[FATE_UNLISTED] + counts[FATE_UNKNOWN]);
    fflush(stdout);
}

static void grade_all(const struct subject *subject, long jobs, struct board *board)
{
    memset(board, 0, sizeof *board);
    for (long job = 0; job < jobs; job++) {
        if (fork() == 0) {
            grade_share(subject, board);
            _exit(0);
        }
    }
    while (wait(NULL) > 0)
        continue;
}

/* Adds to the totals, and to the problems that need a person. */
static bool try_exercise(struct subject subject, long jobs, struct board *board,
                         size_t totals[FATE_COUNT], size_t *problems, struct error *error)
{
    char *survivors_path = text_format("%s/survivors.txt", subject.exercise->built);
    struct text survivors = {0};
    text_add(&survivors, "\n");
    bool ok = load(&subject, survivors_path, error);
    if (ok) {
        grade_all(&subject, jobs, board);
        size_t counts[FATE_COUNT] = {0};
        for (size_t i = 0; i < subject.mutants.count; i++) {
            enum fate fate = board->fates[i];
            const char *name = subject.mutants.items[i].name;
            counts[fate]++;
            totals[fate]++;
            if (fate == FATE_LISTED || fate == FATE_UNLISTED || fate == FATE_UNKNOWN)
                text_add(&survivors, "%s\n", name);
            if (fate == FATE_UNLISTED || fate == FATE_UNKNOWN)
                printf("  %s  %s\n", fate == FATE_UNKNOWN ? "grader fault" : "survived", name);
        }
        *problems +=
            counts[FATE_UNLISTED] + counts[FATE_UNKNOWN] + report_stale(&subject, &survivors);
        print_counts(subject.exercise->folder, counts);
        ok = file_write(survivors_path, survivors.data, survivors.length, error);
    }
    mutants_free(&subject.mutants);
    text_free(&subject.solution);
    text_free(&subject.listed);
    text_free(&subject.last_survivors);
    text_free(&survivors);
    free(survivors_path);
    return ok;
}

int main(int argc, char **argv)
{
    struct error error = {0};
    struct selection selection = {0};
    struct board *board =
        mmap(NULL, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    bool ok = (argc >= 3 || error_set(&error, "run this as `make mutants`")) &&
              (board != MAP_FAILED || error_system(&error, "cannot map memory")) &&
              catalog_load(&error) && (!*argv[1] || selection_parse(argv[1], &selection, &error));
    for (size_t i = 0; ok && !*argv[1] && i < kit_catalog.count; i++)
        selection.exercises[selection.count++] = &kit_catalog.exercises[i];
    size_t totals[FATE_COUNT] = {0}, problems = 0;
    for (size_t i = 0; ok && i < selection.count; i++)
        ok = try_exercise((struct subject){.exercise = selection.exercises[i], .again = argc > 3},
                          strtol(argv[2], NULL, 10), board, totals, &problems, &error);
    if (!ok) {
        fprintf(stderr, "mutants: %s\n", error.message);
        return 2;
    }
    print_counts("in all", totals);
    return problems > 0;
}
