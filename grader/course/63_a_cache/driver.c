#include "protocol.h"

static const struct lab_machine *machine;
static struct review_answer *answer;

static uint64_t serve(uint32_t product, uint64_t cost_ns)
{
    static uint64_t worked_ns;
    if (worked_ns < machine->warming_ns) {
        double still_cold = 1 - (double)worked_ns / (double)machine->warming_ns;
        cost_ns = (uint64_t)((double)cost_ns * (1 + (machine->cold_factor - 1) * still_cold));
    }
    worked_ns += cost_ns;
    review_count_call(answer);
    runtime_mark(0, product, cost_ns);
    return 100 + product % 9900;
}

static uint64_t plain(uint32_t product)
{
    return serve(product, machine->database_ns);
}

static uint64_t cached(uint32_t product)
{
    static struct cache cache;
    return serve(product, cached_cost_ns(machine, &cache, product));
}

static uint32_t logged(unsigned request)
{
    review_count_call(answer);
    runtime_kernels[0]();
    return machine->products[review_index(answer, request, LOGGED_REQUESTS)];
}

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    machine = input;
    answer = output;
    struct conclusion found = machine->swapped
                                  ? compare_services(cached, plain, logged, runtime_now)
                                  : compare_services(plain, cached, logged, runtime_now);
    review_deliver(answer, machine->swapped, found.plain_ns, found.cached_ns, found.claim_holds);
}
