#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(1, unsigned, int)

#define CASE(number)                                                                               \
    static void case_##number(void)                                                                \
    {                                                                                              \
        runtime_mark(number, 0, 0);                                                                \
        runtime_call((number) % KERNEL_LIMIT);                                                     \
    }
EIGHT_TIMES(CASE)
CASE(8)
CASE(9)

static void ask(void)
{
    static const case_fn cases[MOST_CASES] = {EIGHT_NAMES(case_), case_8, case_9};
    int returned = run_cases(LOAN(cases, *asked).data, *asked);
    runtime_stop_escapee();
    *answer = returned;
}
