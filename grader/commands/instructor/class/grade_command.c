/* benchlings grade: from a class's download to its results. */
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/class/batch/questions.h"
#include "grader/class/batch/store.h"
#include "grader/class/batch/workers.h"
#include "grader/commands/instructor/class/publish.h"
#include "grader/engine/grade.h"
#include "grader/engine/kit.h"

#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum {
    JOB_LIMIT = 256,
    INPUT_LIMIT = 1000,
};

struct grading_run {
    const struct arguments *arguments;
    struct publication publication;
    struct cohort cohort;
    struct worker_pool pool;
};

static bool read_shard(const char *shard, struct cohort *cohort, struct error *error)
{
    char *index = text_copy(shard ? shard : "1/1"), *count = index;
    strsep(&count, "/");
    bool ok = count && units_parse_whole(index, &cohort->shard) &&
              units_parse_whole(count, &cohort->shard_count) && cohort->shard >= 1 &&
              cohort->shard <= cohort->shard_count && cohort->shard_count <= ROSTER_CLASS_LIMIT;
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
    struct marking *marking = &run->publication.marking;
    cpu_set_t cores;
    run->pool = (struct worker_pool){
        .out = run->publication.out,
        .spool = &marking->download.spool,
        .syllabus = &marking->syllabus,
        .options = {.compiler = kit_compiler(arguments_value(arguments, "cc"))},
        .jobs = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint64_t)CPU_COUNT(&cores) : 1,
    };
    run->cohort.seed = GRADE_DEFAULT_SEED;
    if (!arguments_whole(arguments, "seed", &run->cohort.seed, error) ||
        !arguments_whole(arguments, "jobs", &run->pool.jobs, error) ||
        !read_shard(arguments_value(arguments, "shard"), &run->cohort, error) ||
        (course && !syllabus_load(course, catalog, &marking->syllabus, error)))
        return false;
    if (arguments_value(arguments, "jobs") && (run->pool.jobs < 1 || run->pool.jobs > JOB_LIMIT))
        return error_set(error, "--jobs takes a number from 1 to %d", JOB_LIMIT);
    const char *path;
    for (size_t i = 0; (path = arguments_nth(arguments, "decisions", i)); i++)
        if (!decisions_load(path, catalog, &marking->decisions, error))
            return false;
    decisions_add_rulings(&marking->decisions, &marking->syllabus);
    run->cohort.selection = marking->syllabus.selection;
    run->cohort.selection_doubt = "";
    return !list || selection_parse(list, catalog, &run->cohort.selection, error);
}

static bool check_closed(const char *path, struct error *error)
{
    return !sandbox_strangers_can_reach(path) ||
           error_set(error,
                     "this Linux has no Landlock, so only file modes keep a submission from "
                     "reading %s, and every user may. Close it with chmod o-rwx, or add "
                     "--unconfined if you accept that",
                     path);
}

/* The compiler reads whatever a submission names, so something must keep it from others' work. */
static bool check_confinement(const struct grading_run *run, struct error *error)
{
    struct sandbox_protections protections = run->cohort.protections;
    if (protections.landlock || arguments_value(run->arguments, "unconfined"))
        return true;
    if (!protections.separate_user)
        return error_set(error,
                         "this Linux has no Landlock and you are not root, so a submission could "
                         "make the compiler read any of your files. Run this as root or on Linux "
                         "5.13 or later, or add --unconfined if you accept that");
    char *solutions = text_format("%s/solutions", kit_root());
    bool ok = check_closed(solutions, error) && check_closed(run->publication.out, error);
    for (size_t i = 0; ok && i < run->arguments->operand_count; i++)
        ok = check_closed(run->arguments->operands[i], error);
    free(solutions);
    return ok;
}

/* All that is settled before grading, which is the same in every shard that was given the same. */
static struct digest digest_of_plan(const struct cohort *cohort, const struct marking *marking)
{
    struct text plan = {0};
    text_add(&plan, "%s %s", marking->syllabus.digest.hex, marking->roster.digest.hex);
    for (size_t i = 0; i < cohort->count; i++) {
        cJSON *json = student_to_json(cohort, &cohort->students[i]);
        json_add_to_text(&plan, json);
        cJSON_Delete(json);
        struct digest so_far = digest_of(plan.data, plan.length);
        plan.length = 0;
        text_add(&plan, "%s", so_far.hex);
    }
    struct digest digest = digest_of(plan.data, plan.length);
    text_free(&plan);
    return digest;
}

static bool choose_exercises(struct grading_run *run, struct error *error)
{
    const struct marking *marking = &run->publication.marking;
    const struct syllabus *syllabus = &marking->syllabus;
    struct cohort *cohort = &run->cohort;
    if (cohort->selection.count == 0)
        marking_select(cohort, &marking->download, &run->publication.catalog);
    if (cohort->selection.count == 0)
        return error_set(error,
                         "nobody in %s has a file named like ex24.c; say which exercises to "
                         "look for with --ex",
                         run->arguments->operands[0]);
    for (size_t k = 0; k < cohort->selection.count; k++)
        cohort->weights[k] = syllabus_weight(syllabus, cohort->selection.exercises[k]->number);
    cohort->best = syllabus->best < cohort->selection.count ? syllabus->best : 0;
    cohort->penalises = syllabus_penalises(syllabus);
    if (syllabus->best > cohort->selection.count)
        return error_set(error, "%s counts the best %zu exercises, but there are only %zu",
                         syllabus->path, syllabus->best, cohort->selection.count);
    return cohort_max_total(cohort) > 0 ||
           error_set(error, "%s: every weight is 0", syllabus->path);
}

static bool read_class(struct grading_run *run, struct error *error)
{
    const struct arguments *arguments = run->arguments;
    struct marking *marking = &run->publication.marking;
    struct cohort *cohort = &run->cohort;
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (!store_check_apart(arguments->operands[i], run->publication.out, error))
            return false;
    if (!download_read(arguments->operands, arguments->operand_count, &marking->roster,
                       &marking->download, error) ||
        !choose_exercises(run, error))
        return false;
    marking_enrol(cohort, &marking->download);
    bool ok =
        marking_join(cohort, marking, error) && marking_schedule(cohort, &marking->syllabus, error);
    const char *times;
    for (size_t i = 0; ok && (times = arguments_nth(arguments, "times", i)); i++)
        ok = marking_read_times(cohort, times, error);
    if (!ok || !marking_decide(cohort, marking, error))
        return false;
    cohort->plan = digest_of_plan(cohort, marking);
    cohort_keep_shard(cohort);
    return true;
}

static bool save_spooled(const struct grading_run *run, const char *name,
                         const struct spooled *spooled, struct error *error)
{
    struct text contents = {0};
    bool ok = spool_get(run->pool.spool, spooled, &contents, error) &&
              store_write(run->publication.out, name, &contents, error);
    text_free(&contents);
    return ok;
}

static bool save_sources(const struct grading_run *run, struct error *error)
{
    const struct cohort *cohort = &run->cohort;
    bool ok = true;
    for (size_t i = 0; i < cohort->count; i++) {
        for (size_t k = 0; ok && k < cohort->selection.count; k++) {
            const struct work *work = &cohort->students[i].works[k];
            char *name = store_source_name(&cohort->students[i], cohort->selection.exercises[k]);
            ok = !work_has_source(work) || save_spooled(run, name, &work->source, error);
            free(name);
        }
    }
    return ok;
}

/* A copy that is there already stays as it is, since someone may be mending it. */
static bool save_files_in_doubt(const struct grading_run *run, struct error *error)
{
    size_t count;
    const struct question **questions = questions_list(&run->cohort, &count);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; ok && k < questions[i]->file_count; k++) {
            const struct file_copy *copy = &questions[i]->files[k];
            char *path = text_format("%s/%s", run->publication.out, copy->name);
            ok = file_exists(path) || save_spooled(run, copy->name, &copy->contents, error);
            free(path);
        }
    }
    free(questions);
    return ok;
}

static int grade_class(struct grading_run *run, struct error *error)
{
    if (!publish_open(&run->publication, run->arguments, error) || !read_options(run, error) ||
        !read_class(run, error) || !workers_identify(&run->cohort, &run->pool, error) ||
        !check_confinement(run, error) || !publish_claim(&run->publication, error) ||
        !workers_grade(&run->cohort, &run->pool, error) ||
        !workers_count(&run->cohort, &run->pool, error))
        return EXIT_TROUBLE;
    marking_add_up(&run->cohort, run->pool.syllabus);
    if (!save_sources(run, error) || !save_files_in_doubt(run, error))
        return EXIT_TROUBLE;
    printf("Graded %s with %s and seed %" PRIu64 "; %zu unchanged.\n",
           units_of(run->pool.graded, "distinct source").text, run->cohort.compiler,
           run->cohort.seed, run->pool.reused);
    return publish(&run->publication, &run->cohort, error);
}

static int run_grade(const struct arguments *arguments, struct error *error)
{
    struct grading_run run = {.arguments = arguments};
    int status = grade_class(&run, error);
    cohort_free(&run.cohort);
    publish_close(&run.publication);
    return status;
}

COMMAND(grade_command) = {
    .name = "grade",
    .operands = "INPUT...",
    .fewest_operands = 1,
    .most_operands = INPUT_LIMIT,
    .summary = "Grade a whole class from one or more folders or archives.",
    .audience = FOR_INSTRUCTORS,
    .options =
        {
            PUBLISH_OPTIONS,
            {"ex", "LIST", "such as 24 or 1-10,24; the default is all that anyone worked on"},
            {"course", "FILE", "exercises, weights, points, lateness, extensions and overrides"},
            {"decisions", "CSV", "answers to questions.csv; may be repeated"},
            {"times", "CSV", "when each student handed in; may be repeated"},
            {"jobs", "N", "how many to grade at once; the default is one for each core"},
            {"seed", "S", "grade on another simulated machine; the default is 1"},
            {"shard", "I/N", "grade only the I-th of N parts of the class, for merge"},
            {"cc", "CC", "the compiler; the default is $CC, else the one that built the kit"},
            {"unconfined", NULL, "go on although the compiler could read private files"},
        },
    .run = run_grade,
};
