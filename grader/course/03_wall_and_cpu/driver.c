#include "grader/checks/driver.h"
#include "ex03.h"

DRIVE_CASES(KERNEL_LIMIT, char, struct timing)

static void ask(void)
{
    if (asked_index == 0)
        runtime_mark(0, 0, UINT64_C(3) * SECOND); /* so that no clock starts near zero */
    *answer = time_both(runtime_kernels[asked_index]);
}
