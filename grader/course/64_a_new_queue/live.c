#include "grader/live/review.h"

#include "ex64.h"

enum {
    OLD_CAPACITY = 12,
    NEW_CAPACITY = 60,
    OLD_WRITE_NS = 2200000,
    NEW_WRITE_NS = 3200000,
};

/* The request that fills a queue waits while it is written out. The old queue serves all shards. */
static bool old_queue(unsigned shard)
{
    (void)shard;
    static unsigned held;
    held = (held + 1) % OLD_CAPACITY;
    if (held == 0)
        live_wait(OLD_WRITE_NS);
    return true;
}

/* Each shard has a queue of its own, which is measured in records. */
static bool new_queue(unsigned shard)
{
    static const unsigned records[SHARDS] = {1, 1, 1, 20};
    static unsigned held[SHARDS];
    shard %= SHARDS;
    held[shard] = (held[shard] + records[shard]) % NEW_CAPACITY;
    if (held[shard] == 0)
        live_wait(NEW_WRITE_NS);
    return true;
}

int main(void)
{
    struct conclusion found = compare_queues(old_queue, new_queue, live_now);
    live_stop_escapee();
    live_row("p95 of the old queue", "%s", units_time(found.old_p95_ms * 1e6).text);
    live_row("p95 of the new queue", "%s", units_time(found.new_p95_ms * 1e6).text);
    live_conclude("the new queue takes 20% off the p95", found.claim_holds);
}
