/* What a report depends on, as one key. */
#include "grader/base/file.h"
#include "grader/class/batch/workers.h"
#include "grader/engine/kit.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    PART_LIMIT_BYTES = 256 << 20,
};

/* Frees the path. */
static bool add_digest(struct text *parts, char *path, struct error *error)
{
    struct text contents = {0};
    bool ok = file_read(path, PART_LIMIT_BYTES, &contents, error);
    text_add(parts, "%s ", digest_of(contents.data, contents.length).hex);
    text_free(&contents);
    free(path);
    return ok;
}

static void set_keys(struct cohort *cohort, size_t column, const char *parts)
{
    for (size_t i = 0; i < cohort->count; i++) {
        struct work *work = &cohort->students[i].works[column];
        struct text key = {0};
        text_add(&key, "%s %s %" PRIu64 " %d%d %s", parts, cohort->compiler, cohort->seed,
                 cohort->protections.landlock, cohort->protections.separate_user,
                 work->source.digest.hex);
        work->report_key = digest_of(key.data, key.length);
        text_free(&key);
    }
}

bool workers_identify(struct cohort *cohort, const struct sandbox_options *options,
                      struct error *error)
{
    struct sandbox *sandbox = kit_open_sandbox(options, error);
    if (!sandbox)
        return false;
    cohort->grader = text_copy(KIT_VERSION);
    cohort->compiler = text_copy(sandbox_compiler_version(sandbox));
    cohort->protections = sandbox_protections();
    sandbox_close(sandbox);

    struct text program = {0}, all = {0};
    bool ok = add_digest(&program, text_copy("/proc/self/exe"), error);
    for (size_t i = 0; ok && i < cohort->selection.count; i++) {
        const struct exercise *exercise = cohort->selection.exercises[i];
        struct text parts = {0};
        text_add(&parts, "%s", program.data);
        ok = add_digest(&parts, exercise_built_path(exercise, "checks.so"), error) &&
             add_digest(&parts, exercise_built_path(exercise, "driver.o"), error) &&
             add_digest(&parts, exercise_original_path(exercise, exercise->header_name), error);
        set_keys(cohort, i, parts.data);
        text_add(&all, "%s", parts.data);
        text_free(&parts);
    }
    cohort->build = digest_of(text_string(&all), all.length);
    text_free(&program);
    text_free(&all);
    return ok;
}
