/* The speed-up and the p of each figure in exercise 32. */
#include "checks.h"

static const double p_tolerance = 1e-6;

/* The chance of at most that many heads. */
static double at_most(size_t heads, size_t tosses)
{
    double ways = 1, sum = 0;
    for (size_t k = 0; k <= heads; k++) {
        sum += ways;
        ways = ways * (double)(tosses - k) / (double)(k + 1);
    }
    return ldexp(sum, -(int)tosses);
}

static size_t fewer(size_t a, size_t b)
{
    return a < b ? a : b;
}

static double sign_test(size_t wins, size_t losses)
{
    return fmin(1, 2 * at_most(fewer(wins, losses), wins + losses));
}

/* It wraps from 21 on, as the student's would, and is never 0 up to MAX_ROUNDS. */
static uint64_t factorial(size_t n)
{
    return n > 1 ? n * factorial(n - 1) : 1;
}

static double sign_test_by_factorials(size_t wins, size_t losses)
{
    size_t tosses = wins + losses;
    double sum = 0;
    for (size_t k = 0; k <= fewer(wins, losses); k++) {
        uint64_t ways = factorial(tosses) / (factorial(k) * factorial(tosses - k));
        sum += (double)ways;
    }
    return fmin(1, ldexp(2 * sum, -(int)tosses));
}

void read_figure(const struct study *study, enum figure_kind kind, struct figure *figure)
{
    *figure = (struct figure){.field = kind == TAIL ? "tail" : "typical", .plan = study->plan};
    for (size_t i = 0; i < study->plan.rounds; i++) {
        struct reading old = study->readings[0][i], new = study->readings[1][i];
        figure->old_ns[i] = kind == TAIL ? old.p99_ns : old.median_ns;
        figure->new_ns[i] = kind == TAIL ? new.p99_ns : new.median_ns;
        figure->ratios[i] = figure->old_ns[i] / figure->new_ns[i];
        figure->wins += figure->ratios[i] > 1;
        figure->losses += figure->ratios[i] < 1;
    }
    double speedup = bl_median(figure->ratios, study->plan.rounds),
           least = 1 + study->plan.min_effect;
    double p = sign_test(figure->wins, figure->losses);
    figure->right = (struct evidence){
        .speedup = speedup, .p = p, .verdict = verdict_of(p < SIGNIFICANCE, speedup, least, least)};
}

static void weigh_speedup(struct diagnosis *diagnosis, const struct figure *figure)
{
    size_t n = figure->plan.rounds;
    double given = figure->given.speedup, inverses[MAX_ROUNDS];
    for (size_t i = 0; i < n; i++)
        inverses[i] = 1 / figure->ratios[i];
    DIAGNOSIS_WEIGH(
        diagnosis,
        {.fits = numbers_agree(given, bl_median(figure->old_ns, n) / bl_median(figure->new_ns, n)),
         .explanation = "That is the ratio of the two versions' medians, which loses the pairing "
                        "of the rounds."},
        {.fits = numbers_agree(given, bl_mean(figure->ratios, n)),
         .explanation = "That is their mean."},
        {.fits = numbers_agree(given, bl_median(inverses, n)),
         .explanation = "That is new / old."});
    if (!numbers_within(given, figure->right.speedup, 1e-9))
        diagnosis_note(diagnosis,
                       finding_of("wrong_speedup",
                                  "For %s, %s.speedup is %.10g, the median of the rounds' ratios "
                                  "old / new, but you gave %.10g.",
                                  figure->study.text, figure->field, figure->right.speedup, given));
}

static bool p_is(const struct figure *figure, double p)
{
    return fabs(figure->given.p - p) <= p_tolerance;
}

static void weigh_p(struct diagnosis *diagnosis, const struct figure *figure)
{
    static const char tied[] = "That keeps the tied rounds in. They are left out of the sign test.";
    size_t wins = figure->wins, losses = figure->losses, n = figure->plan.rounds,
           k = fewer(wins, losses);
    double one_side = at_most(k, wins + losses);
    DIAGNOSIS_WEIGH(
        diagnosis,
        {.fits = p_is(figure, one_side),
         .explanation = "That is one side. A loss as large would have caught your eye too."},
        {.fits = p_is(figure, 2 * one_side), .explanation = "It is never more than 1."},
        {.fits = p_is(figure, sign_test(wins, n - wins)), .explanation = tied},
        {.fits = p_is(figure, sign_test(n - losses, losses)), .explanation = tied},
        {.fits = p_is(figure, fmin(1, 2 * at_most(k, n))), .explanation = tied},
        {.fits = p_is(figure, (double)losses / (double)n),
         .explanation = "That is the share of the rounds that were lost, which is not the chance "
                        "of anything."},
        {.fits = p_is(figure, sign_test_by_factorials(wins, losses)),
         .explanation = "That is what factorials give in 64 bits, where 21! already overflows."});
    if (!p_is(figure, figure->right.p))
        diagnosis_note(
            diagnosis,
            finding_of("wrong_p",
                       "For %s, m is %zu and k is %zu, so %s.p is %.6g, but you gave %.6g.",
                       figure->study.text, wins + losses, k, figure->field, figure->right.p,
                       figure->given.p));
}

void judge_evidence(struct judge *judge, const struct outcome *outcomes)
{
    for (enum figure_kind kind = 0; kind < FIGURE_KINDS; kind++) {
        struct diagnosis speedup = {0}, p = {0};
        for (const struct outcome *outcome = outcomes; outcome < outcomes + STUDY_COUNT;
             outcome++) {
            if (outcome->as_planned) {
                weigh_speedup(&speedup, &outcome->figures[kind]);
                weigh_p(&p, &outcome->figures[kind]);
            }
        }
        finding_judge(judge, "evidence", diagnosis_finding(&speedup));
        finding_judge(judge, "evidence", diagnosis_finding(&p));
    }
}
