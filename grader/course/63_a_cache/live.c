#include "grader/live/review.h"

#include "ex63.h"

enum {
    ROWS = 20000,
    CACHE_SLOTS = 256,
    POPULAR_PRODUCTS = 8,
    LINE_BYTES = 32,
};

static char log_lines[LOGGED_REQUESTS][LINE_BYTES];

/* A database with no index, which loads its rows when it is first asked. */
static uint64_t plain(uint32_t product)
{
    static struct {
        uint32_t product, price;
    } rows[ROWS];
    static uint32_t loaded;
    for (; loaded < ROWS; loaded++) {
        rows[loaded].product = loaded + 1;
        rows[loaded].price = (uint32_t)(100 + live_spin(100) % 9900);
    }
    uint64_t price = 0;
    for (size_t i = 0; i < ROWS; i++)
        price += rows[i].product == product ? rows[i].price : 0;
    return price;
}

static uint64_t cached(uint32_t product)
{
    static struct entry {
        uint32_t product;
        uint64_t price;
    } cache[CACHE_SLOTS];
    struct entry *entry = &cache[product % CACHE_SLOTS];
    if (entry->product != product)
        *entry = (struct entry){product, plain(product)};
    return entry->price;
}

static uint32_t logged(unsigned request)
{
    return (uint32_t)strtoul(log_lines[request % LOGGED_REQUESTS], NULL, 10);
}

int main(void)
{
    struct bl_random random = {1};
    for (size_t i = 0; i < LOGGED_REQUESTS; i++)
        snprintf(log_lines[i], LINE_BYTES, "%u GET /price",
                 1 + (unsigned)bl_random_below(&random, i % 8 ? ROWS : POPULAR_PRODUCTS));
    struct conclusion found = compare_services(plain, cached, logged, live_now);
    live_stop_escapee();
    live_row("a request, plain", "%s", units_time(found.plain_ns).text);
    live_row("a request, cached", "%s", units_time(found.cached_ns).text);
    live_conclude("the cache at least doubles throughput", found.claim_holds);
}
