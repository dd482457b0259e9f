#include "tests/harness/simulation.h"

#include "grader/machine/machine.h"

#include <string.h>

static struct machine parent, child;

static uint64_t read_wall(void *context)
{
    return machine_read(context, SOURCE_MONOTONIC);
}

static uint64_t read_cpu(void *context)
{
    return machine_read(context, SOURCE_CPUTIME);
}

static void call_kernel(struct bl_state *state)
{
    BL_LOOP(state)
        machine_call(&child, (unsigned)state->parameter);
    bl_answer(state, 1);
}

static struct bl_process launch(void *context, const struct bl_job *job)
{
    struct simulation *simulation = context;
    if (++simulation->launches == simulation->interrupt_at)
        return (struct bl_process){.status = BL_NOT_RUN};
    uint64_t before_ns = parent.pace.now_ns;
    machine_idle(&parent, simulation->start_ns);
    child = machine_fork(&parent);
    const struct bl_clock clock = {.now_ns = read_wall, .cpu_ns = read_cpu, .context = &child};
    struct bl_process process = bl_sample(job, &clock);
    parent.pace.now_ns = child.pace.now_ns;
    process.wall_ns = parent.pace.now_ns - before_ns;
    return process;
}

struct bl_study simulate(struct simulation *simulation)
{
    static char *const names[KERNEL_LIMIT] = {"work/old", "work/new", "work/2", "work/3",
                                              "work/4",   "work/5",   "work/6", "work/7"};
    static struct bl_case cases[KERNEL_LIMIT];
    for (int i = 0; i < KERNEL_LIMIT; i++)
        cases[i] =
            (struct bl_case){.group = "work", .name = names[i], .run = call_kernel, .parameter = i};
    machine_start(&parent, &simulation->scenario);
    simulation->options.seed = simulation->scenario.seed;
    simulation->launches = 0;
    const struct bl_launcher launcher = {
        .launch = launch, .context = simulation, .notices = simulation->notices};
    struct bl_study study = bl_study_run(cases, simulation->rivals ? simulation->rivals + 1 : 2,
                                         &simulation->options, &launcher);
    simulation->elapsed_ns = parent.pace.now_ns;
    bl_study_analyse(&study);
    bl_study_warn(&study, &(struct bl_build){.optimised = true});
    return study;
}

size_t count_warnings(const struct bl_study *study, const char *part)
{
    size_t count = 0;
    for (size_t i = 0; i < study->report.warnings.count; i++)
        count += strstr(study->report.warnings.items[i].text, part) != NULL;
    return count;
}
