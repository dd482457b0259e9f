#include "grader/checks/driver.h"
#include "protocol.h"

static const struct question *question;

#define CASE(number)                                                                               \
    static int case_##number(void)                                                                 \
    {                                                                                              \
        runtime_progress((number) + 1);                                                            \
        runtime_call(number);                                                                      \
        return question->returns[number];                                                          \
    }
EIGHT_TIMES(CASE)

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    runtime_expect_quick(true);
    static const case_fn cases[KERNEL_LIMIT] = {EIGHT_NAMES(case_)};
    question = input;
    struct outcome *outcomes = LOAN((struct outcome[KERNEL_LIMIT]){0}, question->count).data;
    run_guarded(LOAN(cases, question->count).data, question->count, question->limit_s, outcomes);
    runtime_stop_escapee();
    runtime_mark(0, 0, 0);
    for (unsigned i = 0; i < question->count; i++)
        ((struct answer *)output)[i] =
            (struct answer){(int)outcomes[i].verdict, outcomes[i].detail};
}
