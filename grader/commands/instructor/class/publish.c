#include "grader/commands/instructor/class/publish.h"

#include "grader/class/results/results.h"

enum {
    LISTED_LIMIT = 15,
};

struct list publish_values(const struct arguments *arguments, const char *option)
{
    struct list values = {0};
    while (!option && values.count < arguments->operand_count)
        list_add(&values, arguments->operands[values.count]);
    for (const char *value; option && (value = arguments_nth(arguments, option, values.count));)
        list_add(&values, value);
    return values;
}

static bool read_roster(const struct arguments *arguments, struct marking *marking)
{
    struct roster *roster = &marking->roster;
    const char *export = arguments_value(arguments, "gradebook");
    const char *column = arguments_value(arguments, "column");
    const char *points = arguments_value(arguments, "points");
    if (!export && (column || points || arguments_value(arguments, "keep-marks")))
        return error_set(marking->error, "--column, --points and --keep-marks go with --gradebook");
    if (arguments_nth(arguments, "gradebook", 1))
        return error_set(marking->error, "give one --gradebook, with every section in it");
    const struct gradebook *gradebook = NULL;
    if (export && store_check_apart(marking, export))
        gradebook = gradebook_load(export, column, points, roster->encoding, marking->error);
    bool ok = !export || (gradebook && roster_add_gradebook(roster, gradebook));
    FOR_EACH(const char, path, publish_values(arguments, "roster"))
        ok = ok && store_check_apart(marking, path) && roster_add_file(roster, path);
    return ok;
}

struct marking *publish_open(const struct arguments *arguments, struct error *error)
{
    const char *out = arguments_value(arguments, "out");
    const char *course = arguments_value(arguments, "course");
    const char *encoding = arguments_value(arguments, "encoding");
    struct marking *marking =
        KEEP(struct marking, out, error, .roster = {error, .encoding = encoding});
    struct syllabus *syllabus = &marking->syllabus;
    bool ok = ((out && *out) || error_set(error, "say where the results go, with --out DIR")) &&
              catalog_load(error) && (!course || syllabus_load(course, syllabus, error));
    marking->rules = (struct decision_rules){syllabus->zone, encoding, error};
    marking->roster.groups_span_sections = syllabus->groups_span_sections;
    schema_clear(cohort_fields, &marking->cohort);
    ok = ok && read_roster(arguments, marking) &&
         record_load(marking, out, &marking->record, &marking->decisions);
    /* Results that cannot be read may hold decisions, so they are not written over. */
    if (ok && file_exists(store_path(marking, STORE_COHORT)))
        ok = (marking->before = store_load_cohort(marking, out)) != NULL;
    return ok ? marking : NULL;
}

bool publish_claim(const struct marking *marking)
{
    if (!store_claim(marking))
        return false;
    FOR_EACH(const char, name, list_split("gradebook.csv unmatched.txt replaced.csv", " "))
        remove(store_path(marking, name));
    return record_save(marking);
}

void publish_print(const char *heading, struct list lines, const char *more)
{
    for (size_t i = 0; i < lines.count && i < LISTED_LIMIT; i++)
        printf("%s  %s\n", i ? "" : keepf("\n%s\n", heading), (const char *)lines.items[i]);
    if (lines.count > LISTED_LIMIT)
        printf("  ... and more in %s\n", more);
}

/* Returns how much work met a fault. */
static size_t print_summary(const struct cohort *cohort)
{
    struct list questions = {0}, remarks = {0};
    size_t states[WORK_FAULT + 1] = {0}, untimed = 0;
    FOR_EACH(const struct student, student, cohort->students) {
        size_t faults_before = states[WORK_FAULT];
        bool is_held = student_is_held(student);
        FOR_EACH(const struct work, work, student->works)
            states[work->state]++;
        if (states[WORK_FAULT] > faults_before || (student->needs_a_look && !is_held))
            list_add(&remarks,
                     keep_join(student_label(student), ": ", results_notes(cohort, student)));
        if (student->handed_in && student->late == LATENESS_UNKNOWN &&
            !student->submitted.latest_s && !is_held)
            untimed++;
    }
    /* A time that is not known is never penalised, which must not pass for being in time. */
    if (cohort->penalises && untimed > 0)
        list_add(&remarks, keepf("no time is known for %s, so no late penalty applies to them",
                                 units_of(untimed, "student").text));
    list_add_all(&remarks, cohort->passed_over);
    FOR_EACH(const struct question, question, questions_list(cohort))
        list_add(&questions, question_line(question));
    printf("Counting exercise%s %s%s, out of %s, as the assignment %s.\n",
           cohort->columns.count > 1 ? "s" : "", cohort_exercise_list(cohort),
           cohort->best ? " (each student's best only)" : "", score_text(cohort->max_total),
           cohort->assignment);
    if (*cohort->selection_doubt)
        printf("That may not be what you set. Name the exercises with --ex.\n");
    printf("%s: %zu graded, %zu missing, %zu flagged, %s.\n",
           units_of(cohort->students.count, "student").text, states[WORK_GRADED],
           states[WORK_MISSING], states[WORK_FLAGGED],
           units_of(states[WORK_FAULT], "grader fault").text);
    publish_print("Open questions, to answer in a copy for --decisions:", questions,
                  "questions.csv");
    publish_print("To look at:", remarks, "index.html");
    return states[WORK_FAULT];
}

/* Someone may have answered in questions.csv itself, so that is kept under another name. */
static bool keep_answers(const struct marking *marking)
{
    const char *path = store_path(marking, "questions.csv");
    struct decision_rules rules = marking->rules;
    struct list answers = {0};
    struct text csv = {0};
    rules.error = &(struct error){0};
    if (!file_exists(path) || (decisions_load(path, rules, &answers) && answers.count == 0))
        return true;
    bool ok = file_read(path, SHEET_LIMIT_BYTES, &csv, marking->error);
    const char *name = keepf("answers-%.8s.csv", digest_of(text_string(&csv), csv.length).hex);
    printf(
        "\nquestions.csv had answers in it, now in %s. They count once given with --decisions.\n",
        name);
    return ok && store_write(marking, name, &csv);
}

static bool save_gradebook(const struct arguments *arguments, const struct marking *marking)
{
    struct filled_gradebook filled = {.keep_marks = arguments_value(arguments, "keep-marks")};
    if (!results_save_gradebook(marking, &filled))
        return false;
    printf("\ngradebook.csv has %s filled in.\n", units_of(filled.filled_count, "grade").text);
    publish_print("Not filled in:", filled.unmatched, "unmatched.txt");
    const char *fate =
        filled.keep_marks ? "kept, and what was graded" : "replaced (--keep-marks keeps them)";
    publish_print(keepf("Earlier marks that were %s:", fate), filled.replaced, "replaced.csv");
    return true;
}

int publish(const struct arguments *arguments, struct marking *marking)
{
    struct cohort *cohort = &marking->cohort;
    struct list changes = {0};
    list_add_all(&cohort->passed_over, marking->roster.notes);
    store_sweep(marking);
    if (!results_save_grades(marking) || !results_save_overview(marking) ||
        !store_save_cohort(marking, true) || !results_save_feedback(marking) ||
        (marking->before && !results_save_changes(marking, &changes)))
        return EXIT_TROUBLE;
    size_t faults = print_summary(cohort);
    publish_print("Changed since the last run:", changes, "changes.csv");
    if (marking->before && changes.count == 0)
        printf("\nNo grade has changed since the last run.\n");
    bool fills = marking->roster.gradebook && cohort->shard_count == 1;
    /* The cohort is stored last, because it marks the run as finished. */
    if (!keep_answers(marking) || !results_save_questions(marking) ||
        (fills && !save_gradebook(arguments, marking)) || !store_save_cohort(marking, false))
        return EXIT_TROUBLE;
    printf("\nOpen %s/index.html. The marks are in grades.csv beside it.\n",
           words_shown(marking->out));
    const char *fault = "some work has no score, through a fault of the grader's; run this again";
    return faults == 0 || error_set(marking->error, "%s", fault) ? EXIT_DONE : EXIT_TROUBLE;
}
