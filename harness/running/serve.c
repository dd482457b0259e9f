#include "harness/running/serve.h"

#include "harness/running/environment.h"
#include "harness/running/exchange.h"
#include "harness/running/measure.h"
#include "harness/support.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/shm.h>
#include <time.h>

static uint64_t cpu_ns(void *context)
{
    (void)context;
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (uint64_t)used.tv_sec * 1000000000U + (uint64_t)used.tv_nsec;
}

static uint64_t waiting_ns(void *context)
{
    (void)context;
    return bl_waiting_ns("thread-self");
}

struct bl_process bl_sample_here(const struct bl_job *job)
{
    const struct bl_options defaults = bl_default_options();
    const struct bl_clock clock = {
        .now_ns = bl_monotonic_ns, .cpu_ns = cpu_ns, .waiting_ns = waiting_ns};
    return bl_sample(job, &defaults, &clock);
}

static void list_cases(const struct bl_build *build, struct bl_listing *listing)
{
    const struct bl_case *cases = bl_cases(&listing->count);
    for (size_t i = 0; i < listing->count; i++)
        bl_copy_printable(listing->names[i], BL_NAME_ROOM, cases[i].name);
    if (bl_cases_problem())
        bl_copy_printable(listing->problem, sizeof listing->problem, bl_cases_problem());
    bl_copy_printable(listing->compiler, sizeof listing->compiler, build->compiler);
    if (build->flags)
        bl_copy_printable(listing->flags, sizeof listing->flags, build->flags);
    listing->optimised = build->optimised;
}

static void run_case(struct bl_exchange *exchange)
{
    struct bl_job job = exchange->job;
    size_t count;
    const struct bl_case *cases = bl_cases(&count);
    job.benchmark = NULL;
    for (size_t i = 0; i < count; i++)
        if (strcmp(cases[i].name, exchange->name) == 0)
            job.benchmark = &cases[i];
    if (!job.benchmark) {
        bl_process_fail(&exchange->process, BL_FAILED, "every process must add the same cases");
        return;
    }
    struct bl_process process = exchange->process = bl_sample_here(&job);
    memcpy(exchange->elapsed_ns, process.elapsed_ns, process.sample_count * sizeof(uint64_t));
    free(process.elapsed_ns);
}

void bl_serve(const struct bl_build *build)
{
    const char *segment = getenv(BL_EXCHANGE_VARIABLE);
    if (!segment)
        return;
    struct bl_exchange *exchange = shmat((int)strtol(segment, NULL, 10), NULL, 0);
    if ((intptr_t)exchange == -1) {
        perror("benchlings: cannot reach the memory that " BL_EXCHANGE_VARIABLE " names");
        exit(EXIT_FAILURE);
    }
    /* A program that the case starts must not take the request for its own. */
    unsetenv(BL_EXCHANGE_VARIABLE);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    exchange->answering_version = BL_EXCHANGE_VERSION;
    if (exchange->version == BL_EXCHANGE_VERSION && exchange->size_bytes == sizeof *exchange) {
        if (exchange->name[0])
            run_case(exchange);
        else
            list_cases(build, &exchange->listing);
        exchange->answered = true;
    }
    exit(EXIT_SUCCESS);
}
