/* The keys by which the class's page lists copies. */
#include "grader/base/file.h"
#include "grader/class/batch/store.h"
#include "grader/class/copies/copies.h"
#include "grader/engine/grade.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* NULL unless the last run graded this very source with this very grader. */
static const char *earlier_key(const struct cohort *before, const struct student *student,
                               int exercise, const struct work *work)
{
    size_t column = cohort_column(before, exercise);
    const struct student *then = column == SIZE_MAX ? NULL : cohort_find(before, student->slug);
    bool same = then && strcmp(then->works[column].report_key.hex, work->report_key.hex) == 0;
    return same ? then->works[column].copy_key : NULL;
}

static bool compute_key(const char *out, struct cohort *cohort, struct student *student,
                        size_t column, struct error *error)
{
    const struct exercise *exercise = cohort->selection.exercises[column];
    char *name = store_source_name(student, exercise), *path = text_format("%s/%s", out, name);
    struct text source = {0};
    bool ok = file_read(path, GRADE_SOURCE_LIMIT_BYTES, &source, error);
    uint64_t fingerprint = copies_fingerprint(exercise, text_string(&source));
    student->works[column].copy_key =
        fingerprint ? arena_format(&cohort->arena, "%016" PRIx64, fingerprint) : "";
    text_free(&source);
    free(path);
    free(name);
    return ok;
}

bool store_key_copies(const char *out, const struct cohort *before, struct cohort *cohort,
                      struct error *error)
{
    for (size_t i = 0; i < cohort->count; i++) {
        struct student *student = &cohort->students[i];
        for (size_t k = 0; k < cohort->selection.count; k++) {
            struct work *work = &student->works[k];
            if (work->state != WORK_GRADED || work->copy_key)
                continue;
            work->copy_key =
                earlier_key(before, student, cohort->selection.exercises[k]->number, work);
            if (!work->copy_key && !compute_key(out, cohort, student, k, error))
                return false;
        }
    }
    return true;
}
