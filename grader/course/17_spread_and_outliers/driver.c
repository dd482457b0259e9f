#include "grader/checks/input_copy.h"
#include "grader/runtime/runtime.h"
#include "protocol.h"

#include <string.h>

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    const struct question *question = input;
    struct answer *answer = output;
    static bool flagged[MAX_VALUES];
    for (size_t set = 0; set < SET_COUNT; set++) {
        size_t start = question->starts[set], n = question->starts[set + 1] - start;
        struct input_copy values = input_copy_of(question->pool + start, n * sizeof(double));
        memset(flagged, set == FIXED_SETS - 1, n); /* so that a flag left unset shows */
        runtime_progress((uint32_t)set);
        struct spread spread = describe(values.data, n, flagged);
        answer->sets[set].median = spread.median;
        answer->sets[set].p95 = spread.p95;
        answer->sets[set].iqr = spread.iqr;
        answer->sets[set].outliers = spread.outliers;
        answer->sets[set].noisy = spread.noisy;
        answer->sets[set].changed_input = input_copy_changed(values);
        memcpy(answer->flagged + start, flagged, n);
    }
}
