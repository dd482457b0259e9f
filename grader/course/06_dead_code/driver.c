#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(ROUND_COUNT, struct round, uint64_t)

PROGRAM_API uint64_t hash_key(uint64_t key)
{
    runtime_mark(asked_index, key, asked->cost_ns);
    return ((key + 1) * 0x9e3779b97f4a7c15U & asked->keep_bits) | asked->set_bits;
}

static void ask(void)
{
    runtime_mark(ROUND_COUNT, 0, 0); /* keeps the rounds apart in the log */
    *answer = time_hashes(asked->count, runtime_now);
}
