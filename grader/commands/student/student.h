/* What the student's commands share: the course, how to grade, and where each exercise stands. */
#ifndef GRADER_COMMANDS_STUDENT_STUDENT_H
#define GRADER_COMMANDS_STUDENT_STUDENT_H

#include "grader/commands/cli/command.h"
#include "grader/commands/student/progress.h"

// clang-format off
#define STUDENT_SEED_OPTION {"seed", "S", "grade on another simulated machine; the default is 1"}
#define STUDENT_COMPILER_OPTION \
    {"cc", "CC", "the compiler; the default is $CC, else the one that built the kit"}
// clang-format on

struct student_context {
    const struct arguments *arguments;
    struct sandbox_options options;
    uint64_t seed;
    bool colour;
};

enum stage {
    STAGE_UNREADABLE, /* the file is missing or cannot be read */
    STAGE_ABSENT,     /* a lab that this workspace does not have */
    STAGE_WITHHELD,   /* only the instructor can grade it */
    STAGE_UNTOUCHED,  /* it is still the starter */
    STAGE_UNGRADED,   /* it has changed since it was last graded */
    STAGE_STARTED,
    STAGE_SOLVED,
};

struct assessment {
    enum stage stage;
    struct progress progress;
    bool troubled; /* the file could not be read or graded */
    struct error trouble;
};

struct course_progress {
    struct solved_count {
        size_t solved, total;
    } exercises, labs;
    bool troubled;
};

enum regrading {
    REGRADE_NOTHING, /* and trust a stored grade even if the checks have changed since */
    REGRADE_EDITED,  /* a file that is neither the starter nor what these checks last graded */
    REGRADE_EVERYTHING,
};

/* In a COMMAND, in place of .run: sets up the context from the options, and gives it to a function
 * that returns the exit status. */
#define STUDENT_WORK(function) .run = student_run, .work = (function)
int student_run(const struct arguments *arguments, struct error *error);

/* The exercise that the first operand names, else the one that the name of --file does, else the
 * first unsolved one. With none left, that is an error. */
const struct exercise *student_exercise(const struct student_context *context, struct error *error);

/* The same, for a command to which having solved everything is no error: *exercise is then NULL. */
bool student_exercise_if_any(const struct student_context *context,
                             const struct exercise **exercise, struct error *error);

/* False, with the error set, for a private exercise whose checks this copy lacks. */
bool student_has_checks(const struct exercise *exercise, struct error *error);

/* The first unsolved exercise after the given one, going round; from the start if that is NULL.
 * A lab comes only once every other exercise is solved. */
const struct exercise *student_next_unsolved(const struct student_context *context,
                                             const struct exercise *after,
                                             enum regrading regrading);

/* Grades a source of an exercise and, unless it came by --file, saves the outcome. Returns the
 * progress. If the student asked for this grade, the exercise becomes the one last checked. */
struct progress student_grade(const struct student_context *context,
                              const struct exercise *exercise, const struct text *source,
                              bool asked_for, struct report *report);

/* False, with the error set, after a fault of the grader's. */
bool student_was_graded(const struct report *report, struct error *error);

struct assessment student_assess(const struct student_context *context,
                                 const struct exercise *exercise, enum regrading regrading);

void student_count(struct course_progress *course, const struct exercise *exercise,
                   const struct assessment *assessment);

#endif
