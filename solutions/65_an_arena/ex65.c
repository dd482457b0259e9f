/* Lab 65: An arena. The author ran both allocators in each process, kept the best process, and
 * passed over the ones that died. */
#include "ex65.h"

#include <math.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PROCESSES = 5,
    JOBS = 10,
};

/* What the processes of one allocator measured. The dead are those that it lacks. */
struct figures {
    double ns[PROCESSES];
    size_t count;
};

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Each process has luck of its own. The least figure is the luckiest, and the median is typical. */
static double typical_ns(struct figures *figures)
{
    size_t n = figures->count;
    qsort(figures->ns, n, sizeof *figures->ns, ascending);
    return n > 0 ? (figures->ns[(n - 1) / 2] + figures->ns[n / 2]) / 2 : NAN;
}

static double time_job(job_fn job, clock_fn now)
{
    uint64_t start_ns = now();
    for (int i = 0; i < JOBS; i++)
        job();
    return (double)(now() - start_ns) / JOBS;
}

/* The child runs one allocator, and its parent has run neither, so its heap is its own. */
static void add_process(job_fn job, clock_fn now, struct figures *figures)
{
    int ends[2];
    if (pipe(ends) != 0)
        abort();
    double ns;
    pid_t child = fork();
    if (child == 0) {
        ns = time_job(job, now);
        _exit(write(ends[1], &ns, sizeof ns) != sizeof ns);
    }
    close(ends[1]);
    bool received = read(ends[0], &ns, sizeof ns) == sizeof ns;
    close(ends[0]);
    int status;
    if (child < 0 || waitpid(child, &status, 0) != child)
        abort();
    if (received && WIFEXITED(status) && WEXITSTATUS(status) == 0)
        figures->ns[figures->count++] = ns;
}

struct conclusion compare_allocators(job_fn with_arena, job_fn with_malloc, clock_fn now)
{
    struct figures arena = {0}, heap = {0};
    for (int i = 0; i < PROCESSES; i++) {
        add_process(with_arena, now, &arena);
        add_process(with_malloc, now, &heap);
    }

    /* A process that died is a result, and one such result is enough to refute "always". */
    bool always_worked = arena.count == PROCESSES;
    struct conclusion found = {.arena_ns = typical_ns(&arena), .malloc_ns = typical_ns(&heap)};
    found.claim_holds = always_worked && found.arena_ns <= 0.8 * found.malloc_ns;
    return found;
}
