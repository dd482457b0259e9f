/* Makes the class the roster. Before this, each student is one hand-in under the name that it came
 * with. Afterwards each person on the roster is a student, with whatever is known to be theirs. A
 * hand-in of unknown ownership stays a student of its own, with a question, and everyone whose it
 * might be waits for the answer. */
#include "grader/base/memory.h"
#include "grader/class/batch/marking.h"
#include "grader/class/batch/questions.h"
#include "grader/class/roster/match.h"
#include "grader/class/sheet/words.h"

#include <stdlib.h>
#include <string.h>

struct joining {
    struct cohort *cohort;
    struct marking *marking;
    struct student *handins;
    size_t count;
    struct match *matches;
    size_t *seats;       /* for each person, their position in the cohort plus 1, or 0 */
    const char *unowned; /* the name of a hand-in that is still nobody's, or NULL */
};

static const char *aliases_of(struct arena *arena, const struct person *person)
{
    struct text aliases = {0};
    char *keys = person_keys(person), *rest = keys;
    for (char *line; (line = strsep(&rest, "\n")) && *line;)
        if (*line != KEY_GROUP)
            text_add(&aliases, "%s\n", line + 1);
    free(keys);
    return arena_take(arena, text_take(&aliases));
}

static struct student *seat(struct joining *joining, size_t position)
{
    struct cohort *cohort = joining->cohort;
    const struct person *person = &joining->marking->roster.people[position];
    if (joining->seats[position])
        return &cohort->students[joining->seats[position] - 1];
    struct student student = cohort_new_student(cohort);
    student.platform = joining->marking->roster.platform;
    student.name = *person->name ? person->name : person->id;
    student.id = person->id;
    student.group = person->group;
    student.section = person->section;
    student.on_roster = true;
    student.aliases = aliases_of(&cohort->arena, person);
    joining->seats[position] = cohort->count + 1;
    return cohort_add(cohort, student);
}

static bool may_be_work(const struct student *handin)
{
    const struct handin *files = handin->handin_count ? handin->handins[0] : NULL;
    return !handin->is_loose ||
           (files && files->file_count && files->files[0].kind != HANDIN_OTHER);
}

static void hold(struct student *student, const char *name)
{
    if (!*student->waits_for)
        student->waits_for = name;
}

/* A loose ex16.c may be what anyone who lacks one meant to send. */
static void hold_those_lacking(struct cohort *cohort, const struct student *loose)
{
    for (size_t k = 0; k < cohort->selection.count; k++)
        for (size_t i = 0; work_has_source(&loose->works[k]) && i < cohort->count; i++)
            if (cohort->students[i].handed_in && cohort->students[i].works[k].state == WORK_MISSING)
                hold(&cohort->students[i], loose->name);
}

static bool is_empty(const struct student *handin)
{
    return handin->handin_count > 0 && handin->handins[0]->file_count == 0;
}

static void leave_unowned(struct joining *joining, struct student *handin, const char *doubt)
{
    struct cohort *cohort = joining->cohort;
    if (doubt && !is_empty(handin)) {
        questions_ask(cohort, handin, SIZE_MAX, TOPIC_OWNER,
                      "its owner is not known, as %s. To answer, write the student's id, or "
                      "nobody, under belongs_to.",
                      doubt);
        joining->unowned = handin->name;
    }
    if (!handin->is_loose) {
        cohort_add(cohort, *handin);
        return;
    }
    const char *refusal =
        handin->handins[0]->file_count ? handin->handins[0]->files[0].refusal : NULL;
    cohort_add_stray(cohort, arena_format(&cohort->arena, "%s %s", handin->name,
                                          refusal ? refusal : "names no student"));
    if (handin->question_count == 0)
        return;
    cohort->questions =
        memory_grow(cohort->questions, cohort->question_count, sizeof(struct question));
    cohort->questions[cohort->question_count++] = handin->questions[0];
}

/* With no roster, only the download itself can speak against a name. It is in the order of ids. */
static bool shares_its_id(const struct joining *joining, size_t i)
{
    const struct student *own = &joining->handins[i];
    for (size_t k = i ? i - 1 : 0; *own->id && k <= i + 1 && k < joining->count; k++)
        if (joining->handins[k].platform == own->platform &&
            strcmp(joining->handins[k].id, own->id) == 0 &&
            strcmp(joining->handins[k].name, own->name) != 0)
            return true;
    return false;
}

static void place_by_name(struct joining *joining, size_t i)
{
    struct student *handin = &joining->handins[i];
    const struct match *match = &joining->matches[i];
    if (!may_be_work(handin)) {
        leave_unowned(joining, handin, NULL);
    } else if (joining->marking->roster.count == 0) {
        if (handin->platform == PLATFORM_CANVAS && shares_its_id(joining, i))
            student_remark(joining->cohort, handin, "files with this id also carry another name");
        handin->needs_a_look |= *handin->remarks != '\0';
        leave_unowned(joining, handin, handin->is_loose ? "it lies in nobody's folder" : NULL);
    } else if (match->doubt) {
        for (size_t k = 0; !is_empty(handin) && k < match->people.count; k++)
            hold(seat(joining, match->people.items[k]), handin->name);
        leave_unowned(joining, handin, match->doubt);
    } else {
        for (size_t k = 0; k < match->people.count; k++)
            marking_give(joining->cohort, handin, match->people.items[k] == match->sender,
                         seat(joining, match->people.items[k]));
    }
}

static bool place_by_decision(struct joining *joining, struct student *handin,
                              const struct decision *decision, const char *doubt,
                              struct error *error)
{
    struct cohort *cohort = joining->cohort;
    struct positions owners = {0};
    bool ok = marking_find_owners(cohort, decision, &owners, error);
    for (size_t k = 0; ok && k < owners.count; k++) {
        struct student *owner = &cohort->students[owners.items[k]];
        if (doubt)
            hold(owner, handin->name);
        else
            marking_give(cohort, handin, k == 0, owner);
    }
    if (ok && !doubt && owners.count == 0) {
        handin->answered[TOPIC_OWNER] = true;
        student_remark(cohort, handin, "belongs to nobody in the class");
    }
    if (ok && (doubt || owners.count == 0))
        leave_unowned(joining, handin, doubt);
    free(owners.items);
    return ok;
}

/* Those with a decision come last, so that it can name any of the others. */
static bool place_all(struct joining *joining, struct error *error)
{
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < joining->count; i++) {
            const char *doubt;
            const struct decision *decision =
                marking_owner_decision(joining->marking, &joining->handins[i], &doubt);
            if (pass == 0 && !decision)
                place_by_name(joining, i);
            if (pass == 1 && decision &&
                !place_by_decision(joining, &joining->handins[i], decision, doubt, error))
                return false;
        }
    }
    return true;
}

static void match_handins(struct joining *joining)
{
    struct arena *arena = &joining->cohort->arena;
    struct claim *claims = memory_new(joining->count, sizeof *claims);
    for (size_t i = 0; i < joining->count; i++) {
        struct student *handin = &joining->handins[i];
        const char *name = names_last_part(handin->name);
        handin->aliases = aliases_of(
            arena,
            &(struct person){.id = handin->id, .name = handin->name, .logins = "", .group = ""});
        claims[i] = (struct claim){
            .platform = handin->platform,
            .name = handin->is_loose ? arena_format(arena, "%.*s", (int)strcspn(name, "."), name)
                                     : handin->name,
            .id = handin->id,
        };
    }
    joining->matches = match_all(&joining->marking->roster, claims, joining->count);
    free(claims);
}

bool marking_join(struct cohort *cohort, struct marking *marking, struct error *error)
{
    const struct roster *roster = &marking->roster;
    struct joining joining = {.cohort = cohort,
                              .marking = marking,
                              .handins = cohort->students,
                              .count = cohort->count,
                              .seats = memory_new(roster->count, sizeof(size_t))};
    cohort->students = NULL;
    cohort->count = 0;
    cohort->has_roster = roster->count > 0;
    match_handins(&joining);
    for (size_t i = 0; roster->count <= ROSTER_CLASS_LIMIT && i < roster->count; i++)
        if (!roster->people[i].is_repeat)
            seat(&joining, i);
    bool ok = place_all(&joining, error);
    for (size_t i = 0; i < joining.count; i++)
        if (joining.handins[i].is_loose && joining.handins[i].question_count > 0)
            hold_those_lacking(cohort, &joining.handins[i]);
    for (size_t i = 0; i < roster->count; i++) {
        struct student *student = joining.seats[i] ? seat(&joining, i) : NULL;
        if (student)
            marking_take_worksheet(cohort, &roster->people[i], student);
        /* Nobody gets a 0 for sending nothing while some work is still nobody's. */
        if (student && student->version == 0 && joining.unowned && marking->syllabus.zero_if_absent)
            hold(student, joining.unowned);
    }
    if (roster->count > ROSTER_CLASS_LIMIT)
        cohort_add_stray(cohort, "the roster has more than 20,000 people, so those who handed in "
                                 "nothing are not listed");
    cohort_name_students(cohort);
    match_free_all(joining.matches, joining.count);
    free(joining.handins);
    free(joining.seats);
    return ok;
}
