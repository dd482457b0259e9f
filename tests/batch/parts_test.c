/* The class's smaller parts, called directly. */
#include "grader/base/archive/packer.h"
#include "grader/base/archive/walk.h"
#include "grader/base/memory.h"
#include "grader/class/policy/scoring.h"
#include "grader/class/roster/platform.h"
#include "grader/class/sheet/timestamp.h"
#include "tests/batch/class.h"

static const struct {
    const char *name, *id; /* id is NULL if no platform wrote the name */
} names[] = {
    {.name = "team_1_105_9006_ex24.c", .id = "105"},
    {.name = "group_101_105_9006_ex24.c", .id = "105"},
    {.name = "pod_3_LATE_105_9006_ex24.c", .id = "105"},
    {.name = "leeann_105_9006_20261234_ex24.c", .id = "105"},
    {.name = "lab_2_20261234_ann.zip"},
    {.name = "timing_2_20261234_ann.zip"},
    {.name = "ann_2026_03_01_ex15.c"},
    {.name = "Lab 2_s_101_attempt_2026-03-01-10-00-00_ex24.c", .id = "s_101"},
    {.name = "Lab_2_20261234_attempt_2026-03-01-10-00-00.txt", .id = "20261234"},
};

START_TEST(a_name_is_read_on_its_own)
{
    struct origin origin = {0};
    platform_identify(names[_i].name, false, &origin);
    ck_assert_pstr_eq(origin.id, names[_i].id);
    origin_free(&origin);
}
END_TEST

static const struct {
    const char *text, *earliest, *latest;
} times[] = {
    {.text = "Wednesday, 4 March 2026, 12:05 AM",
     .earliest = "2026-03-04 00:05:59",
     .latest = "2026-03-04 00:05:59"},
    {.text = "3/25/26 7:00:01 PM",
     .earliest = "2026-03-25 19:00:01",
     .latest = "2026-03-25 19:00:01"},
    {.text = "03/04/2026 19:00:00",
     .earliest = "2026-03-04 19:00:00",
     .latest = "2026-04-03 19:00:00"},
    {.text = "2026-03-04", .earliest = "2026-03-04 00:00:00", .latest = "2026-03-04 23:59:59"},
    {.text = "2026-03-04T13:00:00.25+01:00",
     .earliest = "2026-03-04 00:00:00",
     .latest = "2026-03-05 02:00:00"},
    {.text = "46085,75", .earliest = "2026-03-04 18:00:00", .latest = "2026-03-04 18:00:00"},
    {.text = "30 February 2026 10:00", .earliest = "", .latest = ""},
};

START_TEST(a_time_is_no_more_exact_than_its_text)
{
    struct time_span span = timestamp_read(times[_i].text);
    struct phrase earliest = timestamp_text(span.earliest_s),
                  latest = timestamp_text(span.latest_s);
    ck_assert_str_eq(earliest.text, times[_i].earliest);
    ck_assert_str_eq(latest.text, times[_i].latest);
}
END_TEST

START_TEST(a_course_changes_what_a_check_is_worth)
{
    struct report_check checks[] = {{.id = "a", .passed = true, .points = 40, .max_points = 40},
                                    {.id = "b", .passed = true, .points = 40, .max_points = 40},
                                    {.id = "c", .max_points = 20}};
    struct report report = {.exercise = 2, .score = 80, .checks = checks, .check_count = 3};
    struct check_points rule = {.exercise = 2, .check = "c", .points = 0};
    struct syllabus syllabus = {.checks = &rule, .check_count = 1};
    ck_assert_double_eq(scoring_score(&syllabus, &report, NULL), 100);
    rule.points = 80;
    ck_assert_double_eq(scoring_score(&syllabus, &report, NULL), 50);
    struct report_check given[] = {checks[0], {.id = "b", .max_points = 40}, checks[2]};
    syllabus.beyond_starter = true;
    struct report starter = {.exercise = 2, .checks = given, .check_count = 3};
    ck_assert_double_eq_tol(scoring_score(&syllabus, &report, &starter), 33.33, 0.001);
}
END_TEST

static enum walk_next collect(const struct walk_entry *entry, void *context)
{
    struct text contents = {0};
    walk_read(entry, 1 << 20, &contents, &(struct error){0});
    text_add(context, "[%s]", entry->path);
    if (walk_archive_ending(entry->path))
        walk_bytes(&contents, collect, context, &(struct error){0});
    else
        text_add(context, "%.15s", text_string(&contents));
    text_free(&contents);
    return WALK_ON;
}

START_TEST(canvas_feedback_opens_under_the_name_of_the_hand_in)
{
    struct error error = {0};
    const char *source = contents_of("solutions/02_monotonic_clock/ex02.c");
    struct packer *packer =
        packer_open(kept(text_format("%s/in/b_12_2_work.7z", scratch_folder())), &error);
    packer_add(packer, "ex02.c", source, strlen(source), false);
    ck_assert(packer_close(packer));
    assert_contains(shell_ok(IN_CLASS "good in/a_11_1_ex02.c; echo x > in/a_11_3_notes.pdf\n"
                                      "grade in --out out; cat out/grades.csv"),
                    "\nb,12,100,");
    struct text listing = {0};
    ck_assert(walk_path(kept(text_format("%s/out/feedback.zip", scratch_folder())), collect,
                        &listing, &error));
    ck_assert_str_eq(listing.data, "[a_11_1_ex02.c]Feedback for a "
                                   "[b_12_2_work.7z][feedback.html]<!doctype html>");
    text_free(&listing);
}
END_TEST

SUITE(batch_parts)
{
    tcase_add_loop_test(tests, a_name_is_read_on_its_own, 0, COUNT_OF(names));
    tcase_add_loop_test(tests, a_time_is_no_more_exact_than_its_text, 0, COUNT_OF(times));
    tcase_add_test(tests, a_course_changes_what_a_check_is_worth);
    tcase_add_test(tests, canvas_feedback_opens_under_the_name_of_the_hand_in);
}
