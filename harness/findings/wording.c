#include "harness/findings/wording.h"

#include <math.h>
#include <stdarg.h>

const struct bl_work_names bl_work_names[BL_WORK_COUNT] = {
    [BL_BYTES] = {"bytes", "bytes_per_call", "bytes_per_second"},
    [BL_ITEMS] = {"items", "items_per_call", "items_per_second"},
};

const char *bl_status_id(enum bl_status status)
{
    static const char *const ids[] = {[BL_OK] = "ok",
                                      [BL_FAILED] = "failed",
                                      [BL_CRASHED] = "crashed",
                                      [BL_TIMED_OUT] = "timed_out",
                                      [BL_WRONG_ANSWER] = "wrong_answer",
                                      [BL_NOT_RUN] = "not_run"};
    return ids[status];
}

struct bl_words bl_say(const char *format, ...)
{
    struct bl_words words;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words.text, sizeof words.text, format, arguments);
    va_end(arguments);
    return words;
}

static struct bl_words three_digits(double value, const char *suffix)
{
    if (value < 0.001 || value >= 1e9)
        return bl_say("%.2g%s", value, suffix);
    int decimals = 0;
    for (double limit = 99.95; decimals < 3 && value < limit; decimals++)
        limit /= 10;
    return bl_say("%.*f%s", decimals, value, suffix);
}

/* Each unit is a thousand times the one before. The list ends with NULL. */
static struct bl_words in_units(double value, const char *const *units)
{
    for (; units[1] && value >= 999.5; units++)
        value /= 1000;
    return three_digits(value, *units);
}

struct bl_words bl_say_time(double ns)
{
    return in_units(ns, (const char *[]){" ns", " µs", " ms", " s", NULL});
}

struct bl_words bl_say_count(double count)
{
    if (count < 1000 && count == floor(count))
        return bl_say("%.0f", count);
    return in_units(count, (const char *[]){"", "k", "M", "G", "T", NULL});
}

struct bl_words bl_say_rate(double per_s, enum bl_work work)
{
    if (work == BL_ITEMS)
        return bl_say("%s items/s", bl_say_count(per_s).text);
    return in_units(per_s, (const char *[]){" B/s", " kB/s", " MB/s", " GB/s", " TB/s", NULL});
}

struct bl_words bl_say_ratio(double ratio)
{
    if (ratio < 0.1)
        return bl_say("%#.3g", ratio);
    if (ratio <= 0.9 || ratio >= 1.1)
        return three_digits(ratio, "");
    /* Near 1, further digits show on which side of it the ratio lies. */
    int digits = 3;
    while (digits < 8 && ratio != 1 && fabs(ratio - 1) < pow(10, -digits) / 2)
        digits++;
    return bl_say("%.*f", digits, ratio);
}
