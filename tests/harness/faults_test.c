/* Programs and surroundings that could lead the harness to a wrong figure or lose a user's data. */
#include "grader/base/json.h"
#include "harness/running/sampler.h"
#include "tests/harness/programs.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

START_TEST(fresh_processes_begin_as_the_first_one_did)
{
    build_program("own", "cc", "own_argument.c");
    assert_contains(shell_ok(IN_SCRATCH "./own --size 5000" QUICK), "size_measured 5000");
    build_program("version", "cc", "version.c");
    scratch_write("inner/file", "");
    scratch_write("input", "77\n");
    assert_contains(shell_ok(IN_SCRATCH "ENTER=inner ./version" QUICK "<input"), "argument 77");
}
END_TEST

START_TEST(link_time_optimisation_keeps_the_order_of_the_source)
{
    build_program("lto", "cc -flto", "baseline_under_lto.c");
    ck_assert_str_eq(shell_ok(IN_SCRATCH "./lto --list"), "sum/reference\nsum/buggy\n");
}
END_TEST

START_TEST(a_large_value_is_sunk_without_a_copy)
{
    build_program("sinks", "cc", _i ? "sinks.c" : "large_sink.c");
    shell_ok(IN_SCRATCH "ulimit -s 2048 && ./sinks" QUICK);
}
END_TEST

START_TEST(a_large_object_is_hidden_in_place)
{
    build_program("opaque", "cc -Wall -Wextra -Wpedantic -Werror", "large_opaque.c");
    shell_ok(IN_SCRATCH "ulimit -s 2048 && ./opaque" QUICK);
    struct shell_result result =
        shell("cc -I. -DLARGE_RESULT -fsyntax-only tests/harness/data/large_opaque.c");
    ck_assert_int_ne(result.status, 0);
    assert_contains(result.err, "store a large result in a variable");
}
END_TEST

START_TEST(cpu_time_leaves_out_the_pauses)
{
    build_program("paused", "cc", "paused_cpu_time.c");
    shell_ok(IN_SCRATCH "./paused" QUICK "--google-json google.json");
    cJSON *json = load_results("google.json");
    /* The case spins on the CPU clock for 100 µs, and sleeps for 2 ms, whatever the load. */
    double cpu_ns = json_number(item_of(json, "benchmarks", 0), "cpu_time", 0);
    ck_assert_msg(cpu_ns > 90e3 && cpu_ns < 1e6, "%g", cpu_ns);
    cJSON_Delete(json);
}
END_TEST

/* Short samples mostly fit between the neighbour's turns, and are then not too long. */
START_TEST(a_busy_neighbour_is_named)
{
    const char *out =
        shell_ok(IN_SCRATCH "cpu=$(sed -n 's/^Cpus_allowed_list:.*[^0-9]//p' /proc/self/status)\n"
                            "taskset -c $cpu sh -c 'while [ ! -e done ]; do :; done' &\n" SUBJECT
                            "--filter 100/loop --pin $cpu --sample-us 50000; touch done; wait");
    assert_contains(out, "another process was using the same CPU");
}
END_TEST

START_TEST(a_failed_save_keeps_the_earlier_file)
{
    scratch_write("out.json", "earlier");
    struct shell_result result =
        shell("ulimit -f 2; " SUBJECT "--filter 100/loop --samples 900 --json out.json");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "cannot write out.json");
    assert_contains(result.out, "sum/100/loop");
    ck_assert_str_eq(shell_ok(IN_SCRATCH "cat out.json*"), "earlier");
    shell_ok(IN_SCRATCH
             "ln -s out.json link && " SUBJECT
             "--filter 100/loop --json link && test -L link && grep -q mean_ns out.json");
    assert_contains(shell_ok(SUBJECT "--filter 100/loop --json /dev/stdout | cat"), "\"mean_ns\"");
}
END_TEST

START_TEST(a_timed_out_case_takes_its_children_with_it)
{
    const char *out = shell_ok(SUBJECT "--filter leaves_a_child --timeout-s 1 | cat");
    assert_contains(out, "timed_out: still running after 1 s");
    assert_lacks(out, "lived on");
}
END_TEST

START_TEST(ctrl_c_prints_and_saves_the_finished_rounds)
{
    struct shell_result result = shell(SUBJECT "--filter ctrl_c --processes 9 --json out.json");
    ck_assert_int_eq(result.status, 130);
    assert_contains(result.out, "the run was interrupted");
    cJSON *json = load_results("out.json");
    ck_assert(cJSON_IsTrue(cJSON_GetObjectItem(json, "interrupted")));
    ck_assert_int_eq(
        cJSON_GetArraySize(cJSON_GetObjectItem(item_of(json, "cases", 0), "processes")), 2);
    cJSON_Delete(json);
}
END_TEST

START_TEST(a_suspended_process_is_run_again_and_does_not_time_out)
{
    shell_ok(IN_SCRATCH "{ " BUILD "/harness-subject" QUICK "--filter ctrl_z --timeout-s 2 & }\n"
                        "while grep -q '^State:.[RSD]' /proc/$!/status; do sleep 0.05; done\n"
                        "sleep 2.1; kill -CONT $!; wait $!");
    ck_assert_str_eq(shell_ok(IN_SCRATCH "cat visits"), "...");
}
END_TEST

START_TEST(a_case_may_reuse_every_descriptor)
{
    shell_ok(SUBJECT "--filter closes_descriptors && test -e own_file && test ! -s own_file");
}
END_TEST

START_TEST(a_cases_own_text_is_made_printable)
{
    const char *out = shell(SUBJECT "--filter raw/ --json out.json --google-json google.json").out;
    assert_contains(out, "a\\x1b[2J\\x0ab\\xff\\xc2\\x9b\\xe2\\x80\\xae µ");
    assert_contains(out, "c\\x1b[31m\\xfe 1");
    assert_lacks(shell_ok(IN_SCRATCH "iconv -f UTF-8 -t UTF-8 out.json google.json"), "u001b");
    struct bl_process process = {0};
    bl_process_fail(&process, BL_FAILED, "%*sµ", (int)sizeof process.reason - 2, "");
    ck_assert_uint_eq(strlen(process.reason), sizeof process.reason - 2);
}
END_TEST

START_TEST(a_locale_with_a_decimal_comma_changes_nothing)
{
    build_program("version", "cc", "version.c");
    scratch_write(
        "comma.def",
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
    scratch_write("ascii.map",
                  "<code_set_name> ASCII\nCHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n");
    shell(IN_SCRATCH "localedef -c -f ./ascii.map -i ./comma.def ./comma");
    const char *comma =
        IN_SCRATCH "unset LC_ALL LANG; export LOCPATH=\"$SCRATCH\" LC_NUMERIC=comma;";
    ck_assert_str_eq(shell_ok("%s locale decimal_point", comma), ",\n");
    assert_contains(
        shell_ok("%s ./version --min-effect 2.5 --budget-s 0.02 --json out.json; cat out.json",
                 comma),
        "\"min_effect_percent\":\t2.5,");
}
END_TEST

START_TEST(what_the_release_wrote_and_compiled_still_works)
{
    assert_contains(
        shell_ok(
            "cd tests/harness/data && \"$BENCHLINGS\" compare released.json released_google.json"),
        "sum/100/formula");
    build_program("old", "cc -include tests/harness/data/released_benchlings.h", "version.c");
    assert_contains(shell_ok(IN_SCRATCH "./old" QUICK), "steady/work");
    /* Each field that the release wrote is still written. */
    shell(SUBJECT "--filter sum/100/ --json new.json");
    ck_assert_str_eq(
        shell_ok(
            "for field in $(grep -o '\"[a-z0-9_]*\":' tests/harness/data/released.json | sort -u)\n"
            "do grep -q $field \"$SCRATCH/new.json\" || echo $field; done"),
        "");
}
END_TEST

SUITE(harness_faults)
{
    tcase_add_test(tests, fresh_processes_begin_as_the_first_one_did);
    tcase_add_test(tests, link_time_optimisation_keeps_the_order_of_the_source);
    tcase_add_loop_test(tests, a_large_value_is_sunk_without_a_copy, 0, 2);
    tcase_add_test(tests, a_large_object_is_hidden_in_place);
    tcase_add_test(tests, cpu_time_leaves_out_the_pauses);
    tcase_add_test(tests, a_busy_neighbour_is_named);
    tcase_add_test(tests, a_failed_save_keeps_the_earlier_file);
    tcase_add_test(tests, a_timed_out_case_takes_its_children_with_it);
    tcase_add_test(tests, ctrl_c_prints_and_saves_the_finished_rounds);
    tcase_add_test(tests, a_suspended_process_is_run_again_and_does_not_time_out);
    tcase_add_test(tests, a_case_may_reuse_every_descriptor);
    tcase_add_test(tests, a_cases_own_text_is_made_printable);
    tcase_add_test(tests, a_locale_with_a_decimal_comma_changes_nothing);
    tcase_add_test(tests, what_the_release_wrote_and_compiled_still_works);
}
