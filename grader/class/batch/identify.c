/* What a report depends on, as one key. */
#include "grader/class/batch/workers.h"
#include "grader/engine/kit.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct digest workers_report_key(const struct cohort *cohort, const struct worker_pool *pool,
                                 size_t column, const struct digest *source)
{
    char *parts = text_format("%s %s %" PRIu64 " %d%d %s", pool->fingerprints[column].hex,
                              cohort->compiler, cohort->seed, cohort->protections.landlock,
                              cohort->protections.separate_user, source->hex);
    struct digest key = digest_of(parts, strlen(parts));
    free(parts);
    return key;
}

bool workers_identify(struct cohort *cohort, struct worker_pool *pool, struct error *error)
{
    struct sandbox *sandbox = kit_open_sandbox(&pool->options, error);
    if (!sandbox)
        return false;
    cohort->grader = KIT_VERSION;
    cohort->compiler = arena_format(&cohort->arena, "%s", sandbox_compiler_version(sandbox));
    cohort->protections = sandbox_protections();
    sandbox_close(sandbox);
    for (size_t k = 0; k < cohort->selection.count; k++) {
        if (!exercise_fingerprint(cohort->selection.exercises[k], &pool->fingerprints[k], error))
            return false;
        for (size_t i = 0; i < cohort->count; i++) {
            struct work *work = &cohort->students[i].works[k];
            if (work_has_source(work))
                work->report_key = workers_report_key(cohort, pool, k, &work->source.digest);
        }
    }
    cohort->build = digest_of(pool->fingerprints, cohort->selection.count * sizeof(struct digest));
    return true;
}
