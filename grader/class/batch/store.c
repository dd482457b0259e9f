#include "grader/class/batch/store.h"

#include "grader/base/file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    REPORT_LIMIT_BYTES = 4 << 20,
    COHORT_LIMIT_BYTES = 1 << 30,
};

static const char cohort_name[] = "state/class.json";

static char *report_path(const char *out, const struct digest *key)
{
    return text_format("%s/state/reports/%s.json", out, key->hex);
}

bool store_load_report(const char *out, const struct digest *key, struct report *report,
                       struct error *error)
{
    *report = (struct report){0};
    char *path = report_path(out, key);
    cJSON *json = json_load(path, REPORT_LIMIT_BYTES, error);
    bool ok = json && report_from_json(json, report, error);
    cJSON_Delete(json);
    free(path);
    return ok;
}

bool store_save_report(const char *out, const struct digest *key, const struct report *report,
                       struct error *error)
{
    char *path = report_path(out, key);
    cJSON *json = report_to_json(report);
    bool ok = json_save(path, json, error);
    cJSON_Delete(json);
    free(path);
    return ok;
}

bool store_load_cohort(const char *out, const struct catalog *catalog, struct cohort *cohort,
                       struct error *error)
{
    char *path = text_format("%s/%s", out, cohort_name);
    bool exists = file_exists(path) ||
                  error_set(error, "%s holds no finished run of `benchlings grade`", out);
    cJSON *json = exists ? json_load(path, COHORT_LIMIT_BYTES, error) : NULL;
    bool ok = cohort_from_json(json, catalog, cohort) ||
              error_set(error, "%s is damaged, or not in format %d", path, COHORT_FORMAT);
    cJSON_Delete(json);
    free(path);
    return ok;
}

bool store_save_cohort(const char *out, const struct cohort *cohort, struct error *error)
{
    return store_write_json(out, cohort_name, cohort, false, error);
}

bool store_write(const char *out, const char *name, const struct text *contents,
                 struct error *error)
{
    char *path = text_format("%s/%s", out, name);
    struct text before = {0};
    bool same = file_read(path, contents->length, &before, &(struct error){0}) &&
                before.length == contents->length &&
                memcmp(text_string(&before), text_string(contents), before.length) == 0;
    bool ok = same || file_write(path, contents->data, contents->length, error);
    text_free(&before);
    free(path);
    return ok;
}

char *store_source_name(const struct student *student, const struct exercise *exercise)
{
    return text_format("sources/%s/%s", student->slug, exercise->source_name);
}

void store_remove(const char *out, const char *name)
{
    char *path = text_format("%s/%s", out, name);
    unlink(path);
    free(path);
}

static bool add_reports(const char *out, const struct student *student, cJSON *json,
                        struct error *error)
{
    const struct work *work = student->works;
    cJSON *works = cJSON_GetObjectItemCaseSensitive(json, "exercises");
    for (cJSON *item = works->child; item; item = item->next, work++) {
        struct report report;
        if (work->state != WORK_GRADED)
            continue;
        if (!store_load_report(out, &work->report_key, &report, error))
            return false;
        cJSON_AddItemToObject(item, "report", report_to_json(&report));
        report_free(&report);
    }
    return true;
}

/* Prints and frees an object, leaving off its last few characters. */
static void print_object(FILE *file, cJSON *json, size_t left_off)
{
    char *printed = cJSON_PrintUnformatted(json);
    if (!printed)
        abort();
    fwrite(printed, 1, strlen(printed) - left_off, file);
    free(printed);
    cJSON_Delete(json);
}

bool store_write_json(const char *out, const char *name, const struct cohort *cohort,
                      bool with_reports, struct error *error)
{
    char *path = text_format("%s/%s", out, name);
    char *partial = text_format("%s.%d.partial", path, getpid());
    FILE *file = fopen(partial, "we");
    bool ok = file != NULL;
    if (file) {
        print_object(file, cohort_settings_to_json(cohort), strlen("}"));
        fputs(",\"students\":[", file);
        for (size_t i = 0; ok && i < cohort->count; i++) {
            cJSON *json = student_to_json(cohort, &cohort->students[i]);
            ok = !with_reports || add_reports(out, &cohort->students[i], json, error);
            fputs(i ? ",\n" : "\n", file);
            print_object(file, json, 0);
        }
        fputs("\n]}\n", file);
        ok &= !ferror(file);
        ok &= fclose(file) == 0;
    }
    ok = (ok && rename(partial, path) == 0) || error_system(error, "cannot write %s", path);
    unlink(partial);
    free(partial);
    free(path);
    return ok;
}
