/* Each exercise's grading against the floor: plain cc compiling and linking the same file. */
#include "grader/base/file.h"
#include "grader/engine/catalog.h"
#include "grader/engine/kit.h"
#include "harness/statistics/summary.h"
#include "tests/bench/trial.h"

#include <err.h>
#include <sys/resource.h>

enum {
    USUAL_ROUNDS = 16,
    FLAGSHIP_ROUNDS = 128, /* its target leaves little to spare */
    FLAGSHIP = 24,
    CONTEST = 68,
};

/* Some exercises call work that the grader supplies, so the link leaves such names undefined. */
static double time_floor(const char *headers, const char *solution)
{
    return trial_time(kit_compiler(NULL), "-O2", "-I", headers, solution, "main.o", "-lm", "-o",
                      "floor", "-Wl,--unresolved-symbols=ignore-in-object-files", NULL);
}

static double children_cpu_s(void)
{
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

static bool bench_exercise(const struct exercise *exercise)
{
    const char *headers = exercise->original, *solution = exercise->solution;
    size_t rounds = exercise->number == FLAGSHIP ? FLAGSHIP_ROUNDS : USUAL_ROUNDS;
    /* The first round only warms up. */
    double floor_s[FLAGSHIP_ROUNDS + 1], grading_s[FLAGSHIP_ROUNDS + 1];
    double grading_cpu_s = 0;
    for (size_t round = 0; round <= rounds; round++) {
        if (round % 2 == 0)
            floor_s[round] = time_floor(headers, solution);
        grading_cpu_s -= children_cpu_s() / (double)(rounds + 1);
        grading_s[round] =
            trial_time(trial_benchlings(), "check", exercise->folder, "--file", solution, NULL);
        grading_cpu_s += children_cpu_s() / (double)(rounds + 1);
        if (round % 2 == 1)
            floor_s[round] = time_floor(headers, solution);
    }
    struct bl_comparison ratio = trial_compare(grading_s + 1, floor_s + 1, rounds, true, 0);
    double most = exercise->number == FLAGSHIP ? 1.5 : exercise->lab ? 3 : 2;
    bool met = exercise->number == CONTEST ? grading_cpu_s <= 2 : ratio.ratio <= most;
    printf("%-30s %5.0f ms %5.0f ms %5.0f ms  %5.2f (%.2f to %.2f) %5.0f MB  %s\n",
           exercise->folder, bl_median(floor_s + 1, rounds) * 1e3,
           bl_median(grading_s + 1, rounds) * 1e3, grading_cpu_s * 1e3, ratio.ratio,
           ratio.interval.low, ratio.interval.high,
           trial_peak_mb((char *[]){"check", exercise->folder, "--file", (char *)solution, NULL}),
           trial_verdict(met));
    return met;
}

/* Times two shell commands in turns. In them, "$0" is benchlings, "$1" the kit and "$2" a file. */
static void bench_pair(const char *name, const char *command, const char *baseline,
                       const char *solution, size_t rounds, double most)
{
    const char *commands[2] = {command, baseline};
    double times_s[2][FLAGSHIP_ROUNDS + 1];
    for (size_t round = 0; round <= rounds; round++) {
        for (size_t turn = 0; turn < 2; turn++) {
            size_t side = (round + turn) % 2;
            times_s[side][round] = trial_time("sh", "-c", commands[side], trial_benchlings(),
                                              kit_root(), solution, NULL);
        }
    }
    struct bl_comparison ratio = trial_compare(times_s[0] + 1, times_s[1] + 1, rounds, true, 0);
    printf("%-42s %5.0f ms %5.0f ms  %5.2f (%.2f to %.2f), at most %g  %s\n", name,
           bl_median(times_s[1] + 1, rounds) * 1e3, bl_median(times_s[0] + 1, rounds) * 1e3,
           ratio.ratio, ratio.interval.low, ratio.interval.high, most,
           trial_verdict(ratio.ratio <= most));
}

/* What make adds to a check of exercise 24, and how soon an endless loop is reported. */
static void bench_waits(const char *solution)
{
    static const char check[] = "\"$0\" check 24 --file \"$2\"";
    static const struct {
        const char *name, *edit;
    } loops[] = {
        {"an endless loop that reads the clock", "s/uint64_t calls = 1;/uint64_t calls = 0;/"},
        {"one whose bound is uninitialised", "s/uint64_t calls = 1;/uint64_t calls;/"},
        {"one that only computes, in every function", "s/qsort(.*/for (;;) {}/"},
    };
    printf("\n%-42s %8s %8s  %s\n", "Against checking the solution of 24", "solution", "this",
           "ratio (95%)");
    bench_pair("make check, with nothing to build",
               "unset MAKEFLAGS; make -C \"$1\" check EX=24 FILE=\"$2\"", check, solution,
               FLAGSHIP_ROUNDS / 2, 1.1);
    for (size_t i = 0; i < sizeof loops / sizeof *loops; i++) {
        char *command = text_format(
            "sed '%s' \"$2\" > loop.c; \"$0\" check 24 --file loop.c; [ $? = 1 ]", loops[i].edit);
        bench_pair(loops[i].name, command, check, solution, USUAL_ROUNDS / 2, 15);
        free(command);
    }
}

void bench_grading(void)
{
    static const char empty_main[] = "int main(void) { return 0; }\n";
    struct error error = {0};
    if (!catalog_load(&error) || !file_write("main.c", empty_main, sizeof empty_main - 1, &error))
        errx(EXIT_FAILURE, "%s", error.message);
    trial_time(kit_compiler(NULL), "-O2", "-c", "main.c", NULL);
    printf("%-30s %8s %8s %8s  %-20s %8s\n", "Grading the solution", "floor", "grading", "its CPU",
           "ratio (95%)", "memory");
    const char *only = getenv("EXERCISE");
    size_t met = 0, tried = 0;
    for (size_t i = 0; i < kit_catalog.count; i++) {
        if (only && catalog_find(only, &error) != &kit_catalog.exercises[i])
            continue;
        met += bench_exercise(&kit_catalog.exercises[i]);
        tried++;
    }
    printf("%zu of %zu are within the target: 1.5 for exercise 24, 2 for the other exercises, 3 "
           "for a lab, and 2 s of CPU for the contest.\n",
           met, tried);
    const struct exercise *flagship = catalog_by_number(FLAGSHIP);
    if (!only || catalog_find(only, &error) == flagship)
        bench_waits(flagship->solution);
}
