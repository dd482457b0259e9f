/* An audit finds out what a program's printed numbers mean by lying to it about the time.
 *
 * It records every clock reading of one run. It then replays the program with the same readings,
 * so that it prints the same numbers, however busy the machine is. From there on it changes one
 * thing in each replay, and sees which numbers move.
 *
 * A *gap* is the time between a reading and the same thread's last reading of that clock. Gaps
 * between the same two places in the source are of one *kind*. A *figure* is a printed number that
 * moves when some kind of gap is stretched, and an *interval* is an unbroken run of the gaps that
 * feed it. Only intervals are judged. audit_command.c lists the steps in order. */
#ifndef GRADER_COMMANDS_ANALYST_AUDIT_AUDIT_H
#define GRADER_COMMANDS_ANALYST_AUDIT_AUDIT_H

#include "grader/base/arena.h"
#include "grader/base/file.h"
#include "grader/base/units.h"
#include "grader/commands/analyst/audit/recorder/tape.h"

#include <fnmatch.h>
#include <math.h>

#define EVEN_GAP_NS (SECOND_NS / 2)
#define KIND(index) ((kind_set)1 << (index))
typedef uint64_t kind_set;

enum {
    KIND_LIMIT = 64, /* the last one stands for all the rest */
    TRIAL_LIMIT = 64,
    FIGURE_LIMIT = 500,
    PLACE_LIMIT = 16,
};

struct value {
    double amount;
    double last_digit; /* 0.01 for 2.50, or 0 if a run did not print the number */
};

struct number {
    struct value value;
    size_t line, offset, length;
};

struct line {
    size_t offset, length, first_number, number_count;
};

struct output {
    struct text text;
    struct line *lines;
    struct number *numbers;
    size_t line_count, number_count;
};

/* Which run a value is from. Each replay fills one slot, and the last three are reused. */
enum slot {
    RECORDED,
    EVEN,  /* with every gap as long as EVEN_GAP_NS */
    MOVED, /* the same, from another origin */
    CALM,  /* with all readings inside one second */
    NEAR,
    FAR,
    THIRD,
    SLOTS
};

enum arithmetic {
    IS_SOUND,
    LOSES_BORROW,
    LOSES_SECONDS,
    LOSES_DIGITS,
};

/* What is known of one printed number. */
struct trace {
    struct value values[SLOTS];
    kind_set feeding, cleared; /* a kind in neither may or may not feed it */
    kind_set diverting;        /* these move it only by sending the program down another path */
    uint64_t moving_trials;    /* a bit for each */
    bool is_unsteady;          /* it changes on an unchanged replay */
    bool is_timestamp;         /* it follows a reading, and not the difference of two */
    enum arithmetic arithmetic;
};

struct place {
    const char *path;
    unsigned line;
};

/* Where a reading is made: the lines of the user's own source on its stack, outermost first. */
struct site {
    struct place places[PLACE_LIMIT];
    size_t depth;
    bool is_in_library; /* a library reads the clock, not the user's own code */
};

struct kind {
    size_t from_site, to_site, gap_count;
    uint32_t clock;
};

enum build {
    PLAIN,
    COUNTED, /* from the plain build's own assembly code */
    COUNTED_UNOPTIMISED,
    COUNTED_AGAIN, /* a second run of COUNTED */
    BUILDS
};

struct reading {
    struct tape_reading taped;       /* each fact of its gap is the least of the unchanged runs */
    bool is_counted[BUILDS];         /* to its end; or else its counts are lower bounds */
    int64_t chosen_ns[SLOTS - NEAR]; /* its gap in the runs of statistic.c */
    int64_t planned_ns; /* for the next replay: its gap or, if it has none, the time itself */
    size_t site;
    kind_set kind; /* one kind, or none for a clock's first reading */
    bool is_alone; /* its stream reads its clock only once */
    bool is_in_even_run;
};

/* Indexes of readings. */
struct interval {
    size_t from, to;
};

/* The intervals between two sites that feed one figure. */
struct timing {
    size_t from_site, to_site, interval_count;
    struct interval *intervals;
    uint32_t clock;
    kind_set kinds;
    struct place from, to; /* where the two stacks part; the lines are 0 if not known */
    const char *lines;     /* "sort.c:12-15 from sort.c:40" */
};

struct statistic {
    const char *name; /* "one", "mean", "minimum", "median", "maximum", "rank", or NULL */
    size_t count;     /* of the intervals that count */
    size_t left_out;  /* before the first that counts */
    double rank;      /* from 1 for the shortest; 2.5 lies midway between two */
    bool is_rate;
    bool was_tested; /* with chosen durations, on the path of the recorded run */
};

struct figure {
    size_t number, timing_count;
    const struct trace *trace;
    struct timing *timings;
    bool is_composite; /* it spans the intervals of other figures, or is computed from them */
    bool is_faulty;
    struct statistic statistic;
};

enum level {
    FAULT,
    NOTE,
    NOT_CHECKED,
    LEVELS
};

struct finding {
    enum level level;
    const char *id, *message;
    const char *chapter;         /* may be NULL */
    const struct timing *timing; /* for a fault */
    bool concerns[FIGURE_LIMIT];
};

struct audit {
    char *const *files, *const *flags; /* the flags end with NULL */
    size_t file_count;
    const char *compiler, *arguments; /* the arguments are as sh reads them */
    uint64_t limit_s, start_ns;

    const char *folder;
    bool uses_harness, was_interrupted, cannot_count, has_counts[BUILDS];
    struct tape *tape;
    size_t run_count;

    struct output output; /* of the recorded run */
    struct trace *traces; /* one for each of its numbers */
    struct reading *readings;
    size_t reading_count;
    enum slot base;         /* RECORDED or EVEN: what a stretch is added to */
    size_t even_run_length; /* in readings; 0 if that run left its script */

    struct site *sites;
    struct kind kinds[KIND_LIMIT];
    kind_set trials[TRIAL_LIMIT]; /* the kinds that each one stretched */
    kind_set steering;            /* their durations decide which readings the program makes */
    kind_set shortened;           /* those that have been tried with no duration */
    struct figure figures[FIGURE_LIMIT];
    struct finding *findings;
    size_t trial_count, kind_count, figure_count, finding_count;
};

/* audited.c. Use these between bl_catch_signals and bl_release_signals. */

bool audited_build(struct audit *audit, enum build build, struct error *error);

/* Runs a line of sh within the audit's time. output gets both its streams, even if it fails. */
bool audited_run(struct audit *audit, const char *command, uint64_t timeout_s, struct text *output,
                 struct error *error);

/* The executable, quoted for sh. */
const char *audited_path(struct audit *audit, enum build build);
double audited_time_used(const struct audit *audit); /* as a share of the limit */

/* counting.c. The assembly code is cut into lines in place. */
void counting_add_counters(char *assembly, bool is_optimised, struct text *counted);

/* output.c */

/* Takes over the text. */
struct output output_parse(struct text text);
void output_free(struct output *output);

/* Gives each trace the number that is in its place in another run's output. */
void output_match(struct audit *audit, const struct output *other, enum slot slot);

/* True if it was printed in both runs, and differs by more than rounding could explain. */
bool output_moved(const struct trace *trace, enum slot from, enum slot to);

/* A number as it was printed, and its line, which is safe to show and may be cut short. */
const char *output_number(struct audit *audit, size_t number);
const char *output_line(struct audit *audit, size_t number);

/* runs.c */

/* How closely a replay followed the recorded run. Each is closer than the one before. */
enum path {
    PATH_FAILED,
    PATH_UNSCRIPTED, /* it made other readings too, which got the real time */
    PATH_SHORTER,
    PATH_SAME,
};

bool runs_record(struct audit *audit, struct error *error);
bool runs_unchanged(struct audit *audit);

/* Sets every planned_ns for RECORDED, EVEN or CALM. No gap is made shorter than its clock's step,
 * and a lone reading stays as it was, since that is a date or a seed. */
void runs_plan(struct audit *audit, enum slot base);

/* Runs the plan. purpose is shown as progress. */
enum path runs_replay(struct audit *audit, enum slot slot, const char *purpose);

/* Fills in each gap's counts for a build, the first time that it is asked. */
bool runs_count_work(struct audit *audit, enum build build);

/* sites.c */

void sites_find_kinds(struct audit *audit);
void sites_find_lines(struct audit *audit, struct timing *timing);
const char *clock_name(uint32_t clock);
int64_t clock_step_ns(uint32_t clock);

/* tracing.c */

void tracing_move_origin(struct audit *audit);
void tracing_find_feeds(struct audit *audit);

/* The kinds that may or may not feed a number. */
kind_set tracing_open_kinds(const struct audit *audit, const struct trace *trace);

/* A number can move by accident: through rounding, or because the program took another path. So
 * before a fault is reported, its kinds are stretched by two amounts, and the figure must follow in
 * proportion. Figures of one check share those runs through *stretched_from, which starts as SLOTS.
 */
bool tracing_confirm(struct audit *audit, const struct figure *figure, kind_set kinds,
                     enum slot *stretched_from);

/* figures.c, statistic.c and checks.c */

bool figures_find(struct audit *audit, struct error *error);
void statistic_find_all(struct audit *audit);
void checks_audit(struct audit *audit);

/* findings.c */

/* A finding like an earlier one only adds its figure to that. figure may be NULL. */
void findings_add(struct audit *audit, struct finding finding, const struct figure *figure);
void findings_skip(struct audit *audit, const char *id, const char *message);
size_t findings_count(const struct audit *audit, enum level level);
void findings_write_text(struct audit *audit, struct text *out);

/* With a cause, the report of an audit that could not be made. */
void findings_write_json(struct audit *audit, const char *cause, struct text *out);

#endif
