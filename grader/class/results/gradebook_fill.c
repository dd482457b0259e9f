/* Matches an export's rows to the class, and writes the filled copy. */
#include "grader/base/memory.h"
#include "grader/class/handin/names.h"
#include "grader/class/results/gradebook.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A folder is matched by any of these, since instructors name folders after all of them. */
static const char *const login_titles[] = {"SIS Login ID", "SIS User ID",   "Student",
                                           "Full name",    "Email address", "Username"};

struct entry {
    char *id, *logins[COUNT_OF(login_titles)];
    size_t claims; /* by how many students */
};

/* "Participant 17" and a spreadsheet's "17.0" are both 17. */
static char *id_of_row(const struct gradebook *gradebook, size_t row)
{
    char *id = gradebook_trimmed(gradebook, row, gradebook->id_column), *start = id;
    if (text_ends_with(id, ".0"))
        id[strlen(id) - 2] = '\0';
    while (gradebook->platform == PLATFORM_MOODLE && *start && !isdigit((unsigned char)*start))
        start++;
    return memmove(id, start, strlen(start) + 1);
}

static bool is_theirs(const struct gradebook *gradebook, const struct entry *entry,
                      const struct student *student)
{
    if (!*entry->id)
        return false;
    if (student->platform == PLATFORM_CANVAS || student->platform == PLATFORM_MOODLE)
        return student->platform == gradebook->platform && strcmp(student->id, entry->id) == 0;
    bool found = strcmp(student->name, entry->id) == 0;
    for (size_t i = 0; i < COUNT_OF(login_titles); i++)
        found |= *entry->logins[i] && strcasecmp(student->name, entry->logins[i]) == 0;
    return found;
}

/* Returns how many rows could be theirs, and stores the last. */
static size_t find_row(const struct gradebook *gradebook, struct entry *entries,
                       const struct student *student, size_t *row)
{
    size_t found = 0;
    for (size_t i = gradebook->header_row + 1; i < gradebook->sheet.count; i++) {
        if (is_theirs(gradebook, &entries[i], student)) {
            found++;
            entries[i].claims++;
            *row = i;
        }
    }
    return found;
}

static void fill_cell(struct gradebook *gradebook, size_t row, double share)
{
    struct phrase grade = score_text(share * gradebook->points);
    char *point = strchr(grade.text, '.');
    if (point && gradebook->decimal_comma)
        *point = ',';
    sheet_set(&gradebook->sheet, row, gradebook->grade_column, grade.text);
}

static size_t fill_rows(struct gradebook *gradebook, struct entry *entries,
                        const struct cohort *cohort, struct text *unmatched)
{
    size_t *rows = memory_new(cohort->count, sizeof *rows), filled = 0;
    size_t *found = memory_new(cohort->count, sizeof *found);
    for (size_t i = 0; i < cohort->count; i++)
        found[i] = find_row(gradebook, entries, &cohort->students[i], &rows[i]);
    for (size_t i = 0; i < cohort->count; i++) {
        const struct student *student = &cohort->students[i];
        const char *problem = NULL;
        if (found[i] == 0)
            problem = "handed in, but is not in the gradebook";
        else if (found[i] > 1 || entries[rows[i]].claims > 1)
            problem = "does not match exactly one row of the gradebook";
        else if (isnan(student->total))
            problem = "has no total, so the cell is unchanged; see grades.csv";
        else
            fill_cell(gradebook, rows[i], student->total / cohort_max_total(cohort));
        filled += !problem;
        char *label = student_label(student);
        if (problem)
            text_add(unmatched, "%s %s\n", label, problem);
        free(label);
    }
    free(rows);
    free(found);
    return filled;
}

static void write_copy(const struct gradebook *gradebook, struct text *csv)
{
    const struct sheet *sheet = &gradebook->sheet;
    text_add(csv, "%s", gradebook->has_byte_order_mark ? "\xef\xbb\xbf" : "");
    for (size_t row = 0; row < sheet->count; row++) {
        for (size_t column = 0; column < sheet->rows[row].count; column++) {
            text_add_bytes(csv, &sheet->separator, column > 0);
            sheet_add_cell(csv, sheet->rows[row].cells[column], sheet->separator);
        }
        text_add(csv, "%s", gradebook->line_end);
    }
}

static void note_unclaimed(const struct gradebook *gradebook, const struct entry *entry,
                           struct text *unmatched)
{
    if (!strpbrk(entry->id, "0123456789") || entry->claims > 0)
        return;
    const char *name = entry->logins[gradebook->platform == PLATFORM_CANVAS ? 2 : 3];
    char *label = text_format("%s%s(%s)", name, *name ? " " : "", entry->id);
    char *shown = names_for_people(label);
    text_add(unmatched, "%s is in the gradebook, but handed in nothing\n", shown);
    free(shown);
    free(label);
}

size_t gradebook_fill(struct gradebook *gradebook, const struct cohort *cohort, struct text *csv,
                      struct text *unmatched)
{
    size_t first = gradebook->header_row + 1, columns[COUNT_OF(login_titles)];
    for (size_t i = 0; i < COUNT_OF(login_titles); i++)
        columns[i] = gradebook_column(gradebook, login_titles[i]);
    struct entry *entries = memory_new(gradebook->sheet.count, sizeof *entries);
    for (size_t row = first; row < gradebook->sheet.count; row++) {
        entries[row].id = id_of_row(gradebook, row);
        for (size_t i = 0; i < COUNT_OF(login_titles); i++)
            entries[row].logins[i] = gradebook_trimmed(gradebook, row, columns[i]);
    }
    size_t filled = fill_rows(gradebook, entries, cohort, unmatched);
    for (size_t row = first; row < gradebook->sheet.count; row++) {
        note_unclaimed(gradebook, &entries[row], unmatched);
        free(entries[row].id);
        for (size_t i = 0; i < COUNT_OF(login_titles); i++)
            free(entries[row].logins[i]);
    }
    free(entries);
    write_copy(gradebook, csv);
    return filled;
}
