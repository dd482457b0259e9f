/* benchlings grade: from a class's download to its results. */
#include "grader/base/file.h"
#include "grader/class/batch/migrate.h"
#include "grader/class/batch/questions.h"
#include "grader/class/batch/store.h"
#include "grader/class/batch/workers.h"
#include "grader/commands/instructor/class/publish.h"
#include "grader/engine/contest.h"
#include "grader/engine/grade.h"
#include "grader/engine/kit.h"

#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>

enum {
    JOB_LIMIT = 256,
    INPUT_LIMIT = 1000,
};

static bool read_shard(const char *shard, struct cohort *cohort, struct error *error)
{
    const char *slash = strchr(shard, '/');
    return (slash && units_parse_whole(keep_part(shard, (size_t)(slash - shard)), &cohort->shard) &&
            units_parse_whole(slash + 1, &cohort->shard_count) && cohort->shard >= 1 &&
            cohort->shard <= cohort->shard_count && cohort->shard_count <= ROSTER_CLASS_LIMIT) ||
           error_set(error, "--shard takes i/n, with i from 1 to n, such as 2/4; not \"%s\"",
                     shard);
}

static bool read_options(const struct arguments *arguments, struct worker_pool *pool,
                         struct error *error)
{
    struct marking *marking = pool->marking;
    struct cohort *cohort = &marking->cohort;
    const char *list = arguments_value(arguments, "ex"),
               *shard = arguments_value(arguments, "shard");
    cpu_set_t cores;
    pool->options.compiler = kit_compiler(arguments_value(arguments, "cc"));
    pool->jobs = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint64_t)CPU_COUNT(&cores) : 1;
    cohort->seed = GRADE_DEFAULT_SEED;
    cohort->selection = marking->syllabus.selection;
    cohort->selection_doubt = "";
    if (!arguments_whole(arguments, "seed", &cohort->seed, error) ||
        !arguments_whole(arguments, "jobs", &pool->jobs, error) ||
        !read_shard(shard ? shard : "1/1", cohort, error) ||
        (list && !selection_parse(list, &marking->catalog, &cohort->selection, error)))
        return false;
    if (arguments_value(arguments, "jobs") && (pool->jobs < 1 || pool->jobs > JOB_LIMIT))
        return error_set(error, "--jobs takes a number from 1 to %d", JOB_LIMIT);
    return cohort->selection.count > 0 || !marking->roster.gradebook ||
           error_set(error, "with a gradebook, name the exercises that count: add --ex, as in --ex "
                            "1-10, or \"exercises\" to the course file");
}

static bool choose_exercises(struct marking *marking, struct error *error)
{
    const struct syllabus *syllabus = &marking->syllabus;
    struct cohort *cohort = &marking->cohort;
    if (cohort->selection.count == 0)
        marking_select(marking);
    if (cohort->selection.count == 0)
        return error_set(error, "nobody has a file named like ex24.c; say which exercises to look "
                                "for with --ex, and give --pack if they are in one");
    for (size_t k = 0; k < cohort->selection.count; k++) {
        const struct exercise *exercise = cohort->selection.exercises[k];
        cohort->weights[k] = syllabus_weight(syllabus, exercise->number);
        if (exercise->withheld)
            return error_set(error,
                             "exercise %d is the students' edition, which has no checks; "
                             "give the whole pack with --pack",
                             exercise->number);
    }
    cohort->best = syllabus->best < cohort->selection.count ? syllabus->best : 0;
    cohort->penalises = syllabus_penalises(syllabus);
    if (syllabus->best > cohort->selection.count)
        return error_set(error, "%s counts the best %zu exercises, but there are only %zu",
                         syllabus->path, syllabus->best, cohort->selection.count);
    return cohort_max_total(cohort) > 0 ||
           error_set(error, "%s: every weight is 0", syllabus->path);
}

/* A file that is left off by mistake would undo an extension or a penalty. */
static bool check_nothing_forgotten(struct publication *publication, struct error *error)
{
    const struct marking *marking = &publication->marking;
    struct record *record = &publication->record;
    bool has_times = arguments_value(publication->arguments, "times") != NULL;
    if (record->had_rulings && !marking->syllabus.path)
        return error_set(error,
                         "the last run in %s had a course file with extensions, times or "
                         "overrides; give it again with --course",
                         marking->out);
    if (record->had_times && !has_times && marking->cohort.penalises)
        return error_set(error,
                         "the last run in %s had --times; give that again, or choose another "
                         "--out",
                         marking->out);
    record->had_rulings = marking->syllabus.rulings.count > 0;
    record->had_times = has_times;
    return true;
}

static bool read_decisions(const struct arguments *arguments, struct marking *marking,
                           struct error *error)
{
    struct decision_rules rules = marking_decision_rules(marking);
    struct list given = {0};
    FOR_EACH(const char, path, publish_values(arguments, "decisions"))
        if (!decisions_load(path, rules, &given, error))
            return false;
    return decisions_add_rulings(&marking->syllabus, rules, &given, error) &&
           record_admit_decisions(marking, given, error);
}

/* All that is settled before grading, which is the same in every shard that was given the same. */
static struct digest digest_of_plan(const struct marking *marking)
{
    struct digest digest = marking->roster.digest;
    FOR_EACH(const struct student, student, marking->cohort.students) {
        struct text plan = {0};
        cJSON *json = student_to_json(&marking->cohort, student);
        text_add(&plan, "%s %s ", digest.hex, marking->syllabus.digest.hex);
        json_add_to_text(&plan, json);
        digest = digest_of(plan.data, plan.length);
        cJSON_Delete(json);
        text_free(&plan);
    }
    return digest;
}

/* Shards cannot agree on a draw, so theirs comes from the digest of the whole class's work, which
 * no student has. Either way the folder keeps it, so late work does not change it. */
static bool choose_ranking_seed(struct cohort *cohort, struct record *record, struct error *error)
{
    bool has_contest = false;
    for (size_t k = 0; k < cohort->selection.count; k++)
        has_contest |= cohort->selection.exercises[k]->contest;
    cohort->ranking_seed = cohort->seed;
    if (!has_contest || cohort->seed != GRADE_DEFAULT_SEED)
        return true;
    if (!record->private_seed && cohort->shard_count > 1)
        record->private_seed = strtoull(keep_part(cohort->plan.hex, 16), NULL, 16);
    bool ok =
        record->private_seed || contest_ranking_seed(cohort->seed, &record->private_seed, error);
    cohort->ranking_seed = record->private_seed;
    return ok;
}

static bool read_class(struct publication *publication, struct error *error)
{
    const struct arguments *arguments = publication->arguments;
    struct marking *marking = &publication->marking;
    const char *name = arguments_value(arguments, "assignment");
    bool migrates =
        publication->before && !file_exists(keep_format("%s/" RECORD_DECISIONS, marking->out));
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (!store_check_apart(arguments->operands[i], marking->out, error))
            return false;
    if (!download_read(arguments->operands, arguments->operand_count, &marking->roster,
                       &marking->submissions, error) ||
        !choose_exercises(marking, error) ||
        !record_settle_assignment(
            marking, name ? words_tidy(words_shown(name)) : marking->syllabus.assignment,
            &publication->record, error) ||
        !check_nothing_forgotten(publication, error) || !read_decisions(arguments, marking, error))
        return false;
    if (migrates)
        migrate_versions(marking);
    if (!marking_join(marking, error))
        return false;
    marking_choose(marking);
    if (!marking_schedule(marking, publish_values(arguments, "times"), error) ||
        (migrates && !migrate_decided(marking, publication->before, error)) ||
        !marking_decide(marking, error))
        return false;
    marking_ask_the_rest(marking);
    marking->cohort.plan = digest_of_plan(marking);
    cohort_keep_shard(&marking->cohort);
    return choose_ranking_seed(&marking->cohort, &publication->record, error);
}

/* The compiler reads whatever a submission names. Each value on the command line is taken for a
 * path, so that no option can be forgotten here; one that names no file passes. */
static bool check_confinement(const struct publication *publication, struct error *error)
{
    const struct arguments *arguments = publication->arguments;
    struct list paths = {0};
    if (arguments_value(arguments, "unconfined"))
        return true;
    for (size_t i = 0; i < arguments->operand_count; i++)
        list_add(&paths, arguments->operands[i]);
    for (size_t i = 0; i < arguments->given_count; i++)
        if (strcmp(arguments->given[i].name, "cc") != 0)
            list_add(&paths, arguments->given[i].value);
    FOR_EACH(const struct decision, decision, publication->marking.decisions)
        list_add_once(&paths, decision->cells[DECISION_FROM_FILE]);
    list_add_all(&paths, publication->marking.private_paths);
    list_add(&paths, keep_format("%s/solutions", kit_root()));
    for (const char *const *folder = pack_private_folders() + 1; *folder; folder++)
        list_add(&paths, *folder);
    FOR_EACH(const char, path, paths)
        if (!sandbox_check_private(path, error))
            return false;
    return true;
}

static bool save_spooled(const char *out, const char *name, const struct spooled *spooled,
                         struct error *error)
{
    struct text contents = {0};
    bool ok = spool_get(spooled, &contents, error) && store_write(out, name, &contents, error);
    text_free(&contents);
    return ok;
}

static bool save_files(struct marking *marking, struct error *error)
{
    const struct cohort *cohort = &marking->cohort;
    const char *out = marking->out;
    bool ok = record_save_decisions(marking, error);
    FOR_EACH(const struct student, student, cohort->students)
        for (size_t k = 0; ok && k < cohort->selection.count; k++)
            ok = !work_has_source(&student->works[k]) ||
                 save_spooled(out, store_source_name(student->slug, cohort->selection.exercises[k]),
                              student->works[k].source, error);
    /* A copy that is there already stays as it is, since someone may be mending it. */
    FOR_EACH(const struct question, question, questions_list(cohort))
        FOR_EACH(const struct file_copy, copy, question->files)
            ok = ok && (file_exists(keep_join(out, "/", copy->name)) ||
                        save_spooled(out, copy->name, copy->contents, error));
    if (!ok || marking->roster.identities.length == 0)
        return ok;
    printf("identities.csv says who is who. Give it as a --roster from now on, and nobody is asked "
           "about twice.\n");
    sheet_mark_as_utf8(&marking->roster.identities);
    return store_write(out, "identities.csv", &marking->roster.identities, error);
}

static void print_kept_decisions(const struct marking *marking)
{
    struct list lines = {0};
    FOR_EACH(const struct decision, decision, marking->decisions)
        if (!decision->is_given && *decision_summary(decision))
            list_add(&lines, words_shown(keep_format("%s, for %s: %s", decision_place(decision),
                                                     person_label(decision->cells[DECISION_STUDENT],
                                                                  decision->cells[DECISION_ID]),
                                                     decision_summary(decision))));
    publish_print(
        "Not given this time, but kept (a row with withdraw in the same column ends one):", lines,
        RECORD_DECISIONS);
    printf("%s", lines.count > 0 ? "\n" : "");
}

static int run_grade(const struct arguments *arguments, struct error *error)
{
    struct publication *publication = publish_open(arguments, error);
    if (!publication)
        return EXIT_TROUBLE;
    struct marking *marking = &publication->marking;
    struct worker_pool pool = {.marking = marking};
    if (!read_options(arguments, &pool, error) || !read_class(publication, error) ||
        !check_confinement(publication, error) || !publish_claim(publication, error) ||
        !workers_grade(&pool, error))
        return EXIT_TROUBLE;
    marking_add_up(marking);
    printf("Graded %s with %s and seed %" PRIu64 "; %zu unchanged.\n",
           units_of(pool.graded, "distinct source").text, marking->cohort.compiler,
           marking->cohort.seed, pool.reused);
    if (!save_files(marking, error))
        return EXIT_TROUBLE;
    print_kept_decisions(marking);
    return publish(publication, error);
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
            {"ex", "LIST", "the exercises that count, such as 24 or 1-10,24"},
            {"assignment", "NAME", "what to call the assignment; the default is its exercises"},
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
