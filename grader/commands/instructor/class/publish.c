#include "grader/commands/instructor/class/publish.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/class/batch/store.h"
#include "grader/class/results/results.h"
#include "grader/commands/instructor/class/summary.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_roster(struct publication *publication, struct error *error)
{
    const struct arguments *arguments = publication->arguments;
    struct roster *roster = &publication->marking.roster;
    const char *export = arguments_value(arguments, "gradebook"), *path;
    const char *column = arguments_value(arguments, "column");
    const char *points = arguments_value(arguments, "points");
    if (!export && (column || points || arguments_value(arguments, "keep-marks")))
        return error_set(error, "--column, --points and --keep-marks go with --gradebook");
    if (arguments_nth(arguments, "gradebook", 1))
        return error_set(error, "give one --gradebook; export it with every section in it");
    if (export && store_check_apart(export, publication->out, error))
        publication->gradebook = gradebook_load(export, column, points, error);
    if (export &&
        (!publication->gradebook || !roster_add_gradebook(roster, publication->gradebook, error)))
        return false;
    for (size_t i = 0; (path = arguments_nth(arguments, "roster", i)); i++)
        if (!store_check_apart(path, publication->out, error) ||
            !roster_add_file(roster, path, error))
            return false;
    return true;
}

bool publish_open(struct publication *publication, const struct arguments *arguments,
                  struct error *error)
{
    const char *out = arguments_value(arguments, "out");
    *publication =
        (struct publication){.arguments = arguments, .out = out, .lock = -1, .marking.out = out};
    if (!out || !*out)
        return error_set(error, "say where the results go, with --out DIR");
    if (!read_roster(publication, error) || !catalog_load(&publication->catalog, error) ||
        !remembered_load(out, &publication->marking.remembered, error))
        return false;
    publication->is_rerun =
        store_load_cohort(out, &publication->catalog, &publication->before, &(struct error){0});
    if (!publication->is_rerun)
        cohort_free(&publication->before);
    publication->marking.remembered.before = publication->is_rerun ? &publication->before : NULL;
    return true;
}

bool publish_claim(struct publication *publication, struct error *error)
{
    static const char *const filled[] = {"gradebook.csv", "unmatched.txt", "replaced.csv"};
    publication->lock = store_claim(publication->out, error);
    for (size_t i = 0; publication->lock >= 0 && i < COUNT_OF(filled); i++)
        store_remove(publication->out, filled[i]);
    return publication->lock >= 0;
}

void publish_close(struct publication *publication)
{
    struct marking *marking = &publication->marking;
    if (publication->lock >= 0)
        close(publication->lock);
    syllabus_free(&marking->syllabus);
    roster_free(&marking->roster);
    download_free(&marking->download);
    decisions_free(&marking->decisions);
    remembered_free(&marking->remembered);
    cohort_free(&publication->before);
    gradebook_free(publication->gradebook);
    catalog_free(&publication->catalog);
}

/* Frees the contents. */
static bool save(const char *out, const char *name, struct text *contents, struct error *error)
{
    bool ok = store_write(out, name, contents, error);
    text_free(contents);
    return ok;
}

static bool is_given_as_decisions(const struct arguments *arguments, const char *path)
{
    struct stat own, given;
    const char *name;
    for (size_t i = 0; stat(path, &own) == 0 && (name = arguments_nth(arguments, "decisions", i));
         i++)
        if (stat(name, &given) == 0 && own.st_dev == given.st_dev && own.st_ino == given.st_ino)
            return true;
    return false;
}

/* Someone may have answered in questions.csv itself. If this run read it, their rows stay in it.
 * Either way, the file as they left it is kept under another name. */
static bool save_questions(const struct publication *publication, const struct cohort *cohort,
                           struct error *error)
{
    char *path = text_format("%s/questions.csv", publication->out);
    struct decisions answered = {0};
    struct text old = {0}, csv = {0};
    bool ok = !file_exists(path) || file_read(path, SHEET_LIMIT_BYTES, &old, error);
    bool is_edited = old.length > 0 &&
                     (!decisions_load(path, &publication->catalog, &answered, &(struct error){0}) ||
                      answered.count > 0);
    bool was_read = is_given_as_decisions(publication->arguments, path);
    results_write_questions(cohort, was_read ? &answered : &(struct decisions){0}, &csv);
    if (ok && is_edited && strcmp(old.data, csv.data) != 0) {
        char *name = text_format("answers-%.8s.csv", digest_of(old.data, old.length).hex);
        ok = store_write(publication->out, name, &old, error);
        if (!was_read)
            printf(
                "\nquestions.csv had answers in it, which were not used. They are now in %s; give "
                "that with --decisions.\n",
                name);
        free(name);
    }
    ok = ok && store_write(publication->out, "questions.csv", &csv, error);
    decisions_free(&answered);
    text_free(&old);
    text_free(&csv);
    free(path);
    return ok;
}

/* A rerun that changes nothing leaves the last list of changes as it is. */
static bool save_changes(const struct publication *publication, const struct cohort *cohort,
                         struct error *error)
{
    struct text csv = {0}, lines = {0};
    if (publication->is_rerun)
        results_write_changes(&publication->before, cohort, &csv, &lines);
    bool ok = lines.length == 0 || store_write(publication->out, "changes.csv", &csv, error);
    if (publication->is_rerun && lines.length == 0)
        printf("\nNo grade has changed since the last run.\n");
    summary_print_lines("Changed since the last run:", text_string(&lines), "changes.csv");
    text_free(&csv);
    text_free(&lines);
    return ok;
}

static bool save_gradebook(const struct publication *publication, const struct cohort *cohort,
                           struct error *error)
{
    const char *out = publication->out;
    struct filled_gradebook filled = {
        .keep_marks = arguments_value(publication->arguments, "keep-marks") != NULL};
    results_fill_gradebook(publication->gradebook, cohort, &filled);
    printf("\ngradebook.csv has %s filled in.\n", units_of(filled.filled_count, "grade").text);
    summary_print_lines("Not filled in:", text_string(&filled.unmatched), "unmatched.txt");
    summary_print_lines(filled.keep_marks
                            ? "Earlier marks that were kept, and what was graded:"
                            : "Earlier marks that were replaced (--keep-marks keeps them):",
                        text_string(&filled.replaced_lines), "replaced.csv");
    bool ok = store_write(out, "unmatched.txt", &filled.unmatched, error) &&
              (filled.replaced_lines.length == 0 ||
               store_write(out, "replaced.csv", &filled.replaced_csv, error)) &&
              store_write(out, "gradebook.csv", &filled.csv, error);
    filled_gradebook_free(&filled);
    return ok;
}

static bool save_class_files(const char *out, const struct cohort *cohort, struct error *error)
{
    struct text contents = {0};
    store_sweep(out, cohort);
    results_write_grades(cohort, &contents);
    bool ok = save(out, "grades.csv", &contents, error) &&
              store_write_json(out, "grades.json", cohort, true, error) &&
              results_save_feedback(out, cohort, error) &&
              results_write_overview(out, cohort, &contents, error) &&
              save(out, "index.html", &contents, error);
    text_free(&contents);
    return ok;
}

int publish(const struct publication *publication, struct cohort *cohort, struct error *error)
{
    const char *out = publication->out;
    bool wants_gradebook = publication->gradebook && cohort->shard_count == 1;
    bool fills = wants_gradebook && !*cohort->selection_doubt;
    if (!store_key_copies(out, &publication->before, cohort, error) ||
        !save_class_files(out, cohort, error))
        return EXIT_TROUBLE;
    summary_print(cohort);
    /* The cohort is stored last, because it marks the run as finished. */
    if (!save_questions(publication, cohort, error) || !save_changes(publication, cohort, error) ||
        (fills && !save_gradebook(publication, cohort, error)) ||
        !remembered_save(out, &publication->marking.remembered, error) ||
        !store_save_cohort(out, cohort, error))
        return EXIT_TROUBLE;
    char *shown = names_for_people(out);
    printf("\nOpen %s/index.html. The marks are in grades.csv beside it.\n", shown);
    free(shown);
    if (wants_gradebook && !fills)
        error_set(error, "no gradebook was written, as %s; say which exercises count with --ex",
                  cohort->selection_doubt);
    else if (cohort_count_in_state(cohort, WORK_FAULT) > 0)
        error_set(error, "some work has no score, through a fault of the grader's; run this again");
    else
        return EXIT_DONE;
    return EXIT_TROUBLE;
}
