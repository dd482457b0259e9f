/* Lab 65: An arena. Read book/65_an_arena.md; the rules are in ex65.h.
 *
 * From the author: "The arena wins every time that I run this, and by much more than 20%. Each
 * round has a fresh process, so it is no fluke." */
#include "ex65.h"

#include <math.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ROUNDS = 5,
    JOBS = 10,
};

struct round {
    double arena_ns, malloc_ns;
};

static double time_job(job_fn job, clock_fn now)
{
    uint64_t start_ns = now();
    for (int i = 0; i < JOBS; i++)
        job();
    return (double)(now() - start_ns) / JOBS;
}

static bool run_round(job_fn with_arena, job_fn with_malloc, clock_fn now, struct round *round)
{
    int ends[2];
    if (pipe(ends) != 0)
        abort();
    pid_t child = fork();
    if (child == 0) {
        round->arena_ns = time_job(with_arena, now);
        round->malloc_ns = time_job(with_malloc, now);
        _exit(write(ends[1], round, sizeof *round) != sizeof *round);
    }
    close(ends[1]);
    bool received = read(ends[0], round, sizeof *round) == sizeof *round;
    close(ends[0]);
    waitpid(child, NULL, 0);
    return received;
}

struct conclusion compare_allocators(job_fn with_arena, job_fn with_malloc, clock_fn now)
{
    struct conclusion found = {INFINITY, INFINITY, false};
    for (int i = 0; i < ROUNDS; i++) {
        struct round round;
        if (run_round(with_arena, with_malloc, now, &round)) {
            found.arena_ns = fmin(found.arena_ns, round.arena_ns);
            found.malloc_ns = fmin(found.malloc_ns, round.malloc_ns);
        }
    }
    found.claim_holds = found.arena_ns <= 0.8 * found.malloc_ns;
    return found;
}
