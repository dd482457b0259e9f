/* A time is taken apart into its offset, its clock and the words that are left, which are the date.
 * Nothing is preferred: each order of the date's parts that makes a real day is a reading. */
#include "grader/class/sheet/sheet.h"

#include <time.h>

enum {
    HOUR_S = 60 * 60,
    WESTMOST_ZONE_S = -12 * HOUR_S,
    EASTMOST_ZONE_S = 14 * HOUR_S,
    DAY_NUMBER_OF_1970 = 25569,
    DAY_NUMBER_OF_2000 = 36526,
};

/* 0 unless the format takes the whole string. */
static int64_t parse_as(const char *string, const char *format)
{
    struct tm parts = {.tm_hour = 23, .tm_min = 59, .tm_sec = 59};
    const char *end = strptime(string, format, &parts);
    if (!end || *end)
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
static int64_t read_clock(const char *clock, const char *half)
{
    const char *formats[] = {*half ? "%F %I:%M %p" : "%F %R ", *half ? "%F %I:%M:%S %p" : "%F %T "};
    const char *moment = keepf("1970-01-02 %s %s", clock, half);
    int64_t time_s = MAX(parse_as(moment, formats[0]), parse_as(moment, formats[1]));
    return time_s > 0 ? time_s - DAY_S : -1;
}

static int64_t on_our_clock(int64_t time_s, const char *offset, GTimeZone *zone, int64_t unknown_s)
{
    struct tm parts = {0};
    strptime(offset, "%z", &parts);
    time_s -= parts.tm_gmtoff;
    if (!zone)
        return time_s + unknown_s;
    int interval = g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, time_s);
    return time_s + g_time_zone_get_offset(zone, interval);
}

struct time_span timestamp_read(const char *string, GTimeZone *zone)
{
    /* The words before the clock, the clock, AM or PM, a year after it, and the offset. */
    static const char form[] =
        "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)?(.{0,60}?)"
        "(?:(?:T| at | )(\\d\\d?:\\d\\d(?::\\d\\d)?)(?:[.,]\\d+)? *([ap]m)?( \\d{4})?"
        " *(?|(?:UTC|GMT)?([-+][01]\\d(?::?[0-5]\\d)?)|(Z|UTC|GMT))?)?";
    /* A spreadsheet's cell without its format shows the days since 30 December 1899. */
    double days;
    int64_t exact_s = strlen(string) > strlen("2026-03-01") ? timestamp_parse(string) : 0;
    if (words_number(string, 0, &days) && days >= DAY_NUMBER_OF_2000 &&
        days < 2 * DAY_NUMBER_OF_2000)
        exact_s = llround((days - DAY_NUMBER_OF_1970) * DAY_S);
    if (exact_s > 0)
        return (struct time_span){exact_s, exact_s + (words_fit("\\d+", string) ? DAY_S - 1 : 0)};
    const char *const *parts = words_match(form, string);
    struct time_span span = read_date(parts ? words_folded(keep_join(parts[1], "", parts[4])) : "");
    int64_t clock_s = parts && *parts[2] ? read_clock(parts[2], parts[3]) : 0;
    if (!parts || span.latest_s == 0 || clock_s < 0)
        return (struct time_span){0};
    span.earliest_s += clock_s - (DAY_S - 1);
    span.latest_s += *parts[2] ? clock_s - (DAY_S - 1) : 0;
    if (!*parts[5])
        return span;
    return (struct time_span){on_our_clock(span.earliest_s, parts[5], zone, WESTMOST_ZONE_S),
                              on_our_clock(span.latest_s, parts[5], zone, EASTMOST_ZONE_S)};
}

const char *timestamp_text(int64_t time_s)
{
    char text[32] = "";
    struct tm parts;
    if (time_s > 0 && gmtime_r(&(time_t){time_s}, &parts))
        strftime(text, sizeof text, "%F %T", &parts);
    return keepf("%s", text);
}
