/* Plays each kernel's windows to settle(), and counts how many it takes. */
#include "grader/checks/driver.h"
#include "protocol.h"

#include <setjmp.h>

DRIVE_CASES(KERNEL_COUNT, struct series, struct answer)

static jmp_buf abandon;

static double next_window(void)
{
    if (answer->taken >= WINDOW_LIMIT)
        longjmp(abandon, 1);
    return asked->windows_ns[answer->taken++];
}

static void ask(void)
{
    if (setjmp(abandon) != 0)
        return;
    struct settling result = settle(next_window);
    runtime_stop_escapee();
    answer->returned = 1;
    answer->settled = result.settled;
    answer->windows = result.windows;
    answer->last_ns = result.last_ns;
}
