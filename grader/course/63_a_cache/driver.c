#include "grader/checks/review_driver.h"
#include "protocol.h"

#define SPELL_REQUESTS 500

static uint64_t serve(unsigned version, uint32_t product, uint64_t cost_ns)
{
    static uint64_t worked_ns;
    unsigned spell = answer->turns[version]++ / SPELL_REQUESTS;
    if (noise != 0)
        cost_ns = (uint64_t)((double)cost_ns * machine_spell_factor(spell, noise + version));
    if (worked_ns < machine->warming_ns) {
        double still_cold = 1 - (double)worked_ns / (double)machine->warming_ns;
        cost_ns = (uint64_t)((double)cost_ns * (1 + (machine->cold_factor - 1) * still_cold));
    }
    worked_ns += cost_ns;
    review_count_call();
    runtime_mark(version, product, cost_ns);
    return 100 + product % 9900;
}

static uint64_t plain(uint32_t product)
{
    return serve(0, product, machine->database_ns);
}

static uint64_t cached(uint32_t product)
{
    static struct cache cache;
    return serve(1, product, cached_cost_ns(machine, &cache, product));
}

static uint32_t logged(unsigned request)
{
    review_count_call();
    runtime_mark(2, request, machine->log_ns);
    return machine->products[review_index(request, LOGGED_REQUESTS)];
}

static void run_lab(void)
{
    struct conclusion found = machine->swapped
                                  ? compare_services(cached, plain, logged, runtime_now)
                                  : compare_services(plain, cached, logged, runtime_now);
    review_deliver(machine->swapped, found.plain_ns, found.cached_ns, found.claim_holds);
}
