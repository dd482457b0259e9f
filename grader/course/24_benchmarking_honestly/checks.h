/* The parts of exercise 24's checks. */
#ifndef GRADER_COURSE_24_CHECKS_H
#define GRADER_COURSE_24_CHECKS_H

#include "grader/checks/sampling.h"
#include "protocol.h"

#include <assert.h>

static_assert((int)CASE_LIMIT <= (int)KERNEL_LIMIT, "each case is a kernel of the scenario");
static_assert(WARMUP_NS >= 300 * MILLISECOND, "the warming kernel must be steady by then");
static_assert(SAMPLE_NS <= 10 * MILLISECOND, "a stall must outlast a sample many times over");

/* What is wrong with one result, for the rules that hold on any machine. */
struct review {
    struct trace trace;
    struct finding warmup, sink, samples, median, p95;
};

void review_result(struct review *review, const struct run *run, unsigned kernel);

/* The first review is the one that a pass shows. One figure that is right throughout earns part. */
void judge_timing(struct judge *judge, const struct review *reviews, unsigned count);

void judge_bench(struct judge *judge);

/* Comes last, so that it does not charge again for what is wrong with bench. */
void judge_bench_all(struct judge *judge);

#endif
