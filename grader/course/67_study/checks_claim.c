/* A claim is held to the results that it was drawn from, and to what the cases really did. */
#include "grader/course/67_study/checks.h"

#define LEAST_THRESHOLD 1.05
#define MOST_THRESHOLD 1.5
#define HIT_SHARE_TOLERANCE 0.1
#define TIME_TOLERANCE 0.01

static bool claims_are_all_alike(const struct claim_record *claims)
{
    for (size_t i = 1; i < MACHINE_COUNT; i++)
        if (claims[i].claim.from_size != claims[0].claim.from_size)
            return false;
    return true;
}

static struct finding claims_threshold_fault(const struct claim_record *claims)
{
    for (size_t i = 0; i < MACHINE_COUNT; i++) {
        double threshold = claims[i].claim.min_speedup;
        /* A float holds 1.05 as a little less. */
        if (!(threshold > LEAST_THRESHOLD - 1e-6 && threshold < MOST_THRESHOLD + 1e-6))
            return finding_of("no_threshold",
                              "min_speedup was %s. Choose a factor from %g to %g: the least gain "
                              "that would be worth the change.",
                              AS_NUMBER(threshold), LEAST_THRESHOLD, MOST_THRESHOLD);
        if (threshold != claims[0].claim.min_speedup)
            return finding_of("moving_threshold",
                              "min_speedup was %s for one machine's results and %s for another's. "
                              "A threshold that is picked to fit the results tests nothing.",
                              AS_NUMBER(claims[0].claim.min_speedup), AS_NUMBER(threshold));
    }
    return NO_FINDING;
}

/* The rank of the claim's size, or the count of sizes if it is not one of them. */
static size_t rank_of(const struct study *study, const struct claim *claim)
{
    size_t rank = 0;
    while (rank < study->count && (int64_t)study->groups[rank].size != claim->from_size)
        rank++;
    return rank;
}

static struct long_phrase describe(const struct study *study, const struct table *table,
                                   size_t rank)
{
    static const char *const verdicts[] = {
        [NOT_SHOWN] = "NOT_SHOWN", [FASTER] = "FASTER", [SLOWER] = "SLOWER"};
    const struct comparison *result = &table->comparisons[study->groups[rank].place];
    return finding_phrase("at %s the speed-up was %.3f (%.3f to %.3f), and the verdict %s",
                          AS_MANY(study->groups[rank].size, "key"), result->speedup, result->low,
                          result->high, verdicts[result->verdict]);
}

static struct finding claim_conclusion_fault(const struct study *study, const struct table *table,
                                             const struct claim *claim)
{
    size_t from = rank_of(study, claim);
    if (from == study->count && claim->from_size != 0)
        return finding_of("size_not_measured",
                          "On one machine from_size was %" PRId64 ", and none of your cases "
                          "searches a set of that many keys. The claim can rest only on what was "
                          "measured.",
                          claim->from_size);
    for (size_t rank = from; rank < study->count; rank++) {
        const struct comparison *result = &table->comparisons[study->groups[rank].place];
        if (result->verdict != FASTER || result->speedup < claim->min_speedup)
            return finding_of("claims_too_much",
                              "On one machine you claimed a speed-up of at least %g from %s up. "
                              "But %s.",
                              claim->min_speedup, AS_MANY(study->groups[from].size, "key"),
                              describe(study, table, rank).text);
    }
    if (from == 0)
        return NO_FINDING;
    const struct comparison *next = &table->comparisons[study->groups[from - 1].place];
    if (next->verdict == FASTER && next->low >= claim->min_speedup)
        return finding_of("claims_too_little",
                          "On one machine from_size was %s. But %s. With your threshold of %g, the "
                          "results support the claim from there on.",
                          AS_COUNT((uint64_t)claim->from_size),
                          describe(study, table, from - 1).text, claim->min_speedup);
    return NO_FINDING;
}

static struct finding unit_fault(const struct group *group, const char *field, double claimed_ns,
                                 double iteration_ns)
{
    double lookup_ns = iteration_ns / (double)group->lookups;
    if (numbers_within(claimed_ns, lookup_ns, TIME_TOLERANCE))
        return NO_FINDING;
    if (numbers_within(claimed_ns, iteration_ns, TIME_TOLERANCE))
        return finding_of("time_of_iteration",
                          "%s was %.1f, which is the time of a whole iteration. At %s, each of "
                          "your iterations makes %s.",
                          field, claimed_ns, AS_MANY(group->size, "key"),
                          AS_MANY(group->lookups, "look-up"));
    return finding_of("wrong_time",
                      "%s was %s for a claim from %s up. At that size an iteration took %.1f ns "
                      "and made %s, which is %.2f ns for each.",
                      field, AS_NUMBER(claimed_ns), AS_MANY(group->size, "key"), iteration_ns,
                      AS_MANY(group->lookups, "look-up"), lookup_ns);
}

static struct finding work_and_baseline_fault(const struct study *study,
                                              const struct claim_record *record)
{
    SCOPED_STRING baseline = text_format("%.*s", NAME_BYTES - 1, record->baseline);
    bool named = false;
    for (const struct group *group = study->groups; group < study->groups + study->count; group++) {
        const struct case_record *sorted = group->cases[RIVAL_SORTED];
        if (!(fabs(record->claim.hit_share - group_hit_share(group)) <= HIT_SHARE_TOLERANCE))
            return finding_of("wrong_work",
                              "hit_share was %s, but in %s the share of look-ups that succeeded "
                              "was %.2f.",
                              AS_NUMBER(record->claim.hit_share), case_name(sorted).text,
                              group_hit_share(group));
        named |= strcmp(baseline, sorted->candidate) == 0;
    }
    if (named)
        return NO_FINDING;
    return finding_of("baseline_not_named",
                      "baseline was \"%.60s\". The case that times what is in use today is called "
                      "\"%.60s\".",
                      baseline, study->groups[0].cases[RIVAL_SORTED]->candidate);
}

static void judge_parts(struct judge *judge, const struct study *study, const struct table *table,
                        const struct claim_record *record)
{
    const struct claim *claim = &record->claim;
    finding_judge(judge, "parts", work_and_baseline_fault(study, record));
    size_t from = rank_of(study, claim);
    if (from < study->count) {
        const struct group *group = &study->groups[from];
        const struct comparison *result = &table->comparisons[group->place];
        finding_judge(judge, "parts",
                      unit_fault(group, "baseline_ns", claim->baseline_ns, result->baseline_ns));
        finding_judge(judge, "parts",
                      unit_fault(group, "rival_ns", claim->rival_ns, result->rival_ns));
    }
    SCOPED_STRING conditions =
        text_format("%.*s", (int)sizeof claim->conditions, claim->conditions);
    if (!strstr(conditions, table->processor) || !strstr(conditions, table->compiler))
        judge_fail(judge, "parts", "no_conditions",
                   "The results came from \"%s\" and \"%s\", but conditions was \"%s\". Without "
                   "both, nobody can repeat the study.",
                   table->processor, table->compiler, conditions);
}

/* Results that a sound study could give. Each kind of machine tempts one wrong way of reading them.
 * The kinds are laid out over the student's own sizes, and with margins that hold for any allowed
 * threshold, so that every study meets every temptation. */

enum kind {
    CROSSES,        /* the hash set loses, and from some size wins by more and more */
    NEVER_WINS,     /* it loses everywhere */
    ALWAYS_WINS,    /* it wins everywhere */
    WINS_BY_LITTLE, /* below some size it wins surely, but by less than any threshold */
    NOISY,          /* below some size it seems to win by much, but that is not shown */
    WINS_EARLY_TOO, /* it also wins at a smaller size, with a loss in between */
    LOSES_AT_LAST,  /* it wins in the middle, and loses at the largest size */
    RISES_SLOWLY,   /* its speed-up climbs through the range of thresholds */
    KIND_COUNT,
};

/* A speed-up, and the factor by which its interval reaches either way. */
struct figure {
    double speedup, reach;
};

static struct figure figure_for(enum kind kind, size_t rank, size_t turn, size_t count,
                                struct bl_random *random)
{
    double steps = (double)rank - (double)turn, reach = bl_random_between(random, 1.01, 1.04);
    struct figure win = {bl_random_between(random, 1.6, 1.8) + 0.2 * fmax(0, steps), reach};
    struct figure loss = {bl_random_between(random, 0.75, 0.9) * pow(1.1, fmin(0, steps)), reach};
    if (kind == ALWAYS_WINS || (kind == WINS_EARLY_TOO && rank + 2 == turn))
        return win;
    if (kind == NEVER_WINS || (kind == LOSES_AT_LAST && rank == count - 1))
        return loss;
    if (kind == RISES_SLOWLY)
        return (struct figure){
            1 + 0.7 * ((double)rank + bl_random_between(random, 0, 1)) / (double)count, reach};
    if (rank >= turn)
        return win;
    if (kind == WINS_BY_LITTLE)
        return (struct figure){bl_random_between(random, 1.03, 1.04), 1.005};
    return kind == NOISY ? (struct figure){win.speedup, 1.1 * win.speedup} : loss;
}

static enum verdict verdict_for(struct figure figure)
{
    const double min_effect = 1.02;
    if (figure.speedup > fmax(figure.reach, min_effect))
        return FASTER;
    return 1 / figure.speedup > fmax(figure.reach, min_effect) ? SLOWER : NOT_SHOWN;
}

static void draw_table(struct table *table, enum kind kind, const struct study *study,
                       struct bl_random *random)
{
    snprintf(table->processor, sizeof table->processor, "Processor %04d",
             (int)bl_random_below(random, 10000));
    snprintf(table->compiler, sizeof table->compiler, "%s %d.%d.0",
             bl_random_below(random, 2) ? "gcc" : "clang", 11 + (int)bl_random_below(random, 8),
             (int)bl_random_below(random, 5));
    /* The rank of the first size that wins. There are two below it and two from it on, if the
     * study has so many, except on a machine that simply crosses. */
    size_t count = study->count, margin = kind == CROSSES ? 1 : 2;
    size_t turn =
        count < 2 * margin ? count / 2 : margin + bl_random_below(random, count - 2 * margin + 1);
    double hashed_ns = bl_random_between(random, 8, 30);
    for (size_t rank = 0; rank < count; rank++) {
        const struct group *group = &study->groups[rank];
        struct figure figure = figure_for(kind, rank, turn, count, random);
        hashed_ns *= bl_random_between(random, 1.03, 1.1);
        double rival_ns = hashed_ns * (double)group->lookups;
        table->comparisons[group->place] =
            (struct comparison){.baseline_ns = rival_ns * figure.speedup,
                                .rival_ns = rival_ns,
                                .speedup = figure.speedup,
                                .low = figure.speedup / figure.reach,
                                .high = figure.speedup * figure.reach,
                                .verdict = verdict_for(figure)};
    }
}

/* The first half of the machines depend on the seed alone, and the second on the source too. */
static void tables_draw(struct tables *tables, const struct study *study, struct judge *judge)
{
    tables->count = (uint32_t)study->count;
    for (const struct group *group = study->groups; group < study->groups + study->count; group++)
        for (enum rival rival = 0; rival < RIVAL_COUNT; rival++)
            tables->cases[group->place][rival] =
                (uint32_t)(group->cases[rival] - study->record.cases);
    for (size_t i = 0; i < MACHINE_COUNT; i++) {
        bool fixed = i < MACHINE_COUNT / 2;
        struct bl_random *random = fixed ? judge_random(judge) : judge_source_random(judge);
        enum kind kind = (enum kind)(fixed ? i % KIND_COUNT : bl_random_below(random, KIND_COUNT));
        draw_table(&tables->machines[i], kind, study, random);
    }
}

/* Whatever was found wrong with the cases has been said by now, and stands. */
static void withhold_points(struct judge *judge)
{
    judge_fail_all(judge, "cases sizes setup inputs answers", "not_yet",
                   "Nothing is wrong here. It earns its points once draw_claim gives a conclusion "
                   "that depends on the results.");
    judge_waits_on(judge, "parts", "conclusion");
}

static void judge_claims(struct judge *judge, const struct study *study,
                         const struct tables *tables, const struct claim_record *claims)
{
    /* Cases that build on the clock are watched too briefly to know their share of hits. */
    judge_waits_on(judge, "parts", "setup");
    bool has_threshold = finding_judge(judge, "conclusion", claims_threshold_fault(claims));
    for (size_t i = 0; i < MACHINE_COUNT; i++) {
        const struct table *table = &tables->machines[i];
        if (has_threshold)
            finding_judge(judge, "conclusion",
                          claim_conclusion_fault(study, table, &claims[i].claim));
        judge_parts(judge, study, table, &claims[i]);
    }
    /* Results from unsound cases support no claim, however well they are read. */
    judge_waits_on(judge, "conclusion", "sizes setup inputs answers");
}

void study_judge_claims(struct judge *judge, const struct study *study)
{
    SCOPED struct tables *tables = memory_new(1, sizeof *tables);
    tables_draw(tables, study, judge);
    const struct run *run = judge_run(judge, &(struct trial){.function = "draw_claim()",
                                                             .checks = "conclusion",
                                                             .entry = ENTRY_CLAIMS,
                                                             TRIAL_INPUT(*tables)});
    const struct claim_record *claims =
        run ? RUN_OUTPUTS(run, struct claim_record, MACHINE_COUNT) : NULL;
    bool alike = claims && claims_are_all_alike(claims);
    if (alike)
        judge_fail(judge, "conclusion", "same_conclusion",
                   "from_size was %" PRId64 " on all %d machines. On some the hash set wins at "
                   "every size, and on some at none. A conclusion that no result could change is "
                   "not drawn from the results.",
                   claims[0].claim.from_size, MACHINE_COUNT);
    if (claims && !alike)
        judge_claims(judge, study, tables, claims);
    else
        withhold_points(judge);
}
