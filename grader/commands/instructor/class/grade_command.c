/* benchlings grade: from a class's download to its results. */
#include "grader/commands/instructor/class/publish.h"
#include "grader/engine/contest.h"
#include "grader/engine/grade.h"
#include "grader/engine/kit.h"

#include <sched.h>

enum {
    JOB_LIMIT = 256,
    INPUT_LIMIT = 1000,
};

static bool read_options(const struct arguments *arguments, struct marking *marking)
{
    struct cohort *cohort = &marking->cohort;
    const char *shard = arguments_value(arguments, "shard");
    const char *const *parts = words_match("(\\d{1,5})/(\\d{1,5})", shard ? shard : "1/1");
    cpu_set_t cores;
    marking->options.compiler = kit_compiler(arguments_value(arguments, "cc"));
    marking->jobs = sched_getaffinity(0, sizeof cores, &cores)
                        ? 1
                        : (uint64_t)MIN(CPU_COUNT(&cores), JOB_LIMIT);
    cohort->seed = GRADE_DEFAULT_SEED;
    cohort->shard = parts ? atoi(parts[1]) : 0;
    cohort->shard_count = parts ? atoi(parts[2]) : 0;
    if (cohort->shard < 1 || cohort->shard > cohort->shard_count ||
        cohort->shard_count > ROSTER_CLASS_LIMIT)
        return error_set(marking->error, "--shard takes i/n, with i from 1 to n, such as 2/4");
    return arguments_whole(arguments, "seed", &cohort->seed, marking->error) &&
           arguments_whole(arguments, "jobs", &marking->jobs, marking->error) &&
           ((marking->jobs >= 1 && marking->jobs <= JOB_LIMIT) ||
            error_set(marking->error, "--jobs takes a number from 1 to %d", JOB_LIMIT));
}

static bool choose_exercises(const char *list, struct marking *marking)
{
    const struct syllabus *syllabus = &marking->syllabus;
    struct selection selection = syllabus->selection;
    struct cohort *cohort = &marking->cohort;
    struct error *error = marking->error;
    if (list && !selection_parse(list, &selection, error))
        return false;
    if (selection.count == 0 && marking->roster.gradebook)
        return error_set(error, "with a gradebook, name the exercises that count: add --ex, as in "
                                "--ex 1-10, or \"exercises\" to the course file");
    if (selection.count == 0)
        marking_select(marking, &selection);
    if (selection.count == 0)
        return error_set(error, "nobody has a file named like ex24.c; give --ex, and any --pack");
    for (size_t k = 0; k < selection.count; k++) {
        const struct exercise *exercise = selection.exercises[k];
        double weight = syllabus_weight(syllabus, exercise->number);
        list_add(&cohort->columns,
                 KEEP(struct column, exercise->number, weight, "", .exercise = exercise));
        if (exercise->withheld)
            return error_set(error, "%s has no checks here; give the whole --pack",
                             exercise->folder);
    }
    cohort->best = syllabus->best < (int)selection.count ? syllabus->best : 0;
    cohort->penalises = syllabus->penalty.percent_per_day > 0 || syllabus->penalty.flat_percent > 0;
    cohort->max_total = cohort_possible(cohort, NULL);
    if (syllabus->best > (int)selection.count)
        return error_set(error, "%s: \"best\" is more than the exercises", syllabus->path);
    return cohort->max_total > 0 || error_set(error, "%s: every weight is 0", syllabus->path);
}

/* A course file or times that are left off by mistake would undo an extension or a penalty. */
static bool read_decisions(const struct arguments *arguments, struct marking *marking)
{
    const struct syllabus *syllabus = &marking->syllabus;
    struct record *record = &marking->record;
    const char *name = arguments_value(arguments, "assignment");
    bool has_times = arguments_value(arguments, "times") != NULL;
    bool migrates = marking->before && !file_exists(store_path(marking, STORE_DECISIONS));
    name = name ? name : syllabus->path ? syllabus->assignment : "";
    if (!record_settle_assignment(marking, words_tidy(words_shown(name))))
        return false;
    if (record->had_rulings && !syllabus->path)
        return error_set(marking->error, "the last run's course file had extensions, times or "
                                         "overrides; give it again with --course");
    if (record->had_times && !has_times && marking->cohort.penalises)
        return error_set(marking->error, "the last run had --times; give that again");
    record->had_rulings =
        syllabus->extensions.count || syllabus->times.count || syllabus->overrides.count;
    record->had_times = has_times;
    struct list given = {0};
    FOR_EACH(const char, path, publish_values(arguments, "decisions"))
        if (!decisions_load(path, marking->rules, &given))
            return false;
    return decisions_add_rulings(syllabus, marking->rules, &given) &&
           record_admit_decisions(marking, given) && (!migrates || migrate_decisions(marking));
}

/* The plan is a digest of all that is settled before grading, so it is the same in every shard that
 * was given the same. Shards cannot agree on a draw, so their private seed comes from it: no
 * student has the whole class's work. The folder keeps that seed, so late work does not move it. */
static bool keep_own_shard(struct marking *marking)
{
    struct cohort *cohort = &marking->cohort;
    struct list students = cohort->students;
    uint64_t *private_seed = &marking->record.private_seed;
    const char *files[] = {marking->roster.digest, marking->syllabus.digest};
    cohort->plan = keepf("%s %s", files[0] ? files[0] : "", files[1] ? files[1] : "");
    cohort->students = (struct list){0};
    for (size_t i = 0; i < students.count; i++) {
        SCOPED_JSON json = student_to_json(students.items[i]);
        SCOPED char *printed = cJSON_PrintUnformatted(json);
        cohort->plan = keep_digest(keep_join(cohort->plan, "", keep_digest(printed)));
        if ((int)i % cohort->shard_count + 1 == cohort->shard)
            list_add(&cohort->students, students.items[i]);
    }
    bool is_ranked = false;
    FOR_EACH(const struct column, column, cohort->columns)
        is_ranked |= column->exercise->contest && cohort->seed == GRADE_DEFAULT_SEED;
    if (is_ranked && !*private_seed && cohort->shard_count > 1)
        *private_seed = strtoull(keep_part(cohort->plan, 16), NULL, 16);
    bool ok = !is_ranked || *private_seed ||
              contest_ranking_seed(cohort->seed, private_seed, marking->error);
    cohort->ranking_seed = is_ranked ? *private_seed : cohort->seed;
    return ok;
}

static bool read_class(const struct arguments *arguments, struct marking *marking)
{
    struct list inputs = publish_values(arguments, NULL);
    bool ok = true;
    FOR_EACH(const char, input, inputs)
        ok = ok && store_check_apart(marking, input);
    if (!ok || !download_read(inputs, &marking->roster, &marking->submissions) ||
        !choose_exercises(arguments_value(arguments, "ex"), marking) ||
        !read_decisions(arguments, marking) || !marking_join(marking))
        return false;
    marking_choose(marking);
    if (!marking_schedule(marking, publish_values(arguments, "times")) || !marking_decide(marking))
        return false;
    questions_ask_the_rest(marking);
    return keep_own_shard(marking);
}

/* The compiler reads whatever a submission names. Each value on the command line is taken for a
 * path, so that no option can be forgotten here; one that names no file passes. */
static bool check_confinement(const struct arguments *arguments, const struct marking *marking)
{
    struct list paths = publish_values(arguments, NULL);
    for (size_t i = 0; i < arguments->given_count; i++)
        if (strcmp(arguments->given[i].name, "cc") != 0)
            list_add(&paths, arguments->given[i].value);
    FOR_EACH(const struct decision, decision, marking->decisions)
        list_add_once(&paths, decision->from_file);
    list_add_all(&paths, marking->private_paths);
    list_add(&paths, keepf("%s/solutions", kit_root()));
    for (const char *const *folder = pack_private_folders() + 1; *folder; folder++)
        list_add(&paths, *folder);
    FOR_EACH(const char, path, paths)
        if (!arguments_value(arguments, "unconfined") &&
            !sandbox_check_private(path, marking->error))
            return false;
    return true;
}

static bool save_spooled(const struct marking *marking, const char *name,
                         const struct spooled *spooled)
{
    SCOPED_TEXT contents = {0};
    return spool_get(spooled, &contents, marking->error) && store_write(marking, name, &contents);
}

static bool save_files(struct marking *marking)
{
    bool ok = record_save_decisions(marking);
    FOR_EACH(const struct student, student, marking->cohort.students)
        FOR_EACH(const struct work, work, student->works)
            if (ok && work_has_source(work))
                ok = save_spooled(marking, store_source_name(student->slug, work), work->source);
    /* A copy that is there already stays as it is, since someone may be mending it. */
    FOR_EACH(const struct question, question, questions_list(&marking->cohort))
        for (size_t i = 0; ok && i < question->files.count; i++)
            if (!file_exists(store_path(marking, question->files.items[i])))
                ok = save_spooled(marking, question->files.items[i], question->contents.items[i]);
    if (!ok || marking->roster.identities.length == 0)
        return ok;
    printf("identities.csv says who is who. Give it as a --roster for the rest of the term.\n");
    sheet_mark_as_utf8(&marking->roster.identities);
    return store_write(marking, "identities.csv", &marking->roster.identities);
}

static int run_grade(const struct arguments *arguments, struct error *error)
{
    struct marking *marking = publish_open(arguments, error);
    if (!marking || !read_options(arguments, marking) || !read_class(arguments, marking) ||
        !check_confinement(arguments, marking) || !publish_claim(marking) ||
        !marking_grade(marking))
        return EXIT_TROUBLE;
    marking_add_up(marking);
    struct list kept = {0};
    FOR_EACH(const struct decision, row, marking->decisions)
        if (!row->is_given && !row->is_needless && *decision_summary(row, MATTER_COMMENT))
            list_add(&kept, words_shown(keepf("%s, for %s: %s", decision_place(row),
                                              person_label(row->student, row->id),
                                              decision_summary(row, MATTER_COMMENT))));
    publish_print("Not given this time, but in force until withdrawn:", kept, STORE_DECISIONS);
    printf("%sGraded %s with %s and seed %" PRIu64 "; %zu unchanged.\n", kept.count ? "\n" : "",
           units_of(marking->graded, "distinct source").text, marking->cohort.compiler,
           marking->cohort.seed, marking->reused);
    return save_files(marking) ? publish(arguments, marking) : EXIT_TROUBLE;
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
