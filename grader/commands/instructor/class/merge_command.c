/* benchlings merge: the results of every shard, as if one run had graded the class. */
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/class/batch/questions.h"
#include "grader/class/batch/store.h"
#include "grader/commands/instructor/class/publish.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *difference(const struct cohort *a, const struct cohort *b)
{
    if (a->shard_count != b->shard_count)
        return "number of shards";
    if (strcmp(a->plan.hex, b->plan.hex) != 0)
        return "input, list of exercises, course file, roster or decisions";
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

/* A group's files in doubt are in each shard that has one of its members, so any will do. */
static bool copy_file(char **folders, size_t count, const char *from_name, const char *out,
                      const char *name, struct error *error)
{
    struct text contents = {0};
    char *path = NULL;
    for (size_t i = 0; i < count && !(path && file_exists(path)); i++) {
        free(path);
        path = text_format("%s/%s", folders[i], from_name);
    }
    bool ok = file_read(path, HANDIN_OTHERS_LIMIT_BYTES, &contents, error) &&
              store_write(out, name, &contents, error);
    text_free(&contents);
    free(path);
    return ok;
}

static bool copy_report(const char *from, const char *out, const struct digest *key,
                        struct error *error)
{
    struct report report;
    bool ok =
        store_load_report(from, key, &report, error) && store_save_report(out, key, &report, error);
    report_free(&report);
    return ok;
}

/* A hand-in that a roster gives to a group, or to another name, has its source copied to each. */
static bool copy_source(char **folders, const struct cohort *shards, size_t count, const char *out,
                        const struct student *student, size_t column, struct error *error)
{
    const struct exercise *exercise = shards->selection.exercises[column];
    const struct work *work = &student->works[column];
    for (size_t s = 0; s < count; s++) {
        const struct student *sender = cohort_find(&shards[s], work->sender);
        if (!sender)
            continue;
        char *from = store_source_name(sender, exercise),
             *to = store_source_name(student, exercise);
        bool ok =
            copy_file(folders + s, 1, from, out, to, error) &&
            (work->state != WORK_GRADED || copy_report(folders[s], out, &work->report_key, error));
        free(from);
        free(to);
        return ok;
    }
    return error_set(error, "no shard has the work of %s", student->name);
}

static bool copy_files(char **folders, const struct cohort *shards, size_t count, const char *out,
                       const struct cohort *whole, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; i < whole->count; i++)
        for (size_t k = 0; ok && k < whole->selection.count; k++)
            ok = !work_has_source(&whole->students[i].works[k]) ||
                 copy_source(folders, shards, count, out, &whole->students[i], k, error);
    size_t question_count;
    const struct question **questions = questions_list(whole, &question_count);
    for (size_t i = 0; i < question_count; i++)
        for (size_t k = 0; ok && k < questions[i]->file_count; k++)
            ok = copy_file(folders, count, questions[i]->files[k].name, out,
                           questions[i]->files[k].name, error);
    free(questions);
    return ok;
}

/* The whole borrows its strings from the shards. It had a protection only if every shard did. */
static struct cohort put_together(struct cohort *shards, size_t count)
{
    struct cohort whole = shards[0];
    whole.shard = whole.shard_count = 1;
    whole.students = NULL;
    whole.by_slug = NULL;
    whole.count = 0;
    whole.arena = (struct arena){0};
    shards[0].questions = NULL;
    shards[0].strays = NULL;
    for (const struct cohort *shard = shards; shard < shards + count; shard++) {
        for (size_t i = 0; i < shard->count; i++) {
            struct student *student = cohort_add(&whole, shard->students[i]);
            for (size_t k = 0; k < whole.selection.count; k++)
                student->works[k].sender = student->slug;
        }
        whole.protections.landlock &= shard->protections.landlock;
        whole.protections.separate_user &= shard->protections.separate_user;
    }
    cohort_name_students(&whole);
    return whole;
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
    struct cohort whole = ok ? put_together(shards, count) : (struct cohort){0};
    if (ok && !whole.has_roster && publication.marking.roster.count > 0)
        ok = marking_join(&whole, &publication.marking, error);
    ok = ok && copy_files(folders, shards, count, publication.out, &whole, error);
    int status = ok ? publish(&publication, &whole, error) : EXIT_TROUBLE;
    cohort_free(&whole);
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
    .most_operands = ROSTER_CLASS_LIMIT,
    .summary = "Join the results folders that grade --shard wrote.",
    .audience = FOR_INSTRUCTORS,
    .options = {PUBLISH_OPTIONS},
    .run = run_merge,
};
