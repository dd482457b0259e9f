#include "grader/checks/review_driver.h"
#include "protocol.h"

static unsigned lines_held;

static void direct(const char *line)
{
    (void)line;
    review_count_call();
    runtime_kernels[STEP_DIRECT]();
}

static void buffered(const char *line)
{
    (void)line;
    review_count_call();
    runtime_kernels[STEP_COLLECT]();
    if (++lines_held < machine->buffer_lines)
        return;
    runtime_kernels[STEP_WRITE_BUFFER]();
    lines_held = 0;
}

static void run_lab(void)
{
    lines_held = machine->lines_held_at_start;
    struct conclusion found = compare_loggers(direct, buffered);
    review_deliver(false, found.direct_ns, found.buffered_ns, found.claim_holds);
}
