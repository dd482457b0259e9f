#include "grader/base/plot/plot.h"
#include "harness/statistics/random.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <math.h>

static const struct plot_axis plain = {0};

static const char *drawn(struct plot *plot)
{
    struct text svg = {0};
    plot_write_svg(plot, &svg);
    plot_free(plot);
    return kept(text_take(&svg));
}

static int occurrences(const char *text, const char *needle)
{
    int count = 0;
    for (; (text = strstr(text, needle)); text++)
        count++;
    return count;
}

START_TEST(text_stays_text)
{
    static const char text[] = "<b>\"a\" & \xff\x01";
    struct plot_axis axis = {.label = text};
    struct plot *plot = plot_new(text, axis, axis);
    plot_bar(plot, text, text, 1);
    plot_mark_x(plot, text, 1);
    const char *svg = drawn(plot);
    assert_lacks(svg, "<b>");
    assert_lacks(svg, "\xff");
    assert_lacks(svg, "\x01");
    ck_assert_int_eq(occurrences(svg, "&#60;b&#62;"), 7);
}
END_TEST

START_TEST(ticks_are_round_and_carry_units)
{
    struct plot *plot = plot_new("", (struct plot_axis){.unit = PLOT_NS, .log = true},
                                 (struct plot_axis){.min = 0, .max = 50000});
    plot_points(plot, NULL, (double[]){100, 1e6}, (double[]){1, 2}, 2);
    const char *svg = drawn(plot);
    static const char *const ticks[] = {">100 ns<", ">1 µs<", ">1 ms<", ">0<", ">50,000<"};
    for (size_t i = 0; i < COUNT_OF(ticks); i++)
        assert_contains(svg, ticks[i]);
}
END_TEST

START_TEST(a_histogram_counts_edges_and_ends)
{
    struct plot *plot = plot_new("", (struct plot_axis){.min = 0, .max = 100},
                                 (struct plot_axis){.min = 0, .max = 2});
    plot_histogram(plot, NULL, (double[]){0, 29, 30, 39, 100, 101, NAN}, 7, 10);
    const char *svg = drawn(plot);
    ck_assert_int_eq(occurrences(svg, "height=\"95.0\""), 3);
    ck_assert_int_eq(occurrences(svg, "height=\"190.0\""), 1);
}
END_TEST

START_TEST(any_values_give_finite_coordinates)
{
    static const double awkward[] = {0, -1, 1, 1 + 1e-15, 1e-320, 1e308, 5e99, NAN, INFINITY};
    struct bl_random random = {1};
    for (int round = 0; round < 400; round++) {
        double v[4];
        for (size_t i = 0; i < COUNT_OF(v); i++)
            v[i] = awkward[bl_random_below(&random, COUNT_OF(awkward))];
        size_t count = (size_t)round % 3;
        struct plot_axis axis = {.log = round & 1, .min = v[2], .max = v[3]};
        struct plot *plot = plot_new("", axis, round & 2 ? axis : plain);
        plot_line(plot, NULL, v, v + 1, count);
        plot_histogram(plot, NULL, v, count, 5);
        plot_mark_y(plot, NULL, v[1]);
        if (round & 4) {
            plot_bar(plot, "a", NULL, v[0]);
            plot_interval(plot, "a", NULL, v[0], v[1], v[2]);
        }
        const char *svg = drawn(plot);
        assert_lacks(svg, "nan");
        assert_lacks(svg, "inf");
    }
}
END_TEST

SUITE(plot)
{
    tcase_add_test(tests, text_stays_text);
    tcase_add_test(tests, ticks_are_round_and_carry_units);
    tcase_add_test(tests, a_histogram_counts_edges_and_ends);
    tcase_add_test(tests, any_values_give_finite_coordinates);
}
