#include "grader/class/roster/match.h"

#include "grader/base/memory.h"
#include "grader/class/sheet/words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAMED_LIMIT = 4,
};

struct matcher {
    const struct roster *roster;
    char *common_words;
    bool has_ids_of[PLATFORM_COUNT];
};

static struct positions find(const struct roster *roster, enum key_kind kind, const char *text)
{
    struct positions found = {0};
    char *key = words_key(text);
    roster_find(roster, kind, key, &found);
    free(key);
    return found;
}

static void add_all(struct positions *to, struct positions from)
{
    for (size_t i = 0; i < from.count; i++)
        positions_add(to, from.items[i]);
    free(from.items);
}

/* Where the roster has no name for a person, any name would fit them, even a team's. */
static bool may_be_named(const struct person *person, const char *name)
{
    return *person->name ? person_may_be_named(person, name) : !platform_has_group_word(name);
}

/* An anonymous download has no name to disagree. Older Moodles put the team's before the name. */
static bool name_agrees(const struct person *person, const char *name)
{
    char *key = words_key(name), *group = words_key(person->group);
    bool in_group = *group && text_starts_with(key, group);
    bool agrees = text_starts_with(name, "anon_") || person_has_key(person, KEY_GROUP, key) ||
                  may_be_named(person, name) ||
                  (in_group && person_may_be_named(person, key + strlen(group)));
    free(group);
    free(key);
    return agrees;
}

/* In a gradebook only its own id counts, as a student's number may be a classmate's user id. */
static struct positions find_by_id(const struct roster *roster, const char *id, const char *name)
{
    struct positions sharing = find(roster, KEY_LOGIN, id), found = {0};
    for (size_t i = 0; i < sharing.count; i++) {
        const struct person *person = &roster->people[sharing.items[i]];
        if ((!person->in_gradebook || words_same_key(person->id, id)) &&
            (!name || name_agrees(person, name)))
            positions_add(&found, sharing.items[i]);
    }
    free(sharing.items);
    return found;
}

bool match_confirms(const struct roster *roster, const char *id, const char *name)
{
    struct positions found = find_by_id(roster, id, name);
    const struct person *person = found.count == 1 ? &roster->people[found.items[0]] : NULL;
    char *key = words_key(name);
    bool confirms =
        person && (person_has_key(person, KEY_NAME, key) || person_has_key(person, KEY_GROUP, key));
    free(key);
    free(found.items);
    return confirms;
}

bool match_is_student_number(const struct roster *roster, uint64_t number, const char *name)
{
    char *digits = text_format("%" PRIu64, number), *words = words_folded(name), *rest = words;
    struct positions owners = find(roster, KEY_LOGIN, digits);
    bool is_named = false;
    for (char *word; owners.count == 1 && (word = strsep(&rest, " "));)
        is_named |= *word && !words_all_digits(word) && *roster->people[owners.items[0]].name &&
                    person_may_be_named(&roster->people[owners.items[0]], word);
    free(owners.items);
    free(words);
    free(digits);
    return is_named;
}

static char *list_people(const struct roster *roster, const struct positions *people)
{
    struct text list = {0};
    for (size_t i = 0; i < people->count && i < NAMED_LIMIT; i++) {
        const struct person *person = &roster->people[people->items[i]];
        bool both = *person->name && *person->id;
        text_add(&list, "%s%s%s%s%s", i ? " or " : "", person->name, both ? " (" : "", person->id,
                 both ? ")" : "");
    }
    text_add(&list, "%s", people->count > NAMED_LIMIT ? " or others" : "");
    return text_take(&list);
}

/* Takes over the candidates, who are listed between before and after. */
static struct match doubt(const struct roster *roster, struct positions candidates,
                          const char *before, const char *after)
{
    char *list = list_people(roster, &candidates);
    struct match match = {.people = candidates,
                          .sender = SIZE_MAX,
                          .doubt = candidates.count ? text_format("%s%s%s", before, list, after)
                                                    : text_copy("it is not on the roster")};
    free(list);
    return match;
}

/* Takes over the people, who must be one person, or one group that the hand-in names. */
static struct match settle(const struct roster *roster, struct positions people, bool names_group)
{
    const char *group = people.count ? roster->people[people.items[0]].group : "";
    bool one_group = names_group && *group;
    for (size_t i = 1; i < people.count; i++)
        one_group &= words_same_key(roster->people[people.items[i]].group, group);
    if (people.count != 1 && !one_group)
        return doubt(roster, people, "it could be from ", "");
    struct match match = {.people = people, .sender = names_group ? SIZE_MAX : people.items[0]};
    if (*group)
        add_all(&match.people, find(roster, KEY_GROUP, group));
    return match;
}

static struct match match_numbered(const struct matcher *matcher, const struct claim *claim)
{
    const struct roster *roster = matcher->roster;
    bool ids_count = matcher->has_ids_of[claim->platform];
    /* A Moodle team's number is the group's own, which may by chance be a stranger's too. */
    struct positions team = find(roster, KEY_GROUP, claim->name);
    if (team.count > 0 && (claim->platform == PLATFORM_MOODLE || !ids_count))
        return settle(roster, team, true);
    struct positions named = find(roster, KEY_NAME, claim->name);
    add_all(&named, team);
    if (!ids_count)
        return settle(roster, named, false);
    struct positions agreeing = find_by_id(roster, claim->id, claim->name);
    if (agreeing.count > 0) {
        free(named.items);
        return settle(roster, agreeing, false);
    }
    struct positions numbered = find_by_id(roster, claim->id, NULL);
    if (numbered.count == 0)
        return doubt(roster, named, "its name fits ", ", but its number does not");
    struct match match = doubt(roster, numbered, "its number fits ", ", but its name does not");
    add_all(&match.people, named);
    return match;
}

/* Those who have the name as a login, letter for letter but for case. */
static struct positions find_exactly(const struct roster *roster, const char *name)
{
    struct positions sharing = find(roster, KEY_LOGIN, name), found = {0};
    for (size_t i = 0; i < sharing.count; i++) {
        const struct person *person = &roster->people[sharing.items[i]];
        char *lines = text_format("\n%s\n%s", person->id, person->logins);
        char *line = text_format("\n%s\n", name);
        if (strcasestr(lines, line))
            positions_add(&found, sharing.items[i]);
        free(line);
        free(lines);
    }
    free(sharing.items);
    return found;
}

/* What follows the start of a Blackboard name, if most of the class's names share that start. */
static const char *after_common_word(const struct matcher *matcher, const char *name)
{
    const char *end = strchr(name, '_');
    if (!end)
        return NULL;
    char *part = text_format("%.*s", (int)(end - name), name), *word = words_folded(part);
    bool is_common = words_listed(matcher->common_words, ' ', word);
    free(word);
    free(part);
    return is_common ? end + 1 : NULL;
}

/* Blackboard writes a username as it is, after what is left of the assignment's name. */
static struct positions find_username(const struct matcher *matcher, const char *name)
{
    struct positions found = {0};
    for (; name && found.count == 0; name = after_common_word(matcher, name))
        add_all(&found, find_exactly(matcher->roster, name));
    return found;
}

/* So jsmith_2 is not jsmith, as a folder of that name might be. */
static bool has_foreign_number(const struct roster *roster, const struct positions *people,
                               const char *username)
{
    char *words = words_folded(username);
    const char *last = strrchr(words, ' ');
    bool is_foreign = last && words_all_digits(last + 1) && people->count == 1 &&
                      !person_may_be_named(&roster->people[people->items[0]], last + 1);
    free(words);
    return is_foreign;
}

static struct match match_free_form(const struct matcher *matcher, const struct claim *claim)
{
    const struct roster *roster = matcher->roster;
    bool is_username = claim->platform == PLATFORM_BLACKBOARD;
    struct positions agreeing =
        is_username ? find_username(matcher, claim->name) : find_exactly(roster, claim->name);
    struct positions mentioned = {0};
    bool names_group = false;
    if (agreeing.count == 0)
        match_words(roster, claim->name, matcher->common_words, &agreeing, &mentioned,
                    &names_group);
    else if (claim->platform == PLATFORM_FOLDER)
        add_all(&agreeing, find(roster, KEY_GROUP, claim->name));
    if (agreeing.count == 0 || (is_username && mentioned.count > 0 &&
                                has_foreign_number(roster, &agreeing, claim->name))) {
        free(agreeing.items);
        return doubt(roster, mentioned, "part of its name fits ", ", but the rest does not");
    }
    free(mentioned.items);
    return settle(roster, agreeing, names_group);
}

static bool is_numbered(const struct claim *claim)
{
    return claim->platform == PLATFORM_CANVAS || claim->platform == PLATFORM_MOODLE;
}

/* A plain roster's ids are a platform's if they fit any of its hand-ins, name and all. */
static void learn_ids(struct matcher *matcher, const struct claim *claims, size_t count)
{
    const struct roster *roster = matcher->roster;
    matcher->has_ids_of[roster->platform] = true;
    for (size_t i = 0; i < count && roster->platform == PLATFORM_FOLDER; i++) {
        if (!is_numbered(&claims[i]) || matcher->has_ids_of[claims[i].platform])
            continue;
        struct positions found = find_by_id(roster, claims[i].id, claims[i].name);
        matcher->has_ids_of[claims[i].platform] = found.count > 0;
        free(found.items);
    }
}

/* One person has one number, so two hand-ins that only a name ties to them are two people's. */
static void doubt_namesakes(const struct matcher *matcher, const struct claim *claims,
                            struct match *matches, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!is_numbered(&claims[i]) || matcher->has_ids_of[claims[i].platform])
            continue;
        for (size_t k = 0; k < count && matches[i].sender != SIZE_MAX && !matches[i].doubt; k++)
            if (matches[k].sender == matches[i].sender &&
                claims[k].platform == claims[i].platform && strcmp(claims[k].id, claims[i].id) != 0)
                matches[i].doubt = text_format("the hand-in numbered %s has the same name, and the "
                                               "roster has only one such person",
                                               claims[k].id);
    }
}

struct match *match_all(const struct roster *roster, const struct claim *claims, size_t count)
{
    struct matcher matcher = {.roster = roster,
                              .common_words = match_common_words(roster, claims, count)};
    learn_ids(&matcher, claims, count);
    struct match *matches = memory_new(count, sizeof *matches);
    for (size_t i = 0; i < count; i++)
        matches[i] = is_numbered(&claims[i]) ? match_numbered(&matcher, &claims[i])
                                             : match_free_form(&matcher, &claims[i]);
    doubt_namesakes(&matcher, claims, matches, count);
    free(matcher.common_words);
    return matches;
}

void match_free_all(struct match *matches, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(matches[i].people.items);
        free(matches[i].doubt);
    }
    free(matches);
}
