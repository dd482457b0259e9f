/* A hash table that picks its hash function when the process first uses it, as the tables of many
 * languages do. Some choices spread these keys well, and some pile them up. */
#ifndef GRADER_LIVE_LUCKY_TABLE_H
#define GRADER_LIVE_LUCKY_TABLE_H

#include "harness/running/measure.h"
#include "harness/statistics/random.h"

enum {
    TABLE_BITS = 11,
    TABLE_SLOTS = 1 << TABLE_BITS,
    TABLE_KEYS = 1700,
    TABLE_ROUNDS = 100,
};

static uint64_t table_multiplier;
static volatile uint64_t table_slots[TABLE_SLOTS];

static size_t table_find(uint64_t key)
{
    size_t slot = key * table_multiplier >> (64 - TABLE_BITS);
    while (table_slots[slot] != key && table_slots[slot] != 0)
        slot = (slot + 1) % TABLE_SLOTS;
    return slot;
}

static double table_time_lookups(void)
{
    uint64_t start_ns = bl_monotonic_ns(NULL);
    for (int round = 0; round < TABLE_ROUNDS; round++)
        for (uint64_t key = 1; key <= TABLE_KEYS; key++)
            table_find(key);
    return (double)(bl_monotonic_ns(NULL) - start_ns) / (TABLE_ROUNDS * TABLE_KEYS);
}

/* Nanoseconds for one look-up. The first call in a process builds the table and warms up. */
static double time_one_iteration(void)
{
    if (table_multiplier == 0) {
        uint64_t start_ns = bl_monotonic_ns(NULL);
        table_multiplier = bl_random_next(&(struct bl_random){start_ns}) | 1;
        for (uint64_t key = 1; key <= TABLE_KEYS; key++)
            table_slots[table_find(key)] = key;
        while (bl_monotonic_ns(NULL) - start_ns < 20000000)
            table_time_lookups();
    }
    return table_time_lookups();
}

#endif
