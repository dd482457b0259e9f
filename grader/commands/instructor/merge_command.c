/* benchlings merge: the results of every shard, as if one run had graded the class. */
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/class/batch/store.h"
#include "grader/commands/instructor/publish.h"
#include "grader/engine/grade.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *difference(const struct cohort *a, const struct cohort *b)
{
    if (a->shard_count != b->shard_count)
        return "number of shards";
    if (strcmp(a->plan.hex, b->plan.hex) != 0)
        return "input, list of exercises or course file";
    if (a->seed != b->seed)
        return "seed";
    if (strcmp(a->compiler, b->compiler) != 0)
        return "compiler";
    return strcmp(a->build.hex, b->build.hex) != 0 ? "build of the grader" : NULL;
}

static bool check_shards(char **folders, const struct cohort *shards, size_t count,
                         struct error *error)
{
    for (size_t i = 1; i < count; i++)
        if (difference(&shards[0], &shards[i]))
            return error_set(error, "%s and %s were graded with a different %s", folders[0],
                             folders[i], difference(&shards[0], &shards[i]));
    for (uint64_t shard = 1; shard <= shards[0].shard_count; shard++) {
        size_t found = 0;
        for (size_t i = 0; i < count; i++)
            found += shards[i].shard == shard;
        if (found != 1)
            return error_set(error, "shard %" PRIu64 "/%" PRIu64 " is %s", shard,
                             shards[0].shard_count, found ? "given twice" : "missing");
    }
    return true;
}

static bool copy_work(const char *from, const char *out, const struct student *student,
                      const struct exercise *exercise, const struct work *work, struct error *error)
{
    char *name = publish_source_name(student, exercise), *path = text_format("%s/%s", from, name);
    struct text source = {0};
    struct report report = {0};
    bool ok = file_read(path, GRADE_SOURCE_LIMIT_BYTES, &source, error) &&
              store_write(out, name, &source, error) &&
              (work->state != WORK_GRADED ||
               (store_load_report(from, &work->report_key, &report, error) &&
                store_save_report(out, &work->report_key, &report, error)));
    report_free(&report);
    text_free(&source);
    free(path);
    free(name);
    return ok;
}

static bool copy_shard(const char *from, const char *out, const struct cohort *shard,
                       struct error *error)
{
    for (size_t i = 0; i < shard->count; i++)
        for (size_t k = 0; k < shard->selection.count; k++)
            if (work_has_source(&shard->students[i].works[k]) &&
                !copy_work(from, out, &shard->students[i], shard->selection.exercises[k],
                           &shard->students[i].works[k], error))
                return false;
    return true;
}

/* Moves everyone into the first. The class had a protection only if every shard did. */
static void join(struct cohort *shards, size_t count)
{
    struct cohort *whole = &shards[0];
    for (struct cohort *shard = shards + 1; shard < shards + count; shard++) {
        for (size_t i = 0; i < shard->count; i++) {
            whole->students = memory_grow(whole->students, whole->count, sizeof *whole->students);
            whole->students[whole->count++] = shard->students[i];
        }
        shard->count = 0;
        whole->protections.landlock &= shard->protections.landlock;
        whole->protections.separate_user &= shard->protections.separate_user;
    }
    if (whole->count > 0)
        qsort(whole->students, whole->count, sizeof *whole->students, student_compare);
    whole->shard = whole->shard_count = 1;
}

static int run_merge(const struct arguments *arguments, struct error *error)
{
    size_t count = arguments->operand_count;
    char **folders = arguments->operands;
    struct cohort *shards = memory_new(count, sizeof *shards);
    struct publication publication;
    bool ok = publish_open(&publication, arguments, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = store_check_apart(folders[i], publication.out, error) &&
             store_load_cohort(folders[i], &publication.catalog, &shards[i], error);
    ok = ok && check_shards(folders, shards, count, error) && publish_claim(&publication, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = copy_shard(folders[i], publication.out, &shards[i], error);
    if (ok)
        join(shards, count);
    int status = ok ? publish(&publication, &shards[0], error) : EXIT_TROUBLE;
    for (size_t i = 0; i < count; i++)
        cohort_free(&shards[i]);
    free(shards);
    publish_close(&publication);
    return status;
}

COMMAND(merge_command) = {
    .name = "merge",
    .operands = "SHARD...",
    .fewest_operands = 1,
    .most_operands = ROSTER_STUDENT_LIMIT,
    .summary = "Join the results folders that grade --shard wrote.",
    .audience = FOR_INSTRUCTORS,
    .options = {PUBLISH_OPTIONS},
    .run = run_merge,
};
