/* What a platform's bundle grades, and how it counts: read from --ex, --seed, --course and
 * --leaderboard, both when the bundle is packed and each time that it runs. */
#ifndef GRADER_COMMANDS_INSTRUCTOR_PACKAGE_ASSIGNMENT_H
#define GRADER_COMMANDS_INSTRUCTOR_PACKAGE_ASSIGNMENT_H

#include "grader/class/policy/scoring.h"
#include "grader/commands/cli/command.h"

struct assignment {
    struct catalog catalog;
    struct syllabus syllabus;
    struct selection selection; /* --ex, else the course file's, else empty */
    uint64_t seed;
    bool leaderboard;
};

/* An empty selection becomes default_list, unless that is NULL. Free the assignment either way. */
bool assignment_read(const struct arguments *arguments, const char *default_list,
                     struct assignment *assignment, struct error *error);
void assignment_free(struct assignment *assignment);

/* The points that an exercise is worth, and the most that a student can get in all. */
double assignment_worth(const struct assignment *assignment, const struct exercise *exercise);
double assignment_total(const struct assignment *assignment);

/* Grades the starter if the course's rules need it, and checks those rules against the report. The
 * caller frees the report either way. */
bool assignment_grade_starter(const struct assignment *assignment, const struct exercise *exercise,
                              struct report *starter, struct error *error);

/* Whether number index is among those that count, where only the best few of these values do. */
bool assignment_counts(const struct assignment *assignment, const double *points, size_t index);

#endif
