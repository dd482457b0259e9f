#include "harness/running/launch.h"

#include "harness/running/exchange.h"
#include "harness/support.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/shm.h>

/* The segment is marked for removal at once, so it goes with the last process that uses it. Linux
 * still lets the child attach it until then. */
static struct bl_exchange *open_exchange(int *segment)
{
    *segment = shmget(IPC_PRIVATE, sizeof(struct bl_exchange), 0600);
    if (*segment < 0)
        return NULL;
    struct bl_exchange *exchange = shmat(*segment, NULL, 0);
    shmctl(*segment, IPC_RMID, NULL);
    if ((intptr_t)exchange == -1)
        return NULL;
    exchange->version = BL_EXCHANGE_VERSION;
    exchange->size_bytes = sizeof *exchange;
    return exchange;
}

static char **with_variable(char *const *environment, char *variable)
{
    size_t count = 0;
    while (environment[count])
        count++;
    char **extended = bl_allocate(count + 2, sizeof *extended);
    extended[0] = variable;
    memcpy(extended + 1, environment, count * sizeof *extended);
    return extended;
}

/* How the process ended goes to *outcome. The caller detaches the result, unless it is NULL. */
static struct bl_exchange *ask(const struct bl_command *program, const char *name,
                               const struct bl_job *job, uint64_t timeout_s,
                               struct bl_process *outcome)
{
    int segment;
    struct bl_exchange *exchange = open_exchange(&segment);
    if (!exchange) {
        bl_process_fail(outcome, BL_FAILED, "cannot share memory with a process: %s",
                        strerror(errno));
        return NULL;
    }
    snprintf(exchange->name, sizeof exchange->name, "%s", name);
    exchange->job = *job;
    char *variable = bl_format(BL_EXCHANGE_VARIABLE "=%d", segment);
    char **environment = with_variable(program->environment, variable);
    struct bl_command command = *program;
    command.environment = environment;
    bl_run_child(&command, timeout_s, outcome);
    free(environment);
    free(variable);
    return exchange;
}

/* A stray write in the case could have reached the answer. */
static bool is_whole(const struct bl_exchange *exchange, const struct bl_job *job)
{
    const struct bl_process *sent = &exchange->process;
    bool has_samples = sent->sample_count > 0 || job->answer_only || sent->status != BL_OK;
    return exchange->answering_version == BL_EXCHANGE_VERSION && sent->status <= BL_FAILED &&
           has_samples && sent->sample_count <= BL_SAMPLE_LIMIT &&
           sent->counter_count <= BL_COUNTER_LIMIT &&
           sent->hot_code.layout.count <= BL_FUNCTION_LIMIT;
}

struct bl_process bl_launch(const struct bl_command *program, const char *name,
                            const struct bl_job *job, uint64_t timeout_s)
{
    struct bl_process process = {0};
    struct bl_exchange *exchange = ask(program, name, job, timeout_s, &process);
    if (!exchange)
        return process;
    if (!is_whole(exchange, job))
        bl_process_fail(&process, BL_CRASHED, "exited with status 0 before it had reported");
    if (process.status == BL_OK) {
        uint64_t wall_ns = process.wall_ns;
        process = exchange->process;
        process.wall_ns = wall_ns;
        process.elapsed_ns = bl_allocate(process.sample_count, sizeof(uint64_t));
        memcpy(process.elapsed_ns, exchange->elapsed_ns, process.sample_count * sizeof(uint64_t));
    }
    shmdt(exchange);
    return process;
}

static char *problem_with_listing(const struct bl_exchange *exchange,
                                  const struct bl_process *outcome)
{
    if (outcome->status != BL_OK)
        return bl_format("%s", outcome->reason);
    if (exchange->answering_version != BL_EXCHANGE_VERSION ||
        exchange->listing.count > BL_CASE_LIMIT)
        return bl_format("did not answer as a harness program of this version does. If it is one, "
                         "link it again with this version's libbenchlings.a. For any other "
                         "program, use --commands");
    return exchange->listing.problem[0] ? bl_printable(exchange->listing.problem) : NULL;
}

char *bl_list_cases(const struct bl_command *program, uint64_t timeout_s,
                    struct bl_contents *contents)
{
    struct bl_process outcome = {0};
    struct bl_exchange *exchange = ask(program, "", &(struct bl_job){0}, timeout_s, &outcome);
    if (!exchange)
        return bl_format("%s", outcome.reason);
    char *problem = problem_with_listing(exchange, &outcome);
    if (!problem) {
        const struct bl_listing *listing = &exchange->listing;
        *contents =
            (struct bl_contents){.names = bl_allocate(listing->count, sizeof(char *)),
                                 .count = listing->count,
                                 .compiler = bl_printable(listing->compiler),
                                 .flags = listing->flags[0] ? bl_printable(listing->flags) : NULL,
                                 .optimised = listing->optimised};
        for (size_t i = 0; i < listing->count; i++)
            contents->names[i] = bl_printable(listing->names[i]);
    }
    shmdt(exchange);
    return problem;
}

void bl_contents_free(struct bl_contents *contents)
{
    for (size_t i = 0; i < contents->count; i++)
        free(contents->names[i]);
    free(contents->names);
    free(contents->compiler);
    free(contents->flags);
}
