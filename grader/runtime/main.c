/* The main of every student's program: one trial, then the word that it delivered. */
#include "grader/runtime/process.h"
#include "grader/runtime/turns.h"

#include <stdio.h>
#include <unistd.h>

enum {
    LAST_CHILD_WAIT_S = 60,
};

void runtime_progress(uint32_t step)
{
    guest_check_memory(); /* so that the step which passed the limit is the one named */
    process.exchange->progress = step;
}

void runtime_expect_quick(bool quick)
{
    guest_expect_quick(quick);
}

void runtime_ask_grader(void)
{
    guest_ask();
}

void runtime_stop_escapee(void)
{
    if (process.slot_number == 0)
        return;
    process_log(LOG_ESCAPE, NULL);
    _exit(0);
}

PROGRAM_API int main(void)
{
    process_enter();
    runtime_stop_escapee();
    setvbuf(stdout, NULL, _IOLBF, 0); /* so that a line printed before a crash is seen */
    driver_run(process.exchange->entry, process.exchange->input, process.exchange->output);
    runtime_stop_escapee();

    /* Children that nobody waited for finish their logs, so the verdict is not left to a race. */
    turns_set_alarm(0, 0);
    turns_wait_for(process.machine.pace.now_ns + (uint64_t)LAST_CHILD_WAIT_S * SECOND);
    fflush(stdout);
    process.exchange->delivered = true;
    _exit(0);
}
