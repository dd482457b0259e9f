/* benchlings merge: the results of every shard, as if one run had graded the class. */
#include "grader/commands/instructor/class/publish.h"

static const char *difference(const struct cohort *a, const struct cohort *b)
{
    if (a->shard_count != b->shard_count)
        return "number of shards";
    if (strcmp(a->plan, b->plan) != 0 || strcmp(a->assignment, b->assignment) != 0)
        return "input, list of exercises, course file, roster or decisions";
    if (a->seed != b->seed)
        return "seed";
    if (a->ranking_seed != b->ranking_seed)
        return "private seed for the ranking; grade every shard again into a new folder";
    if (strcmp(a->compiler, b->compiler) != 0)
        return "compiler";
    return strcmp(a->build, b->build) != 0 ? "build of the grader" : NULL;
}

/* The whole has a protection only if every shard had. */
static bool put_together(struct list folders, struct marking *marking)
{
    struct cohort *whole = &marking->cohort;
    struct list students = {0};
    int *given = keep_new(ROSTER_CLASS_LIMIT + 1, sizeof *given); /* by shard */
    const char *first = list_first(folders);
    FOR_EACH(const char, folder, folders) {
        const struct cohort *shard = store_load_cohort(marking, folder);
        if (!shard || !store_check_apart(marking, folder))
            return false;
        if (folder == first)
            *whole = *shard;
        if (difference(whole, shard))
            return error_set(marking->error, "%s and %s were graded with a different %s", first,
                             folder, difference(whole, shard));
        given[shard->shard]++;
        whole->protections.landlock &= shard->protections.landlock;
        whole->protections.separate_user &= shard->protections.separate_user;
        FOR_EACH(struct student, student, shard->students) {
            student->shard = folder;
            student->shard_slug = student->slug;
            list_add(&students, student);
        }
    }
    for (int i = 1; i <= whole->shard_count; i++)
        if (given[i] != 1)
            return error_set(marking->error, "shard %d/%d is %s", i, whole->shard_count,
                             given[i] ? "given twice" : "missing");
    whole->shard = whole->shard_count = 1;
    whole->students = students;
    cohort_name_students(whole);
    return !marking->roster.gradebook || !*whole->selection_doubt ||
           error_set(marking->error, "with a gradebook, name the exercises: give each shard --ex");
}

/* The merged folder takes over the shards' record, unless it is another assignment's, or has kept a
 * decision about someone that they lack. */
static bool adopt_record(struct marking *marking, const char *shard)
{
    struct list theirs = {0}, subjects = {0};
    struct record record = {0};
    if (!record_settle_assignment(marking, marking->cohort.assignment) ||
        !record_load(marking, shard, &record, &theirs))
        return false;
    marking->record = *record.name ? record : marking->record;
    FOR_EACH(const struct decision, decision, theirs)
        list_add(&subjects, record_subject_of(decision));
    FOR_EACH(const struct decision, own, marking->decisions)
        if (*own->from_row && !list_has(subjects, record_subject_of(own)))
            return error_set(marking->error, "%s keeps a decision from %s, which the shards lack",
                             marking->out, decision_place(own));
    return true;
}

/* The shards had no roster, so each of their students is a hand-in, which now finds its owners. */
static bool join_roster(struct marking *marking)
{
    FOR_EACH(const struct student, student, marking->cohort.students) {
        enum platform platform = student->platform;
        struct list readings =
            platform_readings(platform == PLATFORM_CANVAS ? student->sent_as : "", false);
        list_add(&readings, platform_origin(platform, student->name, student->id, ""));
        struct submission *submission =
            KEEP(struct submission, *download_best_reading(&marking->roster, readings), "",
                 .graded = student);
        submission->origin.sent_as = student->sent_as;
        if (platform == PLATFORM_CANVAS || platform == PLATFORM_MOODLE)
            submission->origin.upload_name = student->upload_name;
        submission->has_twin = platform == PLATFORM_FOLDER && student->name != student->sent_as;
        list_add(&marking->submissions, submission);
    }
    marking->cohort.students = (struct list){0};
    bool ok = marking_join(marking);
    questions_ask_the_rest(marking);
    return ok;
}

/* From the first of the folders that has it. If it is not needed, none may. */
static bool copy_file(const struct marking *marking, struct list folders, const char *from,
                      const char *to, bool is_needed)
{
    const char *path = "";
    FOR_EACH(const char, folder, folders)
        path = file_exists(path) ? path : keep_join(folder, "/", from);
    struct text contents = {0};
    return (!is_needed && !file_exists(path)) ||
           (file_read(path, SHEET_LIMIT_BYTES, &contents, marking->error) &&
            store_write(marking, to, &contents));
}

static bool copy_files(struct list folders, const struct marking *marking)
{
    struct list names = list_split(STORE_DECISIONS " identities.csv", " ");
    bool ok = true;
    FOR_EACH(const struct question, question, questions_list(&marking->cohort))
        list_add_all(&names, question->files);
    FOR_EACH(const char, name, names)
        ok = ok && copy_file(marking, folders, name, name, false);
    FOR_EACH(const struct student, student, marking->cohort.students) {
        struct list shard = list_of(student->shard);
        FOR_EACH(const struct work, work, student->works) {
            const char *report = store_report_name(work->report_key);
            if (ok && work_has_source(work))
                ok = copy_file(marking, shard, store_source_name(student->shard_slug, work),
                               store_source_name(student->slug, work), true) &&
                     copy_file(marking, shard, report, report, work->state == WORK_GRADED);
        }
    }
    return ok;
}

static int run_merge(const struct arguments *arguments, struct error *error)
{
    struct marking *marking = publish_open(arguments, error);
    struct list folders = publish_values(arguments, NULL);
    bool ok =
        marking && put_together(folders, marking) && adopt_record(marking, list_first(folders)) &&
        (marking->cohort.has_roster || !marking->roster.people.count || join_roster(marking)) &&
        publish_claim(marking) && copy_files(folders, marking);
    return ok ? publish(arguments, marking) : EXIT_TROUBLE;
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
