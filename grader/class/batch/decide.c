/* Applies decisions. Those about one exercise of one student, or about their whole hand-in, are
 * weighed together, and each matter (the file, the mark, the adjustment, the time) by itself:
 *
 * - A row with "withdraw", or the answer to a question about a disagreement, ends the earlier ones.
 * - A row that was made about other work is stale. It is not followed, and it is asked about again
 *   until a current row speaks on its matter or that question is answered.
 * - A row for one student comes before one for their group, except for adjustments. Both come
 *   before a row that was made from an earlier version's results.
 * - If the rows that are left disagree, a person is asked. */
#include "grader/class/batch/marking.h"

/* The decisions about one student's exercise, or with no work, about their whole hand-in. */
struct subject {
    struct marking *marking;
    struct student *student;
    struct work *work;
    struct list all; /* the oldest first */
    struct list stale, for_group, followed;
};

bool marking_is_current(struct decision *decision, struct list files)
{
    struct version version = handin_version(files);
    decision_bind(decision, version.tokens);
    return !decision->first_for &&
           (decision->version == version.tokens || decision->version == version.letters);
}

struct list marking_not_withdrawn(struct list decisions, enum matter matter)
{
    struct list left = {0};
    FOR_EACH(struct decision, decision, decisions) {
        const char *said = decision_says(decision, matter);
        if (strcmp(said, DECISION_WITHDRAW) == 0)
            left = decision->first_for ? left : (struct list){0};
        else if (*said)
            list_add(&left, decision);
    }
    return left;
}

/* Two adjustments are one only if their comments are the same too, as in two copies of a file. */
static const char *answer_of(const struct decision *decision, enum matter matter)
{
    const char *comment = matter == MATTER_ADJUST ? decision->comment : "";
    return keep_join(decision_says(decision, matter), " for ", comment);
}

static int rank_of(const struct subject *subject, const struct decision *decision,
                   enum matter matter)
{
    if (strcmp(decision->from_file, MIGRATED_ROWS) == 0)
        return 0;
    return list_has(subject->for_group, decision) && matter != MATTER_ADJUST ? 1 : 2;
}

/* The decision to follow on one matter. NULL if there is none, or if they disagree. */
static const struct decision *prevailing(struct subject *subject, enum matter matter)
{
    struct list rivals = {0}, answers = {0};
    const char *said = "";
    int best = 0;
    FOR_EACH(const struct decision, decision, marking_not_withdrawn(subject->all, matter)) {
        int rank = rank_of(subject, decision, matter);
        if (list_has(subject->stale, decision) || rank < best)
            continue;
        rivals = rank > best || decision->topic == TOPIC_CONFLICT ? (struct list){0} : rivals;
        best = rank;
        list_add(&rivals, decision);
    }
    FOR_EACH(const struct decision, rival, rivals) {
        list_add_once(&answers, answer_of(rival, matter));
        said = keep_join(said, ", and ",
                         keep_join(decision_place(rival), " says ", answer_of(rival, matter)));
    }
    if (answers.count <= 1) {
        list_add_all(&subject->followed, rivals);
        return list_first(rivals);
    }
    const char *what =
        matter == MATTER_ADJUST ? "adjustments are never added up" : "decisions disagree";
    questions_ask(subject->marking, subject->student, subject->work, TOPIC_CONFLICT,
                  keep_join(what, ": ", said),
                  "write here the one value that should take their place");
    return NULL;
}

static bool is_only_comment(const struct decision *decision)
{
    return !*decision_summary(decision, MATTER_TIME);
}

/* Adds the stale rows on a matter, unless a current one speaks on it. */
static void add_unanswered(const struct subject *subject, enum matter matter, struct list *open)
{
    struct list speaking = marking_not_withdrawn(subject->all, matter);
    FOR_EACH(const struct decision, decision, speaking)
        if (!list_has(subject->stale, decision))
            return;
    FOR_EACH(const struct decision, decision, speaking)
        if (matter != MATTER_OWNER && (matter != MATTER_COMMENT || is_only_comment(decision)))
            list_add_once(open, decision);
}

/* Returns the stale rows that nothing current has replaced. */
static struct list reopen(const struct subject *subject)
{
    struct list open = {0};
    for (enum matter matter = MATTER_FILE; matter <= MATTER_COMMENT; matter++)
        add_unanswered(subject, matter, &open);
    FOR_EACH(const struct decision, answer, subject->all)
        if (answer->topic == TOPIC_CHANGED && !list_has(subject->stale, answer) &&
            (!is_only_comment(answer) || answer->adjust == 0))
            return (struct list){0};
    const char *doubt = "";
    FOR_EACH(const struct decision, decision, open) {
        const char *place = decision_place(decision), *other = decision->first_for;
        const char *cause =
            other ? keepf("%s names no assignment, and was first given for %s; it", place, other)
                  : keepf("the hand-in has changed since %s", place);
        doubt = keep_join(doubt, "; ",
                          keep_join(cause, " said ", decision_summary(decision, MATTER_COMMENT)));
    }
    const char *advice = "write here all of that which should hold now, or 0 under adjust for none";
    if (*doubt)
        questions_ask(subject->marking, subject->student, subject->work, TOPIC_CHANGED, doubt,
                      advice);
    return open;
}

/* A comment goes with the rest of its row, so a mark that is withdrawn takes its reason along.  */
static const char *comments_in(const struct subject *subject)
{
    struct list comments = {0};
    const char *all = "";
    FOR_EACH(const struct decision, row, marking_not_withdrawn(subject->all, MATTER_COMMENT)) {
        bool has_points = *decision_says(row, MATTER_MARK) || *decision_says(row, MATTER_ADJUST);
        bool holds = is_only_comment(row) || list_has(subject->followed, row) ||
                     (row->is_followed && !has_points);
        if (holds && !list_has(subject->stale, row) && !list_has(comments, row->comment))
            all = keep_join(all, " ", list_add(&comments, row->comment));
    }
    return all;
}

static bool apply(struct subject *subject)
{
    struct marking *marking = subject->marking;
    struct student *student = subject->student;
    struct decided *decided = subject->work ? &subject->work->decided : &student->decided;
    struct list open = reopen(subject);
    const struct decision *file = prevailing(subject, MATTER_FILE);
    const struct decision *mark = prevailing(subject, MATTER_MARK);
    const struct decision *adjust = prevailing(subject, MATTER_ADJUST);
    const struct decision *time = prevailing(subject, MATTER_TIME);
    if (mark) {
        double scale =
            mark->mark_is_percent && !subject->work ? marking->cohort.max_total / 100 : 1;
        *decided = (struct decided){round(mark->mark * scale * 100) / 100, 0, mark->excused,
                                    .reason = mark->comment};
    }
    decided->adjustment = adjust ? adjust->adjust : 0;
    decided->comment = comments_in(subject);
    if (time) {
        student->submitted = time->submitted;
        student->time_doubt = NULL;
        student->time_is_decided = true;
    }
    FOR_EACH(struct decision, row, subject->all) {
        if (!list_has(subject->stale, row) && (row->adjust == 0 || (adjust && !isnan(row->adjust))))
            student->answered[row->topic] = true;
        row->is_needless = rank_of(subject, row, MATTER_MARK) == 0 &&
                           !list_has(subject->followed, row) && !list_has(open, row);
    }
    struct error problem = {0};
    if (!file || marking_use_file(marking, file, student, &problem))
        return true;
    /* A file that a kept row names may be gone, which must not stop every later run. */
    const char *doubt =
        keep_join(decision_place(file), " cannot be followed now: ", problem.message);
    questions_ask(marking, student, subject->work, TOPIC_CONFLICT, doubt,
                  "name a file under use_file, or write withdraw there");
    return !file->is_given || decision_error(file, marking->error, problem.message);
}

/* A row from an earlier questions.csv or run may outlive its student. A row just typed may not. */
static bool pass_over(struct marking *marking, const struct decision *decision, const char *doubt)
{
    const char *label = person_label(decision->student, decision->id);
    const char *nobody =
        keepf("%s is \"%s\"", *decision->belongs_to ? "no hand-in" : "nobody", label);
    if (!*decision->from_row && !doubt)
        return marking_pass_over(marking, label, isnan(decision->mark) ? "time" : "override");
    const char *advice = *decision->belongs_to ? "write its folder's name, or its sender's id"
                                               : "write the student or id of grades.csv";
    if (decision->is_given && (doubt || (!*decision->source && !decision->first_for)))
        return decision_error(decision, marking->error,
                              doubt ? doubt : keep_join(nobody, "; ", advice));
    list_add(&marking->cohort.passed_over,
             keepf("%s is not used, as %s", decision_place(decision), doubt ? doubt : nobody));
    return true;
}

/* A row that says whose a hand-in is speaks of its owners, once there are any. A team hands in one
 * file, so a row that only chooses one member's is for all of them. */
static struct list subjects_of(struct marking *marking, const struct decision *decision,
                               const char **doubt)
{
    struct list students = {0};
    if (*decision->belongs_to) {
        FOR_EACH(struct student, student, marking->cohort.students)
            if (list_has(student->submissions, decision->submission) &&
                (student->on_roster || student->questions.count == 0))
                list_add(&students, student);
        return students;
    }
    students = marking_look_up(marking, decision->student, decision->id, doubt);
    const struct student *first = list_first(students);
    if (first && first->team &&
        decision_summary(decision, MATTER_FILE) == decision_summary(decision, MATTER_COMMENT) &&
        *decision->use_file)
        FOR_EACH(const struct person, member, first->team->members)
            list_add_once(&students, member->student);
    return students;
}

static bool file_decision(struct marking *marking, struct decision *decision,
                          GHashTable **by_subject, struct list *all)
{
    const char *doubt = NULL, *place = decision_place(decision);
    struct list students = subjects_of(marking, decision, &doubt), files = {0};
    if (students.count == 0)
        return decision->submission || pass_over(marking, decision, doubt);
    const struct work *work = student_work(list_first(students), decision->exercise);
    if (decision->exercise && !work) {
        list_add(&marking->cohort.passed_over,
                 keepf("%s is about an exercise that is not counted", place));
        return true;
    }
    /* Those who share a hand-in have its files once between them. */
    FOR_EACH(const struct student, student, students)
        list_add_all(&files, questions_files(student, work));
    bool is_current =
        decision->submission ? decision->is_followed : marking_is_current(decision, files);
    double most = work || decision->mark_is_percent ? INFINITY : marking->cohort.max_total;
    if (is_current && decision->is_given && decision->mark > most)
        return error_set(marking->error, "%s: the total is above the possible %s", place,
                         score_text(most));
    FOR_EACH(struct student, student, students) {
        const char *key = keepf("%p %d", (void *)student, decision->exercise);
        struct subject *subject = index_once(by_subject, key, sizeof *subject, all);
        subject->marking = marking;
        subject->student = student;
        subject->work = student_work(student, decision->exercise);
        list_add(&subject->all, decision);
        list_add_all(&subject->stale, list_of(is_current ? NULL : decision));
        list_add_all(&subject->for_group, list_of(students.count > 1 ? decision : NULL));
    }
    return true;
}

bool marking_decide(struct marking *marking)
{
    GHashTable *by_subject = NULL;
    struct list all = {0};
    bool ok = true;
    FOR_EACH(struct decision, decision, marking->decisions)
        ok = ok && file_decision(marking, decision, &by_subject, &all);
    FOR_EACH(struct subject, subject, all)
        ok = ok && apply(subject);
    return ok;
}
