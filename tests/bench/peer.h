/* Builds the same kernels with the harness and with Google Benchmark, and asks each tool whether an
 * edit changed one's speed. Google Benchmark gets ten repetitions a side and the Mann-Whitney test,
 * as in its own comparison script, and the same time in all. */
#ifndef TESTS_BENCH_PEER_H
#define TESTS_BENCH_PEER_H

#include "harness/findings/report.h"

enum peer_tool {
    PEER_OURS,
    PEER_GOOGLE,
    PEER_TOOL_COUNT
};

enum peer_build {
    PEER_PLAIN,      /* -O2 */
    PEER_DOCUMENTED, /* with the flags that control layout */
    PEER_LINKS,      /* -O2, linked four times; only for ours */
};

extern const char *const peer_tool_names[PEER_TOOL_COUNT];

struct peer_question {
    enum peer_tool tool;
    enum peer_build build;
    const char *kernel;
    int padding_bytes, more_per_mille; /* the edit */
    bool one_program; /* the kernel and its edited copy are rivals, not two builds */
    double seconds, min_effect_percent;
};

struct peer_answer {
    enum bl_outcome outcome;
    bool blames_address;
    double ratio, half_width, rounds, seconds;
};

struct peer_answer peer_ask(struct peer_question question);

/* The time for one iteration, from ten repetitions of about 35 ms. */
double peer_time_ns(enum peer_tool tool, const char *kernel);

#endif
