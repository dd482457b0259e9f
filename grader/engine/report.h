/* The one result of grading a submission, and its writers. Every string is owned by the report,
 * never NULL, valid UTF-8 and free of terminal controls. Nothing in it depends on when, where or
 * under what load the grading ran. */
#ifndef GRADER_ENGINE_REPORT_H
#define GRADER_ENGINE_REPORT_H

#include "grader/base/json.h"

enum {
    REPORT_FORMAT = 1,
    REPORT_PLOT_LIMIT = 64,
};

enum report_status {
    REPORT_PASSED,
    REPORT_FAILED,
    REPORT_COMPILE_ERROR,
    REPORT_CRASHED,
    REPORT_TIMED_OUT,
    REPORT_LIMIT_EXCEEDED,
    REPORT_FORBIDDEN_CALL,
    REPORT_WITHHELD, /* it compiles, and only the instructor has the checks; there is no score */
    REPORT_GRADER_ERROR, /* there is no score */
};

struct report_check {
    char *id;
    bool passed;
    int points, max_points;
    char *message;
    char *mistake; /* a stable name for what went wrong, such as "maximum"; "" after a pass */
    char *chapter; /* what to read, from the kit's root */
};

/* The time for each call as the student measured it, beside what a warm call truly costs. */
struct report_plot {
    size_t count; /* 0 where an exercise has nothing to plot */
    double measured_ns[REPORT_PLOT_LIMIT];
    double true_ns;
};

/* What a class is ranked by, in an exercise that is a contest. It is apart from the points, and
 * goes on improving after they are full. Compare only scores from one seed. */
struct report_contest {
    bool ranked;          /* false in other exercises, and for an entry that earned no place */
    double score_percent; /* finite and not negative; lower is better */
};

struct report {
    int exercise;
    char *title;
    uint64_t seed;
    char *grader;   /* its version */
    char *compiler; /* its name and version */
    enum report_status status;
    int score, max_score;
    char *message;     /* explains any status but passed and failed */
    char *diagnostics; /* what the compiler said */
    char *output;      /* the start of what the student's code printed */
    struct report_check *checks;
    size_t check_count;
    struct report_plot plot;
    struct report_contest contest;
};

const char *report_status_name(enum report_status status);
bool report_has_score(const struct report *report);
void report_free(struct report *report);

/* A report that is freed when its block is left. Start with {0}. */
#define SCOPED_REPORT __attribute__((cleanup(report_free))) struct report

cJSON *report_to_json(const struct report *report);
bool report_from_json(const cJSON *json, struct report *report, struct error *error);

/* The report as a student reads it, without advice on which command to run next. */
void report_write_text(const struct report *report, bool colour, struct text *out);

/* The same for one screen: the first check to mend in full, and the others in a line each. */
void report_write_brief(const struct report *report, bool colour, struct text *out);

/* Whether the check failed on its own account, and not because it waits for another. */
bool report_needs_mending(const struct report_check *check);

/* Fills lines from the column indent onwards. A newline in the text starts a new line. */
void report_add_wrapped(struct text *out, const char *text, int indent);

#endif
