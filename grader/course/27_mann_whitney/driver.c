#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(PAIR_COUNT, struct pair, struct answer)

static void ask(void)
{
    runtime_expect_quick(asked->a_count + asked->b_count <= QUICK_COUNT);
    struct loan a = LOAN(asked->a, asked->a_count), b = LOAN(asked->b, asked->b_count);
    answer->test = mann_whitney(a.data, asked->a_count, b.data, asked->b_count);
    answer->changed_input = loan_was_changed(a);
    answer->changed_input |= loan_was_changed(b);
}
