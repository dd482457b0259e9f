#include "grader/live/live.h"

#include "ex27.h"

enum {
    COMPARISONS = 4000,
};

static double alarm_rate(size_t count, double gain, double clock_step)
{
    struct bl_random random = {1};
    double alarms = 0, a[20], b[20];
    for (int comparison = 0; comparison < COMPARISONS; comparison++) {
        for (size_t i = 0; i < count; i++) {
            a[i] = round((100 + 3 * bl_random_normal(&random)) / clock_step);
            b[i] = round((100 + 3 * bl_random_normal(&random)) / (1 + gain) / clock_step);
        }
        alarms += mann_whitney(a, count, b, count).p < 0.05;
    }
    return alarms / COMPARISONS;
}

/* Returns the highest rate in the row. */
static double show(const char *label, double gain, double clock_step)
{
    double three = alarm_rate(3, gain, clock_step), five = alarm_rate(5, gain, clock_step),
           twenty = alarm_rate(20, gain, clock_step);
    live_columns(label, live_percent(three).text, live_percent(five).text,
                 live_percent(twenty).text, NULL);
    return fmax(three, fmax(five, twenty));
}

int main(void)
{
    printf("Generated data with 3%% noise: how often your p is under 0.05.\n");
    live_columns("processes a side", "3", "5", "20", NULL);
    double fine = show("no change", 0, 0.001);
    double coarse = show("no change, coarse clock", 0, 10);
    double gain = show("5% faster", 0.05, 0.001);
    live_expect(fine < 0.06 && coarse < 0.06,
                "With no change, p is under 0.05 about 5% of the time at most, on either clock.");
    live_expect(gain > 0.95, "With enough processes, the real gain is nearly always noticed.");
}
