#include "grader/commands/instructor/publish.h"

#include "grader/base/archive/packer.h"
#include "grader/base/file.h"
#include "grader/class/batch/store.h"
#include "grader/class/handin/names.h"
#include "grader/class/results/results.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LISTED_LIMIT = 15,
};

bool publish_open(struct publication *publication, const struct arguments *arguments,
                  struct error *error)
{
    *publication = (struct publication){.out = arguments_value(arguments, "out"), .lock = -1};
    const char *export = arguments_value(arguments, "gradebook");
    const char *column = arguments_value(arguments, "column");
    const char *points = arguments_value(arguments, "points");
    if (!publication->out || !*publication->out)
        return error_set(error, "say where the results go, with --out DIR");
    if (!export && (column || points))
        return error_set(error, "--column and --points go with --gradebook");
    if (export && store_check_apart(export, publication->out, error))
        publication->gradebook = gradebook_load(export, column, points, error);
    return (!export || publication->gradebook) && catalog_load(&publication->catalog, error);
}

bool publish_claim(struct publication *publication, struct error *error)
{
    publication->lock = store_claim(publication->out, error);
    return publication->lock >= 0;
}

void publish_close(struct publication *publication)
{
    if (publication->lock >= 0)
        close(publication->lock);
    gradebook_free(publication->gradebook);
    catalog_free(&publication->catalog);
}

char *publish_source_name(const struct student *student, const struct exercise *exercise)
{
    return text_format("sources/%s/%s", student->slug, exercise->source_name);
}

/* Frees the contents. */
static bool save(const char *out, const char *name, struct text *contents, struct error *error)
{
    bool ok = !error->message[0] && store_write(out, name, contents, error);
    text_free(contents);
    return ok;
}

static bool save_feedback(const char *out, const struct cohort *cohort, struct error *error)
{
    char *zip = text_format("%s/feedback.zip", out);
    struct packer *packer = packer_open(zip, error);
    for (size_t i = 0; i < cohort->count && !error->message[0]; i++) {
        const struct student *student = &cohort->students[i];
        struct text page = {0};
        char *name = text_format("feedback/%s.html", student->slug);
        results_write_feedback(out, cohort, student, &page, error);
        packer_add(packer, student->upload_name, page.data, page.length, false);
        save(out, name, &page, error);
        free(name);
    }
    free(zip);
    return packer_close(packer);
}

static void print_lines(const char *heading, const char *lines, const char *more)
{
    if (!*lines)
        return;
    printf("\n%s\n", heading);
    for (int shown = 0; *lines && shown < LISTED_LIMIT; shown++) {
        size_t length = strcspn(lines, "\n");
        printf("  %.*s\n", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
    if (*lines)
        printf("  ... and more in %s\n", more);
}

/* A rerun that changes nothing leaves the last list of changes as it is. */
static bool save_changes(const struct publication *publication, const struct cohort *cohort,
                         struct error *error)
{
    struct cohort before;
    struct text csv = {0}, lines = {0};
    bool rerun =
        store_load_cohort(publication->out, &publication->catalog, &before, &(struct error){0});
    if (rerun)
        results_write_changes(&before, cohort, &csv, &lines);
    cohort_free(&before);
    bool ok = lines.length == 0 || store_write(publication->out, "changes.csv", &csv, error);
    if (rerun && lines.length == 0)
        printf("No grade has changed since the last run.\n");
    print_lines("Changed since the last run:", text_string(&lines), "changes.csv");
    text_free(&csv);
    text_free(&lines);
    return ok;
}

static bool save_gradebook(const struct publication *publication, const struct cohort *cohort,
                           struct error *error)
{
    struct text csv = {0}, unmatched = {0};
    size_t filled = gradebook_fill(publication->gradebook, cohort, &csv, &unmatched);
    printf("gradebook.csv has %s filled in.\n", units_of(filled, "grade").text);
    print_lines("Not filled in:", text_string(&unmatched), "unmatched.txt");
    bool ok = save(publication->out, "gradebook.csv", &csv, error);
    return save(publication->out, "unmatched.txt", &unmatched, error) && ok;
}

static void print_summary(const struct cohort *cohort)
{
    printf("%s: %zu graded, %zu missing, %zu flagged, %s.\n",
           units_of(cohort->count, "student").text, cohort_count_in_state(cohort, WORK_GRADED),
           cohort_count_in_state(cohort, WORK_MISSING), cohort_count_in_state(cohort, WORK_FLAGGED),
           units_of(cohort_count_in_state(cohort, WORK_FAULT), "grader fault").text);
    struct text lines = {0};
    for (size_t i = 0; i < cohort->count; i++) {
        const struct student *student = &cohort->students[i];
        if (!student_needs_a_decision(cohort, student))
            continue;
        char *label = student_label(student), *notes = student_notes(cohort, student);
        text_add(&lines, "%s: %s\n", label, notes);
        free(label);
        free(notes);
    }
    for (size_t i = 0; i < cohort->stray_count; i++)
        text_add(&lines, "%s\n", cohort->strays[i]);
    print_lines("To look at:", text_string(&lines), "index.html");
    text_free(&lines);
}

int publish(const struct publication *publication, const struct cohort *cohort, struct error *error)
{
    const char *out = publication->out;
    struct text contents = {0};
    store_sweep(out, cohort);
    results_write_grades(cohort, &contents);
    if (!save(out, "grades.csv", &contents, error) ||
        !store_write_json(out, "grades.json", cohort, true, error) ||
        !save_feedback(out, cohort, error))
        return EXIT_TROUBLE;
    results_write_overview(out, cohort, &contents, error);
    if (!save(out, "index.html", &contents, error))
        return EXIT_TROUBLE;
    print_summary(cohort);
    /* The cohort is stored last, because it marks the run as finished. */
    if (!save_changes(publication, cohort, error) ||
        (publication->gradebook && !save_gradebook(publication, cohort, error)) ||
        !store_save_cohort(out, cohort, error))
        return EXIT_TROUBLE;
    char *shown = names_for_people(out);
    printf("\nOpen %s/index.html. The marks are in grades.csv beside it.\n", shown);
    free(shown);
    if (cohort_count_in_state(cohort, WORK_FAULT) == 0)
        return EXIT_DONE;
    error_set(error, "some work has no score, through a fault of the grader's; run this again");
    return EXIT_TROUBLE;
}
