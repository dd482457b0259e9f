/* How many reports on an unchanged suite hold a finding. With any argument, each p is first
 * multiplied by the number of cases. */
#include "book/listings/model.h"

#include <stdbool.h>
#include <stdio.h>

enum {
    REPORTS = 500,
};

static bool finds_something(struct bl_random *random, int cases, double multiplier)
{
    bool found = false;
    for (int i = 0; i < cases; i++)
        found |= run_case(random, 1).p * multiplier < 0.05;
    return found;
}

int main(int argc, char **argv)
{
    (void)argv;
    struct bl_random random = {1};
    static const int sizes[] = {1, 5, 20, 100};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        int alarms = 0;
        for (int report = 0; report < REPORTS; report++)
            alarms += finds_something(&random, sizes[i], argc > 1 ? sizes[i] : 1);
        printf("suites of %3d: %3.0f%% hold a false finding\n", sizes[i], 100.0 * alarms / REPORTS);
    }
}
