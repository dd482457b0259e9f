#include "grader/commands/instructor/class/publish.h"

#include "grader/base/file.h"
#include "grader/class/batch/questions.h"
#include "grader/class/batch/store.h"
#include "grader/class/results/results.h"

#include <unistd.h>

enum {
    LISTED_LIMIT = 15,
};

struct list publish_values(const struct arguments *arguments, const char *option)
{
    struct list values = {0};
    for (const char *value; (value = arguments_nth(arguments, option, values.count));)
        list_add(&values, value);
    return values;
}

static bool read_roster(const struct arguments *arguments, struct marking *marking,
                        struct error *error)
{
    struct roster *roster = &marking->roster;
    const char *export = arguments_value(arguments, "gradebook");
    const char *column = arguments_value(arguments, "column");
    const char *points = arguments_value(arguments, "points");
    roster->encoding = arguments_value(arguments, "encoding");
    roster->groups_span_sections = marking->syllabus.groups_span_sections;
    if (!export && (column || points || arguments_value(arguments, "keep-marks")))
        return error_set(error, "--column, --points and --keep-marks go with --gradebook");
    if (arguments_nth(arguments, "gradebook", 1))
        return error_set(error, "give one --gradebook; export it with every section in it");
    if (export) {
        const struct gradebook *gradebook =
            gradebook_load(export, column, points, roster->encoding, error);
        if (!store_check_apart(export, marking->out, error) || !gradebook ||
            !roster_add_gradebook(roster, gradebook, error))
            return false;
    }
    FOR_EACH(const char, path, publish_values(arguments, "roster"))
        if (!store_check_apart(path, marking->out, error) || !roster_add_file(roster, path, error))
            return false;
    return true;
}

struct publication *publish_open(const struct arguments *arguments, struct error *error)
{
    struct publication *publication = keep_new(1, sizeof *publication);
    struct marking *marking = &publication->marking;
    const char *out = marking->out = arguments_value(arguments, "out");
    const char *course = arguments_value(arguments, "course");
    publication->arguments = arguments;
    bool ok = ((out && *out) || error_set(error, "say where the results go, with --out DIR")) &&
              catalog_load(&marking->catalog, error) &&
              (!course || syllabus_load(course, &marking->catalog, &marking->syllabus, error)) &&
              read_roster(arguments, marking, error);
    /* Results that cannot be read may hold decisions, so they are not written over. */
    if (ok && file_exists(keep_format("%s/" STORE_COHORT, out))) {
        publication->before = store_load_cohort(out, &marking->catalog, error);
        ok = publication->before != NULL;
    }
    return ok && record_load(out, publication->before, &publication->record, error) ? publication
                                                                                    : NULL;
}

bool publish_claim(struct publication *publication, struct error *error)
{
    const char *out = publication->marking.out;
    if (!store_claim(out, error))
        return false;
    FOR_EACH(const char, name, list_split("gradebook.csv unmatched.txt replaced.csv", " "))
        unlink(keep_join(out, "/", name));
    return record_save(out, &publication->record, error);
}

void publish_print(const char *heading, struct list lines, const char *more)
{
    if (lines.count > 0)
        printf("\n%s\n", heading);
    for (size_t i = 0; i < lines.count && i < LISTED_LIMIT; i++)
        printf("  %s\n", (const char *)lines.items[i]);
    if (lines.count > LISTED_LIMIT)
        printf("  ... and more in %s\n", more);
}

static struct list things_to_look_at(const struct cohort *cohort)
{
    struct list lines = {0};
    size_t untimed = 0;
    FOR_EACH(const struct student, student, cohort->students) {
        bool has_fault = false, is_held = student_is_held(student);
        for (size_t k = 0; k < cohort->selection.count; k++)
            has_fault |= student->works[k].state == WORK_FAULT;
        if (has_fault || (student->needs_a_look && !is_held))
            list_add(&lines,
                     keep_join(student_label(student), ": ", student_notes(cohort, student)));
        if (student->handed_in && student->late == LATENESS_UNKNOWN &&
            !student->submitted.latest_s && !is_held)
            untimed++;
    }
    /* A time that is not known is never penalised, which must not pass for being in time. */
    if (cohort->penalises && untimed > 0)
        list_add(&lines, keep_format("no time is known for %s, so no late penalty applies to them; "
                                     "their late column in grades.csv is empty",
                                     units_of(untimed, "student").text));
    FOR_EACH(const char, sentence, cohort->passed_over)
        list_add(&lines, sentence);
    return lines;
}

static void print_summary(const struct cohort *cohort)
{
    printf("Counting exercise%s %s%s, out of %s, as the assignment %s.\n",
           cohort->selection.count > 1 ? "s" : "", cohort_exercise_list(&cohort->selection),
           cohort->best ? " (each student's best only)" : "",
           score_text(cohort_max_total(cohort)).text, cohort->assignment);
    if (*cohort->selection_doubt)
        printf("That may not be what you set, as %s. Name the exercises with --ex.\n",
               cohort->selection_doubt);
    printf("%s: %zu graded, %zu missing, %zu flagged, %s.\n",
           units_of(cohort->students.count, "student").text,
           cohort_count_in_state(cohort, WORK_GRADED), cohort_count_in_state(cohort, WORK_MISSING),
           cohort_count_in_state(cohort, WORK_FLAGGED),
           units_of(cohort_count_in_state(cohort, WORK_FAULT), "grader fault").text);
    struct list questions = {0};
    FOR_EACH(const struct question, question, questions_list(cohort))
        list_add(&questions, questions_line(question));
    publish_print("Open questions, to answer in a copy of questions.csv for --decisions:",
                  questions, "questions.csv");
    publish_print("To look at:", things_to_look_at(cohort), "index.html");
}

/* Someone may have answered in questions.csv itself, so that is kept under another name. */
static bool save_questions(const struct marking *marking, struct error *error)
{
    const char *path = keep_format("%s/questions.csv", marking->out);
    struct list answers = {0};
    struct text csv = {0};
    if (file_exists(path) &&
        (!decisions_load(path, marking_decision_rules(marking), &answers, &(struct error){0}) ||
         answers.count > 0)) {
        bool ok = file_read(path, SHEET_LIMIT_BYTES, &csv, error);
        const char *name =
            keep_format("answers-%.8s.csv", digest_of(text_string(&csv), csv.length).hex);
        if (!ok || !store_write(marking->out, name, &csv, error))
            return false;
        printf("\nquestions.csv had answers in it, which are now in %s. They count once that or "
               "they have been given with --decisions.\n",
               name);
    }
    results_write_questions(&marking->cohort, &csv);
    return store_write(marking->out, "questions.csv", &csv, error);
}

/* A rerun that changes nothing leaves the last list of changes as it is. */
static bool save_changes(const struct publication *publication, struct error *error)
{
    struct text csv = {0};
    struct list lines =
        results_write_changes(publication->before, &publication->marking.cohort, &csv);
    publish_print("Changed since the last run:", lines, "changes.csv");
    if (lines.count > 0)
        return store_write(publication->marking.out, "changes.csv", &csv, error);
    printf("\nNo grade has changed since the last run.\n");
    text_free(&csv);
    return true;
}

static bool save_gradebook(const struct publication *publication, struct error *error)
{
    const struct marking *marking = &publication->marking;
    struct filled_gradebook filled = {
        .keep_marks = arguments_value(publication->arguments, "keep-marks") != NULL};
    struct text unmatched = {0};
    bool ok = results_fill_gradebook(&marking->roster, &marking->cohort, &filled, error);
    FOR_EACH(const char, line, filled.unmatched)
        text_add(&unmatched, "%s\n", line);
    ok = store_write(marking->out, "unmatched.txt", &unmatched, error) && ok &&
         (filled.replaced.count == 0 ||
          store_write(marking->out, "replaced.csv", &filled.replaced_csv, error)) &&
         store_write(marking->out, "gradebook.csv", &filled.csv, error);
    text_free(&filled.replaced_csv);
    text_free(&filled.csv);
    if (ok)
        printf("\ngradebook.csv has %s filled in.\n", units_of(filled.filled_count, "grade").text);
    publish_print("Not filled in:", filled.unmatched, "unmatched.txt");
    publish_print(filled.keep_marks ? "Earlier marks that were kept, and what was graded:"
                                    : "Earlier marks that were replaced (--keep-marks keeps them):",
                  filled.replaced, "replaced.csv");
    return ok;
}

int publish(struct publication *publication, struct error *error)
{
    struct marking *marking = &publication->marking;
    struct cohort *cohort = &marking->cohort;
    const char *out = marking->out;
    struct text text = {0};
    list_add_all(&cohort->passed_over, marking->roster.notes);
    store_sweep(out, cohort);
    results_write_grades(cohort, &text);
    if (!store_write(out, "grades.csv", &text, error) ||
        !store_key_copies(out, publication->before, cohort, error) ||
        !store_save_cohort(out, cohort, true, error) ||
        !results_save_feedback(out, cohort, error) ||
        !results_write_overview(out, cohort, &text, error) ||
        !store_write(out, "index.html", &text, error))
        return EXIT_TROUBLE;
    print_summary(cohort);
    /* The cohort is stored last, because it marks the run as finished. */
    if (!save_questions(marking, error) ||
        (publication->before && !save_changes(publication, error)) ||
        (marking->roster.gradebook && cohort->shard_count == 1 &&
         !save_gradebook(publication, error)) ||
        !store_save_cohort(out, cohort, false, error))
        return EXIT_TROUBLE;
    printf("\nOpen %s/index.html. The marks are in grades.csv beside it.\n", words_shown(out));
    if (cohort_count_in_state(cohort, WORK_FAULT) == 0)
        return EXIT_DONE;
    error_set(error, "some work has no score, through a fault of the grader's; run this again");
    return EXIT_TROUBLE;
}
