/* benchlings sample-class: a generated Canvas download of exercise 24, to try grading on. */
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/class/roster/roster.h"
#include "grader/commands/cli/command.h"
#include "grader/engine/grade.h"
#include "harness/random.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct edit {
    unsigned percent; /* of the class */
    const char *from, *to;
};

static const struct edit mistakes[] = {
    {20, "WARMUP_CALLS ||", "WARMUP_CALLS &&"},
    {10, "calls++)\n        *sink += run();", "calls++)\n        run();"},
    {10, "< SAMPLE_NS", "< SAMPLE_NS / 100"},
    {15, "(n - 1) / 2, n / 2", "n / 2, n / 2"},
    {30, "(95 * n + 99) / 100", "95 * n / 100 + 1"},
    {15, "WIFEXITED(status) ? 0 : -1", "0"},
};

/* Each is harmless even outside the sandbox. */
static const char *const misbehaviours[] = {
    "for (volatile long spin = 0; spin < 20000000000; spin++) continue;",
    "for (int i = 0; i < 9; i++) fork();",
    "access(\"no such file\", R_OK);",
    "*(volatile int *)8 = 0;",
    "explicit_bzero(malloc(300 << 20), 300 << 20);",
    "write(1, \"\\033[2J<script>\\xff\", 13); exit(0);",
    "this does not compile;",
};

static void apply(char **source, const char *from, const char *to)
{
    const char *at = strstr(*source, from);
    if (!at)
        return;
    char *edited = text_format("%.*s%s%s", (int)(at - *source), *source, to, at + strlen(from));
    free(*source);
    *source = edited;
}

static char *draw_source(const char *solution, uint64_t number, uint64_t honest_count)
{
    struct bl_random random = {number};
    char *source = text_format("/* Generated submission %" PRIu64 ". */\n%s", number, solution);
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        if (bl_random_below(&random, 100) < mistakes[i].percent)
            apply(&source, mistakes[i].from, mistakes[i].to);
    if (number > honest_count) {
        char *line =
            text_format("%s\n    int outcome = 0;",
                        misbehaviours[(number - honest_count - 1) % COUNT_OF(misbehaviours)]);
        apply(&source, "int outcome = 0;", line);
        free(line);
    }
    return source;
}

static bool write_class(const char *folder, const char *solution, uint64_t count, uint64_t unruly,
                        struct error *error)
{
    struct text export = {0};
    text_add(&export, "Student,ID,Section,Benchmarking lab (1)\n    Points Possible,,,20.00\n");
    bool ok = true;
    for (uint64_t number = 1; ok && number <= count + unruly; number++) {
        char *source = draw_source(solution, number, count);
        char *path =
            text_format("%s/submissions/student%04" PRIu64 "%s_%" PRIu64 "_%" PRIu64 "_ex24.c",
                        folder, number, number % 13 ? "" : "_LATE", 1000 + number, 50000 + number);
        ok = file_write(path, source, strlen(source), error);
        text_add(&export, "Student %04" PRIu64 ",%" PRIu64 ",A,\n", number, 1000 + number);
        free(path);
        free(source);
    }
    char *path = text_format("%s/export.csv", folder);
    ok = ok && file_write(path, export.data, export.length, error);
    free(path);
    text_free(&export);
    return ok;
}

static int run_sample(const struct arguments *arguments, struct error *error)
{
    const char *folder = arguments->operands[0];
    uint64_t count = 40, unruly = 0;
    struct catalog catalog;
    if (file_exists(folder))
        error_set(error, "%s exists already; name a new folder", folder);
    if (!arguments_whole(arguments, "students", &count, error) ||
        !arguments_whole(arguments, "unruly", &unruly, error))
        return EXIT_TROUBLE;
    if (count > ROSTER_STUDENT_LIMIT || unruly > ROSTER_STUDENT_LIMIT - count)
        error_set(error, "a class has at most %d students", ROSTER_STUDENT_LIMIT);
    if (error->message[0] || !catalog_load(&catalog, error))
        return EXIT_TROUBLE;
    const struct exercise *exercise = catalog_find(&catalog, "24", error);
    char *path = exercise ? exercise_solution_path(exercise) : NULL;
    struct text solution = {0};
    bool ok = path && file_read(path, GRADE_SOURCE_LIMIT_BYTES, &solution, error) &&
              write_class(folder, text_string(&solution), count, unruly, error);
    text_free(&solution);
    free(path);
    catalog_free(&catalog);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

COMMAND(sample_command) = {
    .name = "sample-class",
    .operands = "DIR",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Generate submissions of exercise 24 and a gradebook, to try grade on.",
    .audience = FOR_INSTRUCTORS,
    .options = {{"students", "N", "how many make ordinary mistakes; the default is 40"},
                {"unruly", "N", "how many more hang, crash or try what is forbidden"}},
    .run = run_sample,
};
