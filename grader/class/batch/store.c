#include "grader/class/batch/store.h"

#include "grader/base/file.h"
#include "grader/class/batch/migrate.h"
#include "grader/class/batch/questions.h"
#include "grader/class/copies/copies.h"
#include "grader/engine/grade.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* What a run replaces without reading it first. */
#define WRITTEN                                                                                    \
    "sources|feedback|state|feedback.zip|gradebook.csv|grades.csv|replaced.csv|changes.csv"
#define ALSO_WRITTEN "grades.json|index.html|unmatched.txt|questions.csv|questions|identities.csv"

enum {
    REPORT_LIMIT_BYTES = 4 << 20,
    COHORT_LIMIT_BYTES = 1 << 30,
};

bool store_claim(const char *out, struct error *error)
{
    const char *reports = keep_format("%s/state/reports", out);
    FOR_EACH(const char, name, list_split(WRITTEN "|" ALSO_WRITTEN, "|"))
        if (!file_exists(reports) && strcmp(name, "state") != 0 &&
            file_exists(keep_join(out, "/", name)))
            return error_set(error,
                             "%s/%s would be replaced, and no earlier run there wrote it; choose "
                             "another --out",
                             out, name);
    const char *whole = keep_string(g_canonicalize_filename(out, NULL));
    if (!file_make_folders(keep_string(g_path_get_dirname(whole)), error))
        return false;
    if (mkdir(out, 0700) != 0 && errno != EEXIST)
        return error_system(error, "cannot make the folder %s", out);
    if (!file_make_folders(reports, error))
        return false;
    /* Workers do not inherit a POSIX lock, so one that outlives a killed run holds up no other. */
    int lock = open(keep_format("%s/state/lock", out), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0)
        return error_system(error, "cannot write in %s/state", out);
    return lockf(lock, F_TLOCK, 0) == 0 || (errno != EACCES && errno != EAGAIN) ||
           error_set(error, "another run is writing to %s; each shard needs an --out of its own",
                     out);
}

/* With a final slash. A folder that is yet to be made is taken as written. */
static const char *resolve(const char *path)
{
    char *real = realpath(path, NULL);
    if (real)
        return keep_string(g_build_filename(keep_string(real), "/", NULL));
    const char *whole = keep_string(g_canonicalize_filename(path, NULL));
    return keep_format("%s%s/", resolve(keep_string(g_path_get_dirname(whole))),
                       names_last_part(whole));
}

bool store_check_apart(const char *input, const char *out, struct error *error)
{
    const char *whole_input = resolve(input), *whole_out = resolve(out);
    bool is_written = text_starts_with(whole_out, whole_input) ||
                      (text_starts_with(whole_input, whole_out) &&
                       words_fit("@(" WRITTEN ")/*", whole_input + strlen(whole_out)));
    return !is_written ||
           error_set(error, "writing the results to %s would change %s; choose another --out", out,
                     input);
}

const char *store_report_name(const struct digest *key)
{
    return keep_format("state/reports/%s.json", key->hex);
}

bool store_load_report(const char *out, const struct digest *key, struct report *report,
                       struct error *error)
{
    *report = (struct report){0};
    cJSON *json = json_load(keep_join(out, "/", store_report_name(key)), REPORT_LIMIT_BYTES, error);
    bool ok = json && report_from_json(json, report, error);
    cJSON_Delete(json);
    return ok;
}

bool store_save_report(const char *out, const struct digest *key, const struct report *report,
                       struct error *error)
{
    cJSON *json = report_to_json(report);
    bool ok = json_save(keep_join(out, "/", store_report_name(key)), json, error);
    cJSON_Delete(json);
    return ok;
}

struct cohort *store_load_cohort(const char *out, const struct catalog *catalog,
                                 struct error *error)
{
    const char *path = keep_format("%s/" STORE_COHORT, out);
    bool exists = file_exists(path) ||
                  error_set(error, "%s holds no finished run of `benchlings grade`", out);
    cJSON *json = exists ? json_load(path, COHORT_LIMIT_BYTES, error) : NULL;
    struct cohort *cohort = keep_new(1, sizeof *cohort);
    struct error problem = {0};
    migrate_cohort(json);
    bool ok = cohort_from_json(json, catalog, cohort, &problem) ||
              error_set(error, "%s %s", path, problem.message);
    cJSON_Delete(json);
    return ok ? cohort : NULL;
}

static bool add_reports(const char *out, const struct student *student, cJSON *json,
                        struct error *error)
{
    const struct work *work = student->works;
    bool ok = true;
    for (cJSON *item = cJSON_GetObjectItem(json, "exercises")->child; ok && item;
         item = item->next, work++) {
        struct report report = {0};
        if (work->state == WORK_GRADED &&
            (ok = store_load_report(out, &work->report_key, &report, error)))
            cJSON_AddItemToObject(item, "report", report_to_json(&report));
        report_free(&report);
    }
    return ok;
}

/* Prints and frees an object, leaving off its last few characters. */
static void print_object(FILE *file, cJSON *json, size_t left_off)
{
    char *printed = cJSON_PrintUnformatted(json);
    if (!printed)
        memory_exhausted();
    fwrite(printed, 1, strlen(printed) - left_off, file);
    free(printed);
    cJSON_Delete(json);
}

bool store_save_cohort(const char *out, const struct cohort *cohort, bool with_reports,
                       struct error *error)
{
    const char *path = keep_join(out, "/", with_reports ? "grades.json" : STORE_COHORT);
    const char *partial = keep_format("%s.%d.partial", path, getpid()), *gap = "\n";
    FILE *file = fopen(partial, "we");
    if (!file)
        return error_system(error, "cannot write %s", path);
    int format = with_reports ? COHORT_PUBLIC_FORMAT : COHORT_STATE_FORMAT;
    bool ok = true;
    print_object(file, cohort_settings_to_json(cohort, format), strlen("}"));
    fputs(",\"students\":[", file);
    FOR_EACH(const struct student, student, cohort->students) {
        cJSON *json = student_to_json(cohort, student);
        ok = ok && (!with_reports || add_reports(out, student, json, error));
        fputs(gap, file);
        print_object(file, json, 0);
        gap = ",\n";
    }
    fputs("\n]}\n", file);
    ok &= !ferror(file);
    ok &= fclose(file) == 0;
    ok = (ok && rename(partial, path) == 0) || error_system(error, "cannot write %s", path);
    unlink(partial);
    return ok;
}

bool store_write(const char *out, const char *name, struct text *contents, struct error *error)
{
    const char *path = keep_join(out, "/", name);
    struct text before = {0};
    bool same = file_read(path, contents->length, &before, &(struct error){0}) &&
                before.length == contents->length &&
                memcmp(text_string(&before), text_string(contents), before.length) == 0;
    bool ok = same || file_write(path, contents->data, contents->length, error);
    text_free(&before);
    text_free(contents);
    return ok;
}

const char *store_source_name(const char *slug, const struct exercise *exercise)
{
    return keep_format("sources/%s/%s", slug, exercise->source_name);
}

bool store_key_copies(const char *out, const struct cohort *before, struct cohort *cohort,
                      struct error *error)
{
    struct index keys = {0}; /* by report */
    FOR_EACH(const struct student, student, before ? before->students : (struct list){0})
        for (size_t k = 0; k < before->selection.count; k++)
            if (student->works[k].copy_key)
                index_add(&keys, student->works[k].report_key.hex, student->works[k].copy_key);
    FOR_EACH(struct student, student, cohort->students) {
        for (size_t k = 0; k < cohort->selection.count; k++) {
            const struct exercise *exercise = cohort->selection.exercises[k];
            struct work *work = &student->works[k];
            if (work->state == WORK_GRADED && !work->copy_key)
                work->copy_key = list_first(index_find(keys, work->report_key.hex));
            if (work->state != WORK_GRADED || work->copy_key)
                continue;
            struct text source = {0};
            bool ok = file_read(keep_join(out, "/", store_source_name(student->slug, exercise)),
                                GRADE_SOURCE_LIMIT_BYTES, &source, error);
            work->copy_key = copies_key(exercise, text_string(&source));
            text_free(&source);
            if (!ok)
                return false;
        }
    }
    return true;
}

/* A copy's name starts with the digest of what was written. */
static bool was_edited(const char *path)
{
    struct text contents = {0};
    bool is_ours = file_read(path, HANDIN_OTHERS_LIMIT_BYTES, &contents, &(struct error){0}) &&
                   strncmp(digest_of(contents.data, contents.length).hex, names_last_part(path),
                           QUESTIONS_DIGEST_DIGITS) == 0;
    text_free(&contents);
    return !is_ours;
}

/* Those below out, whose own name may hold a pattern's special characters. */
static struct list names_like(const char *out, const char *pattern)
{
    struct text whole = {0};
    struct list names = {0};
    glob_t found = {0};
    for (const char *at = out; *at; at++)
        text_add(&whole, "%s%c", strchr("\\*?[{", *at) ? "\\" : "", *at);
    glob(keep_join(keep_text(&whole), "/", pattern), GLOB_BRACE | GLOB_NOSORT, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        list_add(&names, keep_format("%s", found.gl_pathv[i]));
    globfree(&found);
    return names;
}

void store_sweep(const char *folder, const struct cohort *cohort)
{
    const char *out = resolve(folder);
    struct index wanted = {0};
    out = keep_part(out, strlen(out) - 1);
    FOR_EACH(const struct student, student, cohort->students) {
        index_add(&wanted, keep_format("%s/feedback/%s.html", out, student->slug), student);
        for (size_t k = 0; k < cohort->selection.count; k++)
            if (work_has_source(&student->works[k]))
                index_add(
                    &wanted,
                    keep_join(out, "/",
                              store_source_name(student->slug, cohort->selection.exercises[k])),
                    student);
    }
    FOR_EACH(const struct question, question, questions_list(cohort))
        FOR_EACH(const struct file_copy, copy, question->files)
            index_add(&wanted, keep_join(out, "/", copy->name), copy);
    FOR_EACH(const char, path,
             names_like(out, "{{*.,state/,state/reports/,feedback/,sources/*/,questions/*/"
                             "}*.[0-9]*.partial,feedback/*.html,sources/*/ex[0-9][0-9].c}"))
        if (index_find(wanted, path).count == 0)
            unlink(path);
    FOR_EACH(const char, path, names_like(out, "questions/*/*"))
        if (index_find(wanted, path).count == 0 && !was_edited(path))
            unlink(path);
    /* Only a folder that is now empty can be removed. */
    FOR_EACH(const char, path, names_like(out, "{sources/*,questions/*,questions}"))
        rmdir(path);
}
