/* The experiments that show which gaps each number depends on, and whether it depends on anything
 * else about the clock. */
#include "grader/commands/analyst/audit/audit.h"

enum {
    FEW_KINDS = 6,

    MANY_GAPS = 100,
    FURTHER = 3, /* the far stretch, as a multiple of the near one */
};

enum shift {
    BY_SECONDS = 1,
    BY_HALF = 2,
    BY_DAYS = 4,
};

static const double share_of_time = 0.6; /* the rest is kept for the later steps */

/* The whole seconds differ from stream to stream and from clock to clock. False if the run fell
 * back on real time, which would differ from run to run. */
static bool run_shifted(struct audit *audit, enum slot base, enum slot slot, unsigned shifts)
{
    runs_plan(audit, base);
    for (size_t i = 0; i < audit->reading_count; i++) {
        struct reading *reading = &audit->readings[i];
        uint32_t clock = reading->taped.clock;
        if (reading->kind || (reading->is_alone && clock == TAPE_TIME))
            continue;
        if (shifts & BY_SECONDS)
            reading->planned_ns += (2 + reading->taped.stream % 16 * 3 + clock) * SECOND_NS;
        if (shifts & BY_HALF && clock_step_ns(clock) < EVEN_GAP_NS)
            reading->planned_ns += SECOND_NS / 2;
        if (shifts & BY_DAYS && tape_fact_of(clock) == FACT_WALL_NS)
            reading->planned_ns += 100 * 24 * 3600 * SECOND_NS;
    }
    return runs_replay(audit, slot,
                       shifts ? "moving the clock's origin" : "making every gap even") >=
           PATH_SHORTER;
}

/* No duration may depend on where the clock started. With gaps of half a second, a start that is
 * half a second later makes each gap cross a second's boundary in just one of two runs. That shows
 * a lost borrow. A start that is 100 days later is too long for a float.
 *
 * A timestamp moves too, and so does a difference between two streams, which the audit cannot
 * follow. These are told apart by a shift of a few whole seconds, which a faulty duration survives.
 */
static bool test_arithmetic(struct audit *audit)
{
    if (!run_shifted(audit, EVEN, EVEN, 0))
        return false;
    audit->even_run_length = audit->tape->run.reading_count;
    for (size_t i = 0; i < audit->even_run_length; i++)
        audit->readings[audit->tape->log[i].line].is_in_even_run = true;
    if (!run_shifted(audit, EVEN, MOVED, BY_SECONDS | BY_HALF | BY_DAYS))
        return false;
    bool any_moved = false;
    for (size_t i = 0; i < audit->output.number_count; i++)
        if (!audit->traces[i].is_unsteady && output_moved(&audit->traces[i], EVEN, MOVED))
            any_moved = true;
    if (any_moved &&
        !(run_shifted(audit, EVEN, NEAR, BY_SECONDS) && run_shifted(audit, EVEN, FAR, BY_HALF)))
        return false;
    for (size_t i = 0; any_moved && i < audit->output.number_count; i++) {
        struct trace *trace = &audit->traces[i];
        if (output_moved(trace, EVEN, NEAR))
            trace->is_timestamp = true;
        else if (output_moved(trace, EVEN, FAR)) {
            trace->arithmetic = LOSES_BORROW;
            trace->values[MOVED] = trace->values[FAR];
        } else if (output_moved(trace, EVEN, MOVED))
            trace->arithmetic = LOSES_DIGITS;
    }
    return true;
}

void tracing_move_origin(struct audit *audit)
{
    if (test_arithmetic(audit))
        return;
    findings_skip(audit, "arithmetic",
                  "The arithmetic on times: the program does not follow chosen durations.");
    run_shifted(audit, RECORDED, NEAR, BY_SECONDS);
    for (size_t i = 0; i < audit->output.number_count; i++)
        audit->traces[i].is_timestamp = output_moved(&audit->traces[i], RECORDED, NEAR);
}

static int count_of(kind_set kinds)
{
    return __builtin_popcountll(kinds);
}

kind_set tracing_open_kinds(const struct audit *audit, const struct trace *trace)
{
    kind_set all = audit->kind_count == KIND_LIMIT ? ~(kind_set)0 : KIND(audit->kind_count) - 1;
    return all & ~trace->cleared & ~trace->feeding;
}

static bool is_traced_from(enum slot base, const struct trace *trace)
{
    return !trace->is_unsteady && !trace->is_timestamp &&
           (base == CALM) == (trace->arithmetic != IS_SOUND);
}

/* Gaps are stretched by whole seconds. Every later reading then keeps its fraction, so no rounding
 * and no borrow changes. That will not do for a number whose arithmetic is at fault, so those are
 * traced apart, in calm runs that fit inside one second.
 *
 * The amount varies from kind to kind and from gap to gap, so that no ratio or spread stays put. A
 * kind with few gaps gets more, to move a figure that is divided by a billion. */
static enum path run_stretched(struct audit *audit, enum slot base, kind_set kinds, enum slot slot)
{
    int64_t seen[KIND_LIMIT] = {0};
    runs_plan(audit, base);
    for (struct reading *reading = audit->readings;
         reading < audit->readings + audit->reading_count; reading++) {
        if (!(reading->kind & kinds))
            continue;
        int kind = __builtin_ctzll(reading->kind);
        int64_t weight = 1 + count_of(kinds & (reading->kind - 1)) % 7;
        int64_t gap_count = (int64_t)audit->kinds[kind].gap_count;
        int64_t ns = base == CALM
                         ? SECOND_NS / 12 / count_of(kinds) / gap_count / weight / 1000 * 1000
                         : (gap_count < MANY_GAPS ? 10 : 1) * weight * SECOND_NS;
        reading->planned_ns += ns * (1 + seen[kind]++ % 3) * (slot == FAR ? FURTHER : 1);
    }
    return runs_replay(audit, slot, kinds ? "stretching some gaps" : "keeping within one second");
}

/* Whether far is FURTHER times as far from base as near is. */
static bool is_in_line(double base, double near, double far, double rounding)
{
    return fabs(near - base) > rounding &&
           fabs((far - base) - FURTHER * (near - base)) <= 0.05 * fabs(far - base) + rounding;
}

/* A time grows with the stretch, from 0 if the program changed its unit or its batch. So does the
 * inverse of a rate, unless the rate has dwindled to nothing. */
static bool is_in_proportion(const struct trace *trace, enum slot base_slot)
{
    double base = trace->values[base_slot].amount, near = trace->values[NEAR].amount;
    double far = trace->values[FAR].amount, digit = trace->values[FAR].last_digit;
    if (!output_moved(trace, base_slot, NEAR) || digit == 0)
        return false;
    if (fabs(far) < 5 * digit && fabs(far) <= fabs(near))
        return !isfinite(base) || fabs(base) > 10 * fmax(fabs(near), digit);
    double inverse_rounding = 2 * digit / (far * far);
    return is_in_line(base, near, far, 3 * digit) || is_in_line(0, near, far, 3 * digit) ||
           is_in_line(1 / base, 1 / near, 1 / far, inverse_rounding) ||
           is_in_line(0, 1 / near, 1 / far, inverse_rounding);
}

/* If a number stayed put in the newest trial, all of its kinds are cleared. If it moved in any
 * trial, and all but one of that trial's kinds are cleared, that one feeds it. */
static void draw_conclusions(const struct audit *audit, enum slot base, struct trace *trace)
{
    size_t newest = audit->trial_count - 1;
    if (output_moved(trace, base, NEAR))
        trace->moving_trials |= UINT64_C(1) << newest;
    else if (trace->values[NEAR].last_digit > 0)
        trace->cleared |= audit->trials[newest] & ~trace->feeding;
    for (size_t i = 0; i <= newest; i++)
        if (trace->moving_trials >> i & 1 && count_of(audit->trials[i] & ~trace->cleared) == 1)
            trace->feeding |= audit->trials[i] & ~trace->cleared;
}

/* False if several kinds were stretched and the program took another path, which shows nothing.
 * One kind that does so may move a number only because it uses up the time before a deadline. The
 * number then does not follow a longer stretch in proportion. */
static bool try_kinds(struct audit *audit, enum slot base, kind_set kinds)
{

    bool steers = run_stretched(audit, base, kinds, NEAR) != PATH_SAME, has_far = false;
    if ((steers && count_of(kinds) > 1) || audit->trial_count == TRIAL_LIMIT)
        return false;
    audit->steering |= steers ? kinds : 0;
    audit->trials[audit->trial_count++] = kinds;
    for (size_t i = 0; i < audit->output.number_count; i++) {
        struct trace *trace = &audit->traces[i];
        if (!is_traced_from(base, trace))
            continue;
        draw_conclusions(audit, base, trace);
        if (!steers || !(trace->feeding & kinds))
            continue;
        if (!has_far)
            run_stretched(audit, base, kinds, FAR);
        has_far = true;
        trace->diverting |= is_in_proportion(trace, base) ? 0 : kinds;
    }
    return true;
}

/* Each kind takes part in another half of some trials. That settles every number that has a single
 * kind, and six trials are enough for twenty kinds. */
static void try_halves(struct audit *audit, enum slot base, kind_set kinds)
{
    static const int most_kinds[] = {[5] = 10, [6] = 20, [7] = 35, [8] = 70};
    int trial_count = 5;
    while (most_kinds[trial_count] < count_of(kinds))
        trial_count++;
    kind_set groups[COUNT_OF(most_kinds)] = {0};
    for (uint64_t half = 0; kinds; half++) {
        kind_set kind = count_of(half) == trial_count / 2 ? KIND(__builtin_ctzll(kinds)) : 0;
        kinds &= ~kind;
        for (int i = 0; i < trial_count; i++)
            groups[i] |= half >> i & 1 ? kind : 0;
    }
    for (int i = 0; i < trial_count; i++)
        if (groups[i] && !try_kinds(audit, base, groups[i]))
            return;
}

static kind_set still_open(const struct audit *audit, enum slot base)
{
    kind_set kinds = 0;
    for (size_t i = 0; i < audit->output.number_count; i++)
        if (is_traced_from(base, &audit->traces[i]))
            kinds |= tracing_open_kinds(audit, &audit->traces[i]);
    return kinds;
}

static void trace_numbers(struct audit *audit, enum slot base)
{
    /* A gap cannot feed a number that was printed before the gap ended. */
    kind_set ended = 0;
    for (size_t i = 0, next = 0; i < audit->output.number_count; i++) {
        size_t offset = audit->output.numbers[i].offset;
        while (next < audit->reading_count && audit->readings[next].taped.output_bytes <= offset)
            ended |= audit->readings[next++].kind;
        if (is_traced_from(base, &audit->traces[i]))
            audit->traces[i].cleared = ~ended;
    }

    if (base == CALM && still_open(audit, base))
        run_stretched(audit, base, 0, CALM);
    if (count_of(still_open(audit, base)) > FEW_KINDS)
        try_halves(audit, base, still_open(audit, base));
    for (size_t kind = 0; kind < audit->kind_count && audit->trial_count < TRIAL_LIMIT; kind++)
        if (still_open(audit, base) & KIND(kind) && audited_time_used(audit) < share_of_time)
            try_kinds(audit, base, KIND(kind));
}

/* A number that follows half seconds but no whole ones has lost its seconds, unless they are
 * printed beside it. */
static bool loses_seconds(const struct audit *audit, size_t number)
{
    const struct line *line = &audit->output.lines[audit->output.numbers[number].line];
    if (audit->even_run_length != audit->reading_count ||
        !output_moved(&audit->traces[number], RECORDED, EVEN))
        return false;
    for (size_t i = line->first_number; i < line->first_number + line->number_count; i++)
        if (audit->traces[i].feeding || tracing_open_kinds(audit, &audit->traces[i]))
            return false;
    return true;
}

/* Even gaps are the better base: they are the same on any machine, and no time is 0. They will not
 * do if the program takes another path, or prints a rate that they shrink to nothing. */
void tracing_find_feeds(struct audit *audit)
{
    audit->base = audit->even_run_length == audit->reading_count ? EVEN : RECORDED;
    for (const struct trace *trace = audit->traces;
         trace < audit->traces + audit->output.number_count; trace++)
        if (output_moved(trace, RECORDED, EVEN) &&
            fabs(trace->values[EVEN].amount) < 3 * trace->values[EVEN].last_digit &&
            fabs(trace->values[EVEN].amount) < fabs(trace->values[RECORDED].amount))
            audit->base = RECORDED;
    trace_numbers(audit, audit->base);
    /* A count of the work done before a deadline is a figure only if there is no better one. */
    bool has_better = false;
    for (size_t i = 0; i < audit->output.number_count; i++)
        has_better = has_better || audit->traces[i].feeding & ~audit->traces[i].diverting;
    for (size_t i = 0; i < audit->output.number_count; i++) {
        struct trace *trace = &audit->traces[i];
        trace->cleared |= has_better ? trace->diverting : 0;
        trace->feeding &= ~trace->cleared;
        if (loses_seconds(audit, i))
            trace->arithmetic = LOSES_SECONDS;
    }
    trace_numbers(audit, CALM);
}

bool tracing_confirm(struct audit *audit, const struct figure *figure, kind_set kinds,
                     enum slot *stretched_from)
{
    enum slot base = figure->trace->arithmetic == IS_SOUND ? audit->base : CALM;
    if (!figure->statistic.was_tested && *stretched_from != base) {
        run_stretched(audit, base, kinds, NEAR);
        run_stretched(audit, base, kinds, FAR);
        *stretched_from = base;
    }
    return figure->statistic.was_tested || is_in_proportion(figure->trace, base);
}
