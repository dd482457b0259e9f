#include "grader/live/live.h"

#include "ex28.h"

enum {
    SUITES = 1000,
};

static const double noise = 0.025;

/* With a gain, the share of suites that find it. Without, the share that find anything. */
static double finding_rate(size_t count, double gain)
{
    struct bl_random random = {1};
    double found = 0;
    for (int suite = 0; suite < SUITES; suite++) {
        struct comparison cases[MAX_CASES];
        enum verdict verdicts[MAX_CASES] = {0};
        for (size_t i = 0; i < count; i++) {
            double change = (i == 0 ? log1p(gain) : 0) + noise * bl_random_normal(&random);
            cases[i] = (struct comparison){exp(change), erfc(fabs(change) / noise / sqrt(2))};
        }
        judge_suite(cases, count, 0.02, verdicts);
        bool any = false;
        for (size_t i = 0; i < count; i++)
            any |= verdicts[i] != NOT_SHOWN;
        found += gain > 0 ? verdicts[0] == FASTER : any;
    }
    return found / SUITES;
}

int main(void)
{
    printf("Generated data: the share of %d reports, by your judge_suite(), with\n", SUITES);
    live_columns("", "a false find", "the real one", NULL);
    static const size_t counts[] = {1, 5, 20, 100};
    double most_false = 0, most_real = 0, real = 0;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        double mistaken = finding_rate(counts[i], 0);
        real = finding_rate(counts[i], 0.1);
        most_false = fmax(most_false, mistaken);
        most_real = fmax(most_real, real);
        live_columns(units_of(counts[i], "case").text, live_percent(mistaken).text,
                     live_percent(real).text, NULL);
    }
    live_expect(most_false < 0.075, "About 5% of the reports hold a false find, at every size.");
    live_expect(most_real > 0.9 && real < most_real - 0.2,
                "The price is that a large suite finds the real gain less often.");
}
