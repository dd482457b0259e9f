/* Plays each kernel's windows to settle(), and counts how many it takes. */
#include "grader/course/12_steady_state/protocol.h"
#include "grader/runtime/runtime.h"

#include <setjmp.h>

static const double *windows_ns;
static struct answer *answer;
static jmp_buf abandon;

static double next_window(void)
{
    if (answer->taken >= WINDOW_LIMIT)
        longjmp(abandon, 1);
    return windows_ns[answer->taken++];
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

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    const struct question *question = input;
    for (uint32_t k = 0; k < KERNEL_COUNT; k++) {
        runtime_progress(k);
        windows_ns = question->windows_ns[k];
        answer = (struct answer *)output + k;
        ask();
    }
}
