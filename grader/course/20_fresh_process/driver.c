#include "grader/runtime/runtime.h"
#include "protocol.h"

#define CASE(number)                                                                               \
    static void case_##number(void)                                                                \
    {                                                                                              \
        runtime_mark(number, 0, 0);                                                                \
        runtime_call((number) % KERNEL_LIMIT);                                                     \
    }
CASE(0)
CASE(1)
CASE(2)
CASE(3)
CASE(4)
CASE(5)
CASE(6)
CASE(7)
CASE(8)
CASE(9)

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    static const case_fn cases[MOST_CASES] = {case_0, case_1, case_2, case_3, case_4,
                                              case_5, case_6, case_7, case_8, case_9};
    int returned = run_cases(cases, *(const unsigned *)input);
    runtime_stop_escapee();
    *(int *)output = returned;
}
