#include "grader/runtime/runtime.h"
#include "protocol.h"

static const struct question *question;

#define CASE(number)                                                                               \
    static int case_##number(void)                                                                 \
    {                                                                                              \
        runtime_progress((number) + 1);                                                            \
        runtime_call(number);                                                                      \
        return question->returns[number];                                                          \
    }
CASE(0)
CASE(1)
CASE(2)
CASE(3)
CASE(4)
CASE(5)
CASE(6)
CASE(7)

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    static const case_fn cases[KERNEL_LIMIT] = {case_0, case_1, case_2, case_3,
                                                case_4, case_5, case_6, case_7};
    question = input;
    struct outcome outcomes[KERNEL_LIMIT] = {0};
    run_guarded(cases, question->count, question->limit_s, outcomes);
    runtime_stop_escapee();
    runtime_mark(0, 0, 0);
    for (unsigned i = 0; i < question->count; i++)
        ((struct answer *)output)[i] =
            (struct answer){(int)outcomes[i].verdict, outcomes[i].detail};
}
