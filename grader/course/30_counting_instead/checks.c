/* Exercise 30. The right counts, and each wrong way to count, are read off the containers' scripts.
 */
#include "checks.h"

/* Whole numbers, so sums are exact. Calls are those of the inserts, unless their name says not. */
struct counts {
    double mallocs, reallocs;
    double mallocs_in_create, reallocs_in_create, mallocs_in_destroy, reallocs_in_destroy;
    double held, peak, from_create, after_destroy; /* bytes */
    double held_by_malloc, peak_by_malloc;         /* if counted_realloc counted nothing */
    double old_sizes;                              /* given back through counted_realloc */
};

static struct counts count_script(const struct script *script)
{
    struct counts counts = {0};
    double sizes[BLOCK_LIMIT] = {0}, by_malloc = 0;
    for (const struct step *step = script->steps; step < script->steps + script->step_count;
         step++) {
        double old_size = sizes[step->block], change = (double)step->size - old_size;
        double mallocs = step->size > 0 && !step->by_realloc, reallocs = step->by_realloc;
        sizes[step->block] = (double)step->size;
        counts.after_destroy += change;
        by_malloc += step->by_realloc ? 0 : change;
        counts.peak_by_malloc = fmax(counts.peak_by_malloc, by_malloc);
        if (step->turn > script->inserts) {
            counts.mallocs_in_destroy += mallocs;
            counts.reallocs_in_destroy += reallocs;
            continue;
        }
        if (step->turn == 0) {
            counts.mallocs_in_create += mallocs;
            counts.reallocs_in_create += reallocs;
            counts.from_create += change;
        } else {
            counts.mallocs += mallocs;
            counts.reallocs += reallocs;
        }
        counts.held += change;
        counts.held_by_malloc = by_malloc;
        counts.old_sizes += step->by_realloc ? old_size : 0;
        counts.peak = fmax(counts.peak, counts.held);
    }
    return counts;
}

/* One figure that the student gave, and what it was for. */
struct figure {
    const char *name;
    double given, inserts;
    struct long_phrase container;
};

static bool is(const struct figure *figure, double total)
{
    return numbers_agree(figure->given, total / figure->inserts);
}

static void note_if_wrong(struct diagnosis *diagnosis, const struct figure *figure, double total)
{
    if (!is(figure, total))
        diagnosis_note(diagnosis,
                       finding_of("wrong_value", "For %s, %s is %.0f / %.0f = %s, but you gave %s.",
                                  figure->container.text, figure->name, total, figure->inserts,
                                  numbers_show(total / figure->inserts).text,
                                  numbers_show(figure->given).text));
}

static const char whole_numbers[] =
    "That is a division of whole numbers, which throws the fraction away.";

static void weigh_allocations(struct diagnosis *diagnosis, struct counts counts,
                              const struct figure *figure)
{
    static const char setup[] =
        "What create or destroy allocates is no work of an insert. Count over the inserts alone.";
    double right = counts.mallocs + counts.reallocs;
    double create = counts.mallocs_in_create + counts.reallocs_in_create,
           destroy = counts.mallocs_in_destroy + counts.reallocs_in_destroy;
    DIAGNOSIS_WEIGH(
        diagnosis,
        {.mistake = "setup_counted", .fits = is(figure, right + create), .explanation = setup},
        {.mistake = "setup_counted", .fits = is(figure, right + destroy), .explanation = setup},
        {.mistake = "setup_counted",
         .fits = is(figure, right + create + destroy),
         .explanation = setup},
        {.mistake = "setup_counted",
         .fits = is(figure, counts.mallocs + counts.mallocs_in_create + counts.mallocs_in_destroy),
         .explanation = "That counts what create and destroy allocate, which is no work of an "
                        "insert, and it misses every call of counted_realloc."},
        {.mistake = "realloc_missed",
         .fits = is(figure, counts.mallocs),
         .explanation =
             "Calls of counted_realloc were missed, so growing by realloc would look free."},
        {.mistake = "fractions_lost",
         .fits = figure->given == floor(right / figure->inserts),
         .explanation = whole_numbers});
    note_if_wrong(diagnosis, figure, right);
}

/* leaked is what the containers before this one never gave back. */
static void weigh_bytes(struct diagnosis *diagnosis, struct counts counts, double leaked,
                        const struct figure *figure)
{
    DIAGNOSIS_WEIGH(
        diagnosis,
        {.mistake = "peak",
         .fits = is(figure, counts.peak),
         .explanation = "That is the peak, which includes memory that has since been given back."},
        {.mistake = "realloc_missed",
         .fits = is(figure, counts.held_by_malloc),
         .explanation = "What counted_realloc adds or returns was missed."},
        {.mistake = "realloc_missed",
         .fits = is(figure, counts.peak_by_malloc),
         .explanation = "That misses what counted_realloc adds or returns, and it is the peak, not "
                        "what is held after the last insert."},
        {.mistake = "old_size_kept",
         .fits = is(figure, counts.held + counts.old_sizes),
         .explanation = "counted_realloc adds the new size but does not give back the old."},
        {.mistake = "create_missed",
         .fits = is(figure, counts.held - counts.from_create),
         .explanation = "The memory from create is held too."},
        {.mistake = "after_destroy",
         .fits = is(figure, counts.after_destroy),
         .explanation = "That is what is left after destroy. Look before it."},
        {.mistake = "leak_carried_over",
         .fits = is(figure, counts.held + leaked),
         .explanation = "That includes what an earlier container leaked."},
        {.mistake = "fractions_lost",
         .fits = figure->given == floor(counts.held / figure->inserts),
         .explanation = whole_numbers});
    note_if_wrong(diagnosis, figure, counts.held);
}

static void judge_tallies(struct judge *judge, const struct script *scripts,
                          const struct tally *tallies)
{
    struct diagnosis allocations = {0}, bytes = {0};
    double leaked = 0;
    for (size_t s = 0; s < SCRIPT_COUNT; s++) {
        struct tally tally = tallies[s];
        struct figure figure = {.name = "allocations_per_call",
                                .given = tally.cost.allocations_per_call,
                                .inserts = (double)scripts[s].inserts,
                                .container = describe_script(scripts, s)};
        if (tally.creates != 1 || tally.inserts != scripts[s].inserts || tally.destroys != 1) {
            judge_fail(judge, "allocations", "wrong_calls",
                       "With n = %zu, count_cost() called create %s, insert %s and destroy %s. It "
                       "must call them once, n times and once.",
                       scripts[s].inserts, units_of(tally.creates, "time").text,
                       units_of(tally.inserts, "time").text, units_of(tally.destroys, "time").text);
            judge_waits_on(judge, "bytes", "allocations");
        }
        if (tally.spoiled > 0)
            judge_fail(
                judge, "bytes", "contents_lost",
                "During %s, counted_realloc() lost what the block held. Counting must not change "
                "what the container does.",
                figure.container.text);
        struct counts counts = count_script(&scripts[s]);
        weigh_allocations(&allocations, counts, &figure);
        figure.name = "bytes_per_entry";
        figure.given = tally.cost.bytes_per_entry;
        weigh_bytes(&bytes, counts, leaked, &figure);
        leaked += counts.after_destroy;
        if (s + 1 >= FIXED_SCRIPTS) {
            finding_judge(judge, "allocations", diagnosis_finding(&allocations));
            finding_judge(judge, "bytes", diagnosis_finding(&bytes));
        }
    }
}

static struct long_phrase name_script(const struct trial *trial, uint32_t step)
{
    return finding_phrase("during %s", describe_script(trial->input, step % SCRIPT_COUNT).text);
}

static void judge_counting(struct judge *judge)
{
    struct script scripts[SCRIPT_COUNT] = {0};
    write_scripts(judge, scripts);
    const struct run *run = judge_run(judge, &(struct trial){.function = "count_cost()",
                                                             .checks = "allocations bytes",
                                                             .entry = ENTRY_COUNT,
                                                             TRIAL_INPUT(scripts),
                                                             .name_step = name_script});
    if (run)
        judge_tallies(judge, scripts, RUN_OUTPUTS(run, struct tally, SCRIPT_COUNT));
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
