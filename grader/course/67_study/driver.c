/* Collects the student's cases, and runs each pass of each in a fresh process, as the harness does.
 * Their globals and the state of rand therefore start alike for both rivals. */
#include "grader/course/67_study/driver.h"
#include "grader/runtime/runtime.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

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
        if (added_count++ >= CASE_LIMIT)
            continue;
        struct added_case *item = &added[added_count - 1];
        *item = (struct added_case){
            .swept = parameter_count > 0,
            .run = run,
            .state = {.parameter = parameter_count ? parameters[i] : 0, .context = context}};
        snprintf(item->group, sizeof item->group, "%s", group);
        snprintf(item->candidate, sizeof item->candidate, "%s", candidate);
    }
}

static void run_pass(const struct added_case *item, struct case_record *record, enum pass pass)
{
    fflush(stdout);
    pid_t child = fork();
    if (child < 0)
        abort();
    if (child == 0) {
        sampler_run(item->run, item->state, record, pass);
        fflush(stdout);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    record->passes[pass].wait_status = status;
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
        for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
            if (pass >= PASS_FINDS_NONE && record->timed.lookups[RIVAL_HASHED] == 0)
                break;
            run_pass(&added[i], record, pass);
        }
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
