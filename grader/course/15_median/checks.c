/* Exercise 15: the shared check of a median, with a verdict for each rule. */
#include "grader/checks/exercise.h"
#include "grader/checks/summary.h"

static void judge_median(struct judge *judge)
{
    summary_judge(
        judge, SUMMARY_MEDIAN, 0,
        &(struct summary_checks){
            .value = "middle", .any_size = "any_size", .untouched = "untouched", .empty = "empty"});
}

const struct grading grading = {
    .functions = {"median"},
    .checks = {{"middle", .points = 40, .pass = "right for odd and even counts, in any order"},
               {"any_size", .points = 25,
                .pass = "right for values that are very close or very far apart"},
               {"untouched", .points = 25, .pass = "the caller's array is left as it was"},
               {"empty", .points = 10, .pass = "no values give NAN"}},
    .judge = judge_median,
};
