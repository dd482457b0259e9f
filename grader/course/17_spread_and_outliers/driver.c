#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(SET_COUNT, struct question, struct answer)

static void ask(void)
{
    runtime_expect_quick(asked->count <= QUICK_COUNT);
    memset(answer->flagged, asked_index == FIXED_SETS - 1,
           asked->count); /* so that one left unset shows */
    struct loan values = LOAN(asked->values, asked->count),
                flagged = LOAN(answer->flagged, asked->count);
    struct spread spread = describe(values.data, asked->count, flagged.data);
    *answer = (struct answer){.median = spread.median,
                              .p95 = spread.p95,
                              .iqr = spread.iqr,
                              .outliers = spread.outliers,
                              .noisy = spread.noisy};
    answer->changed_input = loan_was_changed(values);
    loan_take_back(flagged, answer->flagged);
}
