/* The results folder as a whole: taking it over, and tidying it. */
#include "grader/class/batch/store.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/class/batch/questions.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool holds(const char *out, const char *name)
{
    char *path = text_format("%s/%s", out, name);
    bool exists = file_exists(path);
    free(path);
    return exists;
}

static bool check_ours(const char *out, struct error *error)
{
    static const char *const names[] = {"grades.csv",    "grades.json",  "index.html",
                                        "feedback",      "feedback.zip", "sources",
                                        "gradebook.csv", "changes.csv",  "unmatched.txt",
                                        "questions.csv", "questions",    "replaced.csv"};
    for (size_t i = 0; i < COUNT_OF(names) && !holds(out, "state/reports"); i++)
        if (holds(out, names[i]))
            return error_set(error,
                             "%s/%s would be replaced, and no earlier run there wrote it; "
                             "choose another --out",
                             out, names[i]);
    return true;
}

static bool make_private(const char *out, struct error *error)
{
    char *copy = text_copy(out);
    bool ok = file_make_folders(dirname(copy), error) &&
              (mkdir(out, 0700) == 0 || errno == EEXIST ||
               error_system(error, "cannot make the folder %s", out));
    free(copy);
    return ok;
}

/* Workers do not inherit a POSIX lock, so one that outlives a killed run cannot hold up the next.
 */
static int take_lock(const char *out, struct error *error)
{
    char *path = text_format("%s/state/lock", out);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0) {
        error_system(error, "cannot write %s", path);
    } else if (lockf(lock, F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN)) {
        error_set(error, "another run is writing to %s; each shard needs an --out of its own", out);
        close(lock);
        lock = -1;
    }
    free(path);
    return lock;
}

int store_claim(const char *out, struct error *error)
{
    char *reports = text_format("%s/state/reports", out);
    bool ok =
        check_ours(out, error) && make_private(out, error) && file_make_folders(reports, error);
    free(reports);
    return ok ? take_lock(out, error) : -1;
}

/* With a final slash. A folder that is yet to be made is taken as written. */
static char *resolve(const char *path)
{
    char *real = realpath(path, NULL), *copy = text_copy(path), *resolved;
    const char *parent = dirname(copy);
    if (real || strcmp(parent, path) == 0) {
        resolved = text_format("%s/", real && strcmp(real, "/") != 0 ? real : "");
    } else {
        char *above = resolve(parent), *name = text_copy(path);
        resolved = text_format("%s%s/", above, basename(name));
        free(above);
        free(name);
    }
    free(real);
    free(copy);
    return resolved;
}

static bool is_written_to(const char *input, const char *out)
{
    static const char *const names[] = {"sources/",      "feedback/",      "state/",
                                        "feedback.zip/", "gradebook.csv/", "grades.csv/",
                                        "replaced.csv/", "changes.csv/"};
    bool written = text_starts_with(out, input);
    for (size_t i = 0; i < COUNT_OF(names) && text_starts_with(input, out); i++)
        written |= text_starts_with(input + strlen(out), names[i]);
    return written;
}

bool store_check_apart(const char *input, const char *out, struct error *error)
{
    char *whole_input = resolve(input), *whole_out = resolve(out);
    bool ok = !is_written_to(whole_input, whole_out) ||
              error_set(error, "writing the results to %s would change %s; choose another --out",
                        out, input);
    free(whole_input);
    free(whole_out);
    return ok;
}

/* These may change the path that they are given. */
static bool is_never_wanted(const struct cohort *cohort, char *path)
{
    (void)cohort, (void)path;
    return false;
}

static bool is_wanted_page(const struct cohort *cohort, char *path)
{
    *strrchr(path, '.') = '\0';
    return cohort_find(cohort, names_last_part(path)) != NULL;
}

static bool is_wanted_source(const struct cohort *cohort, char *path)
{
    int number = names_exercise(path);
    const struct student *student = cohort_find(cohort, names_last_part(dirname(path)));
    for (size_t i = 0; student && i < cohort->selection.count; i++)
        if (cohort->selection.exercises[i]->number == number)
            return work_has_source(&student->works[i]);
    return false;
}

/* A copy's name starts with the digest of what was written. */
static bool is_wanted_copy(const struct cohort *cohort, char *path)
{
    struct text contents = {0};
    bool is_ours = file_read(path, HANDIN_OTHERS_LIMIT_BYTES, &contents, &(struct error){0}) &&
                   strncmp(digest_of(contents.data, contents.length).hex, names_last_part(path),
                           QUESTIONS_DIGEST_DIGITS) == 0;
    text_free(&contents);
    size_t count;
    const struct question **questions = questions_list(cohort, &count);
    bool is_asked = false;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < questions[i]->file_count; k++)
            is_asked |= text_ends_with(path, questions[i]->files[k].name);
    free(questions);
    return !is_ours || is_asked;
}

static void sweep(const char *out, const char *pattern, const struct cohort *cohort,
                  bool (*is_wanted)(const struct cohort *cohort, char *path))
{
    struct text whole = {0};
    for (const char *at = out; *at; at++)
        text_add(&whole, "%s%c", strchr("\\*?[", *at) ? "\\" : "", *at);
    text_add(&whole, "/%s", pattern);
    glob_t found = {0};
    glob(whole.data, GLOB_NOSORT, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *copy = text_copy(found.gl_pathv[i]);
        if (!is_wanted(cohort, copy))
            remove(found.gl_pathv[i]);
        free(copy);
    }
    globfree(&found);
    text_free(&whole);
}

static bool is_not_a_folder(const struct cohort *cohort, char *path)
{
    (void)cohort;
    return !file_is_folder(path);
}

void store_sweep(const char *out, const struct cohort *cohort)
{
    static const char *const half_written[] = {
        "*.*.[0-9]*.partial",        "state/*.[0-9]*.partial",     "state/reports/*.partial",
        "feedback/*.[0-9]*.partial", "sources/*/*.[0-9]*.partial", "questions/*/*.[0-9]*.partial",
    };
    for (size_t i = 0; i < COUNT_OF(half_written); i++)
        sweep(out, half_written[i], cohort, is_never_wanted);
    sweep(out, "feedback/*.html", cohort, is_wanted_page);
    sweep(out, "sources/*/ex[0-9][0-9].c", cohort, is_wanted_source);
    sweep(out, "questions/*/*", cohort, is_wanted_copy);
    /* Only a folder that is now empty can be removed. */
    sweep(out, "sources/*", cohort, is_not_a_folder);
    sweep(out, "questions/*", cohort, is_not_a_folder);
    sweep(out, "questions", cohort, is_not_a_folder);
}
