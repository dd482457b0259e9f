#include "grader/checks/driver.h"
#include "ex02.h"

DRIVE_KERNELS(uint64_t)

static void ask(void)
{
    *answer = time_once(runtime_kernels[asked_index]);
}
