/* Installing what has already been built, and what is generated from the command table. */
#include "grader/commands/cli/command.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#define INSTALL "sh grader/commands/instructor/install/install.sh install \"${BENCHLINGS%%/*}\""
#define UNINSTALL "sh grader/commands/instructor/install/install.sh uninstall"
#define STAGED "export DESTDIR=\"$SCRATCH/st age\" PREFIX='/opt/a b' && "

START_TEST(an_installed_kit_works_elsewhere_and_through_pkg_config)
{
    shell_ok("umask 077; DESTDIR= PREFIX=\"$SCRATCH/pre fix\" " INSTALL);
    ck_assert_str_eq(shell_ok("find \"$SCRATCH/pre fix\" ! -perm -o=r"), "");
    const char *out = shell_ok(
        "cd \"$SCRATCH\" && unset MAKEFLAGS EX FILE && 'pre fix/bin/benchlings' init work &&\n"
        "cp \"$KIT\"/solutions/24_*/ex24.c work/exercises/24_*/ &&\n"
        "make -C work check EX=24");
    assert_contains(out, "100/100");
    assert_contains(
        shell_ok("cd \"$SCRATCH\" && export PKG_CONFIG_PATH=\"$PWD/pre fix/lib/pkgconfig\"\n"
                 "cp \"$KIT/harness/examples/first.c\" . &&\n"
                 "eval \"cc first.c $(pkg-config --cflags --libs benchlings)\" &&\n"
                 "./a.out --help"),
        "--");
}
END_TEST

START_TEST(answers_are_installed_only_if_asked_for)
{
    const char *find = "cd \"$DESTDIR$PREFIX/lib/benchlings\" && find . -path './solutions/*' -o "
                       "-path './grader/course/*/submissions*' -o -name mutants.txt";
    ck_assert_str_eq(shell_ok(STAGED INSTALL " >/dev/null && %s", find), "");
    shell_ok(STAGED
             "grep '\"debrief\"' \"$DESTDIR$PREFIX\"/lib/benchlings/grader/course/66_*/*.json");
    assert_contains(shell_ok(STAGED "SOLUTIONS=1 " INSTALL " && %s", find), "/ex24.c");
}
END_TEST

START_TEST(uninstall_removes_its_own_files_and_no_others)
{
    const char *other = scratch_write("st age/opt/a b/bin/other", "");
    assert_contains(
        shell_ok(STAGED INSTALL " && cat \"$DESTDIR$PREFIX\"/lib/pkgconfig/benchlings.pc"),
        "prefix=/opt/a\\ b\n");
    ck_assert_str_eq(shell_ok(STAGED UNINSTALL " && find \"$DESTDIR\" ! -type d"),
                     kept(text_format("%s\n", other)));
    const char *clone = scratch_write("st age/opt/a b/lib/benchlings/ex24.c", "mine");
    ck_assert_int_eq(shell(STAGED UNINSTALL).status, 2);
    ck_assert_int_eq(shell(STAGED INSTALL).status, 2);
    ck_assert_str_eq(contents_of(clone), "mine");
}
END_TEST

START_TEST(the_man_page_has_every_command_and_option)
{
    const char *page = shell_ok("\"$BENCHLINGS\" describe man | sed 's/\\\\&//g; s/\\\\-/-/g'");
    size_t count;
    const struct command *const *commands = command_all(&count);
    ck_assert_uint_gt(count, 10);
    for (size_t i = 0; i < count; i++) {
        const struct command *command = commands[i];
        assert_contains(page, kept(text_format(".B %s", command->name)));
        for (size_t k = 0; k < COMMAND_OPTION_LIMIT && command->options[k].name; k++)
            assert_contains(page, kept(text_format(".B --%s", command->options[k].name)));
    }
}
END_TEST

static const char *completions(const char *typed)
{
    return shell_ok("bash -c '. <(\"$BENCHLINGS\" describe bash); COMP_WORDS=(benchlings %s)\n"
                    "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _benchlings; echo ${COMPREPLY[*]}'",
                    typed);
}

START_TEST(bash_completes_commands_options_and_operands)
{
    ck_assert_str_eq(completions("chec"), "check check-all\n");
    ck_assert_str_eq(completions("check --j"), "--json\n");
    ck_assert_str_eq(completions("hint medi"), "median\n");
    ck_assert_str_eq(completions("package gr"), "gradescope\n");
    ck_assert_str_eq(completions("check --file medi"), "\n");
}
END_TEST

SUITE(student_install)
{
    tcase_add_test(tests, an_installed_kit_works_elsewhere_and_through_pkg_config);
    tcase_add_test(tests, answers_are_installed_only_if_asked_for);
    tcase_add_test(tests, uninstall_removes_its_own_files_and_no_others);
    tcase_add_test(tests, the_man_page_has_every_command_and_option);
    tcase_add_test(tests, bash_completes_commands_options_and_operands);
}
