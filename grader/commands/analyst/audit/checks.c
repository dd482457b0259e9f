/* Faults and notes. Each check looks at one timing of a figure, and returns its evidence or NULL. A
 * verdict must not depend on the machine's load, so the checks use counts and CPU time, and never
 * time that was spent waiting for a processor. */
#include "grader/base/c_tokens.h"
#include "grader/commands/analyst/audit/audit.h"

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
    bool lacks_counts[BUILDS];
    const char *evidence; /* for the check in hand */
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
             at = &audit->readings[at->taped.previous]) {
            for (enum tape_fact fact = 0; fact < FACT_COUNT; fact++) {
                facts[fact] += at->taped.gap[fact];
                subject.facts[fact] += at->taped.gap[fact];
            }
            for (enum build build = 0; build < BUILDS; build++)
                subject.lacks_counts[build] |= !at->is_counted[build];
        }
        int64_t ns = facts[facts[FACT_WAITS] > 0 ? FACT_WALL_NS : FACT_THREAD_CPU_NS];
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

/* For a check that cannot be made. Returns NULL, as one that finds nothing does. */
static const char *skip(const struct subject *subject, const char *id, const char *what,
                        const char *why)
{
    struct audit *audit = subject->audit;
    findings_skip(audit, id, LASTING("%s at %s: %s.", what, subject->timing->lines, why));
    return NULL;
}

static bool count_work(struct subject *subject, enum build build)
{
    bool ok = runs_count_work(subject->audit, build);
    *subject = subject_of(subject->audit, subject->figure, subject->timing);
    return ok;
}

static const char *check_work(struct subject *subject)
{
    static const char question[] = "Whether work was deleted";
    if (subject->has_threads)
        return skip(subject, "deleted_work", question, "other threads run there");
    if (!count_work(subject, COUNTED) || !count_work(subject, COUNTED_UNOPTIMISED))
        return NULL;
    const int64_t *facts = subject->facts, least = LEAST_WORK * subject->interval_count;
    bool by_steps = facts[FACT_STEPS_ASKED] >= least &&
                    facts[FACT_STEPS_ASKED] >= STEP_RATIO * facts[FACT_STEPS];
    int64_t asked = facts[by_steps ? FACT_STEPS_ASKED : FACT_OPERATIONS_ASKED];
    int64_t done = facts[by_steps ? FACT_STEPS : FACT_OPERATIONS];
    bool lacks_work = by_steps || (asked >= least && asked >= OPERATION_RATIO * done);
    bool was_cut = subject->lacks_counts[COUNTED_UNOPTIMISED];
    if (subject->lacks_counts[COUNTED] || (was_cut && !lacks_work))
        return skip(subject, "deleted_work", question, "the count did not get that far");
    if (!lacks_work || !count_work(subject, COUNTED_AGAIN))
        return NULL;
    /* A program that draws its input at random may happen to have little to do in one run. */
    if (llabs(facts[FACT_STEPS_AGAIN] - facts[FACT_STEPS]) > facts[FACT_STEPS] / 50)
        return skip(subject, "deleted_work", question, "it differs from run to run");
    return LASTING(
        "The work was deleted, or hoisted out of its loop. Without optimisation, the program "
        "makes %s%s %s between the readings. This build has room for at most %s.",
        was_cut ? "over " : "", units_count((uint64_t)asked).text,
        by_steps ? "loop tests and branches" : "calculations", units_count((uint64_t)done).text);
}

static bool is_named(const struct figure *figure, const char *statistic)
{
    return figure->statistic.name && strcmp(figure->statistic.name, statistic) == 0;
}

static const char *check_printing(struct subject *subject)
{
    static const char question[] = "Whether printing is timed";
    if (subject->printing_count == 0)
        return NULL;
    if (subject->other_threads > 0)
        return skip(subject, "printing", question, "another thread may have done it");
    if (!is_named(subject->figure, "mean") &&
        subject->printing_count <= subject->interval_count / 2)
        return skip(subject, "printing", question, "it happens in only some intervals");
    return LASTING("The program prints %s between the readings, so the figure includes the "
                   "time of the terminal or file.",
                   units_of((uint64_t)subject->facts[FACT_PRINTED], "byte").text);
}

static bool says_cpu(struct audit *audit, const struct line *line)
{
    const char *words = LASTING("%.*s", (int)line->length, audit->output.text.data + line->offset);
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

static const char *check_cpu_clock(struct subject *subject)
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
        return LASTING("This is CPU time, given as if it were elapsed time. Several threads "
                       "work between the readings, and %s adds up their times.",
                       clock_name(clock));
    }
    if (audit->tape->cannot_see_queueing)
        return skip(subject, "cpu_clock", "Whether a wait is left out",
                    "this system cannot tell one from a busy processor");
    if (blocked_ns < LEAST_WAIT_NS || blocked_ns < (blocked_ns + all_ns) / 4)
        return NULL;
    return LASTING("This is CPU time, given as if it were elapsed time. The program waits "
                   "for %s between the readings, and %s stands still during a wait.",
                   units_time((double)blocked_ns).text, clock_name(clock));
}

static const char *check_arithmetic(struct subject *subject)
{
    const struct trace *trace = subject->figure->trace;
    bool loses_borrow = trace->arithmetic == LOSES_BORROW;
    if (trace->arithmetic == IS_SOUND)
        return NULL;
    if (trace->arithmetic == LOSES_SECONDS)
        return "The subtraction leaves out the seconds. The figure follows the fraction of a "
               "second, and stays the same when whole seconds are added to the interval.";
    return LASTING("%s. The same durations gave %.9g, and then %.9g %s.",
                   loses_borrow ? "The subtraction loses a borrow"
                                : "The readings lose digits, as seconds do in a float",
                   trace->values[EVEN].amount, trace->values[MOVED].amount,
                   loses_borrow ? "when they began half a second later"
                                : "once the clock had run for 100 days");
}

/* A pair of readings with no work between them measures the clock itself. Declaring a time,
 * checking for an error and a barrier are not work. On one line, only a count can show that there
 * is any. */
static bool is_empty_pair(const struct subject *subject)
{
    static const char not_work[] = "assert exit perror abort asm __asm__ clock_t timeval timespec";
    const struct place from = subject->timing->from, to = subject->timing->to;
    SCOPED_TEXT source = {0};
    if (to.line <= from.line || !file_read(from.path, SIZE_MAX / 2, &source, &(struct error){0}))
        return subject->facts[FACT_STEPS_ASKED] == 0 &&
               clock_step_ns(subject->timing->clock) <= 1000;
    char *rest = source.data;
    const char *between = "";
    for (unsigned line = 1; rest && line < to.line; line++) {
        const char *text = strsep(&rest, "\n");
        between = line > from.line ? LASTING("%s\n%s", between, text) : "";
    }
    struct c_tokens tokens = c_tokens_of(between);
    int statement_count = 0;
    for (size_t i = 0; i < tokens.count; i++)
        if (c_token_is(&tokens.items[i], ";"))
            statement_count++;
        else if (c_token_is_any(&tokens.items[i], not_work))
            statement_count--;
    free(tokens.items);
    return statement_count <= 0;
}

/* Such a loop chooses its own length, or is looking for the clock's step. It may have been content
 * with its first reading, and shows itself only when no time passes. */
static bool waits_for_the_clock(struct audit *audit, const struct timing *timing)
{
    kind_set kinds = timing->kinds; /* and those that lead to them or from them */
    for (size_t i = 0; i < audit->kind_count; i++)
        if (audit->kinds[i].to_site == timing->from_site ||
            audit->kinds[i].from_site == timing->to_site)
            kinds |= KIND(i);
    if (kinds & ~audit->shortened && !(kinds & audit->steering)) {
        runs_plan(audit, RECORDED);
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

static const char *check_resolution(struct subject *subject)
{
    struct audit *audit = subject->audit;
    const struct timing *timing = subject->timing;
    int64_t step_ns = clock_step_ns(timing->clock);
    bool is_clocks_step = step_ns > 1 && subject->longest_ns < FEW_STEPS * step_ns;
    bool is_own_step = subject->longest_ns < 1000000 && counts_whole_ms(audit, subject->figure);
    if (!(is_clocks_step || is_own_step) || subject->figure->is_faulty ||
        subject->figure->timing_count > 1 || is_empty_pair(subject) ||
        waits_for_the_clock(audit, timing))
        return NULL;
    return LASTING("The longest interval lasts about %s, and %s counts in steps of %s. The "
                   "figure is mostly rounding.",
                   units_time((double)subject->longest_ns).text,
                   is_clocks_step ? clock_name(timing->clock) : "the program",
                   units_time(is_clocks_step ? (double)step_ns : 1e6).text);
}

/* In order of cause: an interval whose work is gone is short as well, and that is not said. */
static const struct check {
    const char *id, *chapter;
    const char *(*find)(struct subject *);
} checks[] = {
    {"arithmetic", "01_elapsed_time.md", check_arithmetic},
    {"deleted_work", "06_dead_code.md", check_work},
    {"printing", "09_setup_and_state.md", check_printing},
    {"cpu_clock", "03_wall_and_cpu.md", check_cpu_clock},
    {"resolution", "04_timer_resolution.md", check_resolution},
};

/* The figures that are computed from a faulty one share its fault. */
static void report(const struct subject *subject, const struct check *check, const char *evidence)
{
    struct audit *audit = subject->audit;
    const struct finding fault = {FAULT, check->id, evidence, check->chapter,
                                  .timing = subject->timing};
    for (size_t i = (size_t)(subject->figure - audit->figures); i < audit->figure_count; i++) {
        struct figure *figure = &audit->figures[i];
        if (figure == subject->figure ||
            (figure->is_composite && figure->trace->feeding & subject->timing->kinds)) {
            findings_add(audit, fault, figure);
            figure->is_faulty = true;
        }
    }
}

static void apply(struct audit *audit, const struct check *check, struct subject *subjects,
                  size_t count)
{
    kind_set suspected = 0, confirmed = 0;
    for (struct subject *subject = subjects; subject < subjects + count; subject++) {
        bool is_judged = !subject->figure->is_composite || check->find == check_arithmetic;
        subject->evidence = is_judged ? check->find(subject) : NULL;
        suspected |= subject->evidence ? subject->timing->kinds : 0;
    }
    enum slot stretched_from = SLOTS;
    for (const struct subject *subject = subjects; subject < subjects + count; subject++)
        if (subject->evidence &&
            tracing_confirm(audit, subject->figure, suspected, &stretched_from)) {
            report(subject, check, subject->evidence);
            confirmed |= subject->timing->kinds;
        }
    for (const struct subject *subject = subjects; subject < subjects + count; subject++)
        if (subject->evidence && !(confirmed & subject->timing->kinds))
            skip(subject, check->id, LASTING("A sign of the fault in book/%s", check->chapter),
                 "it could not be confirmed");
}

/* Whether the same thread times other lines too. Only the reader knows if they are rivals. */
static bool has_rival(const struct subject *subject, bool must_be_apart)
{
    const struct audit *audit = subject->audit;
    const struct interval *own = subject->timing->intervals;
    size_t own_count = subject->timing->interval_count;
    bool has_all = audit->kinds[__builtin_ctzll(subject->timing->kinds)].gap_count <=
                   own_count + subject->figure->statistic.left_out;
    for (const struct figure *figure = audit->figures;
         figure < audit->figures + audit->figure_count; figure++) {
        const struct timing *other = figure->timings;
        bool is_apart = has_all && (own[own_count - 1].to <= other->intervals->from ||
                                    other->intervals[other->interval_count - 1].to <= own->from);
        if (!figure->is_composite && other->clock == subject->timing->clock &&
            figure != subject->figure && strcmp(other->lines, subject->timing->lines) != 0 &&
            (is_apart || !must_be_apart) &&
            audit->readings[own->to].taped.stream ==
                audit->readings[other->intervals->to].taped.stream)
            return true;
    }
    return false;
}

static void add_notes(const struct subject *subject)
{
    const struct figure *figure = subject->figure;
    const int64_t *facts = subject->facts, count = subject->interval_count;
    uint32_t clock = subject->timing->clock;
    const struct {
        bool holds;
        const char *id, *chapter, *message;
    } notes[] = {
        {is_named(figure, "one") && !figure->statistic.was_tested, "one_sample", "15_median.md",
         "The work is timed once, so nothing shows how much its time varies."},
        {clock == CLOCK_REALTIME || clock == TAPE_GETTIMEOFDAY || clock == TAPE_TIME, "time_of_day",
         "02_monotonic_clock.md",
         "The clock is the time of day, which can be set while the program runs."},
        {facts[FACT_PAGE_FAULTS] >= MANY_PAGE_FAULTS * count, "page_faults", "11_warm_up.md",
         "There are page faults between the readings: memory is touched for the first time."},
        {!subject->lacks_counts[COUNTED] && facts[FACT_STEPS] <= FEW_INSTRUCTIONS * count &&
             subject->longest_ns < BRIEF_INTERVAL_NS && !figure->is_faulty &&
             figure->timing_count == 1,
         "brief", "05_batching.md",
         "So little runs between the readings that the clock's own cost is much of the time."},
        {has_rival(subject, false), "one_process", "20_fresh_process.md",
         "Several things are timed in one process, so each inherits the heap of the last."},
        {has_rival(subject, true), "in_sequence", "25_interleaving.md",
         "Several things are timed one after the other, so a drift in speed favours one."},
    };
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        if (notes[i].holds)
            findings_add(
                subject->audit,
                (struct finding){NOTE, notes[i].id, notes[i].message, .chapter = notes[i].chapter},
                figure);
}

void checks_audit(struct audit *audit)
{
    SCOPED struct subject *subjects = NULL;
    size_t count = 0;
    for (size_t i = 0; i < audit->figure_count; i++)
        for (size_t j = 0; j < audit->figures[i].timing_count; j++) {
            subjects = memory_grow(subjects, count, sizeof *subjects);
            subjects[count++] =
                subject_of(audit, &audit->figures[i], &audit->figures[i].timings[j]);
        }
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        apply(audit, &checks[i], subjects, count);
    for (size_t i = 0; i < count; i++) {
        if (subjects[i].figure->is_composite)
            findings_skip(audit, "composite",
                          "Figures that span or combine others. Only their parts were judged.");
        else
            add_notes(&subjects[i]);
    }

    findings_skip(audit, "always",
                  "Warm-up, inputs, units, set-up inside an interval, work that was only partly "
                  "removed, and whether rivals give the same answer.");
}
