/* What a platform's bundle grades, and how it counts: read from --ex, --seed, --course and
 * --leaderboard, both when the bundle is packed and each time that it runs. */
#ifndef GRADER_COMMANDS_INSTRUCTOR_PACKAGE_ASSIGNMENT_H
#define GRADER_COMMANDS_INSTRUCTOR_PACKAGE_ASSIGNMENT_H

#include "grader/class/policy/scoring.h"
#include "grader/commands/cli/command.h"

struct assignment {
    struct catalog catalog;
    struct syllabus syllabus;
    struct selection selection; /* --ex, else the course file's, else the default */
    uint64_t seed;
    uint64_t ranking_seed; /* for a contest; it starts as the same */
    bool leaderboard;
};

/* default_list is NULL for all exercises. Free the assignment either way. */
bool assignment_read(const struct arguments *arguments, const char *default_list,
                     struct assignment *assignment, struct error *error);
void assignment_free(struct assignment *assignment);

bool assignment_has_contest(const struct assignment *assignment);
bool assignment_can_be_graded(const struct assignment *assignment, struct error *error);
uint64_t assignment_seed(const struct assignment *assignment, const struct exercise *exercise);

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
