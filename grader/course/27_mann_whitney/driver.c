#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(PAIR_COUNT, struct pair, struct answer)

static void ask(void)
{
    struct input_copy copy = input_copy_of(asked, sizeof *asked);
    const struct pair *pair = copy.data;
    answer->test = mann_whitney(pair->a, pair->a_count, pair->b, pair->b_count);
    answer->changed_input = input_copy_changed(copy);
}
