#include "grader/checks/summary_protocol.h"
#include "protocol.h"

static void serve_bench(unsigned count, struct answer *answer)
{
    for (unsigned i = 0; i < count; i++) {
        runtime_progress(i);
        struct result result = bench(runtime_kernels[i], runtime_now);
        runtime_stop_escapee();
        answer->results[i] = result;
    }
}

/* The output is shared memory. out must not be, or a child could fill it by plain assignment. */
static void serve_bench_all(unsigned count, struct answer *answer)
{
    memset(answer->results, UNWRITTEN, sizeof answer->results);
    struct loan out = LOAN(answer->results, count);
    int returned = bench_all(LOAN(runtime_kernels, count).data, count, runtime_now, out.data);
    runtime_stop_escapee();
    answer->returned = returned;
    loan_take_back(out, answer->results);
}

void driver_run(unsigned entry, const void *input, void *output)
{
    runtime_expect_quick(true);
    if (entry == ENTRY_BENCH)
        serve_bench(*(const unsigned *)input, output);
    else if (entry == ENTRY_BENCH_ALL)
        serve_bench_all(*(const unsigned *)input, output);
    else
        summary_serve(entry == ENTRY_MEDIAN ? median : p95, NULL, input, output);
}
