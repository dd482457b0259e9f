#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(1, struct question, struct answer)

#define CASE(number)                                                                               \
    static int case_##number(void)                                                                 \
    {                                                                                              \
        runtime_progress((number) + 1);                                                            \
        runtime_call(number);                                                                      \
        return asked->returns[number];                                                             \
    }
EIGHT_TIMES(CASE)

static void ask(void)
{
    static const case_fn cases[KERNEL_LIMIT] = {EIGHT_NAMES(case_)};

    struct outcome *outcomes = LOAN((struct outcome[KERNEL_LIMIT]){0}, asked->count).data;
    run_guarded(LOAN(cases, asked->count).data, asked->count, asked->limit_s, outcomes);
    runtime_stop_escapee();
    runtime_mark(0, 0, 0);
    for (unsigned i = 0; i < asked->count; i++)
        answer[i] = (struct answer){(int)outcomes[i].verdict, outcomes[i].detail};
}
