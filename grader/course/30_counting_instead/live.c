#include "grader/live/live.h"

#include "ex30.h"

struct node {
    struct node *next;
    uint64_t value;
};

struct store {
    struct node *list;
    uint64_t *values;
    size_t count, room;
};

static void *create(void)
{
    struct store *store = counted_malloc(sizeof *store);
    *store = (struct store){0};
    return store;
}

static void link_in(void *self)
{
    struct store *store = self;
    struct node *node = counted_malloc(sizeof *node);
    *node = (struct node){store->list, store->count++};
    store->list = node;
}

static void append(struct store *store, size_t room_when_full)
{
    if (store->count == store->room) {
        store->values = counted_realloc(store->values, store->room * sizeof *store->values,
                                        room_when_full * sizeof *store->values);
        store->room = room_when_full;
    }
    store->values[store->count] = store->count;
    store->count++;
}

static void grow_by_one(void *self)
{
    append(self, ((struct store *)self)->room + 1);
}

static void grow_by_doubling(void *self)
{
    size_t room = ((struct store *)self)->room;
    append(self, room > 0 ? 2 * room : 1);
}

static void destroy(void *self)
{
    struct store *store = self;
    for (struct node *next; store->list; store->list = next) {
        next = store->list->next;
        counted_free(store->list, sizeof *next);
    }
    counted_free(store->values, store->room * sizeof *store->values);
    counted_free(store, sizeof *store);
}

/* Returns true if the costs were those expected at 1,024 entries and at 1,025. */
static bool show(const char *name, void (*insert)(void *), struct cost even, struct cost odd)
{
    bool as_expected = true;
    for (size_t run = 0; run < 4; run++) {
        size_t count = 1024 + run / 2;
        uint64_t start_ns = live_now();
        struct cost cost = count_cost(&(struct container){create, insert, destroy}, count);
        double each_ns = live_since_ns(start_ns) / (double)count;
        live_columns(run == 0 ? name : "", units_count(count).text,
                     live_number(cost.allocations_per_call).text,
                     live_number(cost.bytes_per_entry).text, units_time(each_ns).text, NULL);
        struct cost due = count == 1024 ? even : odd;
        as_expected &= live_near(cost.allocations_per_call, due.allocations_per_call, 1.01);
        as_expected &= live_near(cost.bytes_per_entry, due.bytes_per_entry, 1.01);
    }
    return as_expected;
}

int main(void)
{
    live_columns("", "entries", "allocations", "bytes", "time", NULL);
    struct cost linked = {.allocations_per_call = 1, .bytes_per_entry = sizeof(struct node)},
                tight = {.allocations_per_call = 1, .bytes_per_entry = 8},
                full = {.allocations_per_call = 11.0 / 1024, .bytes_per_entry = 8},
                doubled = {.allocations_per_call = 12.0 / 1025, .bytes_per_entry = 16};
    live_expect(show("linked list", link_in, linked, linked),
                "The list makes 1 allocation for each insert, and holds 16 bytes an entry.");
    live_expect(show("array, growing by one", grow_by_one, tight, tight),
                "The array that grows by one makes 1 allocation too, and holds 8 bytes an entry.");
    live_expect(show("array, doubling", grow_by_doubling, full, doubled),
                "The array that doubles makes about 0.01. It holds 8 bytes an entry at 1,024 "
                "entries, and 16 at 1,025.");
}
