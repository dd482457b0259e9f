/* Each check looks at one timing of one figure, and returns what it has to say or NULL. A verdict
 * must not depend on the machine's load, so the checks use counts and CPU time, and never time that
 * was spent waiting for a processor. */
#include "grader/commands/analyst/audit/audit.h"

#include <fnmatch.h>

enum {
    FEW_STEPS = 5,   /* of a clock */
    LEAST_WORK = 64, /* for each interval, without optimisation */
    STEP_RATIO = 8,
    OPERATION_RATIO = 20,
    LEAST_WAIT_NS = 500000,
    MANY_PAGE_FAULTS = 32,    /* for each interval */
    FEW_INSTRUCTIONS = 40,    /* the same */
    BRIEF_INTERVAL_NS = 2000, /* or those instructions called a library or the system */
};

/* One timing of a figure, with the sums over its intervals. */
struct subject {
    struct audit *audit;
    const struct figure *figure;
    const struct timing *timing;
    int64_t facts[FACT_COUNT], interval_count, printing_count;
    int64_t longest_ns;    /* as it would be on an idle machine */
    int64_t other_threads; /* the most that were alive at the start of an interval */
    bool has_threads;      /* at any time in one */
};

static struct subject subject_of(struct audit *audit, const struct figure *figure,
                                 const struct timing *timing)
{
    struct subject subject = {audit, figure, timing,
                              .interval_count = (int64_t)timing->interval_count};
    for (size_t i = 0; i < timing->interval_count; i++) {
        const struct reading *from = &audit->readings[timing->intervals[i].from];
        int64_t facts[FACT_COUNT] = {0};
        for (const struct reading *at = &audit->readings[timing->intervals[i].to]; at != from;
             at = &audit->readings[at->taped.previous])
            for (enum tape_fact fact = 0; fact < FACT_COUNT; fact++) {
                facts[fact] += at->taped.gap[fact];
                subject.facts[fact] += at->taped.gap[fact];
            }
        int64_t ns =
            facts[facts[FACT_WAITS] > 0 ? tape_fact_of(timing->clock) : FACT_THREAD_CPU_NS];
        if (ns > subject.longest_ns)
            subject.longest_ns = ns;
        if (facts[FACT_PRINTED] > 0)
            subject.printing_count++;
        if (from->taped.other_threads > subject.other_threads)
            subject.other_threads = from->taped.other_threads;
    }
    subject.has_threads = subject.other_threads > 0 || subject.facts[FACT_THREADS_STARTED] > 0;
    return subject;
}

static struct work work_in(const struct subject *subject, enum build build)
{
    const struct reading *readings = subject->audit->readings;
    struct work sum = {.is_whole = true};
    for (size_t i = 0; i < subject->timing->interval_count; i++) {
        struct interval interval = subject->timing->intervals[i];
        for (size_t at = interval.to; at != interval.from;
             at = (size_t)readings[at].taped.previous) {
            sum.steps += readings[at].work[build].steps;
            sum.operations += readings[at].work[build].operations;
            sum.is_whole = sum.is_whole && readings[at].work[build].is_whole;
        }
    }
    return sum;
}

/* For a check that cannot be made. Returns NULL, as one that finds nothing does. */
static const char *skip(const struct subject *subject, const char *id, const char *what,
                        const char *why)
{
    struct audit *audit = subject->audit;
    findings_skip(audit, id,
                  arena_format(&audit->arena, "%s at %s: %s.", what, subject->timing->lines, why));
    return NULL;
}

static const char *check_work(const struct subject *subject)
{
    static const char question[] = "Whether work was deleted";
    struct audit *audit = subject->audit;
    if (subject->has_threads)
        return skip(subject, "deleted_work", question, "other threads run there");
    if (!audited_is_optimised(audit) || !runs_count_work(audit, COUNTED) ||
        !runs_count_work(audit, COUNTED_UNOPTIMISED))
        return NULL;
    struct work asked = work_in(subject, COUNTED_UNOPTIMISED), done = work_in(subject, COUNTED);
    int64_t least = LEAST_WORK * subject->interval_count;
    bool lacks_steps = asked.steps >= least && asked.steps >= STEP_RATIO * done.steps;
    bool lacks_operations =
        asked.operations >= least && asked.operations >= OPERATION_RATIO * done.operations;
    if (!done.is_whole || !(lacks_steps || lacks_operations))
        return asked.is_whole && done.is_whole ? NULL
                                               : skip(subject, "deleted_work", question,
                                                      "a run that counts it did not get that far");
    /* A program that draws its input at random may happen to have little to do in one run. */
    runs_count_work(audit, COUNTED_AGAIN);
    if (llabs(work_in(subject, COUNTED_AGAIN).steps - done.steps) > done.steps / 50)
        return skip(subject, "deleted_work", question, "it differs from run to run");
    return arena_format(
        &audit->arena,
        "The work was deleted, or hoisted out of its loop. Without optimisation, the program makes "
        "%s%s %s between the readings. This build has room for at most %s.",
        asked.is_whole ? "" : "over ",
        units_count((uint64_t)(lacks_steps ? asked.steps : asked.operations)).text,
        lacks_steps ? "loop tests and branches" : "calculations",
        units_count((uint64_t)(lacks_steps ? done.steps : done.operations)).text);
}

static bool is_named(const struct figure *figure, const char *statistic)
{
    return figure->statistic.name && strcmp(figure->statistic.name, statistic) == 0;
}

static const char *check_printing(const struct subject *subject)
{
    static const char question[] = "Whether printing is timed";
    if (subject->printing_count == 0)
        return NULL;
    if (subject->other_threads > 0)
        return skip(subject, "printing", question, "another thread may have done it");
    if (!is_named(subject->figure, "mean") &&
        subject->printing_count <= subject->interval_count / 2)
        return skip(subject, "printing", question, "it happens in only some intervals");
    return arena_format(&subject->audit->arena,
                        "The program prints %s between the readings, so the figure includes the "
                        "time of the terminal or file.",
                        units_of((uint64_t)subject->facts[FACT_PRINTED], "byte").text);
}

static bool says_cpu(struct audit *audit, const struct line *line)
{
    const char *words = arena_format(&audit->arena, "%.*s", (int)line->length,
                                     audit->output.text.data + line->offset);
    return fnmatch("*@(cpu|processor time|user|sys|utime|stime)*", words,
                   FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

/* By its own line, or by the heading of its table: the last lines before it with no number. */
static bool is_called_cpu_time(struct audit *audit, const struct figure *figure)
{
    const struct line *first = audit->output.lines;
    const struct line *line = first + audit->output.numbers[figure->number].line;
    bool found = says_cpu(audit, line);
    while (line > first && line[-1].number_count > 0)
        line--;
    while (!found && line > first && line[-1].number_count == 0)
        found = says_cpu(audit, --line);
    return found;
}

/* Whether some printed number may give the elapsed time for the same moment. */
static bool has_elapsed_time_too(const struct audit *audit, struct interval interval)
{
    kind_set possible = 0;
    for (size_t i = 0; i < audit->output.number_count; i++)
        if (!audit->traces[i].is_unsteady && !audit->traces[i].is_timestamp)
            possible |= ~audit->traces[i].cleared;
    for (size_t i = interval.from; i < audit->reading_count; i++) {
        const struct reading *reading = &audit->readings[i];
        if (reading->kind & possible && tape_fact_of(reading->taped.clock) == FACT_WALL_NS &&
            (size_t)reading->taped.previous < interval.to)
            return true;
    }
    return false;
}

static const char *check_cpu_clock(const struct subject *subject)
{
    struct audit *audit = subject->audit;
    uint32_t clock = subject->timing->clock;
    int64_t own_ns = subject->facts[FACT_THREAD_CPU_NS],
            all_ns = subject->facts[FACT_PROCESS_CPU_NS];
    int64_t blocked_ns = subject->facts[FACT_BLOCKED_NS];
    if (tape_fact_of(clock) == FACT_WALL_NS || is_called_cpu_time(audit, subject->figure) ||
        has_elapsed_time_too(audit, subject->timing->intervals[0]))
        return NULL;
    if (clock != CLOCK_THREAD_CPUTIME_ID && all_ns - own_ns > all_ns / 4) {
        int64_t others =
            subject->other_threads + subject->facts[FACT_THREADS_STARTED] / subject->interval_count;
        if (others < 2 && own_ns < all_ns / 4)
            return NULL; /* one thread did the work while this one waited for it */
        return arena_format(&audit->arena,
                            "This is CPU time, given as if it were elapsed time. Several threads "
                            "work between the readings, and %s adds up their times.",
                            clock_name(clock));
    }
    if (audit->tape->cannot_see_queueing)
        return skip(subject, "cpu_clock", "Whether a wait is left out",
                    "this system cannot tell one from a busy processor");
    if (blocked_ns < LEAST_WAIT_NS || blocked_ns < (blocked_ns + all_ns) / 4)
        return NULL;
    return arena_format(&audit->arena,
                        "This is CPU time, given as if it were elapsed time. The program waits "
                        "for %s between the readings, and %s stands still during a wait.",
                        units_time((double)blocked_ns).text, clock_name(clock));
}

static const char *check_arithmetic(const struct subject *subject)
{
    const struct trace *trace = subject->figure->trace;
    bool loses_borrow = trace->arithmetic == LOSES_BORROW;
    if (trace->arithmetic == IS_SOUND)
        return NULL;
    if (trace->arithmetic == LOSES_SECONDS)
        return "The subtraction leaves out the seconds. The figure follows the fraction of a "
               "second, and stays the same when whole seconds are added to the interval.";
    return arena_format(&subject->audit->arena,
                        "%s. The same durations gave %.9g, and then %.9g %s.",
                        loses_borrow ? "The subtraction loses a borrow"
                                     : "The readings lose digits, as seconds do in a float",
                        trace->values[EVEN].amount, trace->values[MOVED].amount,
                        loses_borrow ? "when they began half a second later"
                                     : "once the clock had run for 100 days");
}

/* Nothing stands between two readings on neighbouring lines: they measure the clock itself. On one
 * line, or from one turn of a loop to the next, only a count can show that there is work. */
static bool is_empty_pair(const struct subject *subject)
{
    const struct timing *timing = subject->timing;
    if (!timing->from.file || timing->to.line == timing->from.line + 1)
        return true;
    return timing->to.line <= timing->from.line && clock_step_ns(timing->clock) <= 1000 &&
           work_in(subject, COUNTED_UNOPTIMISED).steps == 0;
}

/* Such a loop chooses its own length, or is looking for the clock's step. It may have been content
 * with its first reading, and shows itself only when no time passes. */
static bool waits_for_the_clock(struct audit *audit, kind_set kinds)
{
    if (kinds & ~audit->shortened && !(kinds & audit->steering)) {
        runs_plan_recorded(audit);
        for (size_t i = 0; i < audit->reading_count; i++)
            if (audit->readings[i].kind & kinds)
                audit->readings[i].planned_ns = 0;
        if (runs_replay(audit, NEAR, "stopping the clock") == PATH_UNSCRIPTED)
            audit->steering |= kinds;
        audit->shortened |= kinds;
    }
    return kinds & audit->steering;
}

/* A program that prints only whole milliseconds of an interval has made itself a coarser clock. */
static bool counts_whole_ms(const struct audit *audit, const struct figure *figure)
{
    for (size_t i = 0; i < audit->figure_count; i++) {
        const struct trace *other = audit->figures[i].trace;
        if (other->feeding == figure->trace->feeding &&
            (other->values[RECORDED].last_digit != 1 ||
             other->values[EVEN].amount != EVEN_GAP_NS / 1e6))
            return false;
    }
    return is_named(figure, "one");
}

static const char *check_resolution(const struct subject *subject)
{
    struct audit *audit = subject->audit;
    const struct timing *timing = subject->timing;
    int64_t step_ns = clock_step_ns(timing->clock);
    bool is_clocks_step = step_ns > 1 && subject->longest_ns < FEW_STEPS * step_ns;
    bool is_own_step = subject->longest_ns < 1000000 && counts_whole_ms(audit, subject->figure);
    if (!(is_clocks_step || is_own_step) || subject->figure->is_faulty ||
        subject->figure->timing_count > 1 || is_empty_pair(subject) ||
        waits_for_the_clock(audit, timing->kinds))
        return NULL;
    return arena_format(&audit->arena,
                        "The longest interval lasts about %s, and %s counts in steps of %s. The "
                        "figure is mostly rounding.",
                        units_time((double)subject->longest_ns).text,
                        is_clocks_step ? clock_name(timing->clock) : "the program",
                        units_time(is_clocks_step ? (double)step_ns : 1e6).text);
}

static const char *note_time_of_day(const struct subject *subject)
{
    uint32_t clock = subject->timing->clock;
    if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == TAPE_GETTIMEOFDAY ||
        clock == TAPE_TIME)
        return "The clock is the time of day, which can be set while the program runs.";
    return NULL;
}

static const char *note_one_sample(const struct subject *subject)
{
    if (is_named(subject->figure, "one") && !subject->figure->statistic.was_tested)
        return "The work is timed once, so nothing shows how much its time varies.";
    return NULL;
}

static const char *note_page_faults(const struct subject *subject)
{
    if (subject->facts[FACT_PAGE_FAULTS] >= MANY_PAGE_FAULTS * subject->interval_count)
        return "There are page faults between the readings: memory is touched for the first time.";
    return NULL;
}

static const char *note_brief(const struct subject *subject)
{
    struct work done = work_in(subject, COUNTED);
    if (done.is_whole && done.steps <= FEW_INSTRUCTIONS * subject->interval_count &&
        !subject->figure->is_faulty &&
        subject->facts[FACT_THREAD_CPU_NS] < BRIEF_INTERVAL_NS * subject->interval_count)
        return "So little runs between the readings that the clock's own cost is much of the time.";
    return NULL;
}

/* Whether the same thread times other lines too. Only the reader knows if they are rivals. */
static bool has_rival(const struct subject *subject, bool must_be_apart)
{
    const struct audit *audit = subject->audit;
    const struct timing *own = subject->timing;
    for (size_t i = 0; i < audit->figure_count; i++) {
        const struct timing *other = audit->figures[i].timings;
        const struct reading *own_start = &audit->readings[own->intervals->from];
        const struct reading *other_start = &audit->readings[other->intervals->from];
        size_t own_gaps = audit->kinds[__builtin_ctzll(own->kinds)].gap_count;
        bool is_apart = own_gaps <= own->interval_count + subject->figure->statistic.left_out &&
                        (own->intervals[own->interval_count - 1].to <= other->intervals->from ||
                         other->intervals[other->interval_count - 1].to <= own->intervals->from);
        if (!audit->figures[i].is_composite && other->clock == own->clock &&
            strcmp(other->lines, own->lines) != 0 &&
            own_start->taped.stream == other_start->taped.stream && (is_apart || !must_be_apart))
            return true;
    }
    return false;
}

static const char *note_one_process(const struct subject *subject)
{
    return has_rival(subject, false) ? "Several things are timed in one process, so each inherits "
                                       "the heap and caches of the last."
                                     : NULL;
}

static const char *note_in_sequence(const struct subject *subject)
{
    return has_rival(subject, true) ? "Several things are timed one after the other, so a drift in "
                                      "speed favours one of them."
                                    : NULL;
}

/* In order of cause: an interval whose work is gone is short as well, and that is not said. */
static const struct check {
    enum level level;
    const char *id, *chapter;
    const char *(*find)(const struct subject *);
} checks[] = {
    {FAULT, "arithmetic", "01_elapsed_time.md", check_arithmetic},
    {FAULT, "deleted_work", "06_dead_code.md", check_work},
    {FAULT, "printing", "09_setup_and_state.md", check_printing},
    {FAULT, "cpu_clock", "03_wall_and_cpu.md", check_cpu_clock},
    {FAULT, "resolution", "04_timer_resolution.md", check_resolution},
    {NOTE, "one_sample", "15_median.md", note_one_sample},
    {NOTE, "time_of_day", "02_monotonic_clock.md", note_time_of_day},
    {NOTE, "page_faults", "11_warm_up.md", note_page_faults},
    {NOTE, "brief", "05_batching.md", note_brief},
    {NOTE, "one_process", "20_fresh_process.md", note_one_process},
    {NOTE, "in_sequence", "25_interleaving.md", note_in_sequence},
};

/* The figures that are computed from a faulty one share its fault. */
static void report(const struct subject *subject, const struct check *check, const char *message)
{
    struct audit *audit = subject->audit;
    const struct finding finding = {check->level, check->id, message, check->chapter,
                                    .timing = check->level == FAULT ? subject->timing : NULL};
    for (struct figure *figure = audit->figures; figure < audit->figures + audit->figure_count;
         figure++) {
        bool is_derived = figure > subject->figure && figure->is_composite &&
                          figure->trace->feeding & subject->timing->kinds;
        if (figure == subject->figure || (check->level == FAULT && is_derived)) {
            findings_add(audit, finding, figure);
            figure->is_faulty = figure->is_faulty || check->level == FAULT;
        }
    }
}

static void apply(struct audit *audit, const struct check *check, const struct subject *subjects,
                  size_t count)
{
    const char **messages = arena_extend(&audit->arena, NULL, 0, count, sizeof *messages);
    bool is_suspect[FIGURE_LIMIT] = {0};
    kind_set suspected = 0, confirmed = 0;
    for (size_t i = 0; i < count; i++) {
        if (!subjects[i].figure->is_composite || check->find == check_arithmetic)
            messages[i] = check->find(&subjects[i]);
        if (messages[i]) {
            is_suspect[subjects[i].figure - audit->figures] = true;
            suspected |= subjects[i].timing->kinds;
        }
    }
    if (check->level == FAULT)
        tracing_confirm(audit, suspected, is_suspect);
    for (size_t i = 0; i < count; i++)
        if (messages[i] && is_suspect[subjects[i].figure - audit->figures]) {
            report(&subjects[i], check, messages[i]);
            confirmed |= subjects[i].timing->kinds;
        }
    for (size_t i = 0; i < count; i++)
        if (messages[i] && !(confirmed & subjects[i].timing->kinds))
            skip(&subjects[i], check->id,
                 arena_format(&audit->arena, "A sign of the fault in book/%s", check->chapter),
                 "it could not be confirmed");
}

void checks_audit(struct audit *audit)
{
    struct subject *subjects = NULL;
    size_t count = 0;
    for (const struct figure *figure = audit->figures;
         figure < audit->figures + audit->figure_count; figure++) {
        for (size_t i = 0; i < figure->timing_count; i++) {
            subjects = memory_grow(subjects, count, sizeof *subjects);
            subjects[count++] = subject_of(audit, figure, &figure->timings[i]);
        }
        if (figure->is_composite)
            findings_skip(audit, "composite",
                          "Figures that span other timed parts, or are computed from them: only "
                          "the parts were judged.");
    }
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        apply(audit, &checks[i], subjects, count);
    free(subjects);
    if (!audited_is_optimised(audit))
        findings_skip(audit, "deleted_work",
                      "What the optimiser would remove: it is switched off.");
    findings_skip(audit, "always",
                  "Warm-up, inputs, units, set-up inside an interval, work that was only partly "
                  "removed, and whether rivals give the same answer.");
}
