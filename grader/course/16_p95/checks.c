/* Exercise 16: the shared check of a percentile, for the p95 and then for every other. */
#include "grader/checks/exercise.h"
#include "grader/checks/summary.h"

static void judge_percentiles(struct judge *judge)
{
    summary_judge(
        judge, SUMMARY_P95, 0,
        &(struct summary_checks){
            .value = "p95", .any_size = "p95", .untouched = "manners", .empty = "manners"});
    summary_judge(judge, SUMMARY_PERCENTILE, 1,
                  &(struct summary_checks){.value = "percentile",
                                           .any_size = "percentile",
                                           .untouched = "manners",
                                           .empty = "manners"});
}

const struct grading grading = {
    .functions = {"percentile", "p95"},
    .checks = {{"p95", .points = 50, .pass = "the nearest rank, for sets of 1 to 10,000 values"},
               {"percentile", .points = 40,
                .pass = "the rank is exact for every percent from 1 to 100"},
               {"manners", .points = 10,
                .pass = "the caller's array is left as it was, and no values give NAN"}},
    .judge = judge_percentiles,
};
