#include "harness/running/progress.h"

#include "harness/running/budget.h"
#include "harness/running/measure.h"

#include <inttypes.h>
#include <unistd.h>

enum {
    /* Drawing it for every short process would make the terminal a busy neighbour. */
    REDRAW_NS = 500000000
};

void bl_progress_show(struct bl_progress *progress, const struct bl_options *options,
                      size_t case_count, const struct bl_job *job)
{
    uint64_t now_ns = bl_monotonic_ns(NULL);
    progress->launched += !job->answer_only;
    progress->began_ns = progress->began_ns ? progress->began_ns : now_ns;
    if (now_ns - progress->shown_at_ns < REDRAW_NS || !isatty(STDERR_FILENO))
        return;
    progress->shown_at_ns = now_ns;
    /* The cursor goes back to the start, so that whatever is printed next covers the line. */
    if (job->answer_only)
        fputs("\033[Kchecking answers\r", stderr);
    else if (options->budget_s > 0)
        fprintf(stderr, "\033[K%.0f of about %.0f s\r", (double)(now_ns - progress->began_ns) / 1e9,
                (double)case_count * bl_rival_budget_ns(options) / 1e9);
    else
        fprintf(stderr, "\033[Kprocess %zu of %" PRIu64 "\r", progress->launched,
                case_count * options->processes);
}

void bl_progress_clear(const struct bl_progress *progress)
{
    if (progress->shown_at_ns)
        fputs("\033[K", stderr);
}
