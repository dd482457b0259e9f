/* Whose a hand-in is. It joins a person by the platform's own id, or because its name, less a
 * prefix that all the hand-ins share, is exactly one of that person's ids, logins, addresses or
 * their whole name. Anything less is a doubt. Looser readings only say who should wait for the
 * answer, and what to suggest. */
#ifndef GRADER_CLASS_ROSTER_MATCH_H
#define GRADER_CLASS_ROSTER_MATCH_H

#include "grader/class/roster/download.h"

struct match {
    struct submission *submission;
    struct person *sender; /* who has its id or its name, even if there is a doubt; or NULL */
    struct group *group;   /* the group that it is named for, or NULL */
    const char *doubt;     /* NULL if it is the group's, or else the sender's */
    struct list candidates;
    bool is_disputed;        /* set later, if two answers give it to different people */
    const char *hands_in_as; /* what an answer may be kept under for the term, or "" */
};

/* A match for each submission, in their order. */
struct list match_all(const struct roster *roster, struct list submissions);

#endif
