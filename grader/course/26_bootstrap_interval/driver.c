#include "grader/checks/driver.h"
#include "protocol.h"

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    const struct question *question = input;
    for (size_t i = 0; i < CALL_COUNT; i++) {
        struct loan copy = LOAN(&question->sets[question->calls[i].set], 1);
        runtime_progress((uint32_t)i);
        struct answer *answer = (struct answer *)output + i;
        answer->interval =
            bootstrap(copy.data, question->calls[i].resamples, question->calls[i].seed);
        answer->changed_input = loan_was_changed(copy);
    }
}
