#include "grader/checks/driver.h"
#include "protocol.h"

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    const struct question *question = input;
    for (size_t i = 0; i < CALL_COUNT; i++) {
        const struct timings *original = &question->sets[question->calls[i].set];
        struct input_copy copy = input_copy_of(original, sizeof *original);
        runtime_progress((uint32_t)i);
        struct answer *answer = (struct answer *)output + i;
        answer->interval =
            bootstrap(copy.data, question->calls[i].resamples, question->calls[i].seed);
        answer->changed_input = input_copy_changed(copy);
    }
}
