/* The parts of judge.h and contest.h that write in the report, or hand out random numbers. */
#include "grader/engine/contest.h"
#include "grader/engine/judge_state.h"

#include <math.h>

void judge_set_text(char **field, const char *bytes, size_t length)
{
    struct text clean = {0};
    text_add_clean(&clean, bytes, length);
    free(*field);
    *field = text_take(&clean);
}

static struct report_check *find_check(struct judge *judge, const char *id)
{
    for (size_t i = 0; i < judge->report->check_count; i++)
        if (strcmp(judge->report->checks[i].id, id) == 0)
            return &judge->report->checks[i];
    judge_fault(judge, "the exercise has no check called %s", id);
    return NULL;
}

__attribute__((format(printf, 2, 0))) static void set_message(struct report_check *check,
                                                              const char *format, va_list values)
{
    SCOPED_TEXT message = {0};
    text_add_list(&message, format, values);
    judge_set_text(&check->message, text_string(&message), message.length);
}

bool judge_has_failed(struct judge *judge, const char *id)
{
    const struct report_check *check = find_check(judge, id);
    return !check || *check->mistake;
}

bool judge_fail(struct judge *judge, const char *id, const char *mistake, const char *format, ...)
{
    if (judge_has_failed(judge, id))
        return false;
    struct report_check *check = find_check(judge, id);
    check->passed = false;
    judge_set_text(&check->mistake, mistake, strlen(mistake));
    va_list values;
    va_start(values, format);
    set_message(check, format, values);
    va_end(values);
    return false;
}

bool judge_fail_all(struct judge *judge, const char *ids, const char *mistake, const char *message)
{
    SCOPED_STRING copy = text_copy(ids);
    for (char *rest = copy, *id; (id = strtok_r(rest, " ", &rest));)
        judge_fail(judge, id, mistake, "%s", message);
    return false;
}

bool judge_waits_on(struct judge *judge, const char *ids, const char *earlier_ids)
{
    SCOPED_STRING copy = text_copy(earlier_ids);
    for (char *rest = copy, *id; (id = strtok_r(rest, " ", &rest));) {
        if (!judge_has_failed(judge, id))
            continue;
        SCOPED_STRING message = text_format("This can be judged once the %s check passes.", id);
        judge_fail_all(judge, ids, "not_yet", message);
        return true;
    }
    return false;
}

void judge_pass(struct judge *judge, const char *id, const char *format, ...)
{
    if (judge_has_failed(judge, id))
        return;
    struct report_check *check = find_check(judge, id);
    check->passed = true;
    va_list values;
    va_start(values, format);
    set_message(check, format, values);
    va_end(values);
}

void judge_award(struct judge *judge, const char *id, int points)
{
    struct report_check *check = find_check(judge, id);
    if (check && points >= 0)
        check->points = points < check->max_points ? points : check->max_points - 1;
}

void judge_plot(struct judge *judge, const double *measured_ns, size_t count, double true_ns)
{
    struct report_plot *plot = &judge->report->plot;
    *plot = (struct report_plot){.true_ns = true_ns};
    for (size_t i = 0; i < count && plot->count < REPORT_PLOT_LIMIT; i++)
        if (isfinite(measured_ns[i]))
            plot->measured_ns[plot->count++] = measured_ns[i];
}

struct bl_random *judge_random(struct judge *judge)
{
    return &judge->streams.seen;
}

struct bl_random *judge_source_random(struct judge *judge)
{
    return &judge->streams.seen_from_source;
}

struct bl_random judge_hidden_random(struct judge *judge)
{
    return streams_next_hidden(&judge->streams, false);
}

struct bl_random judge_hidden_source_random(struct judge *judge)
{
    return streams_next_hidden(&judge->streams, true);
}

void judge_rank(struct judge *judge, double score_percent)
{
    judge->report->contest =
        (struct report_contest){.ranked = true, .score_percent = round(score_percent * 1e4) / 1e4};
}
