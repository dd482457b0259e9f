/* Grades a cohort's work in several processes. Each report is stored as soon as it is made, and one
 * that is stored already is not made again. A task is a list of all the work that has one source.
 */
#include "grader/class/batch/marking.h"
#include "grader/engine/grade.h"
#include "grader/engine/kit.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 40,
    FAULT_LIMIT_BYTES = 300,
};

/* Shared with the workers. */
struct board {
    atomic_size_t next, done;
    atomic_bool failed;
    struct error error;               /* written by whoever set failed */
    char faults[][FAULT_LIMIT_BYTES]; /* for each task, or "" */
};

/* Takes the stored report, if there is one. */
static bool settle(const struct marking *marking, const struct list *task)
{
    const struct work *first = list_first(*task);
    const struct report *starter = &first->column->starter;
    struct report report;
    bool ok = store_load_report(marking, first->report_key, &report, NULL);
    FOR_EACH(struct work, work, ok ? *task : (struct list){0}) {
        work->state = WORK_GRADED;
        work->adds_nothing = work->is_starter || !source_goes_beyond_starter(&report, starter);
        work->earned = work->adds_nothing ? 0 : scoring_score(&marking->syllabus, &report, starter);
    }
    report_free(&report);
    return ok;
}

static void show_progress(size_t done, size_t count)
{
    const char *bar = "";
    for (size_t i = 0; i < BAR_WIDTH; i++)
        bar = keep_join(bar, "", i * count < done * BAR_WIDTH ? "█" : "░");
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%s %zu/%zu%s", bar, done, count, done == count ? "\n" : "");
}

static bool grade_task(const struct marking *marking, const struct list *task, char *fault)
{
    const struct work *work = list_first(*task);
    uint64_t seed = cohort_seed_for(&marking->cohort, work->column);
    SCOPED_TEXT source = {0};
    struct report report;
    if (!spool_get(work->source, &source, marking->error))
        return false;
    grade_source(work->column->exercise, &source, &marking->options, seed, &report);
    g_strlcpy(fault, report.message, FAULT_LIMIT_BYTES);
    bool ok = report.status == REPORT_GRADER_ERROR ||
              store_save_report(marking, work->report_key, &report);
    report_free(&report);
    return ok;
}

static _Noreturn void work_through(const struct marking *marking, struct list queue,
                                   struct board *board, pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (size_t i; getppid() == parent && !board->failed && (i = board->next++) < queue.count;) {
        if (!grade_task(marking, queue.items[i], board->faults[i]) &&
            !atomic_exchange(&board->failed, true))
            board->error = *marking->error;
        show_progress(++board->done, queue.count);
    }
    _exit(EXIT_SUCCESS);
}

/* A worker that dies is replaced, and costs only the task that it held. */
static bool run_workers(const struct marking *marking, struct list queue, uint64_t jobs,
                        struct board *board)
{
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL);
    pid_t parent = getpid();
    for (uint64_t running = 0;;) {
        bool wanted =
            running < MIN(jobs, queue.count) && !board->failed && board->next < queue.count;
        pid_t pid = wanted ? fork() : -1;
        if (pid == 0)
            work_through(marking, queue, board, parent);
        if (pid > 0) {
            running++;
        } else if (running > 0) {
            TEMP_FAILURE_RETRY(wait(NULL));
            running--;
        } else if (wanted) {
            return error_system(marking->error, "cannot start a worker");
        } else {
            return !board->failed || error_set(marking->error, "%s", board->error.message);
        }
    }
}

/* Grades the queue with so many jobs, which may be none, and leaves in it what is still ungraded.
 */
static bool run_pass(const struct marking *marking, uint64_t jobs, bool is_last, struct list *queue)
{
    size_t size = sizeof(struct board) + queue->count * FAULT_LIMIT_BYTES;
    struct board *board =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (board == MAP_FAILED)
        return error_system(marking->error, "cannot map memory");
    bool ok = run_workers(marking, *queue, jobs, board);
    struct list left = {0};
    for (size_t i = 0; i < queue->count; i++) {
        const struct list *task = queue->items[i];
        const char *fault = *board->faults[i] ? board->faults[i] : "the grader crashed on this";
        if (settle(marking, task))
            continue;
        list_add(&left, task);
        FOR_EACH(struct work, work, is_last ? *task : (struct list){0})
            work->note = words_shown(fault);
    }
    munmap(board, size);
    *queue = left;
    return ok;
}

/* The starter's report is stored like any other, so that a rerun does not grade it again. No work
 * can be counted without it, so *trouble says why there is none. */
static bool prepare_column(struct marking *marking, struct column *column, struct error *trouble)
{
    struct cohort *cohort = &marking->cohort;
    struct digest fingerprint;
    uint64_t seed = cohort_seed_for(cohort, column);
    if (!exercise_fingerprint(column->exercise, &fingerprint, marking->error))
        return false;
    cohort->build = keep_digest(keep_join(cohort->build, "", fingerprint.hex));
    column->conditions = keepf("%s %s %" PRIu64 " %d%d", fingerprint.hex, cohort->compiler, seed,
                               cohort->protections.landlock, cohort->protections.separate_user);
    const char *starter = keep_digest(handin_kit_files(column->exercise)->starter);
    const char *key = keep_digest(keep_join(column->conditions, " ", starter));
    bool is_stored = store_load_report(marking, key, &column->starter, NULL);
    if (!is_stored &&
        !source_grade_starter(column->exercise, &marking->options, seed, &column->starter, trouble))
        return true;
    column->rules = scoring_describe(&marking->syllabus, &column->starter);
    return (is_stored || store_save_report(marking, key, &column->starter)) &&
           scoring_check_rules(&marking->syllabus, &column->starter, marking->error);
}

bool marking_grade(struct marking *marking)
{
    struct cohort *cohort = &marking->cohort;
    struct sandbox *sandbox = kit_open_sandbox(&marking->options, marking->error);
    if (!sandbox)
        return false;
    cohort->grader = KIT_VERSION;
    cohort->compiler = keepf("%s", sandbox_compiler_version(sandbox));
    cohort->protections = sandbox_protections();
    sandbox_close(sandbox);
    struct list queue = {0};
    GHashTable *tasks = NULL;
    FOR_EACH(struct column, column, cohort->columns) {
        struct error trouble = {0};
        if (!prepare_column(marking, column, &trouble))
            return false;
        FOR_EACH(struct student, student, cohort->students) {
            struct work *work = student_work(student, column->number);
            if (work->state != WORK_FAULT)
                continue;
            work->report_key = keep_digest(keep_join(column->conditions, " ", work->source_digest));
            if (*trouble.message)
                work->note = words_shown(trouble.message);
            else
                list_add(index_once(&tasks, work->report_key, sizeof(struct list), &queue), work);
        }
    }
    size_t distinct = queue.count;
    bool ok = run_pass(marking, 0, false, &queue);
    marking->graded = queue.count;
    marking->reused = distinct - queue.count;
    /* What faults in company is tried again alone, where no other job can have starved it. */
    return ok && run_pass(marking, marking->jobs, false, &queue) &&
           run_pass(marking, 1, true, &queue);
}
