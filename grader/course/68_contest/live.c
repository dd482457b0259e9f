/* run_batches on real processes. Each is a forked child that sleeps until it is given a batch, and
 * dies with its parent. The fixed costs are charged as the header says, though nobody waits for
 * them. */
#include "grader/live/review.h"

#include "grader/course/68_contest/protocol.h"

#include <errno.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/prctl.h>

enum {
    OLD_STEPS = 2200,
    NEW_STEPS = 2000,
    PAGE_BYTES = 4096,
    PAGE_COUNT = 256,
    CALLS_BETWEEN_READINGS = 4096,
    SHOWN_BATCHES = 60,
};

struct worker {
    pid_t pid; /* 0 until it starts */
    sem_t asked, answered;
    uint64_t calls, allowed_ns, elapsed_ns;
};

static struct worker (*workers)[MAX_PROCESSES]; /* shared with the children */
static uint64_t left_ns, process_count, batch_count;

/* The batches of the first process that was started, as times for one call. */
static const struct worker *first_worker;
static double first_times_ns[SHOWN_BATCHES];
static size_t first_count;

/* A call is a chain of multiplications. It also writes to the next page of a table, which makes a
 * new process slow until Linux has supplied them all. A batch ends early if the budget does. */
static _Noreturn void serve(struct worker *worker, uint64_t steps)
{
    static volatile char table[PAGE_COUNT][PAGE_BYTES];
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (uint64_t page = 0;;) {
        TEMP_FAILURE_RETRY(sem_wait(&worker->asked));
        uint64_t start_ns = live_now();
        for (uint64_t call = 1; call <= worker->calls; call++) {
            volatile char *byte = table[page++ % PAGE_COUNT];
            *byte = (char)live_spin(steps);
            if (call % CALLS_BETWEEN_READINGS == 0 && live_now() - start_ns > worker->allowed_ns)
                break;
        }
        worker->elapsed_ns = live_now() - start_ns;
        sem_post(&worker->answered);
    }
}

static void start(struct worker *worker, enum version version)
{
    sem_init(&worker->asked, 1, 0);
    sem_init(&worker->answered, 1, 0);
    pid_t pid = fork();
    live_require(pid >= 0, "No process could be started.");
    if (pid == 0)
        serve(worker, version == OLD ? OLD_STEPS : NEW_STEPS);
    worker->pid = pid;
    if (process_count++ == 0)
        first_worker = worker;
}

static bool pay(uint64_t cost_ns)
{
    bool affordable = cost_ns <= left_ns;
    left_ns = affordable ? left_ns - cost_ns : 0;
    return affordable;
}

static bool run_batch(struct batch *batch)
{
    live_require(batch_is_allowed(batch),
                 "A batch breaks the rules in ex68.h. `make check EX=68` says which.");
    struct worker *worker = &workers[batch->version][batch->process];
    if (!pay(BATCH_COST_NS + (worker->pid ? 0 : PROCESS_COST_NS)))
        return false;
    if (!worker->pid)
        start(worker, batch->version);
    worker->calls = batch->calls;
    worker->allowed_ns = left_ns;
    sem_post(&worker->asked);
    TEMP_FAILURE_RETRY(sem_wait(&worker->answered));
    if (!pay(worker->elapsed_ns))
        return false;
    batch->elapsed_ns = worker->elapsed_ns;
    batch_count++;
    if (worker == first_worker && first_count < SHOWN_BATCHES)
        first_times_ns[first_count++] = (double)batch->elapsed_ns / (double)batch->calls;
    return true;
}

size_t run_batches(struct batch *batches, size_t count)
{
    size_t finished = 0;
    if (pay(REQUEST_COST_NS))
        while (finished < count && run_batch(&batches[finished]))
            finished++;
    for (size_t i = finished; i < count; i++)
        batches[i].elapsed_ns = 0;
    return finished;
}

uint64_t remaining_ns(void)
{
    return left_ns;
}

static uint64_t chosen_budget_ns(void)
{
    const char *chosen = getenv("BUDGET_MS");
    uint64_t ms = BUDGET_NS / 1000000;
    if (chosen && *chosen)
        live_require(units_parse_whole(chosen, &ms) && ms <= BUDGET_NS / 1000000,
                     "BUDGET_MS must be a whole number of milliseconds, up to 10000.");
    return ms * 1000000;
}

int main(void)
{
    uint64_t budget_ns = left_ns = chosen_budget_ns();
    workers = live_shared(2 * sizeof *workers);
    live_row("the two versions", "%d and %d multiplications in a chain", OLD_STEPS, NEW_STEPS);
    live_row("the budget", "%s, which BUDGET_MS= can lower", units_time((double)budget_ns).text);
    fflush(stdout);

    struct estimate estimate = compare();
    live_stop_escapee();

    const double truth = (double)OLD_STEPS / NEW_STEPS;
    live_row("you spent", "%s; processes %s, batches %s",
             units_time((double)(budget_ns - left_ns)).text, units_count(process_count).text,
             units_count(batch_count).text);
    live_row("your ratio", "%.4f", estimate.ratio);
    live_row("your interval", "%.4f to %.4f", estimate.low, estimate.high);
    live_row("the ratio of the work", "%.4f", truth);
    puts("\n  One call, in each of the first batches of your first process:");
    live_series(first_times_ns, first_count);
    live_expect_timed(estimate.low > truth / 1.03 && estimate.high < truth * 1.03,
                      "The whole interval lies within 3% of the ratio of the work. It need not "
                      "contain it: a call also has a small cost that the two versions share.");
}
