/* Tracing says which kinds of gap feed a number. This says which gaps.
 *
 * A line is taken to report the gaps that ended since the last line that was fed by their kind.
 * If there are none, it reports the same gaps as that line did, as when a median follows a mean.
 * But if the lines before it had one gap each, it is a summary of them all. statistic.c puts this
 * reading to the test. */
#include "grader/commands/analyst/audit/audit.h"

/* The readings of one kind that the newest figure reports, from `begin` to just before `end`. */
struct window {
    size_t begin, end, summary_begin, line;
    bool has_one_gap;
};

static void move_window(const struct audit *audit, struct window *window, kind_set kind,
                        const struct number *number)
{
    size_t new_gaps = 0, end = window->end;
    for (; end < audit->reading_count && audit->readings[end].taped.output_bytes <= number->offset;
         end++)
        if (audit->readings[end].kind == kind)
            new_gaps++;
    if (new_gaps > 0) {
        size_t summary_begin = window->has_one_gap ? window->summary_begin : window->end;
        *window = (struct window){window->end, end, summary_begin, .has_one_gap = new_gaps == 1};
    } else if (window->has_one_gap && window->line != number->line) {
        window->begin = window->summary_begin;
        window->has_one_gap = false;
    }
    window->line = number->line;
}

static void add_interval(struct audit *audit, struct figure *figure, struct interval interval)
{
    const struct reading *from = &audit->readings[interval.from],
                         *to = &audit->readings[interval.to];
    size_t index = 0;
    while (index < figure->timing_count && (figure->timings[index].from_site != from->site ||
                                            figure->timings[index].to_site != to->site ||
                                            figure->timings[index].clock != to->taped.clock))
        index++;
    if (index == figure->timing_count) {
        figure->timings =
            memory_grow(figure->timings, figure->timing_count++, sizeof *figure->timings);
        figure->timings[index] = (struct timing){from->site, to->site, .clock = to->taped.clock};
        sites_find_lines(audit, &figure->timings[index]);
    }
    struct timing *timing = &figure->timings[index];
    timing->intervals = memory_grow(timing->intervals, timing->interval_count, sizeof interval);
    timing->intervals[timing->interval_count++] = interval;
    for (; to != from; to = &audit->readings[to->taped.previous])
        timing->kinds |= to->kind;
}

static void add_figure(struct audit *audit, size_t number, struct window *windows)
{
    struct figure *figure = &audit->figures[audit->figure_count];
    *figure = (struct figure){.number = number, .trace = &audit->traces[number]};
    size_t begin = audit->reading_count, end = 0;
    for (size_t kind = 0; kind < audit->kind_count; kind++)
        if (figure->trace->feeding & KIND(kind)) {
            move_window(audit, &windows[kind], KIND(kind), &audit->output.numbers[number]);
            begin = windows[kind].begin < begin ? windows[kind].begin : begin;
            end = windows[kind].end > end ? windows[kind].end : end;
        }
    /* For each reading that ends an interval so far, where that began, plus 1. */
    SCOPED size_t *starts = memory_new(end + 1, sizeof *starts);
    for (size_t i = begin; i < end; i++) {
        const struct reading *reading = &audit->readings[i];
        if (!(reading->kind & figure->trace->feeding) ||
            i < windows[__builtin_ctzll(reading->kind)].begin)
            continue;
        size_t previous = (size_t)reading->taped.previous;
        starts[i] = starts[previous] ? starts[previous] : previous + 1;
        starts[previous] = 0;
    }
    for (size_t i = begin; i < end; i++)
        if (starts[i])
            add_interval(audit, figure, (struct interval){starts[i] - 1, i});
    if (figure->timing_count > 0)
        audit->figure_count++;
}

/* A total often has a clock of its own, so it can enclose a figure without sharing its kinds. */
static bool includes(const struct audit *audit, const struct figure *outer,
                     const struct figure *inner)
{
    kind_set outer_kinds = outer->trace->feeding, inner_kinds = inner->trace->feeding;
    if (outer_kinds & inner_kinds)
        return outer_kinds != inner_kinds && (inner_kinds & ~outer_kinds) == 0;
    struct interval around = outer->timings->intervals[0], within = inner->timings->intervals[0];
    return around.from < within.from && within.to < around.to &&
           audit->readings[around.to].taped.stream == audit->readings[within.to].taped.stream;
}

/* Each reason is listed once, with the first number that it applies to. */
static void leave_out(struct audit *audit, size_t number, const char **message, const char *id,
                      const char *why)
{
    if (*message)
        return;
    *message = LASTING("Numbers that %s, such as %s in \"%s\".", why, output_number(audit, number),
                       output_line(audit, number));
    findings_skip(audit, id, *message);
}

bool figures_find(struct audit *audit, struct error *error)
{
    struct window windows[KIND_LIMIT] = {0};
    const char *unsteady = NULL, *timestamps = NULL, *untraced = NULL;
    for (size_t i = 0; i < audit->output.number_count; i++) {
        const struct trace *trace = &audit->traces[i];
        if (trace->is_unsteady)
            leave_out(audit, i, &unsteady, "unsteady", "change on an unchanged replay");
        else if (trace->is_timestamp)
            leave_out(audit, i, &timestamps, "timestamps",
                      "follow the time itself, or a time between two threads or clocks");
        else if (tracing_open_kinds(audit, trace) || trace->feeding & KIND(KIND_LIMIT - 1) ||
                 (trace->feeding && audit->figure_count == FIGURE_LIMIT))
            leave_out(audit, i, &untraced, "untraced",
                      "could not be traced within the audit's limits");
        else if (trace->feeding)
            add_figure(audit, i, windows);
    }
    for (size_t i = 0; i < audit->figure_count; i++)
        for (size_t j = 0; j < audit->figure_count; j++)
            if (includes(audit, &audit->figures[i], &audit->figures[j]))
                audit->figures[i].is_composite = true;
    if (audit->figure_count > 0)
        return true;
    if (unsteady)
        return error_set(error,
                         "the program's output changes on an unchanged replay, and no other "
                         "number follows a clock. Not checked: %s",
                         unsteady);
    if (untraced)
        return error_set(error, "the program failed or ran out of time when its clock was changed");
    return error_set(error, "no number that the program prints depends on the time between two "
                            "readings of one clock in one thread");
}
