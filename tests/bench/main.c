/* Measures the kit's own speed and memory. book/manual_performance.md gives the methods. */
#include "tests/bench/trial.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } parts[] = {
        {"grading", bench_grading},
        {"harness_overhead", bench_overhead},
        {"harness_moved", bench_moved},
        {"harness_slowed", bench_slowed},
        {"harness_twins", bench_twins},
        {"harness_small_steady", bench_small_steady},
        {"harness_small_all", bench_small_all},
        {"class", bench_class},
    };
    setvbuf(stdout, NULL, _IOLBF, 0);
    trial_enter_scratch();
    int ran = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (argc > 1 && strncmp(argv[1], parts[i].name, strlen(argv[1])) != 0)
            continue;
        printf("%s", ran++ ? "\n" : "");
        parts[i].run();
    }
    for (size_t i = 0; ran == 0 && i < sizeof parts / sizeof *parts; i++)
        fprintf(stderr, "%s%s\n", i ? "" : "Give the start of one of these names:\n",
                parts[i].name);
    return ran ? 0 : 2;
}
