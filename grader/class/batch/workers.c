#include "grader/class/batch/workers.h"

#include "grader/base/memory.h"
#include "grader/class/batch/store.h"
#include "grader/class/handin/names.h"
#include "grader/engine/grade.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 40,
    FAULT_LIMIT_BYTES = 300,
};

struct task {
    const struct exercise *exercise;
    struct work *work;
};

struct queue {
    struct task *tasks;
    size_t count;
};

/* Shared with the workers. */
struct board {
    atomic_size_t next, done;
    atomic_bool failed;
    struct error error;               /* written by whoever set failed */
    char faults[][FAULT_LIMIT_BYTES]; /* for each task, or "" */
};

static int by_key(const void *left, const void *right)
{
    return strcmp(((const struct task *)left)->work->report_key.hex,
                  ((const struct task *)right)->work->report_key.hex);
}

/* Takes the stored report, if there is one. Version 1.0 stored faults too. */
static bool settle(const char *out, struct work *work)
{
    struct report report;
    if (store_load_report(out, &work->report_key, &report, &(struct error){0}) &&
        report.status != REPORT_GRADER_ERROR) {
        work->state = WORK_GRADED;
        work->earned = report.score;
    }
    report_free(&report);
    return work->state == WORK_GRADED;
}

/* Identical sources are graded once. */
static struct queue find_ungraded(struct cohort *cohort, const char *out, size_t *distinct)
{
    struct queue all = {0};
    for (size_t i = 0; i < cohort->count; i++) {
        for (size_t k = 0; k < cohort->selection.count; k++) {
            if (cohort->students[i].works[k].state != WORK_FAULT)
                continue;
            all.tasks = memory_grow(all.tasks, all.count, sizeof *all.tasks);
            all.tasks[all.count++] =
                (struct task){cohort->selection.exercises[k], &cohort->students[i].works[k]};
        }
    }
    if (all.count > 0)
        qsort(all.tasks, all.count, sizeof *all.tasks, by_key);
    struct queue ungraded = {all.tasks, 0};
    struct task previous = {0};
    *distinct = 0;
    for (size_t i = 0; i < all.count; i++) {
        struct task task = all.tasks[i];
        bool is_new = i == 0 || by_key(&previous, &task) != 0;
        *distinct += is_new;
        if (!settle(out, task.work) && is_new)
            ungraded.tasks[ungraded.count++] = task;
        previous = task;
    }
    return ungraded;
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

static bool grade_task(const struct worker_pool *pool, struct task task, uint64_t seed, char *fault,
                       struct error *error)
{
    struct text source = {0};
    bool ok = spool_get(pool->spool, &task.work->source, &source, error);
    if (ok) {
        struct report report;
        grade_source(task.exercise, &source, &pool->options, seed, &report);
        if (report.status == REPORT_GRADER_ERROR)
            snprintf(fault, FAULT_LIMIT_BYTES, "%s", report.message);
        else
            ok = store_save_report(pool->out, &task.work->report_key, &report, error);
        report_free(&report);
    }
    text_free(&source);
    return ok;
}

static _Noreturn void work_through(const struct worker_pool *pool, struct queue queue,
                                   uint64_t seed, struct board *board, pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (size_t i; getppid() == parent && !board->failed && (i = board->next++) < queue.count;) {
        struct error error = {0};
        if (!grade_task(pool, queue.tasks[i], seed, board->faults[i], &error) &&
            !atomic_exchange(&board->failed, true))
            board->error = error;
        show_progress(++board->done, queue.count);
    }
    _exit(EXIT_SUCCESS);
}

/* A worker that dies is replaced, and costs only the task that it held. */
static bool run_workers(const struct worker_pool *pool, struct queue queue, uint64_t seed,
                        uint64_t jobs, struct board *board, struct error *error)
{
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL);
    pid_t parent = getpid();
    for (uint64_t running = 0;;) {
        bool wanted =
            running < jobs && running < queue.count && !board->failed && board->next < queue.count;
        pid_t pid = wanted ? fork() : -1;
        if (pid == 0)
            work_through(pool, queue, seed, board, parent);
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

/* The queue is in the order of keys, and has one task for all who sent the same source. */
static void note_faults(struct cohort *cohort, struct queue queue, const struct board *board)
{
    for (size_t i = 0; i < cohort->count; i++) {
        for (size_t k = 0; k < cohort->selection.count; k++) {
            struct task own = {.work = &cohort->students[i].works[k]};
            const struct task *task = bsearch(&own, queue.tasks, queue.count, sizeof own, by_key);
            if (own.work->state != WORK_FAULT || !task)
                continue;
            const char *fault = board->faults[task - queue.tasks];
            own.work->note = arena_take(
                &cohort->arena,
                names_for_people(*fault ? fault : "the grader crashed on this submission"));
        }
    }
}

/* Grades the queue and replaces it with what is still ungraded. */
static bool run_pass(struct cohort *cohort, const struct worker_pool *pool, uint64_t jobs,
                     bool is_last, struct queue *queue, struct error *error)
{
    size_t size = sizeof(struct board) + queue->count * FAULT_LIMIT_BYTES, distinct;
    struct board *board =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (board == MAP_FAILED)
        return error_system(error, "cannot map memory");
    bool ok = run_workers(pool, *queue, cohort->seed, jobs, board, error);
    struct queue left = find_ungraded(cohort, pool->out, &distinct);
    if (is_last)
        note_faults(cohort, *queue, board);
    munmap(board, size);
    free(queue->tasks);
    *queue = left;
    return ok;
}

bool workers_grade(struct cohort *cohort, struct worker_pool *pool, struct error *error)
{
    size_t distinct;
    struct queue queue = find_ungraded(cohort, pool->out, &distinct);
    pool->graded = queue.count;
    pool->reused = distinct - queue.count;
    /* What faults in company is tried again alone, where no other job can have starved it. */
    bool ok = (queue.count == 0 || run_pass(cohort, pool, pool->jobs, false, &queue, error)) &&
              (queue.count == 0 || run_pass(cohort, pool, 1, true, &queue, error));
    free(queue.tasks);
    return ok;
}
