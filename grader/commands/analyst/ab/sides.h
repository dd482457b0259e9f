/* The two things that `benchlings ab` compares, as the cases of a study. Each case
 * is a group of two rivals, NAME/old and NAME/new. */
#ifndef GRADER_COMMANDS_ANALYST_AB_SIDES_H
#define GRADER_COMMANDS_ANALYST_AB_SIDES_H

#include "grader/commands/analyst/ab/instructions.h"
#include "harness/findings/study.h"
#include "harness/running/exchange.h"

enum ab_side_name {
    AB_OLD,
    AB_NEW,
    AB_SIDES
};

extern const char *const ab_side_names[AB_SIDES];

struct ab_side {
    char *given;  /* the program, the folder or the command line, fit to print */
    char **links; /* the programs to run: one, or each of a folder's */
    size_t link_count;
    char **argv;                          /* whose first word is set for each run */
    double first_run_ns, shortest_run_ns; /* of a command line */
    const struct bl_listing *listing;     /* NULL for a command line */
    const char *compiler, *flags;         /* NULL if unknown */
    const char **unmatched;               /* its cases that the other side lacks */
    size_t unmatched_count;
};

struct ab {
    struct bl_options options;
    bool commands;
    const char *prepare; /* a command line to run before each process, or NULL */
    struct counter counter;
    uint64_t *iterations; /* for each case, if its instructions are counted */
    struct ab_side sides[AB_SIDES];
    struct bl_case *cases;
    size_t case_count;
};

/* The operands are OLD, NEW and any arguments for both. What the options say is already set.
 * What this allocates lasts as long as the process. */
bool ab_find_cases(struct ab *ab, char **operands, size_t operand_count, struct error *error);

struct bl_command ab_command_of(const struct ab_side *side, size_t link);

#endif
