/* One run tries several clocks, and the machine has only one, so these are kept here. */
#include "grader/checks/driver.h"
#include "protocol.h"

#include <setjmp.h>

DRIVE_CASES(CLOCK_COUNT, struct clock_spec, struct answers)

static struct test_clock {
    unsigned stretched;
    uint64_t true_ns, shown_ns, readings, jumps;
} current;

static jmp_buf abandon;

static uint64_t read_clock(void)
{
    current.true_ns += asked->cost_ns;
    uint64_t step_ns = asked->step_ns;
    if (++current.readings > READING_LIMIT)
        longjmp(abandon, 1);
    if (current.readings > 1 && current.true_ns - current.shown_ns < step_ns)
        return current.shown_ns;
    if (current.readings > 1 && current.jumps++ % JUMPS_IN_A_ROW == current.stretched)
        current.true_ns += 7 * step_ns + 40000 / step_ns * step_ns;
    return current.shown_ns = current.true_ns - current.true_ns % step_ns;
}

static struct answer try_clock(unsigned stretched)
{
    current = (struct test_clock){.stretched = stretched, .true_ns = asked->origin_ns};
    if (setjmp(abandon) != 0)
        return (struct answer){.readings = current.readings};
    double value_ns =
        asked_entry == ENTRY_STEP ? (double)clock_step_ns(read_clock) : clock_cost_ns(read_clock);
    return (struct answer){
        .value_ns = value_ns, .readings = current.readings, .jumps = current.jumps};
}

static void ask(void)
{
    runtime_expect_quick(false);
    answer->by_jump[UNINTERRUPTED] = try_clock(UNINTERRUPTED);
    /* A call that was abandoned fails the checks, and each further one could take as long. */
    bool goes_on = asked_entry == ENTRY_STEP && current.readings <= READING_LIMIT;
    for (unsigned jump = 0; goes_on && jump < JUMPS_IN_A_ROW; jump++)
        answer->by_jump[jump] = try_clock(jump);
}
