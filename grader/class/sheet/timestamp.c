/* A time is taken apart into its offset, its clock and the words that are left, which are the date.
 * Nothing is preferred: each order of the date's parts that makes a real day is a reading. */
#include "grader/class/sheet/timestamp.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum {
    HOUR_S = 60 * 60,
    WESTMOST_ZONE_S = -12 * HOUR_S,
    EASTMOST_ZONE_S = 14 * HOUR_S,
    DAY_NUMBER_OF_1970 = 25569,
    DAY_NUMBER_OF_2000 = 36526,
    TEXT_LIMIT_BYTES = 100,
};

static bool scan(const char *string, const char *format, struct tm *parts)
{
    const char *end = strptime(string, format, parts);
    return end && !*end;
}

/* 0 unless the format takes the whole string. */
static int64_t parse_as(const char *string, const char *format)
{
    struct tm parts = {.tm_hour = 23, .tm_min = 59, .tm_sec = 59};
    if (!scan(string, format, &parts))
        return 0;
    /* timegm turns 30 February into a day in March. */
    int day = parts.tm_mday;
    time_t time_s = timegm(&parts);
    return time_s > 0 && parts.tm_mday == day ? time_s : 0;
}

int64_t timestamp_parse(const char *string)
{
    static const char *const formats[] = {
        "%F", "%F %R", "%FT%R", "%F %T", "%FT%T", "%F-%H-%M-%S",
    };
    int64_t time_s = 0;
    for (size_t i = 0; i < COUNT_OF(formats) && time_s == 0; i++)
        time_s = parse_as(string, formats[i]);
    return time_s;
}

/* Blanks out the pattern's first match, and returns what its first group held, or "". */
static const char *take(char *string, const char *pattern)
{
    GRegex *regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    GMatchInfo *match;
    const char *taken = "";
    int start, end;
    if (g_regex_match(regex, string, 0, &match) && g_match_info_fetch_pos(match, 0, &start, &end)) {
        taken = keep_string(g_match_info_fetch(match, 1));
        memset(string + start, ' ', (size_t)(end - start));
    }
    g_match_info_free(match);
    g_regex_unref(regex);
    return taken;
}

/* The last second of the earliest and of the latest day that the words may mean. */
static struct time_span read_date(const char *words)
{
    static const char *const orders[] = {
        "%Y %m %d", "%y %m %d", "%d %m %Y", "%d %m %y", "%m %d %Y", "%m %d %y",
        "%Y %B %d", "%y %B %d", "%d %B %Y", "%d %B %y", "%B %d %Y", "%B %d %y",
    };
    struct time_span days = {0};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        int64_t day_s = parse_as(words, orders[i]);
        if (day_s > 0 && (days.earliest_s == 0 || day_s < days.earliest_s))
            days.earliest_s = day_s;
        days.latest_s = MAX(days.latest_s, day_s);
    }
    return days;
}

/* Seconds after midnight, or -1. A minute stands for its last second. */
static int64_t read_clock(const char *clock)
{
    static const char *const formats[] = {"%R ", "%T ", "%I:%M %p", "%I:%M:%S %p"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct tm parts = {.tm_sec = 59};
        if (scan(clock, formats[i], &parts))
            return parts.tm_hour * HOUR_S + parts.tm_min * 60 + parts.tm_sec;
    }
    return -1;
}

static struct time_span on_our_clock(struct time_span span, const char *offset, GTimeZone *zone)
{
    struct tm parts = {0};
    if (!g_ascii_isalpha(*offset) && !scan(offset, "%z", &parts))
        return (struct time_span){0};
    int64_t ends[] = {span.earliest_s - parts.tm_gmtoff, span.latest_s - parts.tm_gmtoff};
    if (!zone)
        return (struct time_span){ends[0] + WESTMOST_ZONE_S, ends[1] + EASTMOST_ZONE_S};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        ends[i] += g_time_zone_get_offset(
            zone, g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, ends[i]));
    return (struct time_span){ends[0], ends[1]};
}

/* A spreadsheet's cell without its format shows the days since 30 December 1899. */
static struct time_span read_day_number(const char *string, double days)
{
    if (days < DAY_NUMBER_OF_2000 || days > 2 * DAY_NUMBER_OF_2000)
        return (struct time_span){0};
    int64_t time_s = llround((days - DAY_NUMBER_OF_1970) * DAY_S);
    return (struct time_span){time_s, time_s + (words_all_digits(string) ? DAY_S - 1 : 0)};
}

struct time_span timestamp_read(const char *string, GTimeZone *zone)
{
    double days;
    if (words_number(string, 0, &days))
        return read_day_number(string, days);
    int64_t exact_s = timestamp_parse(string);
    if (exact_s > 0 && strlen(string) > strlen("2026-03-01"))
        return (struct time_span){exact_s, exact_s};
    char rest[TEXT_LIMIT_BYTES];
    if (!*string || g_strlcpy(rest, string, sizeof rest) >= sizeof rest)
        return (struct time_span){0};
    take(rest, "(?<=:\\d\\d:\\d\\d)([.,]\\d+)");
    const char *clock = take(rest, "(?:T|\\bat |(?<![-+\\d]))(\\d\\d?:\\d\\d(:\\d\\d)? *([ap]m)?)");
    const char *offset = take(rest, "(?<= )(?|(?:UTC|GMT)?([-+]\\d\\d(?::?\\d\\d)?)|(Z|UTC|GMT))$");
    take(rest, "^((mon|tue|wed|thu|fri|sat|sun)[a-z]*)");
    struct time_span span = read_date(words_folded(rest));
    int64_t clock_s = *clock ? read_clock(clock) : 0;
    if (span.latest_s == 0 || clock_s < 0)
        return (struct time_span){0};
    span.earliest_s += clock_s - (DAY_S - 1);
    if (*clock)
        span.latest_s += clock_s - (DAY_S - 1);
    return *offset ? on_our_clock(span, offset, zone) : span;
}

const char *timestamp_text(int64_t time_s)
{
    char text[32] = "";
    struct tm parts;
    if (time_s > 0 && gmtime_r(&(time_t){time_s}, &parts))
        strftime(text, sizeof text, "%F %T", &parts);
    return keep_format("%s", text);
}
