#include "grader/base/plot/scale.h"

#include <math.h>

/* Beyond these, margins and differences could overflow or vanish. */
static const double largest = 1e100, smallest = 1e-100;

static bool is_fixed(const struct scale *scale)
{
    const struct plot_axis *axis = scale->axis;
    return axis->min < axis->max && axis->max < largest &&
           axis->min > (axis->log ? smallest : -largest);
}

static double warp(const struct scale *scale, double value)
{
    return scale->axis->log ? log10(value) : value;
}

struct scale scale_start(const struct plot_axis *axis)
{
    struct scale scale = {.axis = axis, .min = INFINITY, .max = -INFINITY};
    if (is_fixed(&scale)) {
        scale.min = axis->min;
        scale.max = axis->max;
    } else if (axis->from_zero) {
        scale_include(&scale, 0);
    }
    return scale;
}

bool scale_shows(const struct scale *scale, double value)
{
    if (is_fixed(scale))
        return value >= scale->min && value <= scale->max;
    return fabs(value) < largest && (!scale->axis->log || value > smallest);
}

void scale_include(struct scale *scale, double value)
{
    if (scale_shows(scale, value)) {
        scale->min = fmin(scale->min, value);
        scale->max = fmax(scale->max, value);
    }
}

void scale_widen(struct scale *scale)
{
    if (scale->min > scale->max)
        scale->min = scale->max = scale->axis->log ? 1 : 0;
    if (scale->max - scale->min > fmax(fabs(scale->max) * 1e-12, smallest))
        return;
    if (fabs(scale->max) <= smallest) {
        scale->max = 1;
        return;
    }
    scale->min -= fabs(scale->min) / 10;
    scale->max += fabs(scale->max) / 10;
}

static void add_tick(struct scale *scale, double value)
{
    double slack = scale->axis->log ? value * 1e-9 : (scale->max - scale->min) * 1e-9;
    if (value >= scale->min - slack && value <= scale->max + slack &&
        scale->tick_count < SCALE_TICK_LIMIT)
        scale->ticks[scale->tick_count++] = value + 0.0; /* never "-0" */
}

static void add_even_ticks(struct scale *scale)
{
    double rough = (scale->max - scale->min) / 5.6;
    double power = pow(10, floor(log10(rough)));
    double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
    for (int i = 0; i < SCALE_TICK_LIMIT; i++)
        add_tick(scale, (floor(scale->min / step) + i) * step);
}

static void add_log_ticks(struct scale *scale)
{
    double decades = log10(scale->max / scale->min);
    int stride = (int)ceil(decades / 6);
    for (int power = (int)floor(log10(scale->min)); power <= log10(scale->max) + 1e-9;
         power += stride) {
        add_tick(scale, pow(10, power));
        if (decades < 2) {
            add_tick(scale, 2 * pow(10, power));
            add_tick(scale, 5 * pow(10, power));
        }
    }
}

void scale_round(struct scale *scale)
{
    scale_widen(scale);
    if (!is_fixed(scale)) {
        double min = scale_value(scale, -0.04), max = scale_value(scale, 1.06);
        scale->min = scale->min >= 0 && min < 0 ? 0 : min;
        scale->max = max;
    }
    if (scale->axis->log && scale->max > 6 * scale->min)
        add_log_ticks(scale);
    else
        add_even_ticks(scale);
}

double scale_fraction(const struct scale *scale, double value)
{
    double low = warp(scale, scale->min), high = warp(scale, scale->max);
    return (warp(scale, fmin(fmax(value, scale->min), scale->max)) - low) / (high - low);
}

double scale_value(const struct scale *scale, double fraction)
{
    double low = warp(scale, scale->min), high = warp(scale, scale->max);
    double warped = low + fraction * (high - low);
    return scale->axis->log ? pow(10, warped) : warped;
}

struct phrase scale_text(const struct scale *scale, double value, int digits)
{
    static const char *const time_units[] = {" ns", " µs", " ms", " s"};
    const char *suffix = scale->axis->unit == PLOT_PERCENT ? "%" : "";
    if (scale->axis->unit == PLOT_NS && value != 0) {
        size_t unit = 0;
        for (; unit < 3 && fabs(value) >= 1000 - 1e-6; unit++)
            value /= 1000;
        suffix = time_units[unit];
    }
    struct phrase phrase;
    if (fabs(value) >= pow(10, fmin(digits, 4)) - 0.5 && fabs(value) < 1e12 &&
        (digits < 4 || fabs(value - round(value)) < 1e-3))
        snprintf(phrase.text, sizeof phrase.text, "%s%.40s%s", value < 0 ? "-" : "",
                 units_count((uint64_t)round(fabs(value))).text, suffix);
    else
        snprintf(phrase.text, sizeof phrase.text, "%.*g%s", digits, value, suffix);
    return phrase;
}
