/* Exercise 30. The right counts, and each wrong way to count, are read off the containers' scripts.
 */
#include "grader/checks/exercise.h"
#include "protocol.h"

/* The containers. */

static void add(struct script *script, size_t turn, size_t block, size_t size, bool by_realloc)
{
    script->steps[script->step_count++] = (struct step){turn, block, size, by_realloc};
}

static void free_in_destroy(struct script *script, size_t block)
{
    add(script, script->inserts + 1, block, 0, false);
}

static void write_fixed(struct bl_random *random, struct script *scripts)
{
    for (size_t s = 0; s < FIXED_SCRIPTS; s++) {
        scripts[s].inserts = s == FIXED_SCRIPTS - 1 ? 1 : 33 + bl_random_below(random, 30);
        add(&scripts[s], 0, 0, s == FIXED_SCRIPTS - 1 ? 4096 : 24, false);
    }
    for (size_t i = 1; i <= scripts[0].inserts; i++)
        add(&scripts[0], i, i, 16, false);
    for (size_t room = 1, table = 1; room <= 64; room *= 2, table++) {
        add(&scripts[1], room / 2 + 1, 1, 8 * room, true);
        add(&scripts[2], room / 2 + 1, table, 16 * room, false);
        if (table > 1)
            add(&scripts[2], room / 2 + 1, table - 1, 0, false);
    }
    add(&scripts[3], 2, 1, 5000, false);
    add(&scripts[3], 9, 1, 700, true);
    add(&scripts[3], scripts[3].inserts + 1, 2, 64, false);
    /* Each container but the one that leaks frees what it still holds. */
    for (size_t block = 0; block <= scripts[0].inserts; block++)
        free_in_destroy(&scripts[0], block);
    free_in_destroy(&scripts[1], 0);
    free_in_destroy(&scripts[1], 1);
    free_in_destroy(&scripts[2], 0);
    free_in_destroy(&scripts[2], 7);
    free_in_destroy(&scripts[4], 0);
}

/* It takes, resizes and frees a few blocks at random, and leaks what is left. */
static void write_drawn(struct bl_random *random, struct script *script)
{
    bool is_held[8] = {0};
    script->inserts = drawing_size(random, 2, 3000);
    size_t steps = drawing_whole(random, 20, 60);
    for (size_t i = 0; i < steps; i++) {
        size_t block = bl_random_below(random, COUNT_OF(is_held)),
               size = drawing_size(random, 1, 20000);
        bool frees = bl_random_below(random, 4) == 0,
             by_realloc = is_held[block] || bl_random_below(random, 3) == 0;
        add(script, i * (script->inserts + 2) / steps, block, frees ? 0 : size,
            by_realloc && !frees);
        is_held[block] = !frees;
    }
}

/* "40 inserts into a linked list" */
static struct long_phrase describe_script(const struct script *scripts, size_t index)
{
    static const char *const names[FIXED_SCRIPTS] = {
        "a linked list", "an array that doubles by realloc", "a table that copies itself to grow",
        "a buffer that shrinks and then leaks", "a container with all its room from the start"};
    return finding_phrase("%s into %s", AS_MANY(scripts[index].inserts, "insert"),
                          index < FIXED_SCRIPTS
                              ? names[index]
                              : "a container that takes, resizes and frees blocks at random");
}

/* within_budget(). A figure lies on its limit only where every way of working that out is exact. */

static void draw_gates(struct bl_random *random, struct gate *gates)
{
    static const struct gate fixed[FIXED_GATES] = {
        {.cost = {1, 16}, .baseline = {1, 16}, .tolerance = 0},
        {.cost = {1.01, 16.2}, .baseline = {1, 16}, .tolerance = 0.02},
        {.cost = {0, 8}, .baseline = {0, 8}, .tolerance = 0.02},
        {.cost = {0.5, 4}, .baseline = {1, 16}, .tolerance = 0.02},
        {.cost = {1.5, 20}, .baseline = {1, 16}, .tolerance = 0.5},
        {.cost = {1.1, 16}, .baseline = {1, 16}, .tolerance = 0.02},
        {.cost = {1, 24}, .baseline = {1, 16}, .tolerance = 0.02},
        {.cost = {0.01, 8}, .baseline = {0, 8}, .tolerance = 0.02},
        {.cost = {0.1, 17}, .baseline = {1, 16}, .tolerance = 0},
        {.cost = {0.11, 8}, .baseline = {0.1, 8}, .tolerance = 0.05},
        {.cost = {1.5, 8}, .baseline = {1, 16}, .tolerance = 0},
    };
    memcpy(gates, fixed, sizeof fixed);
    for (struct gate *gate = gates + FIXED_GATES; gate < gates + GATE_COUNT; gate++) {
        gate->tolerance = (double)drawing_size(random, 1, 100) / 100;
        double *figures[] = {&gate->cost.allocations_per_call, &gate->cost.bytes_per_entry};
        double *baselines[] = {&gate->baseline.allocations_per_call,
                               &gate->baseline.bytes_per_entry};
        for (size_t i = 0; i < COUNT_OF(figures); i++) {
            double share = bl_random_below(random, 10) < 3 ? bl_random_between(random, 1.1, 3)
                                                           : bl_random_between(random, -0.9, 0.9);
            *baselines[i] = (double)drawing_size(random, 1, 100000000) / 1000;
            *figures[i] = *baselines[i] * (1 + gate->tolerance * share);
        }
    }
}

static struct long_phrase describe(const struct gate *gate)
{
    return finding_phrase("a cost of {%g, %g}, a baseline of {%g, %g} and a tolerance of %g",
                          gate->cost.allocations_per_call, gate->cost.bytes_per_entry,
                          gate->baseline.allocations_per_call, gate->baseline.bytes_per_entry,
                          gate->tolerance);
}

static void weigh(struct diagnosis *diagnosis, const struct gate *gate, bool given)
{
    double calls = gate->cost.allocations_per_call,
           base_calls = gate->baseline.allocations_per_call;
    double bytes = gate->cost.bytes_per_entry, base_bytes = gate->baseline.bytes_per_entry,
           most = 1 + gate->tolerance;
    bool calls_pass = calls <= base_calls * most, bytes_pass = bytes <= base_bytes * most;
    DIAGNOSIS_WEIGH(
        diagnosis, CAUSE(NULL, "Your gate watches only the allocations.", given == calls_pass),
        CAUSE(NULL, "Your gate watches only the bytes.", given == bytes_pass),
        CAUSE(NULL, "Your gate passes if either figure does. It needs both.",
              given == (calls_pass || bytes_pass)),
        CAUSE(NULL, "A figure exactly on its limit passes.",
              given == (calls < base_calls * most && bytes < base_bytes * most)),
        CAUSE(NULL,
              "That is what comes of dividing by a baseline of 0. Multiply it by 1 + tolerance.",
              given == (calls / base_calls <= most && bytes / base_bytes <= most)));
    if (given != (calls_pass && bytes_pass))
        diagnosis_wrong(diagnosis, given ? "regression_missed" : "false_alarm",
                        "For %s, the limits are {%g, %g}, so within_budget() should be %s.",
                        describe(gate).text, base_calls * most, base_bytes * most,
                        given ? "false" : "true");
}

static struct long_phrase name_gate(const struct trial *trial, uint32_t step)
{
    return finding_phrase("for %s", describe(&TRIAL_CASE(trial, struct gate, step)).text);
}

static void judge_gate(struct judge *judge)
{
    struct gate gates[GATE_COUNT];
    draw_gates(judge_source_random(judge), gates);
    const struct run *run = judge_run(judge, &(struct trial){.function = "within_budget()",
                                                             .checks = "gate",
                                                             .entry = ENTRY_GATE,
                                                             TRIAL_INPUT(gates),
                                                             .name_step = name_gate});
    struct diagnosis diagnosis = {0};
    for (size_t i = 0; run && i < GATE_COUNT; i++)
        weigh(&diagnosis, &gates[i], RUN_OUTPUTS(run, int, GATE_COUNT)[i] != 0);
    diagnosis_judge(judge, "gate", &diagnosis);
}

enum stage {
    CREATE,
    INSERT,
    DESTROY,
    STAGE_COUNT,
};

/* Whole numbers, so sums are exact. */
struct counts {
    double mallocs[STAGE_COUNT], reallocs[STAGE_COUNT];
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
        enum stage stage = step->turn == 0 ? CREATE : INSERT;
        if (step->turn > script->inserts)
            stage = DESTROY;
        counts.mallocs[stage] += step->size > 0 && !step->by_realloc;
        counts.reallocs[stage] += step->by_realloc;
        sizes[step->block] = (double)step->size;
        counts.after_destroy += change;
        by_malloc += step->by_realloc ? 0 : change;
        counts.peak_by_malloc = fmax(counts.peak_by_malloc, by_malloc);
        if (stage == DESTROY)
            continue;
        counts.from_create += stage == CREATE ? change : 0;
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
        diagnosis_wrong(diagnosis, "wrong_value",
                        "For %s, %s is %.0f / %.0f = %s, but you gave %s.", figure->container.text,
                        figure->name, total, figure->inserts, AS_NUMBER(total / figure->inserts),
                        AS_NUMBER(figure->given));
}

static const char whole_numbers[] =
    "That is a division of whole numbers, which throws the fraction away.";

static void weigh_allocations(struct diagnosis *diagnosis, struct counts counts,
                              const struct figure *figure)
{
    double right = counts.mallocs[INSERT] + counts.reallocs[INSERT];
    double create = counts.mallocs[CREATE] + counts.reallocs[CREATE],
           destroy = counts.mallocs[DESTROY] + counts.reallocs[DESTROY];
    DIAGNOSIS_WEIGH(
        diagnosis,
        CAUSE("setup_counted",
              "What create or destroy allocates is no work of an insert. Count over the inserts "
              "alone.",
              is(figure, right + create), is(figure, right + destroy),
              is(figure, right + create + destroy)),
        CAUSE(
            "setup_counted",
            "That counts what create and destroy allocate, which is no work of an insert, and it "
            "misses every call of counted_realloc.",
            is(figure, counts.mallocs[INSERT] + counts.mallocs[CREATE] + counts.mallocs[DESTROY])),
        CAUSE("realloc_missed",
              "Calls of counted_realloc were missed, so growing by realloc would look free.",
              is(figure, counts.mallocs[INSERT])),
        CAUSE("fractions_lost", whole_numbers, figure->given == floor(right / figure->inserts)));
    note_if_wrong(diagnosis, figure, right);
}

/* leaked is what the containers before this one never gave back. */
static void weigh_bytes(struct diagnosis *diagnosis, struct counts counts, double leaked,
                        const struct figure *figure)
{
    DIAGNOSIS_WEIGH(
        diagnosis,
        CAUSE("peak", "That is the peak, which includes memory that has since been given back.",
              is(figure, counts.peak)),
        CAUSE("realloc_missed", "What counted_realloc adds or returns was missed.",
              is(figure, counts.held_by_malloc)),
        CAUSE("realloc_missed",
              "That misses what counted_realloc adds or returns, and it is the peak, not what is "
              "held after the last insert.",
              is(figure, counts.peak_by_malloc)),
        CAUSE("old_size_kept", "counted_realloc adds the new size but does not give back the old.",
              is(figure, counts.held + counts.old_sizes)),
        CAUSE("create_missed", "The memory from create is held too.",
              is(figure, counts.held - counts.from_create)),
        CAUSE("after_destroy", "That is what is left after destroy. Look before it.",
              is(figure, counts.after_destroy)),
        CAUSE("leak_carried_over", "That includes what an earlier container leaked.",
              is(figure, counts.held + leaked)),
        CAUSE("fractions_lost", whole_numbers,
              figure->given == floor(counts.held / figure->inserts)));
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
                       scripts[s].inserts, AS_MANY(tally.creates, "time"),
                       AS_MANY(tally.inserts, "time"), AS_MANY(tally.destroys, "time"));
            judge_waits_on(judge, "bytes", "allocations");
        }
        if (tally.spoiled > 0)
            judge_fail(judge, "bytes", "contents_lost",
                       "During %s, counted_realloc() lost what the block held. Counting must not "
                       "change what the container does.",
                       figure.container.text);
        struct counts counts = count_script(&scripts[s]);
        weigh_allocations(&allocations, counts, &figure);
        figure.name = "bytes_per_entry";
        figure.given = tally.cost.bytes_per_entry;
        weigh_bytes(&bytes, counts, leaked, &figure);
        leaked += counts.after_destroy;
        if (s + 1 >= FIXED_SCRIPTS) {
            diagnosis_judge(judge, "allocations", &allocations);
            diagnosis_judge(judge, "bytes", &bytes);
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
    write_fixed(judge_random(judge), scripts);
    for (size_t s = FIXED_SCRIPTS; s < SCRIPT_COUNT; s++)
        write_drawn(judge_source_random(judge), &scripts[s]);
    const struct run *run = judge_run(judge, &(struct trial){.function = "count_cost()",
                                                             .checks = "allocations bytes",

                                                             TRIAL_INPUT(scripts),
                                                             .name_step = name_script});
    if (run)
        judge_tallies(judge, scripts, RUN_OUTPUTS(run, struct tally, SCRIPT_COUNT));
    judge_gate(judge);
}

const struct grading grading = {
    .functions = {"counted_malloc", "counted_realloc", "counted_free", "count_cost",
                  "within_budget"},
    .checks = {{"allocations", .points = 40,
                .pass = "only the inserts' allocations were counted, reallocs too"},
               {"bytes", .points = 40,
                .pass = "the bytes are those still held after the last insert"},
               {"gate", .points = 20, .pass = "the gate watches both figures"}},
    .judge = judge_counting,
};
