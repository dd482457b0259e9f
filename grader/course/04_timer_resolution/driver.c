/* One run tries several clocks, and the machine has only one, so these are kept here. */
#include "grader/runtime/runtime.h"
#include "protocol.h"

static struct {
    struct clock_spec spec;
    unsigned stretched;
    uint64_t true_ns, shown_ns, readings, jumps;
} current;

static uint64_t read_clock(void)
{
    current.true_ns += current.spec.cost_ns;
    uint64_t step_ns = current.spec.step_ns;
    if (current.readings++ > 0 && current.true_ns - current.shown_ns < step_ns)
        return current.shown_ns;
    if (current.readings > 1 && current.jumps++ % JUMPS_IN_A_ROW == current.stretched)
        current.true_ns += 7 * step_ns + 40000 / step_ns * step_ns;
    return current.shown_ns = current.true_ns - current.true_ns % step_ns;
}

void driver_run(unsigned entry, const void *input, void *output)
{
    const struct clock_spec *specs = input;
    struct answers *answers = output;
    for (unsigned i = 0; i < CLOCK_COUNT; i++) {
        for (unsigned jump = entry == ENTRY_STEP ? 0 : UNINTERRUPTED; jump <= UNINTERRUPTED;
             jump++) {
            current.spec = specs[i];
            current.stretched = jump;
            current.true_ns = specs[i].origin_ns;
            current.readings = current.jumps = 0;
            answers[i].by_jump[jump].value_ns =
                entry == ENTRY_STEP ? (double)clock_step_ns(read_clock) : clock_cost_ns(read_clock);
            answers[i].by_jump[jump].readings = current.readings;
        }
    }
}
