#include "grader/live/live.h"

#include "ex22.h"

#include <signal.h>
#include <sys/resource.h>

static int works(void)
{
    live_sink = live_sort();
    return 0;
}

static int fails(void)
{
    return 3;
}

static int crashes(void)
{
    static int *volatile nowhere;
    return *nowhere; /* NOLINT(clang-analyzer-core.NullDereference): the point of this case */
}

static int hangs(void)
{
    return (int)sleep(4);
}

int main(void)
{
    static const char *const names[] = {"works", "returns 3", "follows a null pointer",
                                        "sleeps for 4 seconds", "works again"};
    static const char *const verdicts[] = {"no verdict", "ok", "failed", "crashed", "timed out"};
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    struct outcome outcomes[5] = {0};
    static const char *const verdicts_text =
        "The verdicts are ok, failed with 3, crashed with signal 11, timed out and ok, and the "
        "suite takes about 2 seconds.";
    live_expect_timed(false, verdicts_text);
    uint64_t start_ns = live_now();
    run_guarded((case_fn[]){works, fails, crashes, hangs, works}, 5, 2, outcomes);
    live_stop_escapee();
    for (size_t i = 0; i < 5; i++)
        live_row(names[i], "%s, detail %d",
                 verdicts[outcomes[i].verdict <= CASE_TIMED_OUT ? outcomes[i].verdict : 0],
                 outcomes[i].detail);
    double suite_ns = live_since_ns(start_ns);
    live_row("the whole suite took", "%s", units_time(suite_ns).text);
    live_expect_timed(outcomes[0].verdict == CASE_OK && outcomes[1].verdict == CASE_FAILED &&
                          outcomes[1].detail == 3 && outcomes[2].verdict == CASE_CRASHED &&
                          outcomes[2].detail == SIGSEGV && outcomes[3].verdict == CASE_TIMED_OUT &&
                          outcomes[4].verdict == CASE_OK && suite_ns < 3.5e9,
                      verdicts_text);
    live_expect(outcomes[1].verdict > CASE_OK && outcomes[2].verdict > CASE_OK,
                "Neither the case that fails nor the one that crashes passes for a success.");
}
