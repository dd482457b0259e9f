/* Where each reading is made, and of which clock.
 *
 * An address alone is a poor name for a site, since the optimiser may unroll a loop into several
 * copies of one reading. Lines alone are poor too, since a macro can read the clock twice on one
 * line. So a site is the lines of a stack. Where several stacks share their lines, readings from
 * them count by turns as the start and the end of an interval. */
#include "grader/commands/analyst/audit/audit.h"

#include <unistd.h>

/* One call stack, in any stream. Stack i owns site 2i, and 2i + 1 for the end of an interval. */
struct stack {
    const uint32_t *frames;
    size_t site;
    bool shares_lines;
};

const char *clock_name(uint32_t clock)
{
    static const char *const names[TAPE_CLOCK_COUNT] = {
        [CLOCK_REALTIME] = "CLOCK_REALTIME",
        [CLOCK_MONOTONIC] = "CLOCK_MONOTONIC",
        [CLOCK_PROCESS_CPUTIME_ID] = "CLOCK_PROCESS_CPUTIME_ID",
        [CLOCK_THREAD_CPUTIME_ID] = "CLOCK_THREAD_CPUTIME_ID",
        [TAPE_GETTIMEOFDAY] = "gettimeofday()",
        [TAPE_TIME] = "time()",
        [TAPE_CLOCK] = "clock()",
    };
    if (clock >= TAPE_TIMES)
        return clock >= TAPE_USAGE_USER ? "getrusage()" : "times()";
    return names[clock] ? names[clock] : "clock_gettime()";
}

int64_t clock_step_ns(uint32_t clock)
{
    struct timespec step = {.tv_nsec = 1};
    if (clock == TAPE_TIME)
        return SECOND_NS;
    if (clock >= TAPE_TIMES && clock <= TAPE_TIMES_SYSTEM)
        return SECOND_NS / sysconf(_SC_CLK_TCK);
    if (clock == CLOCK_REALTIME_COARSE || clock == CLOCK_MONOTONIC_COARSE)
        clock_getres((clockid_t)clock, &step);
    return clock >= TAPE_GETTIMEOFDAY ? 1000 : step.tv_nsec;
}

/* line is "/home/ada/sort.c:12 (discriminator 2)". */
static void add_place(struct site *site, char *line)
{
    char *colon = strrchr(line, ':');
    unsigned number = colon ? (unsigned)strtoul(colon + 1, NULL, 10) : 0;
    if (strstr(line, "/recorder/recorder.c:") || site->depth == PLACE_LIMIT)
        return;
    if (number == 0 ||
        fnmatch("@(/usr/include/|/usr/lib/|*/include/c++/|*/benchlings.h:|*/recorder/harness.c:)*",
                line, FNM_EXTMATCH) == 0) {
        site->is_in_library = site->is_in_library || site->depth == 0;
        return;
    }
    *colon = '\0';
    memmove(site->places + 1, site->places, site->depth++ * sizeof *site->places);
    site->places[0] = (struct place){LASTING("%s", line), number};
}

/* addr2line prints each address, and under it the lines that were inlined there, innermost first.
 * If it fails, the sites have no lines and each stack is a site of its own. */
static void locate(struct audit *audit, const struct stack *stacks, size_t count)
{
    SCOPED_TEXT command = {0};
    SCOPED_TEXT answer = {0};
    text_add(&command, "addr2line --addresses --inlines -e %s", audited_path(audit, PLAIN));
    for (size_t i = 0; i < count * TAPE_FRAME_LIMIT; i++)
        text_add(&command, " %x", stacks[i / TAPE_FRAME_LIMIT].frames[i % TAPE_FRAME_LIMIT]);
    audited_run(audit, command.data, audit->limit_s, &answer, &(struct error){0});
    audit->sites = arena_extend(&lasting_arena, NULL, 0, 2 * count, sizeof *audit->sites);
    size_t seen = 0;
    bool is_frame = false;
    for (char *rest = answer.data, *line; (line = strsep(&rest, "\n"));) {
        if (text_starts_with(line, "0x"))
            is_frame = seen++ < count * TAPE_FRAME_LIMIT && strtoul(line, NULL, 16) != 0;
        else if (is_frame)
            add_place(&audit->sites[(seen - 1) / TAPE_FRAME_LIMIT * 2], line);
    }
}

static size_t shared_depth(const struct site *a, const struct site *b)
{
    size_t depth = 0;
    while (depth < a->depth && depth < b->depth && a->places[depth].line == b->places[depth].line &&
           strcmp(a->places[depth].path, b->places[depth].path) == 0)
        depth++;
    return depth;
}

static void merge_stacks(struct site *sites, struct stack *stacks, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct site *site = &sites[2 * i];
        stacks[i].site = 2 * i;
        sites[2 * i + 1] = *site;
        for (size_t j = 0; j < i && site->depth > 0; j++)
            if (sites[2 * j].depth == site->depth &&
                shared_depth(site, &sites[2 * j]) == site->depth) {
                stacks[i].site = stacks[j].site;
                stacks[i].shares_lines = stacks[j].shares_lines = true;
            }
    }
}

static kind_set count_gap(struct audit *audit, struct kind wanted)
{
    struct kind *kind = audit->kinds, *end = kind + audit->kind_count;
    while (kind < end && kind < &audit->kinds[KIND_LIMIT - 1] &&
           (kind->from_site != wanted.from_site || kind->to_site != wanted.to_site ||
            kind->clock != wanted.clock))
        kind++;
    if (kind == end)
        audit->kinds[audit->kind_count++] = wanted;
    kind->gap_count++;
    return KIND(kind - audit->kinds);
}

void sites_find_kinds(struct audit *audit)
{
    struct stack *stacks = arena_extend(&lasting_arena, NULL, 0, TAPE_QUEUE_LIMIT, sizeof *stacks);
    size_t stack_of[TAPE_QUEUE_LIMIT], count = 0;
    for (size_t queue = 0; queue < TAPE_QUEUE_LIMIT; queue++) {
        const uint32_t *frames = audit->tape->queues[queue].frames;
        size_t found = 0;
        while (found < count &&
               memcmp(stacks[found].frames, frames, TAPE_FRAME_LIMIT * sizeof *frames) != 0)
            found++;
        if (found == count)
            stacks[count++].frames = frames;
        stack_of[queue] = found;
    }
    locate(audit, stacks, count);
    merge_stacks(audit->sites, stacks, count);
    for (size_t i = 0; i < audit->reading_count; i++) {
        struct reading *reading = &audit->readings[i];
        const struct stack *stack = &stacks[stack_of[reading->taped.queue]];
        reading->site = stack->site;
        reading->is_alone = reading->taped.previous == TAPE_NONE;
        if (reading->is_alone)
            continue;
        struct reading *previous = &audit->readings[reading->taped.previous];
        previous->is_alone = false;
        if (stack->shares_lines && previous->site == stack->site)
            reading->site++;
        reading->kind = count_gap(
            audit, (struct kind){previous->site, reading->site, .clock = reading->taped.clock});
    }
}

void sites_find_lines(struct audit *audit, struct timing *timing)
{
    const struct site *from = &audit->sites[timing->from_site],
                      *to = &audit->sites[timing->to_site];
    timing->lines = "a place inside a library";
    if (from->depth == 0 || to->depth == 0)
        return;
    size_t depth = shared_depth(from, to);
    /* If they do not part, the innermost line is likely to be in a function such as now(). */
    if (depth == from->depth || depth == to->depth)
        depth -= depth > 1 && !from->is_in_library ? 2 : 1;
    timing->from = from->places[depth];
    timing->to = to->places[depth];
    struct text text = {0};
    text_add(&text, "%s:%u", basename(timing->from.path), timing->from.line);
    if (strcmp(timing->from.path, timing->to.path) != 0)
        text_add(&text, " to %s:%u", basename(timing->to.path), timing->to.line);
    else if (timing->from.line != timing->to.line)
        text_add(&text, "-%u", timing->to.line);
    if (depth > 0)
        text_add(&text, " from %s:%u", basename(from->places[0].path), from->places[0].line);
    timing->lines = lasting_text(&text);
}
