#include "grader/checks/survival.h"

#include "grader/checks/numbers.h"

struct survival survival_count(const struct run *run, unsigned round)
{
    struct survival survival = {0};
    uint64_t batch = 0;
    FOR_EACH_EVENT(event, run) {
        if (event->kind == EVENT_MARK && event->which == round) {
            survival.calls++;
            batch++;
        } else if (event->kind == EVENT_READ) {
            survival.longest_batch =
                batch > survival.longest_batch ? batch : survival.longest_batch;
            batch = 0;
        }
    }
    return survival;
}

struct finding survival_mistimed(struct survival survival, uint64_t count, uint64_t cost_ns,
                                 uint64_t measured_ns)
{
    struct phrase yours = units_time((double)measured_ns);
    struct phrase truth = units_time((double)(count * cost_ns)), calls = units_of(count, "call");
    bool agrees = numbers_within((double)measured_ns, (double)(count * cost_ns), 0.02);
    if (survival.calls < count)
        return finding_of("work_missing",
                          "You reported %s for %s, but %s of them happened. The clock cannot time "
                          "work that was never done.",
                          yours.text, calls.text, units_count(survival.calls).text);
    if (survival.longest_batch < count && agrees)
        return finding_of("clock_in_the_loop",
                          "The clock was read in among the %s. For real work this small, that "
                          "would time mostly the clock. Read it before and after the whole loop.",
                          calls.text);
    if (agrees)
        return NO_FINDING;
    if (measured_ns < count * cost_ns / 2)
        return finding_of("too_fast",
                          "You reported %s; the true time for %s is %s. Return the whole time, and "
                          "use the result before the second reading, or the compiler may move the "
                          "work out from between the two.",
                          yours.text, calls.text, truth.text);
    return finding_of("wrong_time",
                      "You reported %s; the true time for %s is %s. Nothing else belongs between "
                      "the two readings, and no warm-up either.",
                      yours.text, calls.text, truth.text);
}
