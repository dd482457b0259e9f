/* The results folder. */
#include "grader/class/batch/marking.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

/* What a run replaces without reading it first, and then the rest. */
#define WRITTEN "sources|feedback|feedback.zip|gradebook.csv|grades.csv|replaced.csv|changes.csv"
#define ALSO_WRITTEN "grades.json|index.html|unmatched.txt|questions.csv|questions|identities.csv"

enum {
    REPORT_LIMIT_BYTES = 4 << 20,
    COHORT_LIMIT_BYTES = 1 << 30,
};

const char *store_path(const struct marking *marking, const char *name)
{
    return keep_join(marking->out, "/", name);
}

const char *store_report_name(const char *key)
{
    return keepf("state/reports/%s.json", key);
}

const char *store_source_name(const char *slug, const struct work *work)
{
    return keepf("sources/%s/ex%02d.c", slug, work->number);
}

/* With a final slash. A folder that is yet to be made is taken as written. */
static const char *resolve(const char *path)
{
    char *real = realpath(path, NULL);
    if (real)
        return keep_string(g_build_filename(keep_string(real), "/", NULL));
    const char *whole = keep_string(g_canonicalize_filename(path, NULL));
    return keepf("%s%s/", resolve(keep_string(g_path_get_dirname(whole))), names_last_part(whole));
}

bool store_claim(const struct marking *marking)
{
    const char *out = marking->out, *reports = store_path(marking, "state/reports");
    struct error *error = marking->error;
    FOR_EACH(const char, name, list_split(WRITTEN "|" ALSO_WRITTEN, "|"))
        if (!file_exists(reports) && file_exists(store_path(marking, name)))
            return error_set(
                error, "%s/%s would be replaced, and no earlier run wrote it; choose another --out",
                out, name);
    if (!file_make_folders(resolve(store_path(marking, "..")), error) ||
        (mkdir(out, 0700) != 0 && errno != EEXIST) || !file_make_folders(reports, error))
        return error_system(error, "cannot make the folder %s", out);
    /* Workers do not inherit a POSIX lock, so one that outlives a killed run holds up no other. */
    int lock = open(store_path(marking, "state/lock"), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0)
        return error_system(error, "cannot write in %s/state", out);
    return lockf(lock, F_TLOCK, 0) == 0 || (errno != EACCES && errno != EAGAIN) ||
           error_set(error, "another run is writing to %s; each shard needs its own --out", out);
}

bool store_check_apart(const struct marking *marking, const char *input)
{
    const char *whole = resolve(input), *out = resolve(marking->out);
    bool is_inside =
        text_starts_with(whole, out) && words_fit("(state|" WRITTEN ")/.*", whole + strlen(out));
    return !(is_inside || text_starts_with(out, whole)) ||
           error_set(marking->error, "writing the results would change %s; choose another --out",
                     input);
}

bool store_load_report(const struct marking *marking, const char *key, struct report *report,
                       struct error *error)
{
    struct error ignored = {0};
    error = error ? error : &ignored;
    *report = (struct report){0};
    SCOPED_JSON json =
        json_load(store_path(marking, store_report_name(key)), REPORT_LIMIT_BYTES, error);
    return json && report_from_json(json, report, error);
}

bool store_save_report(const struct marking *marking, const char *key, const struct report *report)
{
    SCOPED_JSON json = report_to_json(report);
    return json_save(store_path(marking, store_report_name(key)), json, marking->error);
}

struct cohort *store_load_cohort(const struct marking *marking, const char *folder)
{
    const char *path = keep_join(folder, "/", STORE_COHORT);
    if (!file_exists(path))
        error_set(marking->error, "%s holds no finished run of `benchlings grade`", folder);
    SCOPED_JSON json = json_load(path, COHORT_LIMIT_BYTES, marking->error);
    struct cohort *cohort = keep_new(1, sizeof *cohort);
    migrate_cohort(json);
    bool ok = schema_read(json, path, cohort_fields, cohort, &(struct error){0}) &&
              cohort->format == COHORT_STATE_FORMAT;
    FOR_EACH(struct column, column, cohort->columns)
        if (ok && !(column->exercise = catalog_by_number(column->number)))
            ok = error_set(marking->error, "%s has exercise %d, so it needs that --pack", folder,
                           column->number);
    FOR_EACH(const struct student, student, cohort->students) {
        ok &= student->works.count == cohort->columns.count;
        for (size_t k = 0; ok && k < student->works.count; k++)
            ((struct work *)student->works.items[k])->column = cohort->columns.items[k];
    }
    if (ok)
        cohort_name_students(cohort);
    return ok || error_set(marking->error, "%s is damaged, or was written by a later version", path)
               ? cohort
               : NULL;
}

/* Prints and frees an object, leaving off its last few characters. */
static void print_object(FILE *file, cJSON *json, size_t left_off)
{
    SCOPED char *printed = cJSON_PrintUnformatted(json);
    fwrite(printed, 1, strlen(printed) - left_off, file);
    cJSON_Delete(json);
}

static bool print_student(const struct marking *marking, const struct student *student,
                          bool with_reports, FILE *file)
{
    cJSON *json = student_to_json(student), *item = cJSON_GetObjectItem(json, "exercises")->child;
    bool ok = true;
    FOR_EACH(const struct work, work, student->works) {
        struct report report = {0};
        if (ok && with_reports && work->state == WORK_GRADED &&
            (ok = store_load_report(marking, work->report_key, &report, marking->error)))
            cJSON_AddItemToObject(item, "report", report_to_json(&report));
        report_free(&report);
        item = item->next;
    }
    print_object(file, json, 0);
    return ok;
}

bool store_save_cohort(const struct marking *marking, bool with_reports)
{
    const char *path = store_path(marking, with_reports ? "grades.json" : STORE_COHORT);
    const char *partial = keepf("%s.%d.partial", path, getpid());
    FILE *file = fopen(partial, "we");
    if (!file)
        return error_system(marking->error, "cannot write %s", path);
    struct cohort settings = marking->cohort;
    settings.format = with_reports ? COHORT_PUBLIC_FORMAT : COHORT_STATE_FORMAT;
    settings.students = (struct list){0};
    print_object(file, schema_write(cohort_fields, &settings), strlen("]}"));
    bool ok = true;
    FOR_EACH(const struct student, student, marking->cohort.students) {
        fputs(student == list_first(marking->cohort.students) ? "\n" : ",\n", file);
        ok = ok && print_student(marking, student, with_reports, file);
    }
    ok &= fputs("\n]}\n", file) >= 0 && !ferror(file);
    ok = (fclose(file) == 0 && ok && rename(partial, path) == 0) ||
         error_system(marking->error, "cannot write %s", path);
    unlink(partial);
    return ok;
}

bool store_write(const struct marking *marking, const char *name, struct text *contents)
{
    const char *path = store_path(marking, name);
    SCOPED_TEXT before = {0};
    bool same = file_read(path, contents->length, &before, &(struct error){0}) &&
                before.length == contents->length &&
                memcmp(text_string(&before), text_string(contents), before.length) == 0;
    bool ok = same || file_write(path, contents->data, contents->length, marking->error);
    text_free(contents);
    return ok;
}

/* A copy's name starts with the digest of what was written. */
static bool was_edited(const char *path)
{
    SCOPED_TEXT contents = {0};
    bool is_ours =
        file_read(path, HANDIN_OTHERS_LIMIT_BYTES, &contents, &(struct error){0}) &&
        strncmp(digest_of(contents.data, contents.length).hex, names_last_part(path), 8) == 0;
    return !is_ours;
}

void store_sweep(const struct marking *marking)
{
    /* Folders come last, as only one that is then empty can be removed. */
    static const char leftovers[] =
        "{{*.,state/,state/reports/,feedback/,sources/*/,questions/*/}*.[0-9]*.partial,"
        "feedback/*.html,sources/*/ex[0-9][0-9].c,questions/*/*,sources/*/,questions/*/,questions/"
        "}";
    GHashTable *wanted = NULL;
    FOR_EACH(const struct student, student, marking->cohort.students) {
        index_add(&wanted, keepf("feedback/%s.html", student->slug), student);
        FOR_EACH(const struct work, work, student->works)
            index_add(&wanted, work_has_source(work) ? store_source_name(student->slug, work) : "",
                      work);
    }
    FOR_EACH(const struct question, question, questions_list(&marking->cohort))
        FOR_EACH(const char, name, question->files)
            index_add(&wanted, name, question);
    const char *out = resolve(marking->out), *escaped = "";
    for (const char *at = out; *at; at++)
        escaped = keepf("%s%s%c", escaped, strchr("\\*?[{", *at) ? "\\" : "", *at);
    glob_t found = {0};
    glob(keep_join(escaped, "", leftovers), GLOB_BRACE | GLOB_NOSORT, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i], *name = path + strlen(out);
        bool is_a_copy = words_fit("questions/.+/.+(?<!\\.partial)", name);
        if (index_find(wanted, name).count == 0 && !(is_a_copy && was_edited(path)))
            remove(path);
    }
    globfree(&found);
}
