#include "harness/findings/gate.h"

bool bl_is_regression(const struct bl_result *result)
{
    return result->comparison &&
           (result->finding.outcome == BL_OUTCOME_SLOWER || result->finding.total_slower);
}

enum bl_exit_status bl_gate(const struct bl_study *study, size_t vanished, const char **why)
{
    bool slower = false, failed = false, too_few = false, undecided = false;
    for (size_t i = 0; i < study->result_count; i++) {
        const struct bl_result *result = &study->results[i];
        slower |= bl_is_regression(result);
        failed |= !bl_succeeded(result);
        too_few |= result->comparison && result->comparison->too_few;
        undecided |= result->comparison && result->finding.outcome == BL_OUTCOME_UNDECIDED;
    }
    const struct {
        bool applies;
        enum bl_exit_status status;
        const char *why;
    } obstacles[] = {
        {.applies = slower, .status = BL_EXIT_NO, .why = "a case is slower"},
        {.applies = failed, .status = BL_EXIT_TROUBLE, .why = "a case failed"},
        {.applies = vanished > 0,
         .status = BL_EXIT_TROUBLE,
         .why = "a case of the old build is not in the new one"},
        {.applies = study->comparison_count == 0,
         .status = BL_EXIT_TROUBLE,
         .why = "no case has a rival, so nothing was compared"},
        {.applies = too_few,
         .status = BL_EXIT_TROUBLE,
         .why = "a case had too few rounds to show any regression"},
        {.applies = undecided && study->options.fail_on_undecided,
         .status = BL_EXIT_NO,
         .why = "a case is undecided"},
    };
    for (size_t i = 0; i < sizeof obstacles / sizeof *obstacles; i++) {
        *why = obstacles[i].why;
        if (obstacles[i].applies)
            return obstacles[i].status;
    }
    return BL_EXIT_DONE;
}
