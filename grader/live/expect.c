#include "grader/live/expectations.h"
#include "grader/live/live.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The file to append to, or NULL in any process but the one that the command itself started. */
static const char *records_path(void)
{
    const char *value = getenv(EXPECTATIONS_VARIABLE);
    char *path = NULL;
    return value && strtol(value, &path, 10) == getppid() ? path + strspn(path, " ") : NULL;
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
    const char *path = records_path();
    if (!path)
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
