/* The audit links this into a program on the harness, with --wrap for each function here.
 *
 * The harness reads its clocks in dozens of places, and how often depends on the scheduler. Only
 * the moments at which it hands over to the user's code, or takes over from it, matter to an audit.
 * So a case's clock is read just then, and stands still at all other times. */
#include "harness/benchlings.h"
#include "harness/running/clocks.h"

#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

uint64_t __real_bl_next_batch(struct bl_state *state, uint64_t left);
void __real_bl_pause(struct bl_state *state);
void __real_bl_resume(struct bl_state *state);

static uint64_t first_ns, latest_ns;

static void tick(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    latest_ns = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    first_ns = first_ns ? first_ns : latest_ns;
}

static uint64_t ticked_ns(void *context)
{
    (void)context;
    return latest_ns - first_ns;
}

struct bl_clock __wrap_bl_real_clock(void)
{
    return (struct bl_clock){.now_ns = ticked_ns, .cpu_ns = ticked_ns};
}

/* For the deadlines of the harness's processes, which the recorder must not see. */
uint64_t __wrap_bl_monotonic_ns(void)
{
    struct timespec now;
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t __wrap_bl_next_batch(struct bl_state *state, uint64_t left)
{
    tick();
    return __real_bl_next_batch(state, left);
}

void __wrap_bl_pause(struct bl_state *state)
{
    tick();
    __real_bl_pause(state);
}

void __wrap_bl_resume(struct bl_state *state)
{
    tick();
    __real_bl_resume(state);
}
