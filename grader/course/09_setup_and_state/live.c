#include "grader/live/live.h"

#include "ex09.h"

enum {
    MOST_ROWS = 10000,
};

struct table {
    size_t count;
    uint64_t rows[MOST_ROWS];
    bool sorted;
    uint64_t easy_sorts;
};

void table_refill(struct table *table)
{
    struct bl_random random = {1};
    for (size_t i = 0; i < table->count; i++)
        table->rows[i] = bl_random_next(&random);
    table->sorted = false;
}

static void note_sort(struct table *table)
{
    table->easy_sorts += table->sorted;
    table->sorted = true;
}

static void insertion_sort(struct table *table)
{
    for (size_t i = 1; i < table->count; i++) {
        uint64_t row = table->rows[i];
        size_t place = i;
        for (; place > 0 && table->rows[place - 1] > row; place--)
            table->rows[place] = table->rows[place - 1];
        table->rows[place] = row;
    }
    note_sort(table);
}

static void library_sort(struct table *table)
{
    qsort(table->rows, table->count, sizeof *table->rows, live_compare);
    note_sort(table);
}

int main(void)
{
    static struct table table;
    struct race race = {0};
    bool fresh = true;
    live_columns("", "insertion", "qsort", "were sorted", NULL);
    for (table.count = 100; table.count <= MOST_ROWS; table.count *= 10) {
        table.easy_sorts = 0;
        race = race_sorts(insertion_sort, library_sort, &table, live_now);
        live_columns(units_of(table.count, "row").text, units_time(race.ours_ns).text,
                     units_time(race.theirs_ns).text, units_count(table.easy_sorts).text, NULL);
        fresh &= table.easy_sorts == 0;
    }
    live_expect(fresh, "No sort is given rows that are sorted already.");
    live_expect_timed(race.ours_ns > 4 * race.theirs_ns,
                      "At 10,000 rows, qsort is many times as fast as insertion sort.");
}
