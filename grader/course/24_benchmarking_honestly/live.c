/* Exercise 24 on the real machine: the student's stopwatch beside the harness. */
#include "grader/live/live.h"

#include "ex24.h"

#include <sys/wait.h>

enum {
    CASE_COUNT = 3,
    LOOP_STEPS = 20000000,
};

static uint64_t stir(uint64_t state)
{
    for (uint64_t i = 0; i < LOOP_STEPS; i++)
        state = (state ^ i) * 0x9e3779b97f4a7c15U;
    return state;
}

static void show_the_optimiser(void)
{
    uint64_t start_ns = live_now();
    stir(start_ns);
    uint64_t middle_ns = live_now();
    live_sink = stir(middle_ns);
    uint64_t end_ns = live_now();
    printf("\nThose kernels are in another file, so the compiler had to make every call. Here\n"
           "are 20 million multiplications that it can see, compiled with -O2:\n");
    live_row("result thrown away", "%s", units_time((double)(middle_ns - start_ns)).text);
    live_row("result kept in a sink", "%s", units_time((double)(end_ns - middle_ns)).text);
}

static uint64_t repeat(void *context, uint64_t calls)
{
    uint64_t sum = 0;
    for (kernel_fn kernel = *(kernel_fn *)context; calls > 0; calls--)
        sum += kernel();
    return sum;
}

/* The harness's figures for a kernel, measured in a child so that this process stays cold. */
static struct bl_measurement measure_reference(kernel_fn kernel)
{
    static const struct bl_plan plan = {WARMUP_NS, WARMUP_CALLS, SAMPLE_NS, SAMPLE_COUNT};
    struct bl_measurement *measured = live_shared(sizeof *measured);
    pid_t child = fork();
    if (child == 0) {
        double per_call_ns[SAMPLE_COUNT];
        *measured =
            bl_measure(&(struct bl_subject){repeat, bl_monotonic_ns, &kernel}, &plan, per_call_ns);
        _exit(0);
    }
    if (child < 0 || waitpid(child, NULL, 0) < 0)
        perror("the reference measurement");
    return *measured;
}

int main(void)
{
    static const char *const names[CASE_COUNT] = {"hash 64 bytes", "look up in a lazy table",
                                                  "sort 1,000 numbers"};
    static const kernel_fn cases[CASE_COUNT] = {live_hash, live_lazy_table, live_sort};
    bool full = true, agree = true;
    live_columns("", "your median", "reference", "your p95", "reference", NULL);
    /* Each case's two measurements are neighbours, so that they meet the same machine. */
    for (size_t i = 0; i < CASE_COUNT; i++) {
        struct bl_measurement reference = measure_reference(cases[i]);
        struct result yours = {0};
        int returned = bench_all(&cases[i], 1, live_now, &yours);
        live_stop_escapee();
        if (returned != 0)
            printf("bench_all() returned %d, so your figures may mean nothing.\n", returned);
        live_columns(names[i], units_time(yours.median_ns).text,
                     units_time(reference.median_ns).text, units_time(yours.p95_ns).text,
                     units_time(reference.p95_ns).text, NULL);
        for (size_t k = 0; k < SAMPLE_COUNT; k++)
            full &=
                returned == 0 && yours.samples[k].end_ns - yours.samples[k].start_ns >= SAMPLE_NS;
        agree &= live_near(yours.median_ns, reference.median_ns, 1.5);
    }
    show_the_optimiser();
    live_expect(full, "Each kernel gets 30 samples of at least 10 ms.");
    live_expect_timed(agree, "Your medians are within a factor of 1.5 of the reference's. The "
                             "p95s rest on two samples each, and may be further apart.");
}
