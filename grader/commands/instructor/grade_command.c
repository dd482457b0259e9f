/* benchlings grade: from a class's download to its results. */
#include "grader/base/memory.h"
#include "grader/class/batch/store.h"
#include "grader/class/batch/totals.h"
#include "grader/class/batch/workers.h"
#include "grader/commands/instructor/publish.h"
#include "grader/engine/grade.h"
#include "grader/engine/kit.h"

#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum {
    JOB_LIMIT = 256,
};

struct grading_run {
    const struct arguments *arguments;
    struct publication publication;
    struct syllabus syllabus;
    struct roster roster;
    struct cohort cohort;
    struct worker_pool pool;
};

static bool read_shard(const char *shard, struct cohort *cohort, struct error *error)
{
    char *index = text_copy(shard ? shard : "1/1"), *count = index;
    strsep(&count, "/");
    bool ok = count && units_parse_whole(index, &cohort->shard) &&
              units_parse_whole(count, &cohort->shard_count) && cohort->shard >= 1 &&
              cohort->shard <= cohort->shard_count && cohort->shard_count <= ROSTER_STUDENT_LIMIT;
    free(index);
    return ok || error_set(error, "--shard takes i/n, with i from 1 to n, such as 2/4; not \"%s\"",
                           shard);
}

static bool read_options(struct grading_run *run, struct error *error)
{
    const struct arguments *arguments = run->arguments;
    const char *course = arguments_value(arguments, "course"),
               *list = arguments_value(arguments, "ex");
    const struct catalog *catalog = &run->publication.catalog;
    cpu_set_t cores;
    run->pool = (struct worker_pool){
        .out = run->publication.out,
        .spool = &run->roster.spool,
        .options = {.compiler = kit_compiler(arguments_value(arguments, "cc"))},
        .jobs = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint64_t)CPU_COUNT(&cores) : 1,
    };
    run->cohort.seed = GRADE_DEFAULT_SEED;
    if (!arguments_whole(arguments, "seed", &run->cohort.seed, error) ||
        !arguments_whole(arguments, "jobs", &run->pool.jobs, error) ||
        !read_shard(arguments_value(arguments, "shard"), &run->cohort, error) ||
        (course && !syllabus_load(course, catalog, &run->syllabus, error)))
        return false;
    if (arguments_value(arguments, "jobs") && (run->pool.jobs < 1 || run->pool.jobs > JOB_LIMIT))
        return error_set(error, "--jobs takes a number from 1 to %d", JOB_LIMIT);
    if (run->cohort.shard_count > 1 && run->publication.gradebook)
        return error_set(error, "a shard is only part of the class; give --gradebook to merge");
    run->cohort.selection = run->syllabus.selection;
    return !list || selection_parse(list, catalog, &run->cohort.selection, error);
}

/* The compiler reads whatever a submission names, so something must keep it from others' work. */
static bool check_confinement(const struct grading_run *run, struct error *error)
{
    struct sandbox_protections protections = run->cohort.protections;
    if (protections.landlock || arguments_value(run->arguments, "unconfined"))
        return true;
    if (!protections.separate_user)
        return error_set(error,
                         "this kernel has no Landlock and you are not root, so a submission could "
                         "make the compiler read any of your files. Run this as root or on Linux "
                         "5.13 or later, or add --unconfined if you accept that");
    char *solutions = text_format("%s/solutions", kit_root());
    const char *secrets[] = {solutions, run->arguments->operands[0], run->publication.out};
    for (size_t i = 0; i < COUNT_OF(secrets); i++)
        if (sandbox_strangers_can_reach(secrets[i]))
            error_set(error,
                      "this kernel has no Landlock, so only file modes keep a submission from "
                      "reading %s, and every user may. Close it with chmod o-rwx, or add "
                      "--unconfined if you accept that",
                      secrets[i]);
    free(solutions);
    return !error->message[0];
}

static struct digest digest_of_plan(const struct cohort *cohort, const struct syllabus *syllabus)
{
    struct text plan = {0};
    text_add(&plan, "%s", syllabus->digest.hex);
    for (size_t i = 0; i < cohort->count; i++) {
        const struct student *student = &cohort->students[i];
        text_add(&plan, "\n%s", student->slug);
        for (size_t k = 0; k < cohort->selection.count; k++)
            text_add(&plan, " %d:%.16s", cohort->selection.exercises[k]->number,
                     student->works[k].source.digest.hex);
    }
    struct digest digest = digest_of(text_string(&plan), plan.length);
    text_free(&plan);
    return digest;
}

static bool read_class(struct grading_run *run, struct error *error)
{
    const char *input = run->arguments->operands[0];
    struct cohort *cohort = &run->cohort;
    if (!store_check_apart(input, run->publication.out, error) ||
        !roster_read(input, &run->roster, error))
        return false;
    if (cohort->selection.count == 0)
        cohort_select_handed_in(cohort, &run->roster, &run->publication.catalog);
    if (cohort->selection.count == 0)
        return error_set(error,
                         "nobody in %s has a file named like ex24.c; say which exercises to "
                         "look for with --ex",
                         input);
    cohort_enrol(cohort, &run->roster);
    if (!syllabus_resolve(&run->syllabus, cohort, error))
        return false;
    cohort->plan = digest_of_plan(cohort, &run->syllabus);
    cohort_keep_shard(cohort);
    return true;
}

static bool save_sources(const struct grading_run *run, struct error *error)
{
    const struct cohort *cohort = &run->cohort;
    bool ok = true;
    for (size_t i = 0; i < cohort->count; i++) {
        for (size_t k = 0; ok && k < cohort->selection.count; k++) {
            const struct work *work = &cohort->students[i].works[k];
            if (!work_has_source(work))
                continue;
            struct text source = {0};
            char *name = publish_source_name(&cohort->students[i], cohort->selection.exercises[k]);
            ok = spool_get(&run->roster.spool, &work->source, &source, error) &&
                 store_write(run->publication.out, name, &source, error);
            free(name);
            text_free(&source);
        }
    }
    return ok;
}

static int grade_class(struct grading_run *run, struct error *error)
{
    if (!publish_open(&run->publication, run->arguments, error) || !read_options(run, error) ||
        !read_class(run, error) || !workers_identify(&run->cohort, &run->pool.options, error) ||
        !check_confinement(run, error) || !publish_claim(&run->publication, error) ||
        !workers_grade(&run->cohort, &run->pool, error) || !save_sources(run, error))
        return EXIT_TROUBLE;
    printf("Graded %s with %s and seed %" PRIu64 "; %zu unchanged.\n",
           units_of(run->pool.graded, "distinct source").text, run->cohort.compiler,
           run->cohort.seed, run->pool.reused);
    syllabus_apply(&run->syllabus, &run->cohort);
    return publish(&run->publication, &run->cohort, error);
}

static int run_grade(const struct arguments *arguments, struct error *error)
{
    struct grading_run run = {.arguments = arguments};
    int status = grade_class(&run, error);
    cohort_free(&run.cohort);
    roster_free(&run.roster);
    syllabus_free(&run.syllabus);
    publish_close(&run.publication);
    return status;
}

COMMAND(grade_command) = {
    .name = "grade",
    .operands = "INPUT",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Grade a whole class from a folder, a zip or a tar.gz.",
    .audience = FOR_INSTRUCTORS,
    .options =
        {
            PUBLISH_OPTIONS,
            {"ex", "LIST", "such as 24 or 1-10,24; the default is all that anyone worked on"},
            {"course", "FILE", "exercises, weights, lateness, extensions and overrides"},
            {"jobs", "N", "how many to grade at once; the default is one for each core"},
            {"seed", "S", "grade on another simulated machine; the default is 1"},
            {"shard", "I/N", "grade only the I-th of N parts of the class, for merge"},
            {"cc", "CC", "the compiler; the default is $CC, else the one that built the kit"},
            {"unconfined", NULL, "go on although the compiler could read private files"},
        },
    .run = run_grade,
};
