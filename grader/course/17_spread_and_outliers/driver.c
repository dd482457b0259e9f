#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(SET_COUNT, struct question, struct answer)

static void ask(void)
{
    static bool flagged[MAX_VALUES];
    struct input_copy values = input_copy_of(asked->values, asked->count * sizeof(double));
    memset(flagged, asked_index == FIXED_SETS - 1, asked->count); /* so that one left unset shows */
    struct spread spread = describe(values.data, asked->count, flagged);
    *answer = (struct answer){.median = spread.median,
                              .p95 = spread.p95,
                              .iqr = spread.iqr,
                              .outliers = spread.outliers,
                              .noisy = spread.noisy};
    answer->changed_input = input_copy_changed(values);
    memcpy(answer->flagged, flagged, asked->count);
}
