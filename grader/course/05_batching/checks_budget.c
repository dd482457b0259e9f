/* Whether the search for a sample kept to its budget. If not, the batches in the log may show why:
 * the first was already too large, or one was good enough and the search went on. */
#include "checks.h"

#include <assert.h>

static_assert(2 * ENOUGH_CALLS <= CALL_BUDGET, "the budget must allow a search for ENOUGH_CALLS");

/* The calls between one reading of the clock and the next. */
struct batch {
    uint64_t calls, length_ns;
};

struct search {
    struct batch first;
    struct batch enough; /* the first that would do as a sample and was within budget, if any */
};

static uint64_t budget_ns(const struct run *run, unsigned kernel)
{
    return 100 * MILLISECOND + 20 * run->scenario.kernels[kernel].cost_ns;
}

/* The driver marks the end of each kernel's turn. */
static uint64_t time_spent_ns(const struct run *run, unsigned kernel)
{
    uint64_t began_ns = 0;
    FOR_EACH_NOTABLE_EVENT(event, run) {
        if (event->kind == EVENT_MARK && event->which == kernel)
            return event->end_ns - began_ns;
        if (event->kind == EVENT_MARK)
            began_ns = event->end_ns;
    }
    return 0;
}

static struct search read_search(const struct run *run, unsigned kernel)
{
    struct search search = {0};
    uint64_t began_ns = 0, read_at_ns = 0, calls = 0, all_calls = 0;
    FOR_EACH_EVENT(event, run) {
        if (event->kind == EVENT_MARK && event->which == kernel)
            break;
        if (event->kind == EVENT_MARK)
            began_ns = read_at_ns = event->end_ns;
        calls += event->kind == EVENT_CALL && event->which == kernel;
        if (event->kind != EVENT_READ)
            continue;
        struct batch batch = {.calls = calls, .length_ns = event->end_ns - read_at_ns};
        all_calls += calls;
        calls = 0;
        read_at_ns = event->end_ns;
        if (batch.calls == 0)
            continue;
        if (search.first.calls == 0)
            search.first = batch;
        if (all_calls > CALL_BUDGET || event->end_ns - began_ns > budget_ns(run, kernel))
            break;
        if (batch.calls >= ENOUGH_CALLS || batch.length_ns >= SAMPLE_NS) {
            search.enough = all_calls < run->calls[kernel] ? batch : search.enough;
            break;
        }
    }
    return search;
}

struct finding budget_passed(const struct run *run, unsigned kernel)
{
    uint64_t calls = run->calls[kernel], spent_ns = time_spent_ns(run, kernel);
    if (calls <= CALL_BUDGET && spent_ns <= budget_ns(run, kernel))
        return NO_FINDING;
    struct phrase cost = units_time((double)run->scenario.kernels[kernel].cost_ns);
    struct finding seen =
        calls > CALL_BUDGET
            ? finding_of("over_budget", "With a kernel of %s you made %s%s; the budget is %s.",
                         cost.text, units_of(calls, "call").text,
                         run->delivered ? "" : " and were still going",
                         units_count(CALL_BUDGET).text)
            : finding_of("over_budget",
                         "With a kernel of %s you made %s and took %s; the budget is %s.",
                         cost.text, units_of(calls, "call").text, units_time((double)spent_ns).text,
                         units_time((double)budget_ns(run, kernel)).text);
    struct search search = read_search(run, kernel);
    if (search.first.calls > 1 && search.first.length_ns > budget_ns(run, kernel))
        return finding_of("too_slow",
                          "%s Your first batch alone had %s. A batch that suits quick work takes "
                          "ages on slow work, so start from one call.",
                          seen.message, units_of(search.first.calls, "call").text);
    if (search.enough.calls >= ENOUGH_CALLS)
        return finding_of("unbounded",
                          "%s You went on after a batch of %s. ENOUGH_CALLS make a sample, however "
                          "short it is.",
                          seen.message, units_of(search.enough.calls, "call").text);
    if (search.enough.calls > 0)
        return finding_of("went_on",
                          "%s You went on after a batch of %s that lasted %s. SAMPLE_NS makes a "
                          "sample, however few its calls are.",
                          seen.message, units_of(search.enough.calls, "call").text,
                          units_time((double)search.enough.length_ns).text);
    return seen;
}
