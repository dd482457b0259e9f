#include "harness/reporting/wording.h"

#include <math.h>
#include <stdio.h>

static struct bl_words three_digits(double value, const char *suffix)
{
    struct bl_words words;
    if (value < 0.001 || value >= 1e9)
        snprintf(words.text, sizeof words.text, "%.2g%s", value, suffix);
    else
        snprintf(words.text, sizeof words.text, "%.*f%s",
                 (value < 99.95) + (value < 9.995) + (value < 0.9995), value, suffix);
    return words;
}

struct bl_words bl_say_time(double ns)
{
    static const char *const units[] = {" ns", " µs", " ms", " s"};
    if (isnan(ns))
        return (struct bl_words){"-"};
    size_t unit = 0;
    for (; unit < 3 && ns >= 999.5; unit++)
        ns /= 1000;
    return three_digits(ns, units[unit]);
}

struct bl_words bl_say_ratio(double ratio)
{
    struct bl_words words = three_digits(ratio, "");
    /* Near 1, further digits show on which side of it the ratio lies. */
    for (int digits = 3; digits < 9 && ratio > 0.9 && ratio < 1.1; digits++) {
        snprintf(words.text, sizeof words.text, "%.*f", digits, ratio);
        if (ratio == 1 || fabs(ratio - 1) >= pow(10, -digits) / 2)
            break;
    }
    if (ratio < 0.1)
        snprintf(words.text, sizeof words.text, "%#.3g", ratio);
    return words;
}

struct bl_words bl_say_rate(double per_s, const char *unit)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T"};
    size_t prefix = 0;
    for (; prefix < 4 && per_s >= 999.5; prefix++)
        per_s /= 1000;
    char suffix[32];
    snprintf(suffix, sizeof suffix, unit[1] ? "%s %s/s" : " %s%s/s", prefixes[prefix], unit);
    return three_digits(per_s, suffix);
}

const char *bl_say_verdict(enum bl_verdict verdict)
{
    return verdict == BL_NOT_SHOWN ? "not shown" : bl_verdict_id(verdict);
}

struct bl_words bl_say_evidence(const struct bl_comparison *comparison)
{
    char interval[64] = "no interval";
    if (!isnan(comparison->interval.low))
        snprintf(interval, sizeof interval, "95%% interval %.16s to %.16s",
                 three_digits(comparison->interval.low, "").text,
                 three_digits(comparison->interval.high, "").text);
    struct bl_words words;
    snprintf(words.text, sizeof words.text, "%.16s the speed (%s), adjusted p %.2g",
             three_digits(comparison->ratio, "x").text, interval, comparison->p_adjusted);
    return words;
}

int bl_width_of(const char *string)
{
    int width = 0;
    for (; *string; string++)
        width += ((unsigned char)*string & 0xc0) != 0x80;
    return width;
}
