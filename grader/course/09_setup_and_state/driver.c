#include "grader/checks/driver.h"
#include "protocol.h"

struct table {
    bool fresh;
};

DRIVE_CASES(1, struct costs, struct race)

PROGRAM_API void table_refill(struct table *table)
{
    runtime_mark(STEP_REFILL, 0, asked->ns[STEP_REFILL]);
    table->fresh = true;
}

static void sort_as(enum step step, struct table *table, uint64_t speed_up_if_sorted)
{
    runtime_mark(step, table->fresh, asked->ns[step] / (table->fresh ? 1 : speed_up_if_sorted));
    table->fresh = false;
}

static void ours(struct table *table)
{
    sort_as(STEP_OURS, table, 200);
}

static void theirs(struct table *table)
{
    sort_as(STEP_THEIRS, table, 2);
}

static void ask(void)
{
    *answer = race_sorts(ours, theirs, &(struct table){false}, runtime_now);
}
