#include "protocol.h"

static const struct lab_machine *machine;
static struct review_answer *answer;
static unsigned lines_held;

static void direct(const char *line)
{
    (void)line;
    review_count_call(answer);
    runtime_kernels[STEP_DIRECT]();
}

static void buffered(const char *line)
{
    (void)line;
    review_count_call(answer);
    runtime_kernels[STEP_COLLECT]();
    if (++lines_held < machine->buffer_lines)
        return;
    runtime_kernels[STEP_WRITE_BUFFER]();
    lines_held = 0;
}

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    machine = input;
    answer = output;
    lines_held = machine->lines_held_at_start;
    struct conclusion found = compare_loggers(direct, buffered);
    review_deliver(answer, false, found.direct_ns, found.buffered_ns, found.claim_holds);
}
