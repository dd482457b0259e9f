/* Whose a hand-in is. It joins a person only if something identifies them and nothing known about
 * it disagrees; anything less is a doubt, which names those whose work it might be. */
#ifndef GRADER_CLASS_ROSTER_MATCH_H
#define GRADER_CLASS_ROSTER_MATCH_H

#include "grader/class/roster/roster.h"

/* What a hand-in says of itself. */
struct claim {
    enum platform platform;
    const char *name, *id;
};

struct match {
    struct positions people; /* the owners, with all of their group; or else the candidates */
    size_t sender;           /* the owner whom it names, or SIZE_MAX if it names a group */
    char *doubt;             /* NULL if the owners are known */
};

/* One match for each claim. They are judged together, since the class shows which words name the
 * assignment and whether the roster's ids are the platform's. */
struct match *match_all(const struct roster *roster, const struct claim *claims, size_t count);
void match_free_all(struct match *matches, size_t count);

/* Whether someone has this id, and this whole name or a group of this name. */
bool match_confirms(const struct roster *roster, const char *id, const char *name);

/* Whether someone has this number, and a word of their name is in this one. */
bool match_is_student_number(const struct roster *roster, uint64_t number, const char *name);

/* The rest is shared by match.c and match_words.c. */

/* Adds to agreeing those whom a free-form name identifies with no word left over that could be
 * someone else's, and to mentioned all whom it identifies. common lists words to pass over. */
void match_words(const struct roster *roster, const char *name, const char *common,
                 struct positions *agreeing, struct positions *mentioned, bool *names_group);

/* The words that most free-form names hold and that are small numbers or nobody's login, such as
 * the assignment's. The caller frees them. */
char *match_common_words(const struct roster *roster, const struct claim *claims, size_t count);

#endif
