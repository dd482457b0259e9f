/* What the checks and the driver of exercise 30 say to each other. */

#include "ex30.h"

enum entry {
    ENTRY_COUNT, /* from SCRIPT_COUNT scripts to a tally for each */
    ENTRY_GATE,  /* from GATE_COUNT gates to an int for each */
};

enum {
    FIXED_SCRIPTS = 5,
    SCRIPT_COUNT = FIXED_SCRIPTS + 4,
    STEP_LIMIT = 256,
    BLOCK_LIMIT = 128,
    FIXED_GATES = 11,
    GATE_COUNT = FIXED_GATES + 32,
};

/* A container is a script of what it does to its blocks. Turn 0 is create, turn i is the i-th
 * insert, and the turn after the last insert is destroy. */
struct script {
    size_t inserts, step_count;
    struct step {
        size_t turn, block;
        size_t size; /* 0 frees the block */
        bool by_realloc;
    } steps[STEP_LIMIT];
};

struct tally {
    struct cost cost;
    size_t creates, inserts, destroys;
    size_t spoiled; /* blocks that came back from counted_realloc without their contents */
};

struct gate {
    struct cost cost, baseline;
    double tolerance;
};
