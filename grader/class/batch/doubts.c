/* The questions that are left once the decisions have been applied: files that are still in doubt,
 * and whatever the platform or a roster says that may make a mark wrong. */
#include "grader/class/batch/marking.h"
#include "grader/class/batch/questions.h"

/* How Moodle's status begins for work that was handed in. The course file may add to these. */
#define SUBMITTED_STATUSES                                                                         \
    "@(submitted*|zur bewertung abgegeben|remis pour évaluation|enviado para calificar)"

const char *marking_worksheet(const struct marking *marking, const struct student *student,
                              enum worksheet_column column)
{
    bool has_row = student->person && student->person->row;
    return has_row ? gradebook_text(marking->roster.gradebook, student->person->row, column) : "";
}

static const char *earlier_mark(const struct marking *marking, const struct student *student)
{
    const struct gradebook *gradebook = marking->roster.gradebook;
    bool has_row = student->person && student->person->row;
    return has_row ? sheet_text(gradebook->sheet, student->person->row, gradebook->grade_column)
                   : "";
}

/* Moodle adds "- 2 days late" and the like. */
static const char *status_of(const struct marking *marking, const struct student *student)
{
    const char *status = marking_worksheet(marking, student, WORKSHEET_STATUS);
    const char *dash = strstr(status, " - ");
    return dash ? keep_part(status, (size_t)(dash - status)) : status;
}

static bool means_submitted(const struct marking *marking, const char *status)
{
    return words_fit(SUBMITTED_STATUSES, words_exact(status)) ||
           list_has(marking->syllabus.submitted_statuses, words_exact(status));
}

/* A time of hand-in is one in any language. Blackboard writes a receipt for each attempt, even one
 * that was typed into its box. */
static bool platform_says_handed_in(const struct marking *marking, const struct student *student)
{
    FOR_EACH(const struct submission, submission, student->submissions)
        if (submission->handin.whole_attempts)
            return true;
    const char *status = status_of(marking, student);
    return means_submitted(marking, status) ||
           (*marking_worksheet(marking, student, WORKSHEET_SUBMITTED) &&
            !words_fit("no submission", status)) ||
           text_starts_with(earlier_mark(marking, student), "Needs Grading");
}

static void ask_about_files(struct marking *marking, struct student *student)
{
    struct cohort *cohort = &marking->cohort;
    bool all_missing = true;
    for (size_t k = 0; k < cohort->selection.count; k++) {
        const struct work *work = &student->works[k];
        all_missing &= work->state == WORK_MISSING && !decided_is_final(&work->decided);
        if (work->state == WORK_FLAGGED && work_is_pending(work) && cohort->weights[k] > 0)
            questions_ask(cohort, student, k, TOPIC_FILE, work->note,
                          "name a file under use_file, or give a mark");
    }
    struct list files = questions_files(student, WHOLE_HANDIN);
    const struct handin_file *first = list_first(files);
    bool has_source = false;
    FOR_EACH(const struct handin_file, file, files)
        has_source |= file->kind == HANDIN_SOURCE;
    if (!all_missing || has_source)
        return;
    if (first)
        questions_ask(cohort, student, WHOLE_HANDIN, TOPIC_FILE,
                      keep_format("the hand-in has no source, only files such as %s", first->path),
                      "give the total under mark");
    else if (!*student->waits_for && platform_says_handed_in(marking, student))
        questions_ask(
            cohort, student, WHOLE_HANDIN, TOPIC_FILE,
            keep_format("%s says that they handed in, but the download has no file of "
                        "theirs",
                        student->platform == PLATFORM_BLACKBOARD ? "Blackboard" : "Moodle"),
            "download it again, or give the total under mark");
}

/* A roster may mean one team by a name that it has in two sections, and then this student, who
 * seems to have sent nothing, has a share in the other's work. */
static const char *group_doubt(const struct marking *marking, const struct student *student)
{
    const struct group *own = student->person->group;
    if (!own || student->handed_in || !marking->syllabus.zero_if_absent)
        return "";
    FOR_EACH(const struct group, other, roster_find_groups(&marking->roster, own->name, true)) {
        const struct student *member = ((struct person *)list_first(other->members))->student;
        if (other->roster == own->roster && member && member->team == other)
            return keep_format("they sent nothing, but a %s of another section did; if that is "
                               "their team, set \"groups_span_sections\" in the course file",
                               own->name);
    }
    return "";
}

static const char *status_doubt(const struct marking *marking, const struct student *student)
{
    const char *status = status_of(marking, student);
    if (!*status || means_submitted(marking, status))
        return "";
    if (!marking->roster.gradebook->is_translated)
        /* Work that came another way has no status there. */
        return words_fit("no submission", status) && student->owner_is_decided
                   ? ""
                   : keep_format("there is work, but Moodle's status is \"%s\"", status);
    return keep_format("Moodle's status is \"%s\", which may be a draft's; if it means handed in, "
                       "add it to \"submitted_statuses\" in the course file",
                       status);
}

static void ask_to_confirm(struct marking *marking, struct student *student)
{
    const char *doubt = group_doubt(marking, student);
    bool has_work = false;
    for (size_t k = 0; k < marking->cohort.selection.count; k++)
        has_work |= student->works[k].state != WORK_MISSING;
    if (*student->person->namesake)
        doubt = keep_join(doubt, "; ",
                          keep_format("%s, so it is taken for someone else. If they are one "
                                      "person, correct the roster, or give a column with another "
                                      "kind of id a title such as \"student number\"",
                                      student->person->namesake));
    if (has_work)
        doubt = keep_join(doubt, "; ", status_doubt(marking, student));
    if (has_work && !student->owner_is_decided && words_fit("n/a", earlier_mark(marking, student)))
        doubt = keep_join(doubt, "; ",
                          "there is work, but the gradebook has N/A: they were not assigned this, "
                          "or its anonymous marks are not posted yet");
    if (*doubt && !student->answered[TOPIC_CONFIRM])
        questions_ask(&marking->cohort, student, WHOLE_HANDIN, TOPIC_CONFIRM, doubt,
                      "write 0 under adjust to take the result as it is, or give a mark");
}

/* For a student whom a shard totalled without the gradebook, which merge then got. */
static void ask_about_unseen_time(struct marking *marking, struct student *student)
{
    if (marking->cohort.penalises && student->late == LATENESS_UNKNOWN &&
        (*marking_worksheet(marking, student, WORKSHEET_SUBMITTED) ||
         strstr(marking_worksheet(marking, student, WORKSHEET_STATUS), " late")))
        questions_ask(&marking->cohort, student, WHOLE_HANDIN, TOPIC_LATE,
                      "the worksheet has a time, which the shards did not see",
                      "give the gradebook to each shard");
}

void marking_ask_the_rest(struct marking *marking)
{
    FOR_EACH(struct student, student, marking->cohort.students) {
        if (decided_is_final(&student->decided) ||
            (marking->cohort.has_roster && !student->on_roster))
            continue;
        if (student->shard_slug)
            ask_about_unseen_time(marking, student);
        else
            ask_about_files(marking, student);
        ask_to_confirm(marking, student);
    }
}
