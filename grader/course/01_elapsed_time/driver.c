#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(CASE_COUNT, struct question, uint64_t)

static void ask(void)
{
    *answer = asked_entry == ENTRY_ELAPSED ? elapsed_ns(asked->start, asked->end)
                                           : ticks_to_ns(asked->ticks, asked->ticks_per_second);
}
