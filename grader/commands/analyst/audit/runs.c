/* The runs of the audited program, and the audit's side of the tape. */
#include "grader/commands/analyst/audit/audit.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    /* Shares of the whole limit: a tenth for the first run, and a fifth for a later one. */
    FIRST_RUN_DIVISOR = 10,
    LATER_RUN_DIVISOR = 5,
    UNOPTIMISED_CPU_DIVISOR = 20,
    SHOWN_OUTPUT_BYTES = 600,
};

void runs_plan(struct audit *audit, enum slot base)
{
    int64_t calm_gap_ns = SECOND_NS / 10 / (int64_t)audit->reading_count / 1000 * 1000;
    for (size_t i = 0; i < audit->reading_count; i++) {
        struct reading *reading = &audit->readings[i];
        int64_t gap_ns = base == CALM ? calm_gap_ns : EVEN_GAP_NS,
                step_ns = clock_step_ns(reading->taped.clock);
        if (base == RECORDED || reading->is_alone)
            reading->planned_ns = reading->taped.ns;
        else if (reading->kind)
            reading->planned_ns = gap_ns > step_ns ? gap_ns : step_ns;
        else
            reading->planned_ns = SECOND_NS + (base == CALM ? 0 : SECOND_NS / 8);
    }
}

static struct tape_queue *queue_of(struct tape *tape, const struct tape_reading *reading)
{
    static const uint32_t no_frames[TAPE_FRAME_LIMIT];
    struct tape_queue *queue = tape->run.ignores_stacks
                                   ? tape_queue(tape, reading->stream, reading->clock, no_frames)
                                   : NULL;
    return queue ? queue : &tape->queues[reading->queue];
}

static void write_script(struct audit *audit, enum build build)
{
    struct tape *tape = audit->tape;
    tape->run = (struct tape_run){.ignores_stacks = build != PLAIN};
    /* A loop that was deleted may take hours when it is there. */
    if (build == COUNTED_UNOPTIMISED)
        tape->run.cpu_limit_s =
            (audit->limit_s + UNOPTIMISED_CPU_DIVISOR / 2) / UNOPTIMISED_CPU_DIVISOR;
    for (size_t i = 0; i < audit->reading_count; i++) {
        tape->script[i].ns = audit->readings[i].planned_ns;
        queue_of(tape, &audit->readings[i].taped)->next_line = TAPE_NONE;
    }
    for (size_t i = audit->reading_count; i-- > 0;) {
        struct tape_queue *queue = queue_of(tape, &audit->readings[i].taped);
        tape->script[i].next_line = queue->next_line;
        queue->next_line = (int32_t)i;
    }
}

static bool run(struct audit *audit, enum build build, const char *purpose, struct text *output,
                struct error *error)
{
    write_script(audit, build);
    uint64_t timeout_s =
        audit->limit_s / (audit->run_count ? LATER_RUN_DIVISOR : FIRST_RUN_DIVISOR);
    if (!audit->was_interrupted && audited_time_used(audit) < 1)
        fprintf(stderr, "  run %zu: %s\n", ++audit->run_count, purpose);
    const char *command = LASTING("%s %s", audited_path(audit, build), audit->arguments);
    return audited_run(audit, command, timeout_s, output, error);
}

static size_t logged_count(const struct tape *tape)
{
    return tape->run.overflowed ? 0 : tape->run.reading_count;
}

enum path runs_replay(struct audit *audit, enum slot slot, const char *purpose)
{
    struct text text = {0};
    bool has_ended =
        run(audit, PLAIN, purpose, &text, &(struct error){0}) && !audit->tape->run.overflowed;
    if (!has_ended)
        text_free(&text);
    struct output output = output_parse(text);
    output_match(audit, &output, slot);
    output_free(&output);
    if (!has_ended)
        return PATH_FAILED;
    for (size_t i = 0; i < logged_count(audit->tape); i++)
        if (audit->tape->log[i].line == TAPE_NONE)
            return PATH_UNSCRIPTED;
    return logged_count(audit->tape) < audit->reading_count ? PATH_SHORTER : PATH_SAME;
}

/* Each build has two facts, in the order of the builds. Once a stream makes a reading that was not
 * recorded, it is doing other work. */
static void keep_work(struct audit *audit, enum build build)
{
    const struct tape *tape = audit->tape;
    SCOPED bool *has_strayed = memory_new(tape->run.stream_count + 1, sizeof *has_strayed);
    for (size_t i = 0; i < logged_count(tape); i++) {
        const struct tape_reading *reading = &tape->log[i];
        if (reading->stream >= tape->run.stream_count)
            continue; /* left from an earlier run, by a thread that was ended as it wrote */
        if (reading->line == TAPE_NONE && !reading->is_cut)
            has_strayed[reading->stream] = true;
        if (reading->line == TAPE_NONE || has_strayed[reading->stream])
            continue;
        int64_t *counts =
            &audit->readings[reading->line].taped.gap[FACT_STEPS + 2 * (build - COUNTED)];
        counts[0] = reading->gap[FACT_STEPS];
        counts[1] = reading->gap[FACT_OPERATIONS];
        audit->readings[reading->line].is_counted[build] = !reading->is_cut;
    }
}

bool runs_count_work(struct audit *audit, enum build build)
{
    struct error why = {0};
    if (audit->has_counts[build] || audit->cannot_count)
        return audit->has_counts[build];
    if (build != COUNTED_AGAIN && !audited_build(audit, build, &why)) {
        audit->cannot_count = true;
        findings_skip(audit, "deleted_work",
                      LASTING("Whether work was deleted: %.*s.", (int)strcspn(why.message, "\n"),
                              why.message));
        return false;
    }
    SCOPED_TEXT output = {0};
    runs_plan(audit, RECORDED);
    /* If it fails, the gaps that it did not finish are not whole. */
    run(audit, build,
        build == COUNTED_UNOPTIMISED ? "counting without optimisation" : "counting the work",
        &output, &why);
    keep_work(audit, build);
    audit->has_counts[build] = true;
    return true;
}

bool runs_unchanged(struct audit *audit)
{
    runs_plan(audit, RECORDED);
    enum path path = runs_replay(audit, NEAR, "replaying it unchanged");
    for (size_t i = 0; path != PATH_FAILED && i < audit->output.number_count; i++) {
        struct trace *trace = &audit->traces[i];
        if (trace->values[NEAR].last_digit == 0 || output_moved(trace, RECORDED, NEAR))
            trace->is_unsteady = true;
    }
    for (size_t i = 0; path == PATH_SAME && i < audit->reading_count; i++) {
        const struct tape_reading *again = &audit->tape->log[i];
        int64_t *least = audit->readings[again->line].taped.gap;
        for (enum tape_fact fact = 0; fact < FACT_COUNT; fact++)
            if (again->gap[fact] < least[fact])
                least[fact] = again->gap[fact];
    }
    return path != PATH_FAILED;
}

static bool open_tape(struct audit *audit, struct error *error)
{
    const char *path = LASTING("%s/" TAPE_NAME, audit->folder);
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    void *tape = MAP_FAILED;
    if (fd >= 0 && ftruncate(fd, sizeof(struct tape)) == 0)
        tape = mmap(NULL, sizeof(struct tape), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    bool ok = tape != MAP_FAILED || error_system(error, "cannot make %s", path);
    audit->tape = ok ? tape : NULL;
    close(fd);
    return ok;
}

bool runs_record(struct audit *audit, struct error *error)
{
    if (!open_tape(audit, error))
        return false;
    struct text text = {0};
    struct error why = {0};
    bool has_ended = run(audit, PLAIN, "recording the clock", &text, &why);
    audit->output = output_parse(text);
    if (audit->tape->run.overflowed)
        return error_set(error,
                         "the program reads the clock more than %s times, or from more than "
                         "%s places and threads",
                         units_count(TAPE_READING_LIMIT).text, units_count(TAPE_QUEUE_LIMIT).text);
    size_t unshown = text.length > SHOWN_OUTPUT_BYTES ? text.length - SHOWN_OUTPUT_BYTES : 0;
    if (!has_ended)
        return error_set(error, "the program failed (%s)\n%s", why.message,
                         text_string(&text) + unshown);
    audit->reading_count = logged_count(audit->tape);
    if (audit->reading_count < 2)
        return error_set(error, "the program reads no clock that the audit can see, or reads one "
                                "only once. It sees the C library's clocks, but not rdtsc");
    audit->readings = memory_new(audit->reading_count, sizeof *audit->readings);
    for (size_t i = 0; i < audit->reading_count; i++)
        audit->readings[i].taped = audit->tape->log[i];
    audit->traces = memory_new(audit->output.number_count + 1, sizeof *audit->traces);
    output_match(audit, &audit->output, RECORDED);
    return runs_unchanged(audit) ||
           error_set(error, "the program ran once, but failed when it was run again unchanged");
}
