#include "grader/engine/report.h"

const char *report_status_name(enum report_status status)
{
    static const char *const names[] = {
        [REPORT_PASSED] = "passed",
        [REPORT_FAILED] = "failed",
        [REPORT_COMPILE_ERROR] = "compile_error",
        [REPORT_CRASHED] = "crashed",
        [REPORT_TIMED_OUT] = "timed_out",
        [REPORT_LIMIT_EXCEEDED] = "limit_exceeded",
        [REPORT_FORBIDDEN_CALL] = "forbidden_call",
        [REPORT_WITHHELD] = "withheld",
        [REPORT_GRADER_ERROR] = "grader_error",
    };
    return names[status];
}

bool report_has_score(const struct report *report)
{
    return report->status != REPORT_GRADER_ERROR && report->status != REPORT_WITHHELD;
}

bool report_needs_mending(const struct report_check *check)
{
    return !check->passed && strcmp(check->mistake, "not_yet") != 0;
}

void report_free(struct report *report)
{
    for (size_t i = 0; i < report->check_count; i++) {
        free(report->checks[i].id);
        free(report->checks[i].message);
        free(report->checks[i].mistake);
        free(report->checks[i].chapter);
    }
    free(report->checks);
    free(report->title);
    free(report->grader);
    free(report->compiler);
    free(report->message);
    free(report->diagnostics);
    free(report->output);
    *report = (struct report){0};
}
