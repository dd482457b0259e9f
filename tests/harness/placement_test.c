/* Where code and data lie in real processes. Nothing here depends on what that does to a time. */
#include "grader/base/json.h"
#include "tests/harness/programs.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#define AB IN_SCRATCH "\"$BENCHLINGS\" ab "
#define SOURCE " -O2 -I\"$KIT\" \"$KIT/tests/harness/data/placed.c\" "
#define HARNESS " " BUILD "/libbenchlings.a -lcjson -lm "

static const struct {
    const char *build, *holder; /* of the function */
    bool aligned;
} builds[] = {
    {.build = "cc" SOURCE HARNESS, .holder = "a.out"},
    {.build = "cc -no-pie" SOURCE HARNESS "-o whole && strip whole -o a.out", .holder = "whole"},
    {.build = "cc @" BUILD "/layout.flags" SOURCE HARNESS, .holder = "a.out", .aligned = true},
    {.build = "cc -shared -fPIC -DONLY_HOT" SOURCE "-o hot.so && cc -DWITHOUT_HOT" SOURCE
              "./hot.so" HARNESS,
     .holder = "hot.so"},
};

START_TEST(the_hot_function_is_found_where_the_linker_put_it)
{
    /* A sample is a fixed number of calls, so load takes no CPU time from the search. */
    shell_ok(IN_SCRATCH "%s && ./a.out --processes 1 --warmup-ms 0 --warmup-cap-ms 0 --sample-us 0 "
                        "--samples 10000 --json out.json",
             builds[_i].build);
    char *size;
    long address =
        strtol(shell_ok(IN_SCRATCH "nm -S %s | grep ' hot$'", builds[_i].holder), &size, 16);
    cJSON *json = load_results("out.json");
    const cJSON *function = item_of(item_of(json, "cases", 0), "layout", 0);
    if (json_number(function, "share", 0) < 0.5)
        function = function->next;
    const cJSON *counters = cJSON_GetObjectItem(item_of(json, "cases", 0), "counters");
    ck_assert_double_eq(json_number(counters, "shared code", 0), 0);
    ck_assert_double_gt(json_number(function, "share", 0), 0.5);
    ck_assert_double_eq(json_number(function, "offset", -1), (double)(address % 64));
    ck_assert_double_eq(json_number(function, "bytes", -1), (double)strtol(size, NULL, 16));
    ck_assert_int_eq(cJSON_IsTrue(cJSON_GetObjectItem(function, "aligned")), builds[_i].aligned);
    cJSON_Delete(json);
}
END_TEST

START_TEST(data_lies_anew_in_each_round_and_alike_on_both_sides)
{
    shell_ok(IN_SCRATCH "cc" SOURCE HARNESS "-o a && cp a the_same_under_a_much_longer_name");
    shell_ok(
        AB "a the_same_under_a_much_longer_name --budget-s 1000 --processes 12 --warmup-cap-ms 0");
    /* Each of 12 rounds and 3 checks of the answers gives one line, twice. */
    ck_assert_str_eq(shell_ok(IN_SCRATCH "sort places | uniq -c | grep -c '^ *2 '"), "15\n");
    for (int column = 2; column <= 5; column++)
        ck_assert_int_ge(
            strtol(shell_ok(IN_SCRATCH "cut -d ' ' -f %d places | sort -u | wc -l", column), NULL,
                   10),
            10);
}
END_TEST

START_TEST(links_put_a_function_at_every_offset_and_ab_runs_them_all)
{
    shell_ok(IN_SCRATCH
             "\"$BENCHLINGS\" links 'old ones' -- env cc -Wl,--gc-sections" SOURCE HARNESS
             "&& cp -R 'old ones' new");
    ck_assert_str_eq(
        shell_ok(IN_SCRATCH
                 "nm new/* | while read -r address kind name; do\n"
                 "[ \"$name\" != hot ] || echo $((0x$address %% 64)); done | sort -n | xargs"),
        "0 16 32 48\n");
    shell_ok(AB "'old ones' new --budget-s 1000 --processes 10 --warmup-cap-ms 0 --json >out.json");
    cJSON *json = load_results("out.json");
    const cJSON *new = item_of(json, "cases", 1);
    ck_assert_int_eq(cJSON_GetArraySize(cJSON_GetObjectItem(new, "processes")), 8);
    for (int round = 0; round < 8; round++)
        ck_assert_double_eq(json_number(item_of(new, "processes", round), "link", 0), round % 4);
    cJSON_Delete(json);

    assert_contains(shell(AB "new new/shifted-00").err, "the same number of links");
    assert_contains(shell(AB "new new --processes 3").err, "a round for each of the 4 links");
    shell_ok(IN_SCRATCH "cp " BUILD "/harness-subject new/stranger");
    assert_contains(shell(AB "new new").out, "every process must add the same cases");
    ck_assert_int_eq(shell(IN_SCRATCH "\"$BENCHLINGS\" links new -- cc missing.c").status, 2);
    assert_contains(shell(AB "new new").err, "and new holds 1");
}
END_TEST

static const struct {
    const char *arguments, *cause;
} misuses[] = {
    {"new", "give the command that links the program after --"},
    {"new -- cc bench.c -o bench", "leave out -o"},
    {"new -- true", "made no program"},
    {"new -- no-such-compiler bench.c", "could not be started"},
};

START_TEST(links_names_what_is_wrong)
{
    struct shell_result result =
        shell(IN_SCRATCH "\"$BENCHLINGS\" links %s", misuses[_i].arguments);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, misuses[_i].cause);
}
END_TEST

SUITE(harness_placement)
{
    tcase_add_loop_test(tests, the_hot_function_is_found_where_the_linker_put_it, 0,
                        COUNT_OF(builds));
    tcase_add_test(tests, data_lies_anew_in_each_round_and_alike_on_both_sides);
    tcase_add_test(tests, links_put_a_function_at_every_offset_and_ab_runs_them_all);
    tcase_add_loop_test(tests, links_names_what_is_wrong, 0, COUNT_OF(misuses));
}
