/* A stand-in for the harness and the two rivals, which watches the student's cases and times
 * nothing. */
#include "grader/checks/driver.h"
#include "grader/course/67_study/protocol.h"
#include "grader/machine/machine.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LEAST_SECOND_BATCH = 2,
    SAMPLED_SLOTS = 400,
    RIGHT_LOOKUPS = 2, /* before a broken hash set goes wrong */
};

/* The process that is running one pass of one case. */
struct bl_sampler {
    enum pass pass;
    struct pass_record *record;
    /* Where things are counted: timed_record while the timed pass's clock runs, else untimed. */
    struct timed_record *timed;
    struct timed_record *timed_record;
    unsigned batches; /* begun so far */
    bool finished, paused;
    uint64_t random_state;
    uint64_t hashed_lookups;
};

static struct timed_record untimed;
static struct bl_sampler sampler = {.timed = &untimed};

/* Stands in for the harness inside one case's process. It has no clock. It knows when the clock
 * would be running, and refuses the same misuse that the harness does. */

PROGRAM_API void bl_fail(struct bl_state *state, const char *reason)
{
    (void)state;
    char *failure = sampler.record->failure;
    if (!*failure)
        snprintf(failure, NAME_BYTES, "%s", reason && *reason ? reason : "it called bl_fail");
}

static void set_clock_running(bool running)
{
    sampler.timed = running && sampler.pass == PASS_TIMED ? sampler.timed_record : &untimed;
}

/* The first batch is one iteration. The second is long enough to fill the watched look-ups, and has
 * several iterations, so that it shows whether the compiler has merged them. */
static uint64_t second_batch(void)
{
    struct timed_record *timed = sampler.timed_record;
    uint64_t each = timed->lookups[RIVAL_SORTED] + timed->lookups[RIVAL_HASHED];
    uint64_t iterations = each > 0 ? WATCHED_LOOKUPS / each : 0;
    if (iterations < LEAST_SECOND_BATCH || timed->sets_built_or_freed > 0)
        iterations = LEAST_SECOND_BATCH;
    timed->first_iteration_lookups = each;
    timed->iterations = 1 + iterations;
    return iterations;
}

PROGRAM_API uint64_t bl_next_batch(struct bl_state *state, uint64_t left)
{
    if (left != 0)
        bl_fail(state, "BL_LOOP was left with break, so its calls were not all made");
    if (sampler.paused)
        bl_fail(state, "bl_pause has no bl_resume in the same iteration");
    if (sampler.finished)
        bl_fail(state, "a case can have only one BL_LOOP");
    unsigned wanted = sampler.pass == PASS_TIMED ? 2 : 1;
    sampler.finished = *sampler.record->failure || sampler.batches++ == wanted;
    set_clock_running(!sampler.finished);
    if (sampler.finished)
        return 0;
    return sampler.batches == 1 ? 1 : second_batch();
}

PROGRAM_API void bl_pause(struct bl_state *state)
{
    if (sampler.paused)
        bl_fail(state, "bl_pause has no bl_resume in the same iteration");
    sampler.timed->pauses++;
    sampler.paused = true;
    set_clock_running(false);
}

PROGRAM_API void bl_resume(struct bl_state *state)
{
    if (!sampler.paused)
        bl_fail(state, "bl_resume has no bl_pause before it");
    sampler.paused = false;
    set_clock_running(sampler.batches > 0 && !sampler.finished);
}

PROGRAM_API uint64_t bl_draw(struct bl_state *state)
{
    (void)state;
    sampler.timed->draws++;
    return machine_scramble(sampler.random_state += 0x9e3779b97f4a7c15U);
}

int __real_rand(void);
long __real_random(void);

PROGRAM_API int __wrap_rand(void)
{
    sampler.timed->draws++;
    return __real_rand();
}

PROGRAM_API long __wrap_random(void)
{
    sampler.timed->draws++;
    return __real_random();
}

PROGRAM_API void bl_answer(struct bl_state *state, uint64_t value)
{
    (void)state;
    struct pass_record *record = sampler.record;
    record->answer = (record->answered ? machine_scramble(record->answer + 1) : 0) + value;
    record->answered = true;
}

PROGRAM_API void bl_answer_bytes(struct bl_state *state, const void *bytes, size_t length)
{
    bl_answer(state, length);
    for (size_t i = 0; i < length; i++)
        bl_answer(state, ((const unsigned char *)bytes)[i]);
}

/* These three only add figures to the real harness's report. */

PROGRAM_API void bl_counter(struct bl_state *state, const char *name, double value)
{
    (void)state, (void)name, (void)value;
}

PROGRAM_API void bl_bytes(struct bl_state *state, uint64_t per_iteration)
{
    (void)state, (void)per_iteration;
}

PROGRAM_API void bl_items(struct bl_state *state, uint64_t per_iteration)
{
    (void)state, (void)per_iteration;
}

/* The rivals as the grader supplies them. Nothing is timed, so both are one plain hash table, which
 * notes what is asked of it while the clock would be running. The header calls the look-ups pure,
 * as the real ones are, so those whose results are unused never arrive here. */

struct set {
    uint64_t size, repeated_keys, digest;
    bool has_zero; /* 0 marks an empty slot */
    size_t mask;
    uint64_t slots[];
};

static size_t slot_for(const struct set *set, uint64_t key)
{
    size_t at = machine_scramble(key) & set->mask;
    while (set->slots[at] != 0 && set->slots[at] != key)
        at = (at + 1) & set->mask;
    return at;
}

/* Where a key would lie among a large set's, if sorted. Its first slots are a fair sample. */
static uint8_t quarter_of(const struct set *set, uint64_t key)
{
    unsigned keys = 0, below = 0;
    for (size_t at = 0; at < SAMPLED_SLOTS; at++) {
        keys += set->slots[at] != 0;
        below += set->slots[at] != 0 && set->slots[at] < key;
    }
    return (uint8_t)(4 * below / (keys + 1));
}

static void *set_new(const uint64_t *keys, size_t count)
{
    sampler.timed->sets_built_or_freed++;
    size_t slots = 2;
    while (slots / 2 < count && slots < SIZE_MAX / 32)
        slots *= 2;
    struct set *set = calloc(1, sizeof *set + slots * sizeof *set->slots);
    if (!set)
        abort();
    set->size = count;
    set->mask = slots - 1;
    for (size_t i = 0; i < count; i++) {
        uint64_t key = keys[i], *slot = &set->slots[slot_for(set, key)];
        set->repeated_keys += key == 0 ? set->has_zero : *slot == key;
        set->has_zero |= key == 0;
        set->digest += machine_scramble(key + 1);
        *slot = key;
    }
    return set;
}

static void note_lookup(struct timed_record *timed, enum rival rival, const struct set *set,
                        struct lookup lookup)
{
    uint64_t index = timed->lookups[RIVAL_SORTED] + timed->lookups[RIVAL_HASHED];
    timed->lookups[rival]++;
    if (index == 0 || set->size < timed->least_size)
        timed->least_size = set->size;
    if (set->size > timed->most_size)
        timed->most_size = set->size;
    if (set->repeated_keys > timed->repeated_keys)
        timed->repeated_keys = set->repeated_keys;
    if (index >= WATCHED_LOOKUPS)
        return;
    if (rival == RIVAL_SORTED && set->size >= LARGE_SET_KEYS)
        lookup.quarter = quarter_of(set, lookup.key);
    timed->watched[index] = lookup;
    timed->keys_digest += set->digest;
}

static bool set_contains(enum rival rival, const struct set *set, uint64_t key)
{
    bool found = key == 0 ? set->has_zero : set->slots[slot_for(set, key)] == key;
    if (sampler.timed != &untimed)
        note_lookup(sampler.timed, rival, set, (struct lookup){.key = key, .found = found});
    return found;
}

PROGRAM_API struct sorted_set *sorted_new(const uint64_t *keys, size_t count)
{
    return set_new(keys, count);
}

PROGRAM_API struct hashed_set *hashed_new(const uint64_t *keys, size_t count)
{
    return set_new(keys, count);
}

PROGRAM_API bool sorted_contains(const struct sorted_set *set, uint64_t key)
{
    return set_contains(RIVAL_SORTED, (const struct set *)set, key);
}

PROGRAM_API bool hashed_contains(const struct hashed_set *set, uint64_t key)
{
    if (sampler.pass >= PASS_FINDS_NONE && ++sampler.hashed_lookups > RIGHT_LOOKUPS)
        return sampler.pass == PASS_FINDS_ALL;
    return set_contains(RIVAL_HASHED, (const struct set *)set, key);
}

PROGRAM_API void sorted_free(struct sorted_set *set)
{
    sampler.timed->sets_built_or_freed++;
    free(set);
}

PROGRAM_API void hashed_free(struct hashed_set *set)
{
    sampler.timed->sets_built_or_freed++;
    free(set);
}

/* Collects the student's cases, and runs each pass of each in a fresh process, as the harness does.
 * Their globals and the state of rand therefore start alike for both rivals. */

static struct added_case {
    char group[NAME_BYTES], candidate[NAME_BYTES];
    bool swept;
    void (*run)(struct bl_state *state);
    struct bl_state state;
} added[CASE_LIMIT];
static size_t added_count;

PROGRAM_API void bl_add(const char *group, const char *candidate,
                        void (*run)(struct bl_state *state), const void *context,
                        const int64_t *parameters, size_t parameter_count)
{
    if (strncmp(group, UNGRADED_PREFIX, strlen(UNGRADED_PREFIX)) == 0)
        return;
    for (size_t i = 0; i == 0 || i < parameter_count; i++) {
        /* With too many cases none is run, so it does not matter which are kept. */
        struct added_case *item = &added[added_count++ % CASE_LIMIT];
        *item = (struct added_case){
            .swept = parameter_count > 0,
            .run = run,
            .state = {.parameter = parameter_count ? parameters[i] : 0, .context = context}};
        snprintf(item->group, sizeof item->group, "%s", group);
        snprintf(item->candidate, sizeof item->candidate, "%s", candidate);
    }
}

/* Runs a case once, as the harness would, in a process that has run no other. */
static void run_pass(struct added_case item, struct case_record *record, enum pass pass)
{
    fflush(stdout);
    pid_t child = fork();
    if (child < 0)
        abort();
    if (child > 0) {
        waitpid(child, &record->passes[pass].wait_status, 0);
        return;
    }
    sampler = (struct bl_sampler){.pass = pass,
                                  .record = &record->passes[pass],
                                  .timed = &untimed,
                                  .timed_record = &record->timed,
                                  .random_state = item.state.seed};
    item.state.sampler = &sampler;
    item.run(&item.state);
    if (!sampler.finished)
        bl_fail(&item.state, sampler.batches == 0 ? "the case never reached a BL_LOOP"
                                                  : "the case returned from inside its BL_LOOP");
    sampler.record->returned = true;
    fflush(stdout);
    _exit(0);
}

static void watch_cases(uint64_t seed, struct study_record *study)
{
    study->count = added_count;
    for (uint32_t i = 0; added_count <= CASE_LIMIT && i < added_count; i++) {
        struct case_record *record = &study->cases[i];
        memcpy(record->group, added[i].group, NAME_BYTES);
        memcpy(record->candidate, added[i].candidate, NAME_BYTES);
        record->swept = added[i].swept;
        record->parameter = added[i].state.parameter;
        added[i].state.seed = seed;
        runtime_progress(i + 1);
        for (enum pass pass = 0; pass < PASS_COUNT; pass++)
            if (pass < PASS_FINDS_NONE || record->timed.lookups[RIVAL_HASHED] > 0)
                run_pass(added[i], record, pass);
    }
}

static void draw_claims(const struct tables *tables, struct claim_record *records)
{
    for (size_t machine = 0; machine < MACHINE_COUNT; machine++) {
        struct table table = tables->machines[machine];
        for (size_t i = 0; i < tables->count; i++) {
            const struct added_case *baseline = &added[tables->cases[i][RIVAL_SORTED]];
            struct comparison *comparison = &table.comparisons[i];
            comparison->group = baseline->group;
            comparison->parameter = baseline->state.parameter;
            comparison->baseline = baseline->candidate;
            comparison->rival = added[tables->cases[i][RIVAL_HASHED]].candidate;
        }
        struct claim claim = draw_claim(&(struct results){.comparisons = table.comparisons,
                                                          .count = tables->count,
                                                          .processor = table.processor,
                                                          .compiler = table.compiler});
        records[machine].claim = claim;
        snprintf(records[machine].baseline, NAME_BYTES, "%s", claim.baseline ? claim.baseline : "");
    }
}

void driver_run(unsigned entry, const void *input, void *output)
{
    if (entry == ENTRY_CASES)
        watch_cases(*(const uint64_t *)input, output);
    else
        draw_claims(input, output);
}
