/* What the checks and the driver of exercise 21 say to each other. */

#include "ex21.h"

#define BEFORE_TEXT "<printed before collect>"
#define INSIDE_TEXT "<printed by measure>"

enum {
    PRINTED_LIMIT = 1 << 16,
    ENDLESS_READS = 100000, /* past this many ends of file, the driver ends the run */
};

/* measure calls a kernel at each of these, so the scenario says where and how it ends. */
enum stage {
    STAGE_HALFWAY,
    STAGE_BEGUN,
    STAGE_ALL_STORED,
};

struct question {
    size_t count;
    uint64_t salt;
    uint64_t prints;
};

/* What the caller's process did with read, recv and fread. */
struct reads {
    uint64_t begun, ended; /* one more has begun while it is blocked in one */
    uint64_t first_asked_bytes, got_bytes;
    uint64_t ends_of_file;
};

struct answer {
    int returned, descriptors_left;
    struct reads reads;
    char printed[PRINTED_LIMIT];
    double samples[MAX_SAMPLES]; /* 0 where nothing was stored */
};

/* Every bit of a double is used, so that no narrower type can carry one. */
static inline double sample_at(const struct question *question, size_t i)
{
    return (double)(question->salt + i) + 1.0 / 3;
}

static_assert(MAX_SAMPLES == 250000, "the messages speak of 2 MB, which no pipe holds");
