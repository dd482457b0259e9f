#include "grader/checks/kernel_step.h"

#include "grader/checks/finding.h"

struct long_phrase kernel_step_name(const struct trial *trial, uint32_t step)
{
    const struct kernel_model *model = &trial->scenario.kernels[step % KERNEL_LIMIT];
    return finding_phrase(
        "on a kernel of %s",
        units_time((double)(model->cost_ns + model->system_ns + model->blocked_ns)).text);
}
