#include "grader/live/live.h"

#include "ex21.h"

#include <signal.h>
#include <sys/prctl.h>

static char last_words[160];

static void measure(double *samples, size_t n)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* so that a child stuck in a write ends with the run */
    for (size_t i = 0; i < n; i++)
        samples[i] = (double)i + 1;
}

static void give_up(int signal)
{
    (void)signal;
    _exit(write(STDOUT_FILENO, last_words, strlen(last_words)) < 0);
}

int main(void)
{
    static double samples[MAX_SAMPLES];
    static const size_t counts[] = {30, 1000, 8192, 8193, 50000, MAX_SAMPLES};
    static const char *const prompt_text = "Every count comes back within 2 seconds.";
    live_expect_timed(false, prompt_text);
    bool whole = true;
    for (size_t row = 0; row < COUNT_OF(counts); row++) {
        size_t count = counts[row], arrived = 0;
        memset(samples, 0, sizeof samples);
        snprintf(last_words, sizeof last_words, "  %-26sstuck: each process waits for the other\n",
                 units_of(count, "sample").text);
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up}, NULL);
        alarm(2);
        int returned = collect(measure, samples, count);
        live_stop_escapee();
        alarm(0);
        for (size_t i = 0; i < count; i++)
            arrived += samples[i] == (double)i + 1;
        live_row(units_of(count, "sample").text, "%s arrived, and collect() returned %d",
                 units_count(arrived).text, returned);
        whole &= arrived == count && returned == 0;
    }
    live_expect_timed(true, prompt_text);
    live_expect(whole, "Every sample arrives, and collect() returns 0.");
}
