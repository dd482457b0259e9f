/* The machines of lab 63. */
#include "grader/checks/review.h"
#include "protocol.h"

enum {
    POPULAR_PRODUCTS = 16,
};

/* A popular product has a slot to itself, so it is always found. The rare ones share the other
 * slots and are never found. They are spread evenly, so any long stretch of the log is typical. */
static void write_log(struct lab_machine *machine, double rare_share, struct bl_random *random)
{
    for (uint32_t i = 0, rare = 0; i < LOGGED_REQUESTS; i++) {
        uint32_t slot = (uint32_t)bl_random_below(random, POPULAR_PRODUCTS);
        bool is_rare = rare < (uint32_t)((i + 1) * rare_share);
        if (is_rare)
            slot = POPULAR_PRODUCTS + rare++ % (CACHE_SLOTS - POPULAR_PRODUCTS);
        machine->products[i] = CACHE_SLOTS * (is_rare ? 1 + rare : 1) + slot;
    }
}

static void draw(struct lab_machine *machine, unsigned traits, bool claim_holds,
                 struct bl_random *random)
{
    double database_ns = bl_random_between(random, 300, 500) * MICROSECOND;
    double speedup =
        claim_holds ? bl_random_between(random, 2.6, 3.4) : bl_random_between(random, 1.2, 1.6);
    double cache_share = traits & BOOKSHOP ? 0.15 : 1 / speedup;
    write_log(machine, 1 / speedup - cache_share, random);
    machine->database_ns = (uint64_t)database_ns;
    machine->cache_ns = (uint64_t)(database_ns * cache_share);
    machine->log_ns = traits & FLORIST ? machine->database_ns / 8 : 50;
    if (traits & BAKERY) {
        machine->warming_ns = (uint64_t)(bl_random_between(random, 260, 300) * MILLISECOND);
        machine->cold_factor = bl_random_between(random, 5, 8);
    }
}

static struct review_truth truth(const struct lab_machine *machine)
{
    struct cache cache = {0};
    uint64_t pass_ns = 0;
    for (size_t i = 0; i < LOGGED_REQUESTS; i++)
        cached_cost_ns(machine, &cache, machine->products[i]);
    for (size_t i = 0; i < LOGGED_REQUESTS; i++)
        pass_ns += cached_cost_ns(machine, &cache, machine->products[i]);
    double plain_ns = (double)machine->database_ns, cached_ns = (double)pass_ns / LOGGED_REQUESTS;
    return (struct review_truth){{plain_ns, cached_ns}, plain_ns >= 2 * cached_ns};
}

static void move_log(struct lab_machine *machine)
{
    machine->log_ns = 50;
}

static void swap(struct lab_machine *machine)
{
    machine->swapped = true;
}

static void simplify_afternoon(struct lab_machine *machine)
{
    for (size_t i = LOGGED_REQUESTS / 2; i < LOGGED_REQUESTS; i++)
        machine->products[i] = CACHE_SLOTS;
}

static const struct review review = {
    .figures = {"plain_ns", "cached_ns"},
    .show = units_time,
    .tolerance = 0.05,
    .call_budget = 500000,
    .kinds = {{.check = "bakery", .name = "bakery's machine", .traits = BAKERY},
              {.check = "bookshop", .name = "bookshop's machine", .traits = BOOKSHOP},
              {.check = "florist", .name = "florist's machine", .traits = FLORIST}},
    .evidence = {.name = "timed requests to one version",
                 .kind = EVENT_MARK,
                 .subjects = 2,
                 .least = 2000},
    .probes = {{.mistake = "depends_on_log_disk",
                .change = "with yesterday's log on a faster disk",
                .vary = move_log},
               {.mistake = "depends_on_order",
                .change = "with the two versions in each other's places",
                .vary = swap},
               {.mistake = "ignores_requests",
                .change = "on the log of a day with the same morning and a different afternoon",
                .vary = simplify_afternoon}},
};

REVIEW_GRADING(review, "compare_services", "bakery", "bookshop", "florist");
