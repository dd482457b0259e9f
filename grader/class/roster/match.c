#include "grader/class/roster/match.h"

enum {
    NAMED_LIMIT = 3,
    WORD_LIMIT = 24,
    SHORTEST_ID_DIGITS = 3, /* among other words, a shorter number is a team's or a week's */
};

static bool is_small_number(const char *word)
{
    return words_all_digits(word) && strlen(word) < SHORTEST_ID_DIGITS;
}

static const char *list_people(struct list people)
{
    const char *list = "";
    for (size_t i = 0; i < people.count && i < NAMED_LIMIT; i++) {
        const struct person *person = people.items[i];
        list = keep_join(list, " or ", person_label(person->name, person->id));
    }
    return people.count > NAMED_LIMIT ? keep_format("%s or others", list) : list;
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
            if (is_small_number(run) && count > 1)
                continue;
            list_add_all(&people, roster_find(roster, KEY_NAME_LETTERS, run));
            list_add_all(&people, roster_find(roster, KEY_LETTERS, run));
            list_add_all(&people, roster_find(roster, KEY_BARE_NUMBER, run));
            add_members(&people, roster_find_groups(roster, run, false));
        }
    }
    return people;
}

/* One person or one group settles it. False if there is neither. */
static bool settle(struct match *match, struct list people, struct list groups)
{
    if (people.count + groups.count == 1) {
        match->sender = list_first(people);
        match->group = list_first(groups);
    } else if (people.count + groups.count > 1) {
        add_members(&people, groups);
        match->candidates = people;
        match->doubt = keep_format("it could be from %s", list_people(people));
        match->hands_in_as = "";
    }
    return people.count + groups.count > 0;
}

static void leave_in_doubt(const struct roster *roster, struct match *match, const char *name)
{
    match->candidates = resembling(roster, name);
    match->doubt = match->candidates.count > 0
                       ? keep_format("its name is nobody's exactly, but resembles %s",
                                     list_people(match->candidates))
                       : "it is not on the roster";
}

/* Whether the roster holds this platform's number for the person, whatever it is. */
static bool has_platform_id(const struct roster *roster, const struct person *person,
                            enum platform platform)
{
    if (platform == PLATFORM_CANVAS)
        return *person->cells[COLUMN_ID] != '\0';
    return person->row && roster->gradebook->platform == PLATFORM_MOODLE;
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
    if (sender && sender->moodle_group &&
        strcmp(words_letters(origin->name),
               words_letters(keep_join(sender->moodle_group->name, "", sender->name))) == 0) {
        match->group = sender->moodle_group;
        return true;
    }
    /* The worksheet's own groups come first. Number 0 is Moodle's for all who are in none. */
    FOR_EACH(struct group, group, groups)
        if (((struct person *)list_first(group->members))->moodle_group == group)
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
    match->hands_in_as = is_canvas ? keep_format("canvas %s", origin->id) : origin->name;
    FOR_EACH(struct person, person, roster_find(roster, KEY_LOGIN, origin->id))
        if (has_platform_id(roster, person, origin->platform) &&
            strcmp(person->id, origin->id) == 0 &&
            (!match->sender || person_is_named(person, origin->name)))
            match->sender = person;
    if (match_group(roster, match) ||
        (match->sender && person_may_be_named(match->sender, origin->name)) ||
        settle(match, roster_find(roster, KEY_HANDS_IN_AS, match->hands_in_as), (struct list){0}))
        return;
    struct list named = roster_find(roster, KEY_NAME_LETTERS, origin->name), unnumbered = {0};
    FOR_EACH(struct person, person, named)
        if (!has_platform_id(roster, person, origin->platform))
            list_add(&unnumbered, person);
    if (!match->sender && named.count == unnumbered.count && settle(match, named, (struct list){0}))
        return;
    leave_in_doubt(roster, match, origin->sent_as);
    if (named.count > 0)
        match->doubt = keep_format("its name fits %s, but its number does not", list_people(named));
    if (match->sender) {
        list_add_once(&match->candidates, match->sender);
        match->doubt = keep_format("its number fits %s, but its name does not and may be a group's",
                                   person_label(match->sender->name, match->sender->id));
        match->hands_in_as = "";
    }
}

/* One person has one number, so two hand-ins that only a name ties to them are two people's. */
static void doubt_namesakes(const struct roster *roster, struct list matches)
{
    struct index by_sender = {0};
    FOR_EACH(struct match, match, matches) {
        const struct origin *origin = &match->submission->origin;
        if (!match->sender || match->doubt || match->group || !*origin->id ||
            origin->platform == PLATFORM_BLACKBOARD ||
            has_platform_id(roster, match->sender, origin->platform))
            continue;
        const char *key = keep_format("%p %d", (void *)match->sender, origin->platform);
        FOR_EACH(struct match, other, index_find(by_sender, key)) {
            if (strcmp(other->submission->origin.id, origin->id) == 0)
                continue;
            other->doubt = match->doubt = "another hand-in has the same name and another number";
            other->hands_in_as = match->hands_in_as = "";
            list_add_once(&match->candidates, match->sender);
            list_add_once(&other->candidates, match->sender);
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
    bool is_repository = origin->platform == PLATFORM_FOLDER && roster->keys[KEY_REPOSITORY].table;
    match->hands_in_as = rest;
    if (people.count == 0 && is_repository) {
        people = roster_find(roster, KEY_REPOSITORY, rest);
    } else if (people.count == 0 && (prefix_length == 0 || !is_small_number(rest))) {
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

/* Blackboard puts the assignment's title first, which the gradebook knows. */
static bool match_after_title(const struct roster *roster, struct match *match)
{
    const struct origin *origin = &match->submission->origin;
    const char *title = roster->gradebook ? roster->gradebook->title : "";
    if (origin->platform != PLATFORM_BLACKBOARD)
        return false;
    if (*title && text_starts_with(origin->sent_as, keep_format("%s_", title)))
        return match_rest(roster, match, strlen(title) + 1);
    const char *underscore = strchr(origin->sent_as, '_');
    return underscore && underscore == strrchr(origin->sent_as, '_') &&
           match_rest(roster, match, (size_t)(underscore + 1 - origin->sent_as));
}

static bool is_open(const struct match *match)
{
    return !match->sender && !match->group && !match->doubt;
}

/* Names of one kind share a prefix across the whole class, or failing that, within their input. */
static void match_named(const struct roster *roster, struct list matches)
{
    struct index kinds = {0};
    struct list keys = {0};
    FOR_EACH(struct match, match, matches) {
        const struct submission *submission = match->submission;
        const char *key = keep_format("%d %d", submission->origin.platform, submission->is_loose);
        if (!submission_may_be_work(submission) || match_after_title(roster, match))
            continue;
        index_add(&kinds, key, match);
        index_add(&kinds, keep_format("%s %zu", key, submission->input), match);
        list_add_once(&keys, key);
    }
    FOR_EACH(const char, key, keys) {
        if (match_sharing(roster, index_find(kinds, key)))
            continue;
        struct list inputs = {0};
        FOR_EACH(struct match, match, index_find(kinds, key))
            list_add_once(&inputs, keep_format("%s %zu", key, match->submission->input));
        FOR_EACH(const char, input, inputs)
            match_sharing(roster, index_find(kinds, input));
    }
    FOR_EACH(struct match, match, matches) {
        if (is_open(match) && !submission_may_be_work(match->submission))
            match_rest(roster, match, 0);
        if (is_open(match))
            leave_in_doubt(roster, match, match->submission->origin.sent_as);
    }
}

static void doubt_twin(struct match *match)
{
    if (match->sender)
        list_add_once(&match->candidates, match->sender);
    if (match->group)
        list_add_all(&match->candidates, match->group->members);
    match->doubt = keep_join(match->doubt ? match->doubt : "", ", and ",
                             "another input has a folder of the same name");
    match->hands_in_as = "";
}

struct list match_all(const struct roster *roster, struct list submissions)
{
    struct list matches = {0}, named = {0};
    FOR_EACH(struct submission, submission, submissions) {
        struct match *match = keep_new(1, sizeof *match);
        *match = (struct match){.submission = submission, .hands_in_as = ""};
        list_add(&matches, match);
        enum platform platform = submission->origin.platform;
        if (platform == PLATFORM_CANVAS || platform == PLATFORM_MOODLE)
            match_numbered(roster, match);
        else
            list_add(&named, match);
    }
    match_named(roster, named);
    doubt_namesakes(roster, matches);
    FOR_EACH(struct match, match, named)
        if (match->submission->has_twin)
            doubt_twin(match);
    return matches;
}
