/* benchlings merge: the results of every shard, as if one run had graded the class. */
#include "grader/base/file.h"
#include "grader/class/batch/questions.h"
#include "grader/class/batch/store.h"
#include "grader/commands/instructor/class/publish.h"

#include <inttypes.h>

static const char *difference(const struct cohort *a, const struct cohort *b)
{
    if (a->shard_count != b->shard_count)
        return "number of shards";
    if (strcmp(a->plan.hex, b->plan.hex) != 0 || strcmp(a->assignment, b->assignment) != 0)
        return "input, list of exercises, course file, roster or decisions";
    if (a->seed != b->seed)
        return "seed";
    if (a->ranking_seed != b->ranking_seed)
        return "private seed for the ranking; grade every shard again into a new folder";
    if (strcmp(a->compiler, b->compiler) != 0)
        return "compiler";
    return strcmp(a->build.hex, b->build.hex) != 0 ? "build of the grader" : NULL;
}

/* The whole has a protection only if every shard had. */
static bool put_together(const struct arguments *arguments, struct marking *marking,
                         struct error *error)
{
    struct cohort *whole = &marking->cohort;
    struct list students = {0};
    size_t *given = keep_new(ROSTER_CLASS_LIMIT + 1, sizeof *given); /* by shard */
    for (size_t i = 0; i < arguments->operand_count; i++) {
        const char *folder = arguments->operands[i];
        const struct cohort *shard = store_load_cohort(folder, &marking->catalog, error);
        if (!shard || !store_check_apart(folder, marking->out, error))
            return false;
        if (i == 0)
            *whole = *shard;
        if (difference(whole, shard))
            return error_set(error, "%s and %s were graded with a different %s",
                             arguments->operands[0], folder, difference(whole, shard));
        given[shard->shard]++;
        whole->protections.landlock &= shard->protections.landlock;
        whole->protections.separate_user &= shard->protections.separate_user;
        FOR_EACH(struct student, student, shard->students) {
            student->shard_folder = folder;
            student->shard_slug = student->slug;
            list_add(&students, student);
        }
    }
    for (uint64_t shard = 1; shard <= whole->shard_count; shard++)
        if (given[shard] != 1)
            return error_set(error, "shard %" PRIu64 "/%" PRIu64 " is %s", shard,
                             whole->shard_count, given[shard] ? "given twice" : "missing");
    whole->shard = whole->shard_count = 1;
    whole->students = students;
    cohort_name_students(whole);
    return !marking->roster.gradebook || !*whole->selection_doubt ||
           error_set(error, "with a gradebook, the exercises must be named; give each shard --ex");
}

/* The merged folder takes over the shards' record, unless it is another assignment's, or has kept a
 * decision about someone that they lack. */
static bool adopt_record(struct publication *publication, const char *shard, struct error *error)
{
    struct marking *marking = &publication->marking;
    const char *name = marking->cohort.assignment;
    struct list own = {0}, theirs = {0}, subjects = {0};
    struct record record;
    if (!record_settle_assignment(marking, *name ? name : NULL, &publication->record, error) ||
        !record_load(shard, NULL, &record, error) ||
        !record_load_decisions(marking, marking->out, &own, error) ||
        !record_load_decisions(marking, shard, &theirs, error))
        return false;
    publication->record.had_rulings = record.had_rulings;
    publication->record.had_times = record.had_times;
    publication->record.private_seed = record.private_seed;
    FOR_EACH(const struct decision, decision, theirs)
        list_add(&subjects, record_subject_of(decision));
    FOR_EACH(const struct decision, decision, own)
        if (!decision_is_from_course(decision) && !list_has(subjects, record_subject_of(decision)))
            return error_set(error, "%s keeps a decision from %s, which the shards were not given",
                             marking->out, decision_place(decision));
    return true;
}

/* The shards had no roster, so each of their students is a hand-in, which now finds its owners. */
static bool join_roster(struct marking *marking, struct error *error)
{
    FOR_EACH(const struct student, student, marking->cohort.students) {
        struct submission *submission = keep_new(1, sizeof *submission);
        struct origin *origin = &submission->origin;
        const struct origin *reading =
            download_best_reading(&marking->roster, platform_readings(student->sent_as, false));
        *origin = student->platform == PLATFORM_CANVAS && reading
                      ? *reading
                      : *platform_plain_origin(student->name, "");
        if (origin->platform != student->platform) {
            origin->platform = student->platform;
            origin->id = student->id;
        }
        origin->sent_as = student->sent_as;
        origin->upload_name =
            student->platform == PLATFORM_CANVAS || student->platform == PLATFORM_MOODLE
                ? student->upload_name
                : "";
        submission->has_twin =
            student->platform == PLATFORM_FOLDER && strcmp(student->name, student->sent_as) != 0;
        submission->graded = student;
        list_add(&marking->submissions, submission);
    }
    marking->cohort.students = (struct list){0};
    if (!marking_join(marking, error))
        return false;
    marking_ask_the_rest(marking);
    return true;
}

static bool copy_file(const char *from, const char *out, const char *name, struct error *error)
{
    struct text contents = {0};
    bool ok = file_read(from, SHEET_LIMIT_BYTES, &contents, error) &&
              store_write(out, name, &contents, error);
    text_free(&contents);
    return ok;
}

/* From whichever shard has it, if any has. */
static bool copy_from_any(const struct arguments *arguments, const char *out, const char *name,
                          struct error *error)
{
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (file_exists(keep_join(arguments->operands[i], "/", name)))
            return copy_file(keep_join(arguments->operands[i], "/", name), out, name, error);
    return true;
}

static bool copy_files(const struct arguments *arguments, const struct marking *marking,
                       struct error *error)
{
    const struct cohort *whole = &marking->cohort;
    const char *out = marking->out;
    bool ok = copy_from_any(arguments, out, RECORD_DECISIONS, error) &&
              copy_from_any(arguments, out, "identities.csv", error);
    FOR_EACH(const struct student, student, whole->students) {
        for (size_t k = 0; ok && k < whole->selection.count; k++) {
            const struct exercise *exercise = whole->selection.exercises[k];
            const struct work *work = &student->works[k];
            const char *report = store_report_name(&work->report_key);
            if (work_has_source(work))
                ok = copy_file(keep_join(student->shard_folder, "/",
                                         store_source_name(student->shard_slug, exercise)),
                               out, store_source_name(student->slug, exercise), error);
            if (ok && work->state == WORK_GRADED)
                ok = copy_file(keep_join(student->shard_folder, "/", report), out, report, error);
        }
    }
    FOR_EACH(const struct question, question, questions_list(whole))
        FOR_EACH(const struct file_copy, copy, question->files)
            ok = ok && copy_from_any(arguments, out, copy->name, error);
    return ok;
}

static int run_merge(const struct arguments *arguments, struct error *error)
{
    struct publication *publication = publish_open(arguments, error);
    if (!publication)
        return EXIT_TROUBLE;
    struct marking *marking = &publication->marking;
    bool ok = put_together(arguments, marking, error) &&
              adopt_record(publication, arguments->operands[0], error) &&
              (marking->cohort.has_roster || marking->roster.people.count == 0 ||
               join_roster(marking, error)) &&
              publish_claim(publication, error) && copy_files(arguments, marking, error);
    return ok ? publish(publication, error) : EXIT_TROUBLE;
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
