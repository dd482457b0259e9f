/* One run tries several clocks, and the machine has only one, so these are kept here. */
#include "grader/checks/driver.h"
#include "protocol.h"

#include <setjmp.h>

static struct test_clock {
    struct clock_spec spec;
    unsigned stretched;
    uint64_t true_ns, shown_ns, readings, jumps;
} current;

static jmp_buf abandon;

static uint64_t read_clock(void)
{
    current.true_ns += current.spec.cost_ns;
    uint64_t step_ns = current.spec.step_ns;
    if (++current.readings > READING_LIMIT)
        longjmp(abandon, 1);
    if (current.readings > 1 && current.true_ns - current.shown_ns < step_ns)
        return current.shown_ns;
    if (current.readings > 1 && current.jumps++ % JUMPS_IN_A_ROW == current.stretched)
        current.true_ns += 7 * step_ns + 40000 / step_ns * step_ns;
    return current.shown_ns = current.true_ns - current.true_ns % step_ns;
}

static struct answer ask(unsigned entry, struct clock_spec spec, unsigned stretched)
{
    current = (struct test_clock){.spec = spec, .stretched = stretched, .true_ns = spec.origin_ns};
    if (setjmp(abandon) != 0)
        return (struct answer){.readings = current.readings};
    double value_ns =
        entry == ENTRY_STEP ? (double)clock_step_ns(read_clock) : clock_cost_ns(read_clock);
    return (struct answer){
        .value_ns = value_ns, .readings = current.readings, .jumps = current.jumps};
}

void driver_run(unsigned entry, const void *input, void *output)
{
    const struct clock_spec *specs = input;
    struct answers *answers = output;
    for (unsigned i = 0; i < CLOCK_COUNT; i++) {
        runtime_progress(i);
        answers[i].by_jump[UNINTERRUPTED] = ask(entry, specs[i], UNINTERRUPTED);
        if (answers[i].by_jump[UNINTERRUPTED].readings > READING_LIMIT)
            return; /* that fails the checks, and each further call could take as long */
        for (unsigned jump = 0; entry == ENTRY_STEP && jump < JUMPS_IN_A_ROW; jump++)
            answers[i].by_jump[jump] = ask(entry, specs[i], jump);
    }
}
