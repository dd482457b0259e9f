/* The whole harness on the simulated machine, where the truth is known. */
#include "tests/harness/simulation.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    STUDIES = 1000,
};

static const double drift = 0.05; /* from a study's start to its end */

struct rates {
    int faster, slower, ratio_covered, median_covered;
};

static struct rates run_studies(double speedup, double process_noise)
{
    const double old_ns = 2 * MILLISECOND;
    struct simulation simulation = {
        .options = bl_fixed_options(),
        .scenario.kernels = {
            {.cost_ns = (uint64_t)old_ns, .jitter = 0.005, .bias = process_noise},
            {.cost_ns = (uint64_t)(old_ns / speedup), .jitter = 0.005, .bias = process_noise}}};
    simulation.options.samples = 5;
    simulation.options.warmup_ms = 0;
    struct bl_study study = simulate(&simulation);
    bl_study_free(&study);
    simulation.scenario.drift_per_s = drift / ((double)simulation.elapsed_ns / SECOND);

    struct rates rates = {0};
    for (uint64_t seed = 1; seed <= STUDIES; seed++) {
        simulation.scenario.seed = seed;
        study = simulate(&simulation);
        struct bl_interval ratio = study.results[1].comparison->interval,
                           median = study.results[0].interval;
        double midway_ns = old_ns * (1 + drift / 2);
        rates.faster += study.results[1].comparison->rung == BL_FASTER;
        rates.slower += study.results[1].comparison->rung == BL_SLOWER;
        rates.ratio_covered += ratio.low <= speedup && speedup <= ratio.high;
        rates.median_covered += median.low <= midway_ns && midway_ns <= median.high;
        bl_study_free(&study);
    }
    if (getenv("SHOW"))
        printf("speed-up %g, noise %g: %d faster, %d slower; covered: ratio %d, median %d\n",
               speedup, process_noise, rates.faster, rates.slower, rates.ratio_covered,
               rates.median_covered);
    return rates;
}

START_TEST(a_program_is_rarely_found_to_differ_from_itself)
{
    struct rates rates = run_studies(1, 0.05);
    ck_assert_int_le(rates.faster + rates.slower, 65);
    ck_assert(rates.ratio_covered >= 920 && rates.ratio_covered <= 980);
    ck_assert(rates.median_covered >= 920 && rates.median_covered <= 980);
}
END_TEST

START_TEST(a_true_change_is_found_in_spite_of_drift)
{
    struct rates rates = run_studies(1.05, 0.01);
    ck_assert_int_ge(rates.faster, 900);
    ck_assert_int_eq(rates.slower, 0);
    ck_assert(rates.ratio_covered >= 920 && rates.ratio_covered <= 980);
}
END_TEST

static const struct {
    struct kernel_model new;
    uint64_t processes;
    double drift_per_s;
    const char *warning; /* or NULL for none at all */
} machines[] = {
    {{.cost_ns = 100000, .first_call_ns = 9000000, .tiers = {{5, .until_ns = 200000000}}},
     6,
     0,
     NULL},
    {{.cost_ns = 50000}, 5, 0, "too few rounds"},
    {{.cost_ns = 100000}, 1, 3, "never settled"},
    {{.cost_ns = 50000, .pause_every = 200, .pause_ns = 9000000}, 8, 0, "tail worsens"},
    {{.cost_ns = 1000000, .jitter = 0.4}, 6, 0, "noisy"},
};

START_TEST(warns_of_what_the_machine_really_does)
{
    struct simulation simulation = {.scenario = {.kernels = {{.cost_ns = 100000}, machines[_i].new},
                                                 .drift_per_s = machines[_i].drift_per_s},
                                    .options = bl_fixed_options()};
    simulation.options.processes = machines[_i].processes;
    struct bl_study study = simulate(&simulation);
    size_t found = count_warnings(&study, machines[_i].warning ? machines[_i].warning : "");
    ck_assert_int_eq(found > 0, machines[_i].warning != NULL);
    if (!machines[_i].warning) {
        ck_assert_double_eq_tol(study.results[1].median_ns, 100000, 100);
        ck_assert_double_eq_tol(study.results[1].cold_ns, 9500000, 1000);
    }
    bl_study_free(&study);
}
END_TEST

SUITE(harness_simulated)
{
    tcase_add_test(tests, a_program_is_rarely_found_to_differ_from_itself);
    tcase_add_test(tests, a_true_change_is_found_in_spite_of_drift);
    tcase_add_loop_test(tests, warns_of_what_the_machine_really_does, 0,
                        sizeof machines / sizeof *machines);
}
