/* Looks for the two readings that a figure was worked out from. Trying every pair would take too
 * long and match by chance, so one of the two is the reading just before the first call or the last
 * reading of all. A figure whose fraction was cut off matches many long stretches, and so counts
 * only where the other reading is among the first few calls. */
#include "history.h"

#include <math.h>

static void match(struct stretch_mean *found, double figure_ns, struct reading start,
                  struct reading end, bool may_be_whole)
{
    if (found->calls > 0 || end.calls <= start.calls || start.at_ns == 0)
        return;
    double mean_ns = (double)(end.at_ns - start.at_ns) / (double)(end.calls - start.calls);
    if (figure_ns == mean_ns || (may_be_whole && figure_ns == floor(mean_ns)))
        *found = (struct stretch_mean){.calls = end.calls - start.calls,
                                       .calls_before = start.calls,
                                       .cold_calls = end.cold_calls - start.cold_calls};
}

static void advance(struct reading *reading, const struct event *event)
{
    reading->calls += event->kind == EVENT_CALL;
    reading->cold_calls += event->kind == EVENT_CALL && event->cold;
    reading->at_ns = event->end_ns;
}

struct history history_read(const struct run *run)
{
    struct history history = {.warm_ns = (double)run->scenario.kernels[0].cost_ns};
    struct reading now = {0}, opening = {0}, closing = {0};
    FOR_EACH_EVENT(event, run) {
        advance(&now, event);
        if (event->kind == EVENT_CALL) {
            history.busy_ns += event->end_ns - event->start_ns;
            history.ended_cold = event->cold;
            history.first_ns = now.calls == 1 ? (double)history.busy_ns : history.first_ns;
        } else if (event->kind == EVENT_READ) {
            history.read_before_first |= now.calls == 0;
            history.read_before_second |= now.calls == 1;
            opening = now.calls == 0 ? now : opening;
            closing = now;
        }
    }
    history.calls = now.calls;
    history.opening = opening;
    history.closing = closing;
    return history;
}

struct stretch_mean history_find_mean(const struct run *run, const struct history *history,
                                      double figure_ns)
{
    struct stretch_mean found = {0};
    struct reading now = {0};
    FOR_EACH_EVENT(event, run) {
        advance(&now, event);
        if (event->kind != EVENT_READ)
            continue;
        bool is_early = now.calls <= 2 * WARMUP_CALLS;
        match(&found, figure_ns, history->opening, now, is_early);
        match(&found, figure_ns, now, history->closing, is_early);
    }
    return found;
}
