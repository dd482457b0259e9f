/* Exercise 1. The input that goes wrong, and by how much, say which check pays for it. */
#include "checks.h"

static void judge_both(struct judge *judge)
{
    judge_elapsed(judge);
    judge_ticks(judge);
    judge_pass(judge, "borrow", "short intervals are right, across the turn of a second too");
    judge_pass(judge, "long_times", "intervals from seconds to a century are right");
    judge_pass(judge, "overflow", "counts of up to 2^64 - 1 ticks convert without wrapping");
    judge_pass(judge, "precision", "no answer was rounded on the way");
}

const struct grading grading = {
    .functions = {"elapsed_ns", "ticks_to_ns"},
    .checks = {{"borrow", .points = 30},
               {"long_times", .points = 20},
               {"overflow", .points = 25},
               {"precision", .points = 25}},
    .judge = judge_both,
};
