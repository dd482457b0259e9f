#include "grader/class/batch/workers.h"

#include "grader/class/batch/store.h"
#include "grader/class/policy/scoring.h"
#include "grader/engine/kit.h"
#include "grader/engine/source.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 40,
    FAULT_LIMIT_BYTES = 300,
};

/* What is the same for everyone's work on one exercise. */
struct column {
    const struct exercise *exercise;
    uint64_t seed;
    const char *conditions; /* all that a report depends on but the source */
    struct report starter;
    const char *trouble; /* why the starter has no report, or NULL */
};

/* One source, and all the work that has it. */
struct task {
    const struct column *column;
    struct list works;
};

/* Shared with the workers. */
struct board {
    atomic_size_t next, done;
    atomic_bool failed;
    struct error error;               /* written by whoever set failed */
    char faults[][FAULT_LIMIT_BYTES]; /* for each task, or "" */
};

static struct digest report_key(const struct column *column, const struct digest *source)
{
    const char *parts = keep_join(column->conditions, " ", source->hex);
    return digest_of(parts, strlen(parts));
}

/* Takes the stored report, if there is one. */
static bool settle(const struct marking *marking, const struct task *task)
{
    const struct work *first = list_first(task->works);
    const struct report *starter = &task->column->starter;
    struct report report;
    bool ok = store_load_report(marking->out, &first->report_key, &report, &(struct error){0}) &&
              report.status != REPORT_GRADER_ERROR;
    FOR_EACH(struct work, work, ok ? task->works : (struct list){0}) {
        work->state = WORK_GRADED;
        work->adds_nothing = work->is_starter || !source_goes_beyond_starter(&report, starter);
        work->earned = work->adds_nothing ? 0 : scoring_score(&marking->syllabus, &report, starter);
    }
    report_free(&report);
    return ok;
}

static struct list still_ungraded(const struct marking *marking, struct list tasks)
{
    struct list left = {0};
    FOR_EACH(const struct task, task, tasks)
        if (!settle(marking, task))
            list_add(&left, task);
    return left;
}

static void show_progress(size_t done, size_t count)
{
    if (!isatty(STDERR_FILENO))
        return;
    struct text bar = {0};
    for (size_t i = 0; i < BAR_WIDTH; i++)
        text_add(&bar, "%s", i * count < done * BAR_WIDTH ? "█" : "░");
    fprintf(stderr, "\r%s %zu/%zu%s", bar.data, done, count, done == count ? "\n" : "");
    text_free(&bar);
}

static bool grade_task(const struct worker_pool *pool, const struct task *task, char *fault,
                       struct error *error)
{
    const struct work *work = list_first(task->works);
    struct text source = {0};
    bool ok = spool_get(work->source, &source, error);
    if (ok) {
        struct report report;
        grade_source(task->column->exercise, &source, &pool->options, task->column->seed, &report);
        if (report.status == REPORT_GRADER_ERROR)
            snprintf(fault, FAULT_LIMIT_BYTES, "%s", report.message);
        else
            ok = store_save_report(pool->marking->out, &work->report_key, &report, error);
        report_free(&report);
    }
    text_free(&source);
    return ok;
}

static _Noreturn void work_through(const struct worker_pool *pool, struct list queue,
                                   struct board *board, pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (size_t i; getppid() == parent && !board->failed && (i = board->next++) < queue.count;) {
        struct error error = {0};
        if (!grade_task(pool, queue.items[i], board->faults[i], &error) &&
            !atomic_exchange(&board->failed, true))
            board->error = error;
        show_progress(++board->done, queue.count);
    }
    _exit(EXIT_SUCCESS);
}

/* A worker that dies is replaced, and costs only the task that it held. */
static bool run_workers(const struct worker_pool *pool, struct list queue, uint64_t jobs,
                        struct board *board, struct error *error)
{
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL);
    pid_t parent = getpid();
    for (uint64_t running = 0;;) {
        bool wanted =
            running < jobs && running < queue.count && !board->failed && board->next < queue.count;
        pid_t pid = wanted ? fork() : -1;
        if (pid == 0)
            work_through(pool, queue, board, parent);
        if (pid > 0) {
            running++;
        } else if (running > 0) {
            TEMP_FAILURE_RETRY(wait(NULL));
            running--;
        } else if (wanted) {
            return error_system(error, "cannot start a worker");
        } else {
            return !board->failed || error_set(error, "%s", board->error.message);
        }
    }
}

static void note_fault(const struct task *task, const char *fault)
{
    FOR_EACH(struct work, work, task->works)
        work->note = words_shown(*fault ? fault : "the grader crashed on this submission");
}

/* Grades the queue and replaces it with what is still ungraded. */
static bool run_pass(const struct worker_pool *pool, uint64_t jobs, bool is_last,
                     struct list *queue, struct error *error)
{
    size_t size = sizeof(struct board) + queue->count * FAULT_LIMIT_BYTES;
    struct board *board =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (board == MAP_FAILED)
        return error_system(error, "cannot map memory");
    bool ok = run_workers(pool, *queue, jobs, board, error);
    struct list left = still_ungraded(pool->marking, *queue);
    for (size_t i = 0; is_last && i < queue->count; i++)
        if (list_has(left, queue->items[i]))
            note_fault(queue->items[i], board->faults[i]);
    munmap(board, size);
    *queue = left;
    return ok;
}

/* The starter's report is stored like any other, so that a rerun does not grade it again. */
static bool prepare_column(const struct worker_pool *pool, size_t index, struct column *column,
                           struct error *error)
{
    struct marking *marking = pool->marking;
    struct cohort *cohort = &marking->cohort;
    struct digest fingerprint;
    column->exercise = cohort->selection.exercises[index];
    column->seed = cohort_seed_for(cohort, index);
    if (!exercise_fingerprint(column->exercise, &fingerprint, error))
        return false;
    const char *build = keep_join(cohort->build.hex, "", fingerprint.hex);
    cohort->build = digest_of(build, strlen(build));
    column->conditions =
        keep_format("%s %s %" PRIu64 " %d%d", fingerprint.hex, cohort->compiler, column->seed,
                    cohort->protections.landlock, cohort->protections.separate_user);
    const char *text = handin_kit_files(column->exercise)->starter;
    struct digest source = digest_of(text, strlen(text)), key = report_key(column, &source);
    struct error problem = {0};
    if (!store_load_report(marking->out, &key, &column->starter, &(struct error){0})) {
        if (!source_grade_starter(column->exercise, &pool->options, column->seed, &column->starter,
                                  &problem)) {
            column->trouble = keep_format("%s", problem.message);
            return true;
        }
        if (!store_save_report(marking->out, &key, &column->starter, error))
            return false;
    }
    cohort->rules[index] = scoring_describe(&marking->syllabus, &column->starter);
    return scoring_check_rules(&marking->syllabus, &column->starter, error);
}

/* Identical sources are graded once. None can be counted without the starter's report. */
static void add_tasks(struct cohort *cohort, size_t index, const struct column *column,
                      struct list *tasks)
{
    struct index by_source = {0};
    FOR_EACH(struct student, student, cohort->students) {
        struct work *work = &student->works[index];
        if (work->state != WORK_FAULT)
            continue;
        work->report_key = report_key(column, &work->source_digest);
        if (column->trouble) {
            work->note = words_shown(column->trouble);
            continue;
        }
        struct task *task = list_first(index_find(by_source, work->source_digest.hex));
        if (!task) {
            task = keep_new(1, sizeof *task);
            task->column = column;
            list_add(tasks, task);
            index_add(&by_source, work->source_digest.hex, task);
        }
        list_add(&task->works, work);
    }
}

bool workers_grade(struct worker_pool *pool, struct error *error)
{
    struct cohort *cohort = &pool->marking->cohort;
    struct sandbox *sandbox = kit_open_sandbox(&pool->options, error);
    if (!sandbox)
        return false;
    cohort->grader = KIT_VERSION;
    cohort->compiler = keep_format("%s", sandbox_compiler_version(sandbox));
    cohort->protections = sandbox_protections();
    sandbox_close(sandbox);
    struct column *columns = keep_new(cohort->selection.count, sizeof *columns);
    struct list tasks = {0};
    for (size_t k = 0; k < cohort->selection.count; k++) {
        if (!prepare_column(pool, k, &columns[k], error))
            return false;
        add_tasks(cohort, k, &columns[k], &tasks);
    }
    struct list queue = still_ungraded(pool->marking, tasks);
    pool->graded = queue.count;
    pool->reused = tasks.count - queue.count;
    /* What faults in company is tried again alone, where no other job can have starved it. */
    return (queue.count == 0 || run_pass(pool, pool->jobs, false, &queue, error)) &&
           (queue.count == 0 || run_pass(pool, 1, true, &queue, error));
}
