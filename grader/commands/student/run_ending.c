/* A student with right code should not doubt it because of a real run, and one with wrong code
 * should not blame the machine. So a cause is named only once it is established: the file by
 * grading it, and a busy machine by measuring it. Otherwise the cause is said to be not known. */
#include "grader/base/file.h"
#include "grader/commands/student/unconfined.h"
#include "grader/commands/student/workspace.h"
#include "grader/live/expectations.h"
#include "harness/running/measure.h"

#include <time.h>

enum {
    PROBE_NS = 40000000, /* several turns of the scheduler */
    QUIET_PERCENT = 85,
};

struct expectations {
    struct expectation items[EXPECTATIONS_LIMIT];
    size_t count;
    uint64_t running_ns, ready_ns; /* from the latest record */
};

static bool read_expectations(const char *path, struct expectations *list, struct error *error)
{
    SCOPED_TEXT bytes = {0};
    bool ok = file_read(path, sizeof list->items, &bytes, error);
    struct expectation record;
    for (size_t at = 0; ok && at + sizeof record <= bytes.length; at += sizeof record) {
        memcpy(&record, bytes.data + at, sizeof record);
        record.text[sizeof record.text - 1] = '\0';
        size_t place = 0;
        while (place < list->count && strcmp(list->items[place].text, record.text) != 0)
            place++;
        list->items[place] = record;
        list->count += place == list->count;
        list->running_ns = record.running_ns;
        list->ready_ns = record.ready_ns;
    }
    return ok;
}

/* Chapter 3's test: CPU time over wall time, for a loop that never waits. Unlike the load average,
 * it also sees a container's quota, and ignores work on cores that this process does not need. */
static int probed_percent(void)
{
    uint64_t start_ns = bl_monotonic_ns(NULL), wall_ns = 0;
    clock_t start = clock();
    while (wall_ns < PROBE_NS)
        wall_ns = bl_monotonic_ns(NULL) - start_ns;
    double cpu_ns = (double)(clock() - start) * 1e9 / CLOCKS_PER_SEC;
    return (int)(100 * cpu_ns / (double)wall_ns);
}

/* Adds the evidence and returns true if the machine is busy. The run's own time on the processor is
 * the better evidence, but a run that is brief, sleeps or works in children has too little. */
static bool add_load(const struct expectations *list, struct text *load)
{
    int percent = 100;
    const char *witness = "the run";
    if (list->running_ns >= PROBE_NS)
        percent = (int)(100 * list->running_ns / (list->running_ns + list->ready_ns));
    if (percent >= QUIET_PERCENT) {
        percent = probed_percent();
        witness = "a loop just after the run";
    }
    if (percent < QUIET_PERCENT)
        text_add(load,
                 "This machine is busy: %s had a processor for only %d%% of the time that it "
                 "wanted one. That upsets real timings, so try again when it is quiet.",
                 witness, percent);
    return percent < QUIET_PERCENT;
}

/* Adds what is known about the file, and returns true if it is known to be wrong. */
static bool add_state_of_file(const struct unconfined *job, struct text *why)
{
    if (workspace_is_starter(job->exercise, &job->source)) {
        text_add(why, "Your file is still the starter. Run this again once you have fixed it. ");
        return true;
    }
    SCOPED_REPORT report = {0};
    grade_source(job->exercise, &job->source, &job->context->options, job->context->seed, &report);
    bool wrong = report.status != REPORT_PASSED && report.status != REPORT_GRADER_ERROR;
    if (wrong)
        text_add(why, "Your file does not pass its check yet. Start with `make check EX=%d`. ",
                 job->exercise->number);
    else if (report.status == REPORT_PASSED)
        text_add(why, "Your file passes its check. ");
    else
        text_add(why, "Your file could not be checked, and `make check EX=%d` says why. ",
                 job->exercise->number);
    return wrong;
}

static void print_wrapped(const char *start, int indent, const char *sentences)
{
    SCOPED_STRING clean = text_clean(sentences);
    SCOPED_TEXT out = {0};
    report_add_wrapped(&out, clean, indent);
    printf("%s%s", start, text_string(&out));
}

struct tally {
    size_t count, missed;
};

static struct tally print_group(const struct expectations *list, bool timed, const char *heading)
{
    struct tally tally = {0};
    for (const struct expectation *item = list->items; item < list->items + list->count; item++) {
        if ((item->timed != 0) != timed)
            continue;
        if (tally.count++ == 0)
            printf("\n%s\n", heading);
        print_wrapped(item->shown ? "  ✓ shown      " : "  ✗ not shown  ", 15, item->text);
        tally.missed += !item->shown;
    }
    return tally;
}

bool run_ending_print(const struct unconfined *job, const char *records_path, struct error *error)
{
    struct expectations list = {0};
    if (!read_expectations(records_path, &list, error))
        return false;
    struct tally exact = print_group(&list, false, "What to expect from right code:");
    struct tally timed =
        print_group(&list, true, "What to expect from right code on a quiet machine:");

    SCOPED_TEXT why = {0}, load = {0};
    bool busy = timed.count > 0 && add_load(&list, &load);
    if (exact.missed + timed.missed > 0) {
        text_add(&why, "Why not: ");
        bool wrong = add_state_of_file(job, &why);
        if (!wrong && (exact.missed > 0 || !busy))
            text_add(&why, "The cause is not known. Run it again, and see whether it repeats. ");
    } else if (list.count > 0 && workspace_is_starter(job->exercise, &job->source)) {
        text_add(&why, "Your file is still the starter, and this run did not expose its fault. ");
    }
    text_add(&why, "%s", text_string(&load));
    if (why.length > 0)
        print_wrapped("\n", 0, text_string(&why));
    return true;
}
