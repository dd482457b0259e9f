#include "grader/checks/input_copy.h"
#include "grader/runtime/runtime.h"
#include "protocol.h"

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    for (size_t i = 0; i < PAIR_COUNT; i++) {
        const struct pair *original = (const struct pair *)input + i;
        struct input_copy copy = input_copy_of(original, sizeof *original);
        const struct pair *pair = copy.data;
        struct answer *answer = (struct answer *)output + i;
        runtime_progress((uint32_t)i);
        answer->test = mann_whitney(pair->a, pair->a_count, pair->b, pair->b_count);
        answer->changed_input = input_copy_changed(copy);
    }
}
