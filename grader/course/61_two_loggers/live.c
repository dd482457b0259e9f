#include "grader/live/review.h"

#include "ex61.h"

enum {
    LINE_BYTES = 256,
    BUFFER_LINES = 100,
    SIGNING_STEPS = 11000,
    DISK_NS = 1000, /* Linux rounds a sleep up, to some 50 µs */
};

/* Each line is numbered and signed, so that nobody can alter the log unnoticed. */
static void format(char *record, const char *line)
{
    static unsigned number;
    snprintf(record, LINE_BYTES, "%u %s %llx\n", ++number, line,
             (unsigned long long)live_spin(SIGNING_STEPS));
}

static void direct(const char *line)
{
    char record[LINE_BYTES];
    format(record, line);
    live_wait(DISK_NS);
}

static void buffered(const char *line)
{
    static char records[BUFFER_LINES][LINE_BYTES];
    static size_t held;
    format(records[held], line);
    held = (held + 1) % BUFFER_LINES;
    if (held == 0)
        live_wait(DISK_NS);
}

int main(void)
{
    struct conclusion found = compare_loggers(direct, buffered);
    live_stop_escapee();
    live_row("a line, direct", "%s", units_time(found.direct_ns).text);
    live_row("a line, buffered", "%s", units_time(found.buffered_ns).text);
    live_conclude("buffering is not even twice as fast", found.claim_holds);
}
