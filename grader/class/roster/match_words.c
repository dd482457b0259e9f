/* Reads a name that a person or GitHub Classroom made up, such as lab-2-octocat or 20261234_ann.
 *
 * Each run of its words is looked up as a login, a whole name and a group. A hit agrees only if
 * every other word is that person's own, names the assignment, or is a small number that
 * is no id. So 20261234_bob does not go to Ann, and lab-mary-lee does not go to the login lee. */
#include "grader/base/memory.h"
#include "grader/class/roster/match.h"
#include "grader/class/sheet/words.h"

#include <stdlib.h>
#include <string.h>

enum {
    WORD_LIMIT = 24,
    SHORTEST_ID_DIGITS = 3,
    TELLING_DIGITS = 4, /* a shorter number may be a lab's or a year's, and identifies nobody */
};

struct split {
    char *folded;
    const char *words[WORD_LIMIT];
    size_t count;
};

/* The last word holds all that is past the limit. */
static struct split split_name(const char *name)
{
    struct split split = {.folded = words_folded(name)};
    for (char *rest = *split.folded ? split.folded : NULL; rest;) {
        bool is_last = split.count + 1 == WORD_LIMIT;
        split.words[split.count++] = strsep(&rest, is_last ? "" : " ");
    }
    return split;
}

static bool is_small_number(const char *word)
{
    return words_all_digits(word) && strlen(word) <= TELLING_DIGITS;
}

/* Whether a word could be an id: someone's, or one as long as this person's that is no year. */
static bool may_be_an_id(const struct roster *roster, const struct person *person, const char *word)
{
    if (strlen(word) < SHORTEST_ID_DIGITS)
        return false;
    struct positions owners = {0};
    char *key = words_key(word);
    roster_find(roster, KEY_LOGIN, key, &owners);
    free(key);
    free(owners.items);
    bool is_year = strlen(word) == TELLING_DIGITS && text_starts_with(word, "20");
    return owners.count > 0 ||
           (!is_year && words_all_digits(person->id) && strlen(word) == strlen(person->id));
}

static bool rest_agrees(const struct roster *roster, const struct split *split, size_t first,
                        size_t end, const char *common, const struct person *person)
{
    for (size_t i = 0; i < split->count; i++) {
        const char *word = split->words[i];
        bool is_number =
            is_small_number(word) && (!may_be_an_id(roster, person, word) ||
                                      (i > 0 && platform_is_course_code(split->words[i - 1])));
        bool harmless = (i >= first && i < end) || is_number || platform_is_task_word(word) ||
                        words_listed(common, ' ', word);
        if (!harmless && !(*person->name ? person_may_be_named(person, word)
                                         : person_has_key(person, KEY_LOGIN, word)))
            return false;
    }
    return true;
}

static char *key_of_run(const struct split *split, size_t first, size_t end)
{
    struct text run = {0};
    for (size_t i = first; i < end; i++)
        text_add(&run, "%s", split->words[i]);
    char *key = words_key(run.data);
    text_free(&run);
    return key;
}

static bool is_telling(const struct split *split, size_t first, size_t end, const char *key,
                       const char *common)
{
    bool all_common = true;
    for (size_t i = first; i < end; i++)
        all_common &= words_listed(common, ' ', split->words[i]);
    return end - first == split->count ||
           (!all_common && !(words_all_digits(key) && strlen(key) < TELLING_DIGITS));
}

void match_words(const struct roster *roster, const char *name, const char *common,
                 struct positions *agreeing, struct positions *mentioned, bool *names_group)
{
    static const enum key_kind kinds[] = {KEY_LOGIN, KEY_NAME, KEY_GROUP};
    struct split split = split_name(name);
    /* The longest runs come first, and one that agrees hides those within it: ann-lee hides lee. */
    size_t taken_first = 0, taken_end = 0;
    for (size_t length = split.count; length > 0; length--) {
        for (size_t first = 0, end = length; end <= split.count; first++, end++) {
            char *key = key_of_run(&split, first, end);
            bool wanted = !(first >= taken_first && end <= taken_end) &&
                          is_telling(&split, first, end, key, common);
            for (size_t k = 0; wanted && k < COUNT_OF(kinds); k++) {
                struct positions found = {0};
                roster_find(roster, kinds[k], key, &found);
                for (size_t i = 0; i < found.count; i++) {
                    positions_add(mentioned, found.items[i]);
                    if (!rest_agrees(roster, &split, first, end, common,
                                     &roster->people[found.items[i]]))
                        continue;
                    positions_add(agreeing, found.items[i]);
                    *names_group |= kinds[k] == KEY_GROUP;
                    taken_first = first;
                    taken_end = end;
                }
                free(found.items);
            }
            free(key);
        }
    }
    free(split.folded);
}

static bool is_free_form(const struct claim *claim)
{
    return claim->platform == PLATFORM_FOLDER || claim->platform == PLATFORM_BLACKBOARD;
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

char *match_common_words(const struct roster *roster, const struct claim *claims, size_t count)
{
    struct arena arena = {0};
    const char **words = NULL;
    size_t word_count = 0, name_count = 0;
    for (size_t i = 0; i < count; i++) {
        struct split split = split_name(is_free_form(&claims[i]) ? claims[i].name : "");
        name_count += split.count > 0;
        for (size_t k = 0; k < split.count; k++) {
            words = memory_grow(words, word_count, sizeof *words);
            words[word_count++] = arena_format(&arena, "%s", split.words[k]);
        }
        free(split.folded);
    }
    if (word_count > 0)
        qsort(words, word_count, sizeof *words, by_text);
    struct text common = {0};
    for (size_t first = 0, end = 0; first < word_count; first = end) {
        while (end < word_count && strcmp(words[end], words[first]) == 0)
            end++;
        struct positions owners = {0};
        roster_find(roster, KEY_LOGIN, words[first], &owners);
        if (end - first >= 2 && 2 * (end - first) > name_count &&
            (owners.count == 0 || is_small_number(words[first])))
            text_add(&common, "%s ", words[first]);
        free(owners.items);
    }
    free(words);
    arena_free(&arena);
    return text_take(&common);
}
