/* What a platform's bundle grades, and how it counts: read from --ex, --seed, --course and
 * --leaderboard, both when the bundle is packed and each time that it runs. */
#ifndef GRADER_COMMANDS_INSTRUCTOR_PACKAGE_ASSIGNMENT_H
#define GRADER_COMMANDS_INSTRUCTOR_PACKAGE_ASSIGNMENT_H

#include "grader/class/policy/policy.h"
#include "grader/commands/cli/command.h"

struct assignment {
    struct syllabus syllabus;
    struct selection selection; /* --ex, else the course file's, else the default */
    uint64_t seed;
    uint64_t ranking_seed; /* for a contest; it starts as the same */
    bool has_contest, leaderboard;
};

/* If no exercises are named, one that is to be graded has exercise 24, and any other has all. */
bool assignment_read(const struct arguments *arguments, bool to_grade,
                     struct assignment *assignment, struct error *error);

uint64_t assignment_seed(const struct assignment *assignment, const struct exercise *exercise);

/* The points that an exercise is worth, and the most that a student can get in all. */
double assignment_worth(const struct assignment *assignment, const struct exercise *exercise);
double assignment_total(const struct assignment *assignment);

/* Grades the starter, and checks the course's rules against the report. */
bool assignment_grade_starter(const struct assignment *assignment, const struct exercise *exercise,
                              struct report *starter, struct error *error);

/* Whether number index is among those that count, where only the best few of these values do. */
bool assignment_counts(const struct assignment *assignment, const double *points, size_t index);

#endif
