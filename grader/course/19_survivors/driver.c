#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(LOG_COUNT, struct log, struct answer)

static void ask(void)
{
    runtime_expect_quick(asked->count <= QUICK_COUNT);
    struct loan requests = LOAN(asked->requests, asked->count);
    struct summary summary = summarise(requests.data, asked->count);
    *answer = (struct answer){.counts = {[COMPLETED] = summary.completed,
                                         [FAILED] = summary.failed,
                                         [TIMED_OUT] = summary.timed_out},
                              .ms = {summary.p50.ms, summary.p95.ms},
                              .at_least = {summary.p50.at_least, summary.p95.at_least},
                              .changed_input = loan_was_changed(requests)};
}
