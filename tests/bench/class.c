/* Grading a generated class: more cores, more students, and no change. */
#include "grader/base/file.h"
#include "harness/running/measure.h"
#include "harness/statistics/summary.h"
#include "tests/bench/trial.h"

#include <err.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ROUNDS = 2,
    GROWTH = 10, /* from 300 students to 3,000 */
};

static double grade_afresh(const char *cores, const char *class, const char *out)
{
    file_remove_tree(out);
    return trial_time("taskset", "-c", cores, trial_benchlings(), "grade", class, "--out", out,
                      NULL);
}

/* Grades the small class over and over on core 1, then writes its mean time to the descriptor. */
static pid_t start_small_classes(int fd)
{
    pid_t child = fork();
    if (child != 0)
        return child;
    double mean_s = 0;
    for (int i = 0; i < GROWTH; i++)
        mean_s += grade_afresh("1", "300/submissions", "beside") / GROWTH;
    _exit(write(fd, &mean_s, sizeof mean_s) != sizeof mean_s);
}

/* A machine's speed can drift by more than the margin while 3,000 are graded. So the two sizes run
 * through the same minutes, on a core each. This process stays on core 0 afterwards. */
static void bench_growth(void)
{
    cpu_set_t first_core;
    CPU_ZERO(&first_core);
    CPU_SET(0, &first_core);
    int ends[2];
    if (sched_setaffinity(0, sizeof first_core, &first_core) != 0 || pipe(ends) != 0)
        err(EXIT_FAILURE, "cannot run two classes side by side");
    pid_t child = start_small_classes(ends[1]);
    close(ends[1]);

    uint64_t start_ns = bl_monotonic_ns(NULL);
    double peak_mb = trial_peak_mb((char *[]){"grade", "3000/submissions", "--out", "many", NULL});
    double large_s = (double)(bl_monotonic_ns(NULL) - start_ns) / 1e9, small_s;
    if (read(ends[0], &small_s, sizeof small_s) != sizeof small_s || waitpid(child, NULL, 0) < 0)
        errx(EXIT_FAILURE, "the small class was not graded");
    close(ends[0]);
    printf("Side by side, on a core each: 3,000 in %.0f s, and 300 in %.1f s\n", large_s, small_s);
    printf("  3,000 take %.1f times as long; the target is 11: %s\n", large_s / small_s,
           trial_verdict(large_s <= 11 * small_s));
    printf("  the grader peaks at %.0f MB, besides its workers; the target is 256: %s\n", peak_mb,
           trial_verdict(peak_mb < 256));
}

void bench_class(void)
{
    const char *benchlings = trial_benchlings();
    trial_time(benchlings, "sample-class", "300", "--students", "300", NULL);
    trial_time(benchlings, "sample-class", "3000", "--students", "3000", NULL);
    trial_time(benchlings, "sample-class", "salted", "--students", "300", "--unruly", "14", NULL);

    double one_s[ROUNDS], two_s[ROUNDS], ratios[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        if (round % 2 == 0)
            one_s[round] = grade_afresh("0", "300/submissions", "one");
        two_s[round] = grade_afresh("0,1", "300/submissions", "two");
        if (round % 2 == 1)
            one_s[round] = grade_afresh("0", "300/submissions", "one");
        ratios[round] = one_s[round] / two_s[round];
    }
    double speedup = bl_geometric_mean(ratios, ROUNDS), first_s = bl_median(two_s, ROUNDS);
    printf("300 submissions of exercise 24: %.1f s on one core, %.1f s on two\n",
           bl_median(one_s, ROUNDS), first_s);
    printf("  two cores are %.2f times as fast; the target is 1.7: %s\n", speedup,
           trial_verdict(speedup >= 1.7));

    double rerun_s = trial_time(benchlings, "grade", "300/submissions", "--out", "two", NULL);
    printf("  an unchanged rerun takes %.2f s, %.1f%% of the first; the target is 5%%: %s\n",
           rerun_s, 100 * rerun_s / first_s, trial_verdict(rerun_s < 0.05 * first_s));

    grade_afresh("0,1", "salted/submissions", "rough");
    trial_time("sh", "-c", "head -n 301 rough/grades.csv | cmp - two/grades.csv", NULL);
    printf("  with 14 unruly submissions added, those 300 grades are the same\n");
    bench_growth();
}
