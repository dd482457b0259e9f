/* Gives each hand-in to its owners. With a roster, each person on it is a student. A hand-in whose
 * owner is not known is a student of its own, with a question, and everyone whose it might be waits
 * for the answer. Without a roster, each hand-in is simply a student. */
#include "grader/class/batch/marking.h"
#include "grader/class/batch/questions.h"
#include "grader/class/roster/match.h"

#include <math.h>

struct joining {
    struct marking *marking;
    struct cohort *cohort;
    struct roster *roster;
    struct list doubtful; /* the matches that are asked about */
    bool has_moodle_teams;
};

static struct student *student_of(struct marking *marking, struct person *person)
{
    if (person->student)
        return person->student;
    const struct gradebook *gradebook = marking->roster.gradebook;
    struct student *student = person->student = cohort_new_student(&marking->cohort);
    student->person = person;
    student->platform = gradebook ? gradebook->platform : PLATFORM_FOLDER;
    student->name = *person->name ? person->name : person->id;
    student->id = person->id;
    student->group = person->group ? person->group->name : "";
    student->section = person->cells[COLUMN_SECTION];
    student->on_roster = !person->is_guest;
    list_add(&marking->cohort.students, student);
    return student;
}

bool marking_look_up(struct marking *marking, const char *name, const char *id,
                     struct list *students, struct error *error)
{
    struct list people;
    bool ok = roster_look_up(&marking->roster, name, id, &people, error);
    *students = (struct list){0};
    FOR_EACH(struct person, person, people)
        list_add(students, student_of(marking, person));
    return ok;
}

bool marking_pass_over(struct marking *marking, const char *name, const char *what,
                       struct error *error)
{
    if (marking->cohort.has_roster)
        return error_set(
            error, "nobody on the roster is \"%s\"; write the student or id of grades.csv", name);
    list_add_once(&marking->cohort.passed_over,
                  keep_format("nobody in the input is \"%s\", so their %s waits", name, what));
    return true;
}

/* In merge. Two hand-ins were totalled apart, by shards that did not know them to be one person's.
 */
static void take_results(const struct cohort *cohort, const struct student *graded,
                         struct student *student)
{
    if (student->handed_in) {
        student->total = NAN;
        questions_ask(cohort, student, WHOLE_HANDIN, TOPIC_CONFLICT, "two hand-ins are theirs",
                      "give the gradebook to each shard");
        return;
    }
    memcpy(student->works, graded->works, cohort->selection.count * sizeof *student->works);
    student->decided = graded->decided;
    student->steps = graded->steps;
    student->total = graded->total;
    student->submitted = graded->submitted;
    student->late = graded->late;
    student->remarks = graded->remarks;
    student->needs_a_look = graded->needs_a_look;
    student->waits_for = keep_join(student->waits_for, ", ", graded->waits_for);
    student->shard_slug = graded->shard_slug;
    student->shard_folder = graded->shard_folder;
    list_add_all(&student->questions, graded->questions);
}

static void give(const struct cohort *cohort, const struct submission *submission,
                 struct student *student)
{
    const struct origin *origin = &submission->origin;
    const char *refusals = handin_refusals(&submission->handin);
    if (submission->graded)
        take_results(cohort, submission->graded, student);
    if (!student->handed_in) {
        student->platform = origin->platform;
        student->sent_as = origin->sent_as;
    }
    student->handed_in = true;
    list_add(&student->submissions, submission);
    if (origin->submitted_s > student->submitted.latest_s)
        student->submitted = (struct time_span){origin->submitted_s, origin->submitted_s};
    if (origin->platform == PLATFORM_CANVAS && !submission->graded && student->late != LATENESS_YES)
        student->late = origin->late ? LATENESS_YES : LATENESS_NO;
    student_remark(student, refusals);
    student->needs_a_look |= *refusals != '\0';
}

/* The hand-in is this person's own, so they go by its name too. */
static void call_by_handin(struct roster *roster, const struct origin *origin,
                           struct student *student)
{
    if (!*student->slug)
        student->slug = cohort_slug_of(origin->name, origin->id);
    roster_file(roster, KEY_ALSO, origin->name, student->person);
}

/* Feedback goes back under the hand-in's own name, and the platform decides who sees it. It is
 * personal only if that name is one person's, and the work is theirs alone. */
static void set_upload(const struct origin *origin, bool is_shared, struct student *student)
{
    if (!*origin->upload_name ||
        (*student->upload_name && (student->upload_is_shared || !is_shared)))
        return;
    student->upload_name = origin->upload_name;
    student->upload_is_shared = is_shared;
}

static void give_to(struct joining *joining, const struct match *match, struct list owners,
                    const struct group *team)
{
    const struct origin *origin = &match->submission->origin;
    bool is_moodle = origin->platform == PLATFORM_MOODLE;
    bool is_named = match->sender && person_is_named(match->sender, origin->name) && !match->group;
    bool is_the_groups = match->group ? team == match->group : is_moodle && team && !is_named;
    bool is_the_senders = list_has(owners, match->sender);
    joining->has_moodle_teams |= is_moodle && is_the_groups;
    FOR_EACH(struct person, owner, owners) {
        struct student *student = student_of(joining->marking, owner);
        give(joining->cohort, match->submission, student);
        if (owner == match->sender && !match->group && !match->submission->is_loose)
            call_by_handin(joining->roster, origin, student);
        if (is_the_groups || is_the_senders)
            set_upload(origin, team || !is_named, student);
        if (team) {
            student->team = team;
            student->group = team->name;
            student->shared_as = team->label;
        }
    }
}

/* A student who stands for the hand-in. A loose file is not listed among the students. */
static struct student *add_guest(struct joining *joining, struct submission *submission)
{
    const struct origin *origin = &submission->origin;
    struct student *student = cohort_new_student(joining->cohort);
    if (!submission->is_loose) {
        student = student_of(joining->marking,
                             roster_add_guest(joining->roster, origin->name, origin->id));
        student->slug = cohort_slug_of(origin->name, origin->id);
    }
    student->name = origin->name;
    give(joining->cohort, submission, student);
    if (submission->is_loose) {
        const struct handin_file *file = list_first(submission->handin.files);
        list_add(&joining->cohort->passed_over,
                 keep_join(origin->name, " ",
                           file && file->refusal ? file->refusal : "names no student"));
    }
    /* With a roster, a platform would show it to whoever has the number, who may be anyone. */
    if (!joining->cohort->has_roster)
        set_upload(origin, joining->marking->syllabus.in_groups, student);
    for (const char *at = origin->sent_as;
         origin->platform == PLATFORM_BLACKBOARD && (at = strchr(at, '_'));)
        roster_file(joining->roster, KEY_ALSO, ++at, student->person);
    return student;
}

static void hold(struct student *student, const char *name)
{
    if (!*student->waits_for)
        student->waits_for = name;
}

/* Something that a decision can name them by, if they are the one candidate, have no other work,
 * and are the candidate for no other hand-in. Else "". */
static const char *suggestion_for(const struct joining *joining, const struct match *match)
{
    const struct person *person = list_first(match->candidates);
    if (!person || person->student->handed_in)
        return "";
    FOR_EACH(const struct match, other, joining->doubtful)
        if (other != match && list_has(other->candidates, person))
            return "";
    if (match->candidates.count == 1)
        return *person->id ? person->id : person->name;
    bool is_a_group = person->group && person->group->members.count == match->candidates.count;
    FOR_EACH(const struct person, member, match->candidates)
        is_a_group &= member->group == person->group && !member->student->handed_in;
    return is_a_group ? person->group->label : "";
}

static void ask_whose(struct joining *joining, const struct match *match)
{
    struct cohort *cohort = joining->cohort;
    const char *name = match->submission->origin.name;
    FOR_EACH(struct person, candidate, match->candidates)
        hold(student_of(joining->marking, candidate), name);
    const char *suggestion = suggestion_for(joining, match);
    const char *advice = "write the student's id, or nobody, under belongs_to";
    if (*suggestion)
        advice = keep_format("write yes under belongs_to if it is from %s, or all to accept every "
                             "suggestion in this file, or else an id or nobody",
                             suggestion);
    struct student *guest = add_guest(joining, match->submission);
    struct question *question =
        questions_ask(cohort, guest, WHOLE_HANDIN, TOPIC_OWNER,
                      keep_format("its owner is not known, as %s", match->doubt), advice);
    question->suggestion = suggestion;
    if (match->is_disputed)
        question->topic = TOPIC_CONFLICT;
    if (!match->submission->is_loose)
        return;
    list_add(&cohort->questions, question);
    list_add(&joining->marking->loose, match->submission);
}

static bool names_handin(const struct decision *decision, const struct origin *origin)
{
    const char *name = decision->cells[DECISION_STUDENT], *id = decision->cells[DECISION_ID];
    return (!*name || strcmp(words_exact(name), words_exact(origin->name)) == 0) &&
           (!*id || strcasecmp(id + strspn(id, "0"), origin->id + strspn(origin->id, "0")) == 0);
}

/* The people whom belongs_to lists. One member stands for their group if the work is a group's. */
static bool find_owners(struct joining *joining, const struct match *match,
                        const struct decision *decision, struct list *owners, struct error *error)
{
    const char *list = decision->cells[DECISION_BELONGS_TO];
    const char *name = words_letters(match->submission->origin.sent_as);
    *owners = (struct list){0};
    FOR_EACH(const char, item, list_split(words_fit("nobody", list) ? "" : list, ";")) {
        struct list found;
        struct error problem = {0};
        if (!roster_look_up(joining->roster, item, "", &found, &problem))
            return decision_error(decision, error, problem.message);
        if (found.count == 0)
            return decision_error(decision, error,
                                  keep_format("nobody in the class is \"%s\"", item));
        list_add_all(owners, found);
        const struct group *group = ((struct person *)list_first(found))->group;
        if (group && (joining->marking->syllabus.in_groups ||
                      text_ends_with(name, words_letters(group->name))))
            list_add_all(owners, group->members);
    }
    return true;
}

static bool are_the_same(struct list a, struct list b)
{
    FOR_EACH(const void, item, a)
        if (!list_has(b, item))
            return false;
    return a.count == b.count;
}

/* The group that has just these members, or a new one under the hand-in's name. NULL for one. */
static const struct group *team_of(struct roster *roster, struct list owners, const char *name)
{
    const struct person *first = list_first(owners);
    if (owners.count < 2)
        return NULL;
    if (first->group && are_the_same(first->group->members, owners))
        return first->group;
    if (first->moodle_group && are_the_same(first->moodle_group->members, owners))
        return first->moodle_group;
    bool is_taken = roster_find_groups(roster, name, true).count > 0;
    struct group *team =
        roster_add_group(roster, is_taken ? keep_format("owners of %s", name) : name, "");
    team->members = owners;
    return team;
}

/* Follows the rows that say whose it is, or leaves the match with a doubt that shows them whole. */
static bool place_by_decision(struct joining *joining, struct match *match, struct list decisions,
                              struct error *error)
{
    struct submission *submission = match->submission;
    struct list current = {0}, owners = {0};
    const char *said = "";
    bool agree = true;
    FOR_EACH(struct decision, decision, decisions) {
        struct list named = {0};
        bool is_current = marking_is_current(decision, handin_version(submission->handin.files));
        /* A row that is only kept may name someone who has left the class since. */
        bool is_new = is_current && decision->is_given;
        if (!find_owners(joining, match, decision, &named, is_new ? error : &(struct error){0})) {
            if (is_new)
                return false;
            is_current = false;
        }
        FOR_EACH(struct person, person, named)
            list_add_once(&match->candidates, person);
        said = keep_join(said, "; ",
                         keep_join(decision_place(decision), " said ", decision_summary(decision)));
        if (!is_current)
            continue;
        /* An answer to the question about a disagreement overrules the rows before it. */
        if (decision->topic == TOPIC_CONFLICT)
            current = (struct list){0};
        agree = current.count == 0 || (agree && are_the_same(owners, named));
        owners = named;
        list_add(&current, decision);
    }
    if (current.count == 0 || !agree) {
        match->doubt =
            keep_format("%s: %s",
                        agree ? "it has changed, or is another assignment's, since this was decided"
                              : "two rows disagree",
                        said);
        match->is_disputed = !agree;
        list_add(&joining->doubtful, match);
        return true;
    }
    FOR_EACH(struct decision, decision, current)
        decision->is_followed = true;
    if (owners.count == 0)
        student_remark(add_guest(joining, submission), "belongs to nobody in the class");
    give_to(joining, match, owners, team_of(joining->roster, owners, submission->origin.name));
    FOR_EACH(struct person, owner, owners) {
        owner->student->owner_is_decided = true;
        if (owners.count == 1 && match->doubt && *match->hands_in_as && !submission->is_loose &&
            !owner->is_guest)
            roster_remember(joining->roster, owner, match->hands_in_as);
    }
    return true;
}

static void place_by_name(struct joining *joining, struct match *match)
{
    struct submission *submission = match->submission;
    bool is_work = submission_may_be_work(submission);
    if (!joining->cohort->has_roster)
        match->doubt = submission->is_loose && is_work ? "it lies in nobody's folder" : NULL;
    if (match->doubt && is_work) {
        list_add(&joining->doubtful, match);
    } else if (match->doubt || !joining->cohort->has_roster || (submission->is_loose && !is_work)) {
        add_guest(joining, submission);
    } else {
        const struct group *team = match->group;
        struct list owners = {0};
        if (!team && joining->marking->syllabus.in_groups)
            team = match->sender->group;
        if (!team)
            list_add(&owners, match->sender);
        give_to(joining, match, team ? team->members : owners, team);
    }
}

/* Files each row with belongs_to under the one hand-in that it names. */
static bool find_handins(struct marking *marking, struct index *by_handin, struct error *error)
{
    FOR_EACH(struct decision, decision, marking->decisions) {
        if (!*decision->cells[DECISION_BELONGS_TO])
            continue;
        FOR_EACH(struct submission, submission, marking->submissions) {
            if (!names_handin(decision, &submission->origin))
                continue;
            /* Names may differ only in letter case, or in what the row leaves out. */
            const struct submission *rival = decision->submission;
            const char *written = decision->cells[DECISION_STUDENT];
            bool is_closer = !rival || (strcmp(written, submission->origin.name) == 0 &&
                                        strcmp(written, rival->origin.name) != 0);
            if (!is_closer && !*decision->cells[DECISION_SOURCE])
                return decision_error(
                    decision, error, "it could mean two hand-ins; copy their row of questions.csv");
            if (is_closer || handin_version(submission->handin.files).tokens == decision->version)
                decision->submission = submission;
        }
        index_add(by_handin, keep_format("%p", (void *)decision->submission), decision);
    }
    return true;
}

/* Moodle reads the number in a file's name as a group's in a team assignment, and as a
 * participant's in any other. Its worksheet has the participant's, whichever way the work came. */
static void set_moodle_uploads(const struct joining *joining)
{
    const struct gradebook *gradebook = joining->roster->gradebook;
    bool has_worksheet = gradebook && gradebook->platform == PLATFORM_MOODLE;
    bool has_teams = joining->has_moodle_teams;
    FOR_EACH(const struct person, person, joining->roster->people)
        has_teams |= person->moodle_group && !gradebook->is_translated;
    FOR_EACH(struct student, student, joining->cohort->students) {
        const struct person *person = student->person;
        if (has_teams && student->platform == PLATFORM_MOODLE && !student->upload_is_shared)
            student->upload_name = "";
        if (has_teams || !has_worksheet || !person->row || !student->handed_in)
            continue;
        student->upload_is_shared = false;
        student->upload_name =
            platform_moodle_upload_name(*person->name ? person->name : "Participant", person->id);
    }
}

/* Nobody gets a 0 for sending nothing while some work is still nobody's. */
static void ask_about_the_doubtful(struct joining *joining)
{
    FOR_EACH(const struct match, match, joining->doubtful)
        ask_whose(joining, match);
    const struct match *first = list_first(joining->doubtful);
    FOR_EACH(struct student, student, joining->cohort->students)
        if (first && joining->marking->syllabus.zero_if_absent && student->on_roster &&
            questions_files(student, WHOLE_HANDIN).count == 0)
            hold(student, first->submission->origin.name);
}

bool marking_join(struct marking *marking, struct error *error)
{
    struct roster *roster = &marking->roster;
    struct cohort *cohort = &marking->cohort;
    struct joining joining = {.marking = marking, .cohort = cohort, .roster = roster};
    struct list matches = match_all(roster, marking->submissions);
    struct index by_handin = {0};
    cohort->has_roster = roster->people.count > 0;
    if (roster->people.count > ROSTER_CLASS_LIMIT)
        list_add(&cohort->passed_over,
                 "the roster has more than 20,000 people, so those who handed "
                 "in nothing are not listed");
    else
        FOR_EACH(struct person, person, roster->people)
            student_of(marking, person);
    if (!find_handins(marking, &by_handin, error))
        return false;
    /* Those with a decision come last, so that it can name any of the others. */
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH(struct match, match, matches) {
            struct list decisions = marking_not_withdrawn(
                index_find(by_handin, keep_format("%p", (void *)match->submission)),
                DECISION_BELONGS_TO);
            if (pass == 0 && decisions.count == 0)
                place_by_name(&joining, match);
            if (pass == 1 && decisions.count > 0 &&
                !place_by_decision(&joining, match, decisions, error))
                return false;
        }
    }
    ask_about_the_doubtful(&joining);
    set_moodle_uploads(&joining);
    cohort_name_students(cohort);
    FOR_EACH(struct student, student, cohort->students) {
        roster_file(roster, KEY_ALSO, student->slug, student->person);
        bool has_bulk_upload =
            student->platform == PLATFORM_CANVAS || student->platform == PLATFORM_MOODLE;
        if (!has_bulk_upload && !*student->upload_name &&
            (student->on_roster || !cohort->has_roster))
            student->upload_name = keep_format("%s.html", student->slug);
    }
    return true;
}
