#include "grader/commands/analyst/ab/instructions.h"

#include "grader/base/file.h"
#include "grader/base/spawn.h"
#include "harness/running/clocks.h"
#include "harness/running/exchange.h"

#include <glob.h>
#include <unistd.h>

enum {
    /* So many make the harness's own few hundred instructions vanish, and take Valgrind a moment.
     */
    WANTED_INSTRUCTIONS = 20000000,
    MOST_PAUSED_ITERATIONS = 100, /* Valgrind writes a record at each pause */
};

/* Callgrind's count starts from 0 with the case's CPU watch, and is written out when that stops.
 * The watch is reset after the cold call. A forked child would inherit the count, so that is
 * written before a fork too. */
static char *const valgrind_words[] = {"valgrind",
                                       "--quiet",
                                       "--log-file=/dev/null",
                                       "--tool=callgrind",
                                       "--trace-children=yes",
                                       "--combine-dumps=yes",
                                       "--dump-line=no",
                                       "--dump-before=bl_cpu_watch_reset*",
                                       "--zero-before=bl_cpu_watch_start*",
                                       "--dump-before=bl_cpu_watch_stop*",
                                       "--dump-before=fork"};

bool counter_open(struct counter *counter, uint64_t timeout_s, struct error *error)
{
    *counter = (struct counter){.method = BL_BY_HARDWARE, .timeout_s = timeout_s};
    /* A processor with two kinds of core has no such folder, and a counter that sees only one. */
    int hardware =
        file_exists("/sys/bus/event_source/devices/cpu") ? bl_open_instruction_counter(false) : -1;
    if (hardware >= 0) {
        close(hardware);
        return true;
    }
    SCOPED_TEXT version = {0};
    bool installed = spawn_succeeds((struct spawn){
        .arguments = (const char *[]){"valgrind", "--version", NULL}, .output = &version});
    if (!installed)
        return error_set(error, "this system offers no counter of instructions, so --instructions "
                                "needs Valgrind. Install the package valgrind");
    counter->method = BL_BY_VALGRIND;
    counter->folder = file_temporary_folder(error);
    return counter->folder;
}

void counter_close(struct counter *counter)
{
    if (counter->folder)
        file_remove_tree(counter->folder);
    free(counter->folder);
}

/* Adds up the records of one process whose trigger has these words. */
static uint64_t sum_of_file(const char *path, const char *trigger)
{
    FILE *file = fopen(path, "re");
    SCOPED char *line = NULL;
    uint64_t sum = 0;
    bool wanted = false;
    for (size_t room = 0; file && getline(&line, &room, file) > 0;) {
        if (text_starts_with(line, "desc: Trigger:")) {
            wanted = strstr(line, trigger);
            if (*trigger && strstr(line, "bl_cpu_watch_reset"))
                sum = 0;
        }
        if (wanted && text_starts_with(line, "totals:"))
            sum += strtoull(line + strlen("totals:"), NULL, 10);
    }
    if (file)
        fclose(file);
    return sum;
}

/* Removes the files that it has read. */
static uint64_t sum_of_files(const char *folder, const char *trigger, struct bl_process *process)
{
    SCOPED_STRING pattern = text_format("%s/*", folder);
    glob_t files = {0};
    glob(pattern, 0, NULL, &files);
    uint64_t sum = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        sum += sum_of_file(files.gl_pathv[i], trigger);
        unlink(files.gl_pathv[i]);
    }
    if (*trigger && files.gl_pathc > 1)
        bl_process_fail(process, BL_FAILED,
                        "it starts other processes, whose share of a call Valgrind cannot count");
    globfree(&files);
    return sum;
}

/* Without a job, it is a command line and all of it counts. */
static uint64_t run_under_valgrind(const struct counter *counter, struct bl_command command,
                                   const char *name, const struct bl_job *job,
                                   struct bl_process *process)
{
    size_t count = 0, own = COUNT_OF(valgrind_words);
    while (command.argv[count])
        count++;
    SCOPED char **argv = memory_new(own + count + 2, sizeof *argv);
    memcpy(argv, valgrind_words, sizeof valgrind_words);
    argv[own] = text_format("--callgrind-out-file=%s/%%p", counter->folder);
    memcpy(argv + own + 1, command.argv, count * sizeof *argv);
    command.program = argv[0];
    command.argv = argv;
    if (job)
        *process = bl_launch(&command, name, job, counter->timeout_s);
    else
        bl_run_child(&command, counter->timeout_s, process);
    free(argv[own]);
    return sum_of_files(counter->folder, job ? "bl_cpu_watch_stop" : "", process);
}

static void set_count(struct bl_process *process, uint64_t instructions, uint64_t calls)
{
    if (instructions == 0)
        bl_process_fail(process, BL_FAILED,
                        "nothing was counted; if the program is stripped, use one that is not");
    bl_set_only_sample(process, instructions, calls);
}

static struct bl_process count_calls(const struct counter *counter,
                                     const struct bl_command *program, const char *name,
                                     uint64_t seed, uint64_t calls)
{
    const struct bl_job job = {.seed = seed, .iterations = calls, .counting = counter->method};
    struct bl_process process;
    uint64_t instructions;
    if (counter->method == BL_BY_HARDWARE) {
        process = bl_launch(program, name, &job, counter->timeout_s);
        instructions = (uint64_t)llround(process.cpu_ns * (double)calls);
    } else {
        instructions = run_under_valgrind(counter, *program, name, &job, &process);
    }
    set_count(&process, instructions, calls);
    return process;
}

struct bl_process count_case(const struct counter *counter, const struct bl_command *program,
                             const char *name, uint64_t seed, uint64_t *iterations)
{
    if (*iterations == 0) {
        struct bl_process trial = count_calls(counter, program, name, seed, 1);
        if (trial.status != BL_OK)
            return trial;
        free(trial.elapsed_ns);
        double calls = pow(10, floor(log10(fmax(1, WANTED_INSTRUCTIONS / trial.mean_ns))));
        *iterations = (uint64_t)(trial.paused ? fmin(calls, MOST_PAUSED_ITERATIONS) : calls);
    }
    return count_calls(counter, program, name, seed, *iterations);
}

struct bl_process count_command(const struct counter *counter, const struct bl_command *command)
{
    struct bl_process process = {0};
    uint64_t instructions;
    if (counter->method == BL_BY_HARDWARE) {
        int hardware = bl_open_instruction_counter(true);
        bl_run_child(command, counter->timeout_s, &process);
        instructions = bl_read_instruction_counter(hardware);
        close(hardware);
    } else {
        instructions = run_under_valgrind(counter, *command, NULL, NULL, &process);
    }
    set_count(&process, instructions, 1);
    return process;
}
