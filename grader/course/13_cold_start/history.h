/* What the log of exercise 13 shows, for explaining a wrong figure. */
#ifndef GRADER_COURSE_13_HISTORY_H
#define GRADER_COURSE_13_HISTORY_H

#include "ex13.h"
#include "grader/engine/judge.h"

/* How things stood at a reading of the clock. All zeros if there was none. */
struct reading {
    uint64_t at_ns, calls, cold_calls;
};

/* A stretch between two readings whose mean time for a call is exactly the student's figure. */
struct stretch_mean {
    uint64_t calls; /* 0 if there is none */
    uint64_t calls_before, cold_calls;
};

struct history {
    double first_ns, warm_ns;
    bool read_before_first, read_before_second; /* the latter after the first call */
    bool ended_cold;
    uint64_t calls, busy_ns;
    struct reading opening, closing; /* the last before the first call, and the last of all */
};

struct history history_read(const struct run *run);

struct stretch_mean history_find_mean(const struct run *run, const struct history *history,
                                      double figure_ns);

#endif
