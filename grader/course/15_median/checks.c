/* Exercise 15: the shared check of a median, with a verdict for each rule. */
#include "grader/checks/summary.h"

static void judge_median(struct judge *judge)
{
    summary_judge(
        judge, SUMMARY_MEDIAN, 0,
        &(struct summary_checks){
            .value = "middle", .any_size = "any_size", .untouched = "untouched", .empty = "empty"});
    judge_pass(judge, "middle", "right for odd and even counts, in any order");
    judge_pass(judge, "any_size", "right for values that are very close or very far apart");
    judge_pass(judge, "untouched", "the caller's array is left as it was");
    judge_pass(judge, "empty", "no values give NAN");
}

const struct grading grading = {
    .functions = {"median"},
    .checks = {{"middle", .points = 40},
               {"any_size", .points = 25},
               {"untouched", .points = 25},
               {"empty", .points = 10}},
    .judge = judge_median,
};
