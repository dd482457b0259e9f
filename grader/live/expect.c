#include "grader/live/expectations.h"
#include "grader/live/live.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char path[PATH_MAX];
static pid_t speaker;

/* Only the run's first process speaks for it. A copy that it forks has another id, and one that is
 * started afresh, as the harness's are, finds no variable. */
__attribute__((constructor)) static void take_path(void)
{
    const char *named = getenv(EXPECTATIONS_VARIABLE);
    if (!named)
        return;
    snprintf(path, sizeof path, "%s", named);
    speaker = getpid();
    unsetenv(EXPECTATIONS_VARIABLE);
}

static void note_time_on_processor(struct expectation *expectation)
{
    FILE *file = fopen("/proc/self/schedstat", "r");
    if (!file)
        return;
    char line[128], *rest;
    if (fgets(line, sizeof line, file)) {
        expectation->running_ns = strtoull(line, &rest, 10);
        expectation->ready_ns = strtoull(rest, NULL, 10);
    }
    fclose(file);
}

static void record(bool timed, bool shown, const char *text)
{
    if (getpid() != speaker)
        return;
    struct expectation expectation = {.timed = timed, .shown = shown};
    snprintf(expectation.text, sizeof expectation.text, "%s", text);
    note_time_on_processor(&expectation);
    FILE *file = fopen(path, "ab");
    bool written = file && fwrite(&expectation, sizeof expectation, 1, file) == 1;
    if (!file || fclose(file) != 0 || !written)
        perror(path);
}

void live_expect(bool shown, const char *text)
{
    record(false, shown, text);
}

void live_expect_timed(bool shown, const char *text)
{
    record(true, shown, text);
}

bool live_near(double value, double target, double factor)
{
    return value >= target / factor && value <= target * factor;
}
