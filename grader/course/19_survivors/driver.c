#include "grader/checks/input_copy.h"
#include "grader/runtime/runtime.h"
#include "protocol.h"

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    const struct question *question = input;
    for (size_t i = 0; i < LOG_COUNT; i++) {
        const struct request *log = question->pool + question->starts[i];
        size_t n = question->starts[i + 1] - question->starts[i];
        struct input_copy requests = input_copy_of(log, n * sizeof *log);
        runtime_progress((uint32_t)i);
        struct summary summary = summarise(requests.data, n);
        struct answer *answer = (struct answer *)output + i;
        *answer = (struct answer){.counts = {[COMPLETED] = summary.completed,
                                             [FAILED] = summary.failed,
                                             [TIMED_OUT] = summary.timed_out},
                                  .ms = {summary.p50.ms, summary.p95.ms},
                                  .at_least = {summary.p50.at_least, summary.p95.at_least},
                                  .changed_input = input_copy_changed(requests)};
    }
}
