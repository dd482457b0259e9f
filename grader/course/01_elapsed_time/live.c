#include "grader/live/live.h"

#include "ex01.h"

int main(void)
{
    bool laps_right = true, ticks_right = true;
    printf("Five laps of 300 ms, by elapsed_ns():\n");
    for (int lap = 0; lap < 5; lap++) {
        struct timespec start, end;
        clock_gettime(CLOCK_MONOTONIC, &start);
        usleep(300000);
        clock_gettime(CLOCK_MONOTONIC, &end);
        uint64_t lap_ns = elapsed_ns(start, end);
        laps_right &= live_near((double)lap_ns, 300e6, 1.5);
        live_row(end.tv_sec == start.tv_sec ? "within one second" : "into the next second", "%s ns",
                 units_count(lap_ns).text);
    }
    printf("\nA counter at 3 GHz, by ticks_to_ns():\n");
    static const uint64_t seconds[] = {1, 6, 7, 60};
    for (size_t i = 0; i < COUNT_OF(seconds); i++) {
        uint64_t ns = ticks_to_ns(seconds[i] * 3000000000, 3000000000);
        ticks_right &= ns == seconds[i] * 1000000000;
        live_row(units_of(seconds[i], "second").text, "%s ns", units_count(ns).text);
    }
    live_expect_timed(laps_right, "Every lap is about 300 ms, even one that ends in a new second.");
    live_expect(ticks_right, "Every count of ticks converts to exactly its number of seconds.");
}
