#include "grader/live/live.h"

#include "ex12.h"

enum {
    BATCHES = 11, /* in a window */
    BATCH_NS = 500000,
    PATIENCE = 5 * MAX_WINDOWS,
};

static uint64_t (*kernel)(void);
static double windows_ns[PATIENCE];
static size_t taken;

/* A leak: there is a little more to look through in every window. */
static uint64_t leaking(void)
{
    return live_spin(20000 + taken * taken * 40 + taken * 600);
}

static double next_window(void)
{
    if (taken == PATIENCE) {
        printf("settle() was still going after %d windows.\n", PATIENCE);
        exit(EXIT_FAILURE);
    }
    double batches_ns[BATCHES];
    for (size_t i = 0; i < BATCHES; i++) {
        uint64_t start_ns = live_now(), calls = 0;
        for (; calls == 0 || live_now() - start_ns < BATCH_NS; calls++)
            live_sink = kernel();
        batches_ns[i] = live_since_ns(start_ns) / (double)calls;
    }
    windows_ns[taken] = bl_median(batches_ns, BATCHES);
    return windows_ns[taken++];
}

static struct settling show(const char *title, uint64_t (*chosen)(void))
{
    kernel = chosen;
    taken = 0;
    struct settling result = settle(next_window);
    printf("%s: %s after %s, at %s a call\n", title, result.settled ? "settled" : "never settled",
           units_of(result.windows, "window").text, units_time(result.last_ns).text);
    live_series(windows_ns, taken);
    return result;
}

int main(void)
{
    static const char *const leak_text = "The leak never settles, and you stop at 100 windows.";
    live_expect_timed(false, leak_text);
    struct settling sort = show("A sort", live_sort);
    struct settling cache = show("A cache that fills", live_filling_cache);
    struct settling leak = show("A leak", leaking);
    live_expect_timed(!leak.settled && leak.windows == MAX_WINDOWS, leak_text);
    live_expect_timed(sort.settled && cache.settled && cache.windows > AGREEING_WINDOWS,
                      "The sort settles, and so does the cache once it is full. Both need a "
                      "machine whose own speed holds to within 5% for a while.");
    live_expect(sort.windows >= AGREEING_WINDOWS && cache.windows >= AGREEING_WINDOWS &&
                    leak.windows >= AGREEING_WINDOWS,
                "No verdict comes before 8 windows.");
}
