#include "grader/live/live.h"

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SAMPLE_COUNT = 30,
};

static pid_t first_process;

__attribute__((constructor)) static void begin(void)
{
    first_process = getpid();
    setvbuf(stdout, NULL, _IOLBF, 0); /* or a child would inherit lines and print them again */
}

void live_stop_escapee(void)
{
    if (getpid() == first_process)
        return;
    printf("A child returned from your function. End it with _exit.\n");
    _exit(0);
}

uint64_t live_now(void)
{
    return bl_monotonic_ns(NULL);
}

void live_stall(uint64_t length_ns)
{
    for (uint64_t start_ns = live_now(); live_now() - start_ns < length_ns;)
        continue;
}

void *live_shared(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        err(EXIT_FAILURE, "cannot share memory");
    return memory;
}

static uint64_t repeat(void *context, uint64_t calls)
{
    uint64_t (*kernel)(void) = *(uint64_t(**)(void))context;
    uint64_t sum = 0;
    while (calls-- > 0)
        sum += kernel();
    return sum;
}

struct bl_measurement live_reference(uint64_t (*kernel)(void))
{
    static const struct bl_plan plan = {300000000, 5, 10000000, SAMPLE_COUNT};
    struct bl_measurement measured = {NAN, NAN, 0};
    int ends[2];
    if (pipe(ends) != 0)
        return measured;
    pid_t child = fork();
    if (child == 0) {
        double per_call_ns[SAMPLE_COUNT];
        measured =
            bl_measure(&(struct bl_subject){repeat, bl_monotonic_ns, &kernel}, &plan, per_call_ns);
        _exit(write(ends[1], &measured, sizeof measured) < 0);
    }
    close(ends[1]);
    if (child < 0 || read(ends[0], &measured, sizeof measured) < 0)
        perror("the reference measurement");
    close(ends[0]);
    if (child > 0)
        waitpid(child, NULL, 0);
    return measured;
}
