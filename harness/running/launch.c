#include "harness/running/exchange.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/shm.h>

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
    int segment = shmget(IPC_PRIVATE, sizeof(struct bl_exchange), 0600);
    struct bl_exchange *exchange = segment < 0 ? MAP_FAILED : shmat(segment, NULL, 0);
    if (exchange == MAP_FAILED)
        bl_process_fail(outcome, BL_FAILED, "cannot share memory with a process: %s",
                        strerror(errno));
    /* The segment then goes with the last process that uses it. Linux still lets the child attach.
     */
    shmctl(segment, IPC_RMID, NULL);
    if (exchange == MAP_FAILED)
        return NULL;
    exchange->version = BL_EXCHANGE_VERSION;
    exchange->size_bytes = sizeof *exchange;
    snprintf(exchange->name, sizeof exchange->name, "%s", name);
    exchange->job = *job;
    BL_TEMPORARY char *variable = bl_format(BL_EXCHANGE_VARIABLE "=%d", segment);
    BL_TEMPORARY char **environment = with_variable(program->environment, variable);
    struct bl_command command = *program;
    command.environment = environment;
    bl_run_child(&command, timeout_s, outcome);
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

const struct bl_listing *bl_list_cases(const struct bl_command *program, uint64_t timeout_s,
                                       struct bl_process *outcome)
{
    struct bl_exchange *exchange = ask(program, "", &(struct bl_job){0}, timeout_s, outcome);
    if (!exchange)
        return NULL;
    if (exchange->answering_version != BL_EXCHANGE_VERSION)
        bl_process_fail(outcome, BL_FAILED,
                        "did not answer as a harness program of this version does. If it is one, "
                        "link it again with this version's libbenchlings.a. For any other "
                        "program, use --commands");
    if (exchange->listing.problem[0])
        bl_process_fail(outcome, BL_FAILED, "%s", exchange->listing.problem);
    return outcome->status == BL_OK ? &exchange->listing : NULL;
}
