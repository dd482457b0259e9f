/* When each student's work was due, and when it came. */
#include "grader/class/batch/marking.h"
#include "grader/class/batch/questions.h"
#include "grader/class/sheet/words.h"

#include <stdlib.h>
#include <string.h>

void marking_take_worksheet(struct cohort *cohort, const struct person *person,
                            struct student *student)
{
    student->submitted_by_platform = person->has_submitted;
    if (!student->handed_in)
        return;
    char *status = words_folded(person->status);
    bool says_late = words_listed(status, ' ', "late"), was_totalled = student->handin_count == 0;
    if (student->platform == PLATFORM_MOODLE && person->in_gradebook)
        student->upload_name =
            arena_format(&cohort->arena, "%s_%s_assignsubmission_file_/feedback.html",
                         *person->name ? person->name : "Participant", person->id);
    if (was_totalled && cohort->penalises && student->late == LATENESS_UNKNOWN &&
        (says_late || (*person->submitted && !cohort->is_from_1_0)))
        questions_ask(cohort, student, SIZE_MAX, TOPIC_LATE,
                      "the worksheet has a time, which the shards did not see. To apply the late "
                      "penalty, give the gradebook to each shard.");
    if (says_late)
        student->late = LATENESS_YES;
    if (*person->submitted && !student->submitted.latest_s)
        student->submitted = timestamp_read(person->submitted);
    if (*person->submitted && !student->submitted.latest_s)
        student->time_doubt =
            arena_format(&cohort->arena, "the time \"%s\" cannot be read", person->submitted);
    student->extended_by_platform = words_listed(status, ' ', "extension");
    free(status);
}

/* Canvas lists several sections as "Lecture 1, Lab 2, and Tutorial 3". */
static bool is_in_section(const struct student *student, const char *section)
{
    char *list = text_copy(student->section), *rest = list;
    bool found = words_same_key(list, section);
    for (char *at; (at = strstr(list, " and "));)
        memset(at, ',', strlen(" and "));
    for (char *item; (item = strsep(&rest, ",;"));)
        found |= *item && words_same_key(item, section);
    free(list);
    return found;
}

static bool set_section_deadline(struct cohort *cohort, const struct section_deadline *deadline,
                                 struct error *error)
{
    bool anyone = false;
    for (size_t i = 0; i < cohort->count; i++) {
        struct student *student = &cohort->students[i];
        if (!is_in_section(student, deadline->section))
            continue;
        anyone = true;
        if (deadline->due_s > student->due_s)
            student->due_s = deadline->due_s;
    }
    return anyone || error_set(error,
                               "nobody is in section \"%s\"; sections come from the Section column "
                               "of --gradebook or --roster",
                               deadline->section);
}

static bool grant_extension(struct cohort *cohort, const struct ruling *ruling, struct error *error)
{
    struct positions found;
    bool ok = cohort_look_up(cohort, ruling->student, "", &found, error) &&
              (found.count > 0 || marking_pass_over(cohort, ruling->student, "extension", error));
    for (size_t i = 0; ok && i < found.count; i++) {
        struct student *student = &cohort->students[found.items[i]];
        ok = !student->has_extension ||
             error_set(error, "the same thing is set twice for \"%s\"", ruling->student);
        student->has_extension = true;
        student->due_s = ruling->time_s;
        student_remark(cohort, student, "extension to %s%s%s", timestamp_text(ruling->time_s).text,
                       *ruling->reason ? ": " : "", ruling->reason);
    }
    free(found.items);
    return ok;
}

bool marking_schedule(struct cohort *cohort, const struct syllabus *syllabus, struct error *error)
{
    struct error problem = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < syllabus->section_count; i++)
        ok = set_section_deadline(cohort, &syllabus->sections[i], &problem);
    for (size_t i = 0; i < cohort->count; i++)
        if (cohort->students[i].due_s == 0)
            cohort->students[i].due_s = syllabus->due_s;
    for (size_t i = 0; ok && i < syllabus->ruling_count; i++)
        if (syllabus->rulings[i].kind == RULING_EXTENSION)
            ok = grant_extension(cohort, &syllabus->rulings[i], &problem);
    return ok || error_set(error, "%s: %s", syllabus->path, problem.message);
}
