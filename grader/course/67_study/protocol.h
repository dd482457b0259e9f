/* What passes between the study's driver and its checks. The first run watches the cases. The
 * second hands draw_claim results that the checks have made up for those cases. */
#ifndef GRADER_COURSE_67_STUDY_PROTOCOL_H
#define GRADER_COURSE_67_STUDY_PROTOCOL_H

#include "ex67.h"

#define UNGRADED_PREFIX "explore"

enum {
    SIZE_LIMIT = 16,
    CASE_LIMIT = 2 * SIZE_LIMIT,
    KEY_LIMIT = 262144,
    LARGE_SET_KEYS = 1000,
    WATCHED_LOOKUPS = 4096,
    NAME_BYTES = 201, /* the harness takes names of up to 200 */
    MACHINE_COUNT = 48,
};

enum entry {
    ENTRY_CASES,  /* input: the seed, a uint64_t; output: struct study_record */
    ENTRY_CLAIMS, /* input: struct tables; output: a struct claim_record for each machine */
};

enum rival {
    RIVAL_SORTED,
    RIVAL_HASHED,
    RIVAL_COUNT,
};

/* Each case is run in several ways, each in a process of its own. */
enum pass {
    PASS_TIMED,      /* two batches, as when it is measured */
    PASS_ANSWER,     /* one iteration, as when answers are checked */
    PASS_FINDS_NONE, /* the same with a broken hash set; only for a case that times one */
    PASS_FINDS_ALL,
    PASS_COUNT,
};

struct pass_record {
    int32_t wait_status;
    uint32_t returned;
    char failure[NAME_BYTES]; /* why the harness would fail the case, or "" */
    uint32_t answered;
    uint64_t answer;
};

struct lookup {
    uint64_t key;
    uint8_t found;
    uint8_t quarter; /* of the sorted keys, in a large set */
};

/* What happened in the timed pass while the clock ran. */
struct timed_record {
    uint64_t iterations, first_iteration_lookups, lookups[RIVAL_COUNT];
    uint64_t sets_built_or_freed, draws, pauses;
    uint64_t least_size, most_size; /* of the sets that were searched, as the student gave them */
    uint64_t repeated_keys;         /* the most in any of those sets */
    uint64_t keys_digest;           /* of the sets that the watched look-ups searched */
    struct lookup watched[WATCHED_LOOKUPS];
};

struct case_record {
    char group[NAME_BYTES], candidate[NAME_BYTES];
    uint32_t swept;
    int64_t parameter;
    struct pass_record passes[PASS_COUNT];
    struct timed_record timed;
};

struct study_record {
    uint64_t count; /* may be over CASE_LIMIT, and then nothing was run */
    struct case_record cases[CASE_LIMIT];
};

struct table {
    char processor[100], compiler[100];
    struct comparison comparisons[SIZE_LIMIT]; /* the driver fills in the names */
};

struct tables {
    uint32_t count;
    uint32_t cases[SIZE_LIMIT][RIVAL_COUNT]; /* each group's cases, by the order of adding */
    struct table machines[MACHINE_COUNT];
};

struct claim_record {
    struct claim claim; /* its baseline points into another process */
    char baseline[NAME_BYTES];
};

#endif
