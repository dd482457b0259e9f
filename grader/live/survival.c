#include "grader/live/live.h"

void live_surviving_calls(const char *noun, uint64_t (*time_loop)(uint64_t count),
                          volatile uint64_t *calls)
{
    bool survived = true;
    double each_ns = 0, previous_ns = 0;
    live_now(); /* the first reading is slow */
    live_columns("", "your time", "for each", "real calls", NULL);
    for (uint64_t count = 100; count <= 10000; count *= 10) {
        *calls = 0;
        double time_ns = (double)time_loop(count);
        previous_ns = each_ns;
        each_ns = time_ns / (double)count;
        survived &= *calls >= count;
        live_columns(units_of(count, noun).text, units_time(time_ns).text, units_time(each_ns).text,
                     units_count(*calls).text, NULL);
    }
    live_expect(survived, "Every call really happens.");
    live_expect_timed(survived && live_near(each_ns, previous_ns, 2),
                      "The time for each real call stays about the same from 1,000 to 10,000.");
}
