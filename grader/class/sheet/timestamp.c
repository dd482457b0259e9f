#include "grader/class/sheet/timestamp.h"

#include "grader/base/memory.h"
#include "grader/base/text.h"
#include "grader/class/sheet/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    HOUR_S = 60 * 60,
    DAY_S = 24 * HOUR_S,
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
    int day = parts.tm_mday;
    long zone_s = parts.tm_gmtoff;
    time_t time_s = end && !*end ? timegm(&parts) : 0;
    /* timegm turns 30 February into a day in March. */
    return time_s > 0 && parts.tm_mday == day ? time_s - zone_s : 0;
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

/* Without commas, and without the fraction of a second. The caller frees it. */
static char *simplified(const char *string)
{
    struct text plain = {0};
    for (const char *at = string; *at; at++) {
        if (*at == '.' && at - string >= 3 && at[-3] == ':')
            at += strspn(at + 1, "0123456789");
        else
            text_add_bytes(&plain, *at == ',' ? " " : at, 1);
    }
    return text_take(&plain);
}

static void widen(struct time_span *span, int64_t earliest_s, int64_t latest_s)
{
    if (span->earliest_s == 0 || earliest_s < span->earliest_s)
        span->earliest_s = earliest_s;
    if (latest_s > span->latest_s)
        span->latest_s = latest_s;
}

/* A spreadsheet's cell without its format shows the days since 30 December 1899. */
static struct time_span read_day_number(const char *string)
{
    double days;
    if (!words_number(string, &days) || days < DAY_NUMBER_OF_2000 || days > 2 * DAY_NUMBER_OF_2000)
        return (struct time_span){0};
    int64_t time_s = llround((days - DAY_NUMBER_OF_1970) * DAY_S);
    return (struct time_span){time_s, time_s + (words_all_digits(string) ? DAY_S - 1 : 0)};
}

/* Tries every date with every clock, and keeps each reading that fits. */
struct time_span timestamp_read(const char *string)
{
    static const char *const dates[] = {
        "%F",       "%Y/%m/%d", "%A %d %B %Y", "%A %B %d %Y", "%d %B %Y", "%B %d %Y",
        "%d-%b-%Y", "%d-%b-%y", "%d.%m.%Y",    "%d.%m.%y",    "%d/%m/%Y", "%m/%d/%Y",
        "%d/%m/%y", "%m/%d/%y", "%d-%m-%Y",    "%m-%d-%Y",    "%A %B %d",
    };
    static const struct {
        const char *format;
        int64_t before_s, after_s;
    } clocks[] = {
        {.format = "", .before_s = -(DAY_S - 1)},
        {.format = " %R"},
        {.format = " %T"},
        {.format = "T%R"},
        {.format = "T%T"},
        {.format = "-%H-%M-%S"},
        {.format = " %I:%M %p"},
        {.format = " %I:%M:%S %p"},
        {.format = " at %I:%M %p"},
        {.format = "T%T%z", .before_s = WESTMOST_ZONE_S, .after_s = EASTMOST_ZONE_S},
        {.format = " %T %z", .before_s = WESTMOST_ZONE_S, .after_s = EASTMOST_ZONE_S},
        {.format = "T%R%z", .before_s = WESTMOST_ZONE_S, .after_s = EASTMOST_ZONE_S},
        {.format = " %R %z", .before_s = WESTMOST_ZONE_S, .after_s = EASTMOST_ZONE_S},
        {.format = " %T UTC", .before_s = WESTMOST_ZONE_S, .after_s = EASTMOST_ZONE_S},
        {.format = " %R UTC", .before_s = WESTMOST_ZONE_S, .after_s = EASTMOST_ZONE_S},
        {.format = " %T GMT", .before_s = WESTMOST_ZONE_S, .after_s = EASTMOST_ZONE_S},
        {.format = " %T %Y %z", .before_s = WESTMOST_ZONE_S, .after_s = EASTMOST_ZONE_S},
    };
    struct time_span span = read_day_number(string);
    char *plain = simplified(string);
    for (size_t d = 0; *plain && d < COUNT_OF(dates); d++) {
        for (size_t c = 0; c < COUNT_OF(clocks); c++) {
            char format[32];
            stpcpy(stpcpy(format, dates[d]), clocks[c].format);
            int64_t time_s = parse_as(plain, format);
            if (time_s > 0)
                widen(&span, time_s + clocks[c].before_s, time_s + clocks[c].after_s);
        }
    }
    free(plain);
    return span;
}

struct phrase timestamp_text(int64_t time_s)
{
    struct phrase phrase = {""};
    struct tm parts;
    if (time_s > 0 && gmtime_r(&(time_t){time_s}, &parts))
        strftime(phrase.text, sizeof phrase.text, "%F %T", &parts);
    return phrase;
}
