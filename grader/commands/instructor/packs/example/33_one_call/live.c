/* What `make run` shows: the student's code on the real clock, with no grade. */
#include "grader/live/live.h"
#include "ex33.h"

int main(void)
{
    live_row("one sort", "%s", units_time((double)time_it(live_sort, live_now)).text);
}
