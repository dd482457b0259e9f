/* Whose a hand-in is; see match_all. */
#include "grader/class/roster/roster.h"

/* Among other words, a shorter number than an id is a team's or a week's. */
#define SMALL_NUMBER "\\d\\d?"

enum {
    NAMED_LIMIT = 3,
    WORD_LIMIT = 24,
};

const char *people_listed(struct list people)
{
    const char *list = "";
    for (size_t i = 0; i < people.count && i < NAMED_LIMIT; i++) {
        const struct person *person = people.items[i];
        list = keep_join(list, " or ", person_label(person->name, person->id));
    }
    return people.count > NAMED_LIMIT ? keepf("%s or others", list) : list;
}

static void add_members(struct list *people, struct list groups)
{
    FOR_EACH(const struct group, group, groups)
        list_add_all(people, group->members);
}

/* Everyone whom some run of the name's words resembles. */
static struct list resembling(const struct roster *roster, const char *name)
{
    struct list words = list_split(words_folded(name), " "), people = {0};
    size_t count = MIN(words.count, WORD_LIMIT);
    for (size_t first = 0; first < count; first++) {
        const char *run = "";
        for (size_t last = first; last < count; last++) {
            run = keep_join(run, "", words.items[last]);
            if (words_fit(SMALL_NUMBER, run) && count > 1)
                continue;
            list_add_all(&people, roster_find(roster, KEY_NAME_LETTERS, run));
            list_add_all(&people, roster_find(roster, KEY_LETTERS, run));
            list_add_all(&people, roster_find(roster, KEY_BARE_NUMBER, run));
            add_members(&people, roster_find_groups(roster, run, false));
        }
    }
    return people;
}

/* For a doubt that an answer settles only for this week. */
static void cast_doubt(struct match *match, const char *doubt)
{
    list_add_all(&match->candidates, match->group ? match->group->members : list_of(match->sender));
    match->doubt = doubt;
    match->hands_in_as = "";
}

/* One person or one group settles it. False if there is neither. */
static bool settle(struct match *match, struct list people, struct list groups)
{
    size_t count = people.count + groups.count;
    if (count == 1) {
        match->sender = list_first(people);
        match->group = list_first(groups);
    } else if (count > 1) {
        add_members(&people, groups);
        match->candidates = people;
        cast_doubt(match, keepf("it could be from %s", people_listed(people)));
    }
    return count > 0;
}

static void leave_in_doubt(const struct roster *roster, struct match *match, const char *name)
{
    match->candidates = resembling(roster, name);
    const char *like = people_listed(match->candidates);
    match->doubt = *like ? keepf("its name is nobody's exactly, but resembles %s", like)
                         : "it is not on the roster";
}

/* Whether the roster holds this platform's number for the person, whatever it is. */
static bool has_platform_id(const struct roster *roster, const struct person *person,
                            enum platform platform)
{
    if (platform == PLATFORM_CANVAS)
        return *person->cells[COLUMN_ID] != '\0';
    return person->in_gradebook && roster->gradebook->platform == PLATFORM_MOODLE;
}

/* Canvas sends a group's work under the group's name and one member's id. Moodle sends it under the
 * group's own id, which may by chance be a stranger's too, or in older versions under the group's
 * name, a dash, and each member's name and id. */
static bool match_group(const struct roster *roster, struct match *match)
{
    const struct origin *origin = &match->submission->origin;
    const struct person *sender = match->sender;
    struct list groups = roster_find_groups(roster, origin->name, false), own = {0};
    if (origin->platform == PLATFORM_CANVAS && sender) {
        match->group = list_has(groups, sender->group) ? sender->group : NULL;
        return match->group != NULL;
    }
    match->group = sender ? sender->moodle_group : NULL;
    if (match->group && words_letters(origin->name) ==
                            words_letters(keep_join(match->group->name, "", sender->name)))
        return true;
    match->group = NULL;
    /* The worksheet's own groups come first. Number 0 is Moodle's for all who are in none. */
    FOR_EACH(struct group, group, groups)
        if (roster->gradebook && group->sheet == roster->gradebook->sheet)
            list_add(&own, group);
    return strcmp(origin->id, "0") != 0 &&
           settle(match, (struct list){0}, own.count ? own : groups);
}

/* A name that has changed in part does not speak against an id. One that is wholly another's may be
 * an unknown group's, or a file that only looks like the platform's. */
static void match_numbered(const struct roster *roster, struct match *match)
{
    const struct origin *origin = &match->submission->origin;
    bool is_canvas = origin->platform == PLATFORM_CANVAS;
    match->hands_in_as = is_canvas ? keepf("canvas %s", origin->id) : origin->name;
    FOR_EACH(struct person, person, roster_find(roster, KEY_LOGIN, origin->id))
        if (has_platform_id(roster, person, origin->platform) &&
            strcmp(person->id, origin->id) == 0 &&
            (!match->sender || person_is_named(person, origin->name)))
            match->sender = person;
    struct list known = roster_find(roster, KEY_HANDS_IN_AS, match->hands_in_as), none = {0};
    struct list named = roster_find(roster, KEY_NAME_LETTERS, origin->name);
    bool has_other_number = match->sender != NULL;
    FOR_EACH(struct person, person, named)
        has_other_number |= has_platform_id(roster, person, origin->platform);
    if (match_group(roster, match) ||
        (match->sender && person_may_be_named(match->sender, origin->name)) ||
        settle(match, known, none) || (!has_other_number && settle(match, named, none)))
        return;
    leave_in_doubt(roster, match, origin->sent_as);
    if (named.count > 0)
        match->doubt = keepf("its name fits %s, but its number does not", people_listed(named));
    if (match->sender)
        cast_doubt(match, keepf("its number fits %s, but its name does not and may be a group's",
                                people_listed(list_of(match->sender))));
}

/* One person has one number, so two hand-ins that only a name ties to them are two people's. */
static void doubt_namesakes(struct list numbered)
{
    GHashTable *by_sender = NULL;
    FOR_EACH(struct match, match, numbered) {
        const struct origin *origin = &match->submission->origin;
        const char *key = keepf("%p %d", (void *)match->sender, origin->platform);
        if (!match->sender || match->doubt || match->group)
            continue;
        FOR_EACH(struct match, other, index_find(by_sender, key)) {
            if (strcmp(other->submission->origin.id, origin->id) == 0)
                continue;
            cast_doubt(match, "another hand-in has the same name and another number");
            cast_doubt(other, match->doubt);
        }
        index_add(&by_sender, key, match);
    }
}

/* Tries the name that is left after so many bytes. */
static bool match_rest(const struct roster *roster, struct match *match, size_t prefix_length)
{
    const struct origin *origin = &match->submission->origin;
    const char *rest = origin->sent_as + prefix_length;
    struct list people = roster_find(roster, KEY_HANDS_IN_AS, rest);
    struct list groups = roster_find_groups(roster, rest, true);
    bool is_repository = origin->platform == PLATFORM_FOLDER && roster->keys[KEY_REPOSITORY];
    match->hands_in_as = rest;
    if (people.count == 0 && is_repository) {
        people = roster_find(roster, KEY_REPOSITORY, rest);
    } else if (people.count == 0 && (prefix_length == 0 || !words_fit(SMALL_NUMBER, rest))) {
        people = roster_find(roster, KEY_LOGIN, rest);
        list_add_all(&people, roster_find(roster, KEY_NAME, rest));
    }
    return settle(match, people, groups);
}

/* Tries each prefix that they all share and that ends a word, the shortest first, until one gives
 * a match. A lone hand-in shares nothing. */
static bool match_sharing(const struct roster *roster, struct list matches)
{
    const struct match *first = list_first(matches);
    const char *name = first ? first->submission->origin.sent_as : "";
    bool any = false;
    for (size_t length = 0; name[length] && !any && (length == 0 || matches.count > 1); length++) {
        FOR_EACH(struct match, match, matches)
            if (g_ascii_strncasecmp(match->submission->origin.sent_as, name, length) != 0)
                return false;
        if (length > 0 && !g_ascii_ispunct(name[length - 1]) && name[length - 1] != ' ')
            continue;
        FOR_EACH(struct match, match, matches)
            any |= match_rest(roster, match, length);
    }
    return any;
}

/* Blackboard puts the assignment's title first. The gradebook knows it, and a name with just one
 * underscore shows it. */
static bool match_after_title(const struct roster *roster, struct match *match)
{
    const char *name = match->submission->origin.sent_as;
    const char *title = keepf("%s_", roster->gradebook ? roster->gradebook->title : "");
    if (text_starts_with(name, title))
        return match_rest(roster, match, strlen(title));
    return words_fit("[^_]+_[^_]+", name) && match_rest(roster, match, strcspn(name, "_") + 1);
}

/* Hand-ins of one kind share a prefix across the whole class, or failing that, within their input.
 * What holds no work has no say in it. */
static void match_named(const struct roster *roster, struct list matches, bool by_input)
{
    GHashTable *by_kind = NULL;
    struct list kinds = {0};
    FOR_EACH(struct match, match, matches) {
        const struct submission *submission = match->submission;
        const char *kind = keepf("%d %d %s", submission->origin.platform, submission->is_loose,
                                 by_input ? submission->input : "");
        kind = submission_may_be_work(submission) ? kind : keepf("%p", (void *)match);
        list_add(index_once(&by_kind, kind, sizeof(struct list), &kinds), match);
    }
    FOR_EACH(const struct list, kind, kinds)
        if (!match_sharing(roster, *kind) && !by_input)
            match_named(roster, *kind, true);
}

struct list match_all(const struct roster *roster, struct list submissions)
{
    struct list matches = {0}, numbered = {0}, named = {0};
    FOR_EACH(struct submission, submission, submissions) {
        struct match *match = list_add(&matches, KEEP(struct match, submission, .hands_in_as = ""));
        enum platform platform = submission->origin.platform;
        if (platform == PLATFORM_CANVAS || platform == PLATFORM_MOODLE)
            match_numbered(roster, list_add(&numbered, match));
        else if (platform == PLATFORM_FOLDER || !match_after_title(roster, match))
            list_add(&named, match);
    }
    doubt_namesakes(numbered);
    match_named(roster, named, false);
    FOR_EACH(struct match, match, named) {
        if (!match->sender && !match->group && !match->doubt)
            leave_in_doubt(roster, match, match->submission->origin.sent_as);
        if (match->submission->has_twin)
            cast_doubt(match, "another input has a folder of the same name");
    }
    return matches;
}
