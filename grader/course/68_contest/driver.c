#include "grader/checks/driver.h"
#include "grader/course/68_contest/protocol.h"

static struct mailbox *mailbox;

PROGRAM_API uint64_t remaining_ns(void)
{
    return mailbox ? mailbox->remaining_ns : 0;
}

PROGRAM_API size_t run_batches(struct batch *batches, size_t count)
{
    size_t finished = 0;
    if (remaining_ns() > 0) {
        mailbox->count = count < BATCH_LIMIT ? (uint32_t)count : BATCH_LIMIT;
        if (count > 0)
            memcpy(mailbox->batches, batches, mailbox->count * sizeof *batches);
        runtime_ask_grader();
        finished = mailbox->finished;
    }
    for (size_t i = 0; i < count; i++)
        batches[i].elapsed_ns = i < finished ? mailbox->batches[i].elapsed_ns : 0;
    return finished;
}

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    mailbox = output;
    for (uint32_t machine = 0; machine < *(const uint32_t *)input; machine++) {
        runtime_progress(machine);
        mailbox->machine = machine;
        mailbox->remaining_ns = BUDGET_NS;
        struct estimate estimate = compare();
        runtime_stop_escapee();
        mailbox->estimates[machine] = estimate;
    }
}
