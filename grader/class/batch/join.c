/* Gives each hand-in to its owners. With a roster, each person on it is a student. A hand-in whose
 * owner is not known is a student of its own, with a question, and everyone whose it might be waits
 * for the answer. Without a roster, each hand-in is simply a student. */
#include "grader/class/batch/marking.h"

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
    return list_add(&marking->cohort.students, student);
}

struct list marking_look_up(struct marking *marking, const char *name, const char *id,
                            const char **doubt)
{
    struct list students = {0};
    FOR_EACH(struct person, person, roster_look_up(&marking->roster, name, id, doubt))
        list_add(&students, student_of(marking, person));
    return students;
}

bool marking_pass_over(struct marking *marking, const char *name, const char *what)
{
    const char *note = keepf("nobody in the input is \"%s\", so their %s waits", name, what);
    list_add(&marking->cohort.passed_over, note);
    return !marking->cohort.has_roster ||
           error_set(marking->error, "%s: nobody on the roster is \"%s\"", marking->syllabus.path,
                     name);
}

/* In merge. The student keeps who they are, and takes all the rest from the shard's. */
static void take_results(struct marking *marking, const struct student *graded,
                         struct student *student)
{
    if (student->handed_in) {
        student->total = NAN;
        questions_ask(marking, student, NULL, TOPIC_CONFLICT, "two hand-ins are theirs",
                      "give the gradebook to each shard");
        return;
    }
    student->works = graded->works;
    student->decided = graded->decided;
    student->steps = graded->steps;
    student->total = graded->total;
    student->submitted = graded->submitted;
    student->late = graded->late;
    student->remarks = graded->remarks;
    student->waits_for = keep_join(student->waits_for, ", ", graded->waits_for);
    student->shard = graded->shard;
    student->shard_slug = graded->slug;
    list_add_all(&student->questions, graded->questions);
}

static void give(struct marking *marking, const struct submission *submission,
                 struct student *student)
{
    const struct origin *origin = &submission->origin;
    const char *refusals = handin_refusals(&submission->handin);
    if (submission->graded)
        take_results(marking, submission->graded, student);
    else if (origin->platform == PLATFORM_CANVAS && student->late != LATENESS_YES)
        student->late = origin->late ? LATENESS_YES : LATENESS_NO;
    student->platform = student->handed_in ? student->platform : origin->platform;
    student->sent_as = student->handed_in ? student->sent_as : origin->sent_as;
    student->handed_in = true;
    list_add(&student->submissions, submission);
    if (origin->submitted_s > student->submitted.latest_s)
        student->submitted = (struct time_span){origin->submitted_s, origin->submitted_s};
    student_remark(student, refusals);
    student->needs_a_look |= *refusals != '\0';
}

/* Feedback goes back under the hand-in's own name, and the platform decides who sees it. It is
 * personal only if that name is one person's, and the work is theirs alone. */
static void set_upload(const struct origin *origin, bool is_shared, struct student *student)
{
    if (*origin->upload_name &&
        (!*student->upload_name || (is_shared && !student->upload_is_shared))) {
        student->upload_name = origin->upload_name;
        student->upload_is_shared = is_shared;
    }
}

static void give_to(struct marking *marking, const struct match *match, struct list owners,
                    const struct group *team)
{
    const struct origin *origin = &match->submission->origin;
    bool is_named = match->sender && !match->group && person_is_named(match->sender, origin->name);
    bool is_the_teams = match->group ? team == match->group
                                     : origin->platform == PLATFORM_MOODLE && team && !is_named;
    FOR_EACH(struct person, owner, owners) {
        struct student *student = student_of(marking, owner);
        give(marking, match->submission, student);
        /* The hand-in is this person's own, so they go by its name too. */
        if (owner == match->sender && !match->group && !match->submission->is_loose) {
            student->slug =
                *student->slug ? student->slug : cohort_slug_of(origin->name, origin->id);
            roster_file(&marking->roster, KEY_ALSO, origin->name, owner);
        }
        if (is_the_teams || list_has(owners, match->sender))
            set_upload(origin, team || !is_named, student);
        if (team) {
            student->team = team;
            student->group = team->name;
            student->shared_as = team->label;
        }
    }
}

/* A student who stands for the hand-in. A loose file is not listed among the students. */
static struct student *add_guest(struct marking *marking, const struct submission *submission)
{
    const struct origin *origin = &submission->origin;
    const struct handin_file *file = list_first(submission->handin.files);
    struct student *student = cohort_new_student(&marking->cohort);
    const char *what = file && file->refusal ? file->refusal : "names no student";
    if (submission->is_loose)
        list_add(&marking->cohort.passed_over, keep_join(origin->name, " ", what));
    else
        student = student_of(marking, roster_add_guest(&marking->roster, origin->name, origin->id));
    student->name = origin->name;
    give(marking, submission, student);
    /* With a roster, a platform would show it to whoever has the number, who may be anyone. */
    if (!marking->cohort.has_roster)
        set_upload(origin, marking->syllabus.in_groups, student);
    /* Any of these endings may be a username. */
    for (const char *at = origin->sent_as;
         origin->platform == PLATFORM_BLACKBOARD && (at = strchr(at, '_'));)
        roster_file(&marking->roster, KEY_ALSO, ++at, student->person);
    return student;
}

static bool are_the_same(struct list a, struct list b)
{
    FOR_EACH(const void, item, a)
        if (!list_has(b, item))
            return false;
    return a.count == b.count;
}

/* Something that a decision can name the candidates by, if they are one person or one group, have
 * no other work, and are candidates for no other hand-in. Else "". */
static const char *suggestion_for(const struct match *match, struct list doubtful)
{
    const struct person *first = list_first(match->candidates);
    bool are_free = first != NULL;
    FOR_EACH(const struct person, person, match->candidates)
        are_free &= !person->student->handed_in;
    FOR_EACH(const struct match, other, doubtful)
        are_free &= other == match || !list_has(other->candidates, first);
    if (are_free && match->candidates.count == 1)
        return *first->id ? first->id : first->name;
    bool is_a_group =
        are_free && first->group && are_the_same(first->group->members, match->candidates);
    return is_a_group ? first->group->label : "";
}

static void ask_whose(struct marking *marking, const struct match *match, struct list doubtful)
{
    FOR_EACH(struct person, candidate, match->candidates)
        student_of(marking, candidate)->waits_for = match->submission->origin.name;
    const char *suggestion = suggestion_for(match, doubtful);
    const char *advice = "write the student's id, or nobody, under belongs_to";
    if (*suggestion)
        advice =
            keepf("%s; or yes if it is from %s, or all to accept every suggestion in this file",
                  advice, suggestion);
    struct student *guest = add_guest(marking, match->submission);
    const char *doubt = keepf("its owner is not known, as %s", match->doubt);
    enum topic topic = match->is_disputed ? TOPIC_CONFLICT : TOPIC_OWNER;
    questions_ask(marking, guest, NULL, topic, doubt, advice)->suggestion = suggestion;
    if (match->submission->is_loose) {
        list_add_all(&marking->cohort.questions, guest->questions);
        list_add(&marking->loose, match->submission);
    }
}

/* The people whom belongs_to lists. One member stands for their group if the work is a group's. */
static struct list find_owners(struct marking *marking, const struct origin *origin,
                               const char *list, const char **doubt)
{
    struct list owners = {0};
    *doubt = NULL;
    FOR_EACH(const char, item, list_split(words_fit("nobody", list) ? "" : list, ";")) {
        struct list found = roster_look_up(&marking->roster, item, "", doubt);
        if (found.count == 0) {
            *doubt = *doubt ? *doubt : keepf("nobody in the class is \"%s\"", item);
            return found;
        }
        list_add_all(&owners, found);
        const struct group *group = ((struct person *)list_first(found))->group;
        if (group && (marking->syllabus.in_groups ||
                      text_ends_with(words_letters(origin->sent_as), words_letters(group->name))))
            list_add_all(&owners, group->members);
    }
    return owners;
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
    name = roster_find_groups(roster, name, true).count > 0 ? keepf("owners of %s", name) : name;
    struct group *team = roster_add_group(roster, name, "", NULL);
    team->members = owners;
    return team;
}

static void follow(struct marking *marking, struct match *match, struct list decisions,
                   struct list owners)
{
    const struct submission *submission = match->submission;
    FOR_EACH(struct decision, decision, decisions)
        decision->is_followed = true;
    if (owners.count == 0)
        student_remark(add_guest(marking, submission), "belongs to nobody in the class");
    give_to(marking, match, owners, team_of(&marking->roster, owners, submission->origin.name));
    bool is_lasting =
        owners.count == 1 && match->doubt && *match->hands_in_as && !submission->is_loose;
    FOR_EACH(struct person, owner, owners) {
        owner->student->owner_is_decided = true;
        if (is_lasting && !owner->is_guest)
            roster_remember(&marking->roster, owner, match->hands_in_as);
    }
    match->doubt = NULL;
}

/* Follows the rows that say whose it is, or leaves the match with a doubt that shows them whole. */
static bool place_by_decision(struct marking *marking, struct match *match, struct list decisions)
{
    const struct submission *submission = match->submission;
    struct list current = {0}, owners = {0};
    const char *said = "", *doubt;
    FOR_EACH(struct decision, decision, decisions) {
        struct list named = find_owners(marking, &submission->origin, decision->belongs_to, &doubt);
        bool is_current = marking_is_current(decision, submission->handin.files);
        /* A row that is only kept may name someone who has left the class since. */
        if (doubt && is_current && decision->is_given)
            return decision_error(decision, marking->error, doubt);
        list_add_all(&match->candidates, named);
        const char *summary = decision_summary(decision, MATTER_COMMENT);
        said = keep_join(said, "; ", keep_join(decision_place(decision), " said ", summary));
        if (doubt || !is_current)
            continue;
        /* An answer to the question about a disagreement overrules the rows before it. */
        current = decision->topic == TOPIC_CONFLICT ? (struct list){0} : current;
        match->is_disputed =
            current.count > 0 && (match->is_disputed || !are_the_same(owners, named));
        owners = named;
        list_add(&current, decision);
    }
    const char *why =
        match->is_disputed ? "two rows disagree" : "it has changed since this was decided";
    if (current.count > 0 && !match->is_disputed)
        follow(marking, match, current, owners);
    else
        match->doubt = keep_join(why, ": ", said);
    return true;
}

/* Leaves the match with a doubt only if that must be asked about. */
static void place_by_name(struct marking *marking, struct match *match)
{
    const struct submission *submission = match->submission;
    bool is_work = submission_may_be_work(submission), has_roster = marking->cohort.has_roster;
    if (!has_roster)
        match->doubt = submission->is_loose ? "it lies in nobody's folder" : NULL;
    if (match->doubt && is_work)
        return;
    const struct group *team = match->group;
    if (!team && match->sender && marking->syllabus.in_groups)
        team = match->sender->group;
    if (match->doubt || !has_roster || (submission->is_loose && !is_work))
        add_guest(marking, submission);
    else
        give_to(marking, match, team ? team->members : list_of(match->sender), team);
    match->doubt = NULL;
}

/* 0 unless the row names the hand-in. Names may differ only in letter case, or in what the row
 * leaves out, so the same letters and the same files count for more. */
static int closeness(const struct decision *decision, const struct submission *submission)
{
    const char *name = submission->origin.name, *id = submission->origin.id;
    const char *said = decision->student;
    bool id_fits = strcasecmp(decision->id + strspn(decision->id, "0"), id + strspn(id, "0")) == 0;
    /* Beside its id, Canvas's ashann may be written as the gradebook has it. */
    bool name_fits = !*said || words_exact(said) == words_exact(name) || strcmp(said, id) == 0 ||
                     (*decision->id && words_letters(said) == words_letters(name));
    if ((*decision->id && !id_fits) || !name_fits)
        return 0;
    if (handin_version(submission->handin.files).tokens == decision->version)
        return 3;
    return strcmp(said, name) == 0 ? 2 : 1;
}

static bool find_handin(struct marking *marking, struct decision *decision)
{
    int best = 0;
    bool is_tied = false;
    FOR_EACH(struct submission, submission, marking->submissions) {
        int own = closeness(decision, submission);
        is_tied = own == best ? own > 0 : is_tied && own < best;
        decision->submission = own > best ? submission : decision->submission;
        best = MAX(best, own);
    }
    if (decision->submission)
        list_add(&decision->submission->decisions, decision);
    return !is_tied || *decision->source ||
           decision_error(decision, marking->error,
                          "it could mean two hand-ins; copy their row of questions.csv");
}

/* Moodle reads the number in a file's name as a group's in a team assignment, and as a
 * participant's in any other. Its worksheet has the participant's, whichever way the work came. */
static void finish_uploads(struct marking *marking)
{
    const struct gradebook *gradebook = marking->roster.gradebook;
    bool has_teams = false;
    FOR_EACH(const struct student, student, marking->cohort.students)
        has_teams |=
            (student->person->moodle_group && !gradebook->is_translated) ||
            (student->platform == PLATFORM_MOODLE && student->upload_is_shared && student->team);
    FOR_EACH(struct student, student, marking->cohort.students) {
        const struct person *person = student->person;
        bool is_moodle = student->platform == PLATFORM_MOODLE;
        bool is_participant = person->in_gradebook && gradebook->platform == PLATFORM_MOODLE;
        if (has_teams && is_moodle && !student->upload_is_shared) {
            student->upload_name = "";
        } else if (!has_teams && is_participant && student->handed_in) {
            student->upload_is_shared = false;
            student->upload_name = platform_moodle_upload_name(student->name, person->id);
        } else if (!*student->upload_name && !is_moodle && student->platform != PLATFORM_CANVAS &&
                   (student->on_roster || !marking->cohort.has_roster)) {
            student->upload_name = keepf("%s.html", student->slug);
        }
        roster_file(&marking->roster, KEY_ALSO, student->slug, person);
    }
}

bool marking_join(struct marking *marking)
{
    struct cohort *cohort = &marking->cohort;
    struct list people = marking->roster.people, decided = {0}, doubtful = {0};
    struct list matches = match_all(&marking->roster, marking->submissions);
    cohort->has_roster = people.count > 0;
    if (people.count > ROSTER_CLASS_LIMIT)
        list_add(&cohort->passed_over,
                 "the roster is past 20,000 people, so the absent are not listed");
    FOR_EACH(struct person, person, people.count > ROSTER_CLASS_LIMIT ? decided : people)
        student_of(marking, person);
    FOR_EACH(struct decision, decision, marking->decisions)
        if (*decision->belongs_to && !find_handin(marking, decision))
            return false;
    /* Those with a decision come last, so that it can name any of the others. */
    FOR_EACH(struct match, match, matches) {
        struct submission *submission = match->submission;
        submission->decisions = marking_not_withdrawn(submission->decisions, MATTER_OWNER);
        if (submission->decisions.count > 0)
            list_add(&decided, match);
        else
            place_by_name(marking, match);
    }
    FOR_EACH(struct match, match, decided)
        if (!place_by_decision(marking, match, match->submission->decisions))
            return false;
    FOR_EACH(const struct match, match, matches)
        if (match->doubt)
            list_add(&doubtful, match);
    FOR_EACH(const struct match, match, doubtful)
        ask_whose(marking, match, doubtful);
    /* Nobody gets a 0 for sending nothing while some work is still nobody's. */
    const struct match *open = marking->syllabus.zero_if_absent ? list_first(doubtful) : NULL;
    FOR_EACH(struct student, student, cohort->students)
        if (open && student->on_roster && !*student->waits_for &&
            !questions_files(student, NULL).count)
            student->waits_for = open->submission->origin.name;
    cohort_name_students(cohort);
    finish_uploads(marking);
    return true;
}
