/* Reads any CSV that has a student and a time in each row. */
#include "grader/class/batch/marking.h"
#include "grader/class/sheet/words.h"

#include <stdlib.h>
#include <string.h>

#define MOMENT_TITLES                                                                              \
    "submitted|submittedat|submittedon|submissiontime|submissiontimestamp|lastmodifiedsubmission|" \
    "timestamp|datetime|time|at|when|submissiondate|date"

static bool is_header(const struct sheet *sheet, const void *context)
{
    (void)context;
    struct columns columns = columns_find(sheet);
    return columns_name_anyone(&columns) && sheet_column(sheet, MOMENT_TITLES) != SHEET_NO_COLUMN;
}

/* The date and the time of day may be in two columns. The caller frees it. */
static char *moment_of(const struct sheet *sheet, size_t row)
{
    size_t column = sheet_column(sheet, MOMENT_TITLES);
    char *moment = sheet_text(sheet, row, column);
    char *date = sheet_text(sheet, row, sheet_column(sheet, "submissiondate|date"));
    bool is_split = *moment && *date && strcspn(moment, ":") <= 2;
    char *both = text_format("%s%s%s", is_split ? date : "", is_split ? " " : "", moment);
    char *shown = names_for_people(strcmp(both, "-") == 0 ? "" : both);
    free(moment);
    free(date);
    free(both);
    return shown;
}

/* A group's work came when its last part did, and a student's with their last row. */
static void set_time(struct cohort *cohort, size_t position, const char *moment)
{
    struct time_span span = timestamp_read(moment);
    const char *group = cohort->students[position].group;
    for (size_t i = *group ? 0 : position; i < (*group ? cohort->count : position + 1); i++) {
        struct student *student = &cohort->students[i];
        if (i != position && strcmp(student->group, group) != 0)
            continue;
        if (span.latest_s == 0)
            student->time_doubt =
                arena_format(&cohort->arena, "the time \"%s\" cannot be read", moment);
        if (span.earliest_s > student->submitted.earliest_s)
            student->submitted.earliest_s = span.earliest_s;
        if (span.latest_s > student->submitted.latest_s)
            student->submitted.latest_s = span.latest_s;
    }
}

/* *stranger is set to a row's name if it is nobody's. */
static bool read_row(struct cohort *cohort, const struct sheet *sheet,
                     const struct columns *columns, size_t row, const char **stranger,
                     struct error *error)
{
    char *name = columns_name(columns, sheet, row), *id = columns_id(columns, sheet, row);
    char *moment = moment_of(sheet, row);
    /* Moodle's "Participant 17" is 17. */
    const char *number = text_starts_with(id, "Participant ") ? strchr(id, ' ') + 1 : id;
    struct positions found = {0};
    struct error problem = {0};
    bool ok = !*moment || cohort_look_up(cohort, name, number, &found, &problem) ||
              sheet_error(sheet, row, error, "%s", problem.message);
    for (size_t i = 0; ok && i < found.count; i++)
        set_time(cohort, found.items[i], moment);
    if (*moment && found.count == 0) {
        *stranger = arena_format(&cohort->arena, "%s", *name ? name : id);
        cohort_add_stray(cohort, arena_format(&cohort->arena,
                                              "there is a time for \"%s\", who is not in the class",
                                              *stranger));
    }
    free(found.items);
    free(moment);
    free(name);
    free(id);
    return ok;
}

bool marking_read_times(struct cohort *cohort, const char *path, struct error *error)
{
    struct sheet_kind kind = {.is_header = is_header,
                              .complaint = "no row has a title for the student (student, id, login "
                                           "or email) and one for the time (submitted or time)"};
    struct sheet sheet;
    const char *stranger = NULL;
    bool ok = sheet_load(path, kind, &sheet, error);
    struct columns columns = columns_find(&sheet);
    columns.at[COLUMN_SUBMITTED] = sheet_column(&sheet, MOMENT_TITLES);
    ok = ok && sheet_check_shape(&sheet, columns.at, COLUMN_COUNT, error);
    for (size_t row = sheet.header + 1; ok && row < sheet.row_count; row++)
        ok = !sheet_is_data(&sheet, row) ||
             read_row(cohort, &sheet, &columns, row, &stranger, error);
    bool has_rows = false;
    for (size_t row = sheet.header + 1; row < sheet.row_count; row++)
        has_rows |= sheet_is_data(&sheet, row);
    ok = ok && (has_rows || error_set(error, "%s lists nobody", path));
    /* A row that is nobody's may be a slip for anyone who has none. */
    for (size_t i = 0; stranger && i < cohort->count; i++) {
        struct student *student = &cohort->students[i];
        if (!student->submitted.latest_s && student->late != LATENESS_NO && !*student->time_doubt)
            student->time_doubt = arena_format(
                &cohort->arena, "they have no time, and the one for \"%s\" is nobody's", stranger);
    }
    sheet_free(&sheet);
    return ok;
}
