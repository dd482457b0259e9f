/* Applies decisions. Those about one exercise of one student, or about their whole hand-in, are
 * weighed together, and each matter (the file, the mark, the adjustment, the time) by itself:
 *
 * - A row with "withdraw", or the answer to a question about a disagreement, ends the earlier ones.
 * - A row that was made about other work is stale. It is not followed, and it is asked about again
 *   until a current row speaks on its matter or that question is answered.
 * - A row for one student comes before one for their group, except for adjustments.
 * - If the rows that are left disagree, a person is asked. */
#include "grader/class/batch/marking.h"
#include "grader/class/batch/questions.h"

#include <math.h>

/* The decisions about one student's exercise or whole hand-in. */
struct case_file {
    struct student *student;
    size_t column;
    struct list decisions; /* the oldest first */
    struct list stale, for_group, followed;
};

struct decision_rules marking_decision_rules(const struct marking *marking)
{
    return (struct decision_rules){&marking->catalog, marking->syllabus.zone,
                                   marking->roster.encoding};
}

bool marking_is_current(struct decision *decision, struct version version)
{
    decision_bind(decision, version.tokens);
    return !decision->first_for &&
           (decision->version == version.tokens || decision->version == version.letters);
}

struct list marking_not_withdrawn(struct list decisions, enum decision_column matter)
{
    struct list left = {0};
    FOR_EACH(struct decision, decision, decisions) {
        const char *said = decision_says(decision, matter);
        if (strcmp(said, DECISION_WITHDRAW) == 0 && !decision->first_for)
            left = (struct list){0};
        else if (*said && strcmp(said, DECISION_WITHDRAW) != 0)
            list_add(&left, decision);
    }
    return left;
}

/* Two adjustments are one only if their comments are the same too, as in two copies of a file. */
static const char *answer_of(const struct decision *decision, enum decision_column matter)
{
    const char *comment = matter == DECISION_ADJUST ? decision->cells[DECISION_COMMENT] : "";
    return keep_join(decision_says(decision, matter), " for ", comment);
}

static void ask_about_conflict(struct cohort *cohort, struct case_file *file, struct list rivals,
                               enum decision_column matter)
{
    const char *said = "";
    FOR_EACH(const struct decision, rival, rivals)
        said = keep_join(said, ", and ",
                         keep_join(decision_place(rival), " says ", answer_of(rival, matter)));
    bool are_adjustments = matter == DECISION_ADJUST;
    questions_ask(cohort, file->student, file->column, TOPIC_CONFLICT,
                  keep_format("%s: %s",
                              are_adjustments ? "there are several adjustments, which are never "
                                                "added up"
                                              : "decisions disagree",
                              said),
                  are_adjustments ? "write the one that should count, or their sum, under adjust"
                                  : "fill in this row, which then takes their place");
}

/* The decision to follow on one matter. NULL if there is none, or if they disagree. */
static const struct decision *prevailing(struct cohort *cohort, struct case_file *file,
                                         enum decision_column matter)
{
    struct list current = {0}, own = {0};
    FOR_EACH(const struct decision, decision, marking_not_withdrawn(file->decisions, matter)) {
        if (list_has(file->stale, decision))
            continue;
        if (decision->topic == TOPIC_CONFLICT)
            current = own = (struct list){0};
        list_add(&current, decision);
        if (!list_has(file->for_group, decision) && matter != DECISION_ADJUST)
            list_add(&own, decision);
    }
    struct list rivals = own.count > 0 ? own : current;
    const struct decision *first = list_first(rivals);
    FOR_EACH(const struct decision, rival, rivals) {
        if (strcmp(answer_of(rival, matter), answer_of(first, matter)) != 0) {
            ask_about_conflict(cohort, file, rivals, matter);
            return NULL;
        }
    }
    list_add_all(&file->followed, rivals);
    return first;
}

/* The stale rows on a matter, unless a current one speaks on it. */
static struct list unanswered(const struct case_file *file, enum decision_column matter)
{
    struct list open = {0};
    FOR_EACH(const struct decision, decision, marking_not_withdrawn(file->decisions, matter)) {
        if (!list_has(file->stale, decision))
            return (struct list){0};
        if (matter != DECISION_COMMENT || decision_is_only_comment(decision))
            list_add(&open, decision);
    }
    return open;
}

static void reopen(struct cohort *cohort, const struct case_file *file)
{
    struct list open = {0};
    for (size_t matter = DECISION_FIRST_ANSWER; matter <= DECISION_LAST_ANSWER; matter++)
        if (matter != DECISION_BELONGS_TO)
            list_add_all(&open, unanswered(file, matter));
    FOR_EACH(const struct decision, decision, file->decisions)
        if (decision->topic == TOPIC_CHANGED && !list_has(file->stale, decision) &&
            (!decision_is_only_comment(decision) || !isnan(decision->adjust)))
            return;
    const char *doubt = "";
    FOR_EACH(const struct decision, decision, open) {
        const char *place = decision_place(decision);
        const char *cause =
            decision->first_for
                ? keep_format("%s names no assignment, and was first given for %s; it", place,
                              decision->first_for)
                : keep_format("the hand-in has changed since %s", place);
        doubt = keep_join(doubt, "; ", keep_join(cause, " said ", decision_summary(decision)));
    }
    if (*doubt)
        questions_ask(cohort, file->student, file->column, TOPIC_CHANGED, doubt,
                      "write in this row all of that which should hold now; 0 under adjust takes "
                      "the work as it is graded");
}

/* A comment goes with the rest of its row, so a mark that is withdrawn takes its reason along. */
static const char *comments_in(const struct case_file *file)
{
    struct list comments = {0};
    FOR_EACH(const struct decision, decision,
             marking_not_withdrawn(file->decisions, DECISION_COMMENT))
        if (!list_has(file->stale, decision) && !decision_is_from_course(decision) &&
            (decision_is_only_comment(decision) || list_has(file->followed, decision) ||
             (decision->is_followed && !*decision_says(decision, DECISION_MARK) &&
              !*decision_says(decision, DECISION_ADJUST))))
            list_add_once(&comments, keep_format("%s", decision->cells[DECISION_COMMENT]));
    const char *all = "";
    FOR_EACH(const char, comment, comments)
        all = keep_join(all, " ", comment);
    return all;
}

/* A file that a kept row names may be gone, which must not stop every later run. */
static bool follow_use_file(struct marking *marking, const struct case_file *file,
                            const struct decision *decision, struct error *error)
{
    struct error problem = {0};
    if (marking_use_file(marking, decision, file->student, &problem))
        return true;
    if (decision->is_given)
        return decision_error(decision, error, problem.message);
    questions_ask(&marking->cohort, file->student, file->column, TOPIC_CONFLICT,
                  keep_join(decision_place(decision), " cannot be followed now: ", problem.message),
                  "name a file under use_file, or write withdraw there");
    return true;
}

static bool apply(struct marking *marking, struct case_file *file, struct error *error)
{
    struct cohort *cohort = &marking->cohort;
    struct student *student = file->student;
    bool is_whole = file->column == WHOLE_HANDIN;
    struct decided *decided = is_whole ? &student->decided : &student->works[file->column].decided;
    reopen(cohort, file);
    const struct decision *use_file = prevailing(cohort, file, DECISION_USE_FILE);
    const struct decision *mark = prevailing(cohort, file, DECISION_MARK);
    const struct decision *adjust = prevailing(cohort, file, DECISION_ADJUST);
    const struct decision *time = prevailing(cohort, file, DECISION_SUBMITTED);
    if (mark) {
        bool is_share = mark->mark_is_percent && is_whole;
        decided->mark = is_share ? mark->mark * cohort_max_total(cohort) / 100 : mark->mark;
        decided->excused = mark->excused;
        decided->reason = mark->cells[DECISION_COMMENT];
    }
    if (time) {
        student->submitted = time->submitted;
        student->time_doubt = "";
        student->time_is_decided = true;
    }
    decided->adjustment = adjust ? adjust->adjust : 0;
    decided->comment = comments_in(file);
    FOR_EACH(const struct decision, decision, file->decisions)
        if (!isnan(decision->adjust) && !list_has(file->stale, decision) &&
            (decision->adjust == 0 ||
             list_has(marking_not_withdrawn(file->decisions, DECISION_ADJUST), decision)))
            student->answered[decision->topic] = true;
    return !use_file || follow_use_file(marking, file, use_file, error);
}

/* A row from an earlier questions.csv or run may outlive its student. A row just typed may not. */
static bool pass_over(struct marking *marking, const struct decision *decision, struct error *error)
{
    const char *label =
        person_label(decision->cells[DECISION_STUDENT], decision->cells[DECISION_ID]);
    if (decision_is_from_course(decision))
        return marking_pass_over(marking, label, isnan(decision->mark) ? "time" : "override",
                                 error);
    if (decision->is_given && !*decision->cells[DECISION_SOURCE] && !decision->first_for)
        return error_set(error, "%s is \"%s\"; write the student or id of grades.csv",
                         *decision->cells[DECISION_BELONGS_TO] ? "no hand-in" : "nobody", label);
    list_add_once(&marking->cohort.passed_over,
                  keep_format("%s is about \"%s\", which is no longer one student of the class",
                              decision_place(decision), label));
    return true;
}

bool marking_subjects(struct marking *marking, const struct decision *decision,
                      struct list *students, struct error *error)
{
    const char *const *cells = decision->cells;
    struct error problem = {0};
    *students = (struct list){0};
    if (decision->submission) {
        FOR_EACH(struct student, student, marking->cohort.students)
            if (list_has(student->submissions, decision->submission) &&
                (student->on_roster || student->questions.count == 0))
                list_add(students, student);
        return true;
    }
    bool ok =
        *cells[DECISION_BELONGS_TO] ||
        marking_look_up(marking, cells[DECISION_STUDENT], cells[DECISION_ID], students, &problem);
    if (!ok && !decision->is_given) {
        *students = (struct list){0};
        ok = true;
    }
    return (ok && (students->count > 0 || pass_over(marking, decision, &problem))) ||
           decision_error(decision, error, problem.message);
}

/* Of several students' work. Those who share a hand-in have one version between them. */
static struct version version_of_all(struct list students, size_t column)
{
    struct list files = {0};
    if (students.count == 1)
        return handin_version(questions_files(list_first(students), column));
    FOR_EACH(const struct student, student, students)
        list_add_all(&files, questions_files(student, column));
    return handin_version(files);
}

struct case_files {
    struct list all;
    struct index by_subject;
};

static struct case_file *case_file_of(struct case_files *files, struct student *student,
                                      size_t column)
{
    const char *key = keep_format("%p %zu", (void *)student, column);
    struct case_file *file = list_first(index_find(files->by_subject, key));
    if (file)
        return file;
    file = keep_new(1, sizeof *file);
    *file = (struct case_file){.student = student, .column = column};
    list_add(&files->all, file);
    index_add(&files->by_subject, key, file);
    return file;
}

/* A team hands in one file, so a choice of file for one member is a choice for all of them. */
static void share_choice_of_file(struct case_files *files, const struct decision *decision,
                                 const struct student *student, size_t column)
{
    struct decision *choice = decision_new(decision->cells[DECISION_FROM_FILE]);
    choice->cells[DECISION_FROM_ROW] = decision->cells[DECISION_FROM_ROW];
    choice->cells[DECISION_USE_FILE] = decision->cells[DECISION_USE_FILE];
    choice->exercise = decision->exercise;
    choice->topic = decision->topic == TOPIC_CONFLICT ? TOPIC_CONFLICT : TOPIC_NONE;
    choice->mark = choice->adjust = NAN;
    FOR_EACH(const struct person, member, student->team->members)
        if (member->student != student &&
            handin_version(questions_files(member->student, column)).tokens ==
                handin_version(questions_files(student, column)).tokens)
            list_add(&case_file_of(files, member->student, column)->decisions, choice);
}

static bool file_decision(struct marking *marking, struct case_files *files,
                          struct decision *decision, struct error *error)
{
    struct cohort *cohort = &marking->cohort;
    size_t column = cohort_column(cohort, decision->exercise);
    struct list students;
    if (decision->exercise && column == WHOLE_HANDIN) {
        list_add(&cohort->passed_over,
                 keep_format("%s decides on exercise %d, which is not counted",
                             decision_place(decision), decision->exercise));
        return true;
    }
    if (!marking_subjects(marking, decision, &students, error))
        return false;
    if (students.count == 0)
        return true;
    bool is_current = decision->submission
                          ? decision->is_followed
                          : marking_is_current(decision, version_of_all(students, column));
    if (is_current && !decision->exercise && !decision->mark_is_percent &&
        decision->mark > cohort_max_total(cohort) && decision->is_given)
        return decision_error(decision, error,
                              keep_format("the total of %s is above the possible %s",
                                          score_text(decision->mark).text,
                                          score_text(cohort_max_total(cohort)).text));
    FOR_EACH(struct student, student, students) {
        struct case_file *file = case_file_of(files, student, column);
        list_add(&file->decisions, decision);
        if (!is_current)
            list_add(&file->stale, decision);
        if (students.count > 1)
            list_add(&file->for_group, decision);
        else if (is_current && student->team && *decision->cells[DECISION_USE_FILE])
            share_choice_of_file(files, decision, student, column);
    }
    return true;
}

bool marking_decide(struct marking *marking, struct error *error)
{
    struct case_files files = {0};
    FOR_EACH(struct decision, decision, marking->decisions)
        if (!file_decision(marking, &files, decision, error))
            return false;
    FOR_EACH(struct case_file, file, files.all)
        if (!apply(marking, file, error))
            return false;
    return true;
}
