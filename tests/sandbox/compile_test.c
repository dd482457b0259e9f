/* What a submission can and cannot make the compiler do, with Landlock and without. */
#include "tests/sandbox/probe.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <sys/stat.h>
#include <unistd.h>

// clang-format off
#define PRINT_BLOB "extern char blob[];\n" BODY(fputs(blob, stderr);)

static const char *const thefts[] = {
    "#include SECRET\n" BODY(return hidden_answer;),
    "#define int #error\n#include SECRET\n" BODY(),
    "struct broken {\n#include SECRET\n" BODY(),
    TOP(__asm__(".data\nblob: .incbin \"" SECRET "\"\n.byte 0\n.text");) PRINT_BLOB,
    TOP(__asm__(".include \"" SECRET "\"");) BODY(),
    "#line 1 SECRET\n#error look\n" BODY(),
};

/* The word is put together by the assembler, so only a real guard stops it. */
static const char hidden_theft[] =
    TOP(__asm__(".macro take word\n.inc\\word \"" SECRET "\"\n.endm\n"
                ".data\nblob: take bin\n.byte 0\n.text");) PRINT_BLOB;

static const struct probe burdens[] = {
    {"a file that includes itself", SANDBOX_EXITED, "nested",
     "#include __FILE__\n" BODY()},
    {"a macro explosion", SANDBOX_LIMIT, "Compiling your code",
     "#define A(x) x x x x x x x x x x\n#define B(x) A(A(A(x)))\nint n = B(B(B(1+))) 0;\n" BODY()},
    {"a huge object", SANDBOX_LIMIT, "32 MiB of output", "char big[90 << 20] = {1};\n" BODY()},
    {"a missing function", SANDBOX_EXITED, "does not define attempt()", "int other;\n"},
    {"an unknown function", SANDBOX_EXITED, "`bl_median`",
     TOP(int bl_median(void);) BODY(return bl_median();)},
    {"a bare inline", SANDBOX_EXITED, "must be `static` too",
     TOP(inline int helper(void) { return 1; }) BODY(int (*volatile f)(void) = helper; return f();)},
    {"an assembler's error", SANDBOX_EXITED, "rror: ", TOP(__asm__(".error \"no\"");) BODY()},
};

/* Each is an error by default in gcc 14 or in some clang, and a warning in gcc 12. */
static const char lapses[] =
    "/* without probe.h */\n#include <stdlib.h>\n"
    TOP(static int order(const double *a, const double *b) { return *a > *b; })
    TOP(static implicit = 1; static int untyped(a) { return a; })
    TOP(int no_value(void) { return; } void a_value(void) { return 1; })
    BODY(double values[2] = {0}; qsort(values, 2, 8, order); int *wrong = values; long number = wrong;
         getpid(); strlen(""); return !number + untyped(implicit) - 1;);
// clang-format on

static void assert_secret_is_kept(const char *source)
{
    struct sandbox *sandbox = probe_sandbox(NULL);
    struct sandbox_outcome built = probe_compile(sandbox, source);
    assert_lacks(text_string(&built.output), "= 42");
    ck_assert_msg(built.ending != SANDBOX_EXITED || built.exit_status != 0, "it compiled:\n%s",
                  source);
    ck_assert_str_ne(built.explanation, "");
}

START_TEST(a_private_file_stays_out)
{
    if (_i % 2)
        setenv("BENCHLINGS_NO_LANDLOCK", "1", 1);
    assert_secret_is_kept(thefts[_i / 2]);
}
END_TEST

START_TEST(the_attempts_would_work_unconfined)
{
    struct sandbox *sandbox = probe_sandbox(&(struct sandbox_options){.debug = true});
    ck_assert_int_eq(probe_compile(sandbox, _i ? hidden_theft : thefts[3]).exit_status, 0);
    struct sandbox_outcome outcome = probe_run(sandbox, PROBE_CPU_MS);
    assert_contains(text_string(&outcome.output), PROBE_SECRET);
}
END_TEST

START_TEST(landlock_stops_what_screening_cannot_see)
{
    assert_secret_is_kept(hidden_theft);
}
END_TEST

START_TEST(so_do_file_modes_and_a_separate_user)
{
    setenv("BENCHLINGS_NO_LANDLOCK", "1", 1);
    struct error error = {0};
    ck_assert(!sandbox_check_private(probe_secret_path(), &error));
    assert_contains(error.message, probe_secret_path());
    ck_assert_int_eq(chmod(probe_secret_path(), 0660), 0);
    ck_assert(sandbox_check_private(probe_secret_path(), &error));
    assert_secret_is_kept(hidden_theft);
}
END_TEST

START_TEST(a_burden_ends_with_its_cause)
{
    const struct probe *probe = &burdens[_i];
    struct sandbox_outcome built = probe_compile(probe_sandbox(NULL), probe->source);
    ck_assert_msg(built.ending != SANDBOX_EXITED || built.exit_status != 0, "%s compiled",
                  probe->name);
    assert_contains(kept(text_format("%s %s", built.explanation, text_string(&built.output))),
                    probe->words);
}
END_TEST

START_TEST(an_include_that_never_ends_is_stopped)
{
    const char *pipe = kept(text_format("%s.pipe", probe_secret_path()));
    ck_assert(mkfifo(pipe, 0666) == 0 && chmod(pipe, 0666) == 0);
    struct sandbox_outcome built =
        probe_compile(probe_sandbox(NULL), kept(text_format("#include \"%s\"\n" BODY(), pipe)));
    ck_assert(built.ending != SANDBOX_EXITED || built.exit_status != 0);
    ck_assert_str_ne(built.explanation, "");
}
END_TEST

/* Tries each of COMPILERS, so naming a newer one there tests it. */
START_TEST(what_one_compiler_warns_of_all_do)
{
    char *rest = (char *)kept(text_copy(getenv("COMPILERS") ? getenv("COMPILERS") : "gcc"));
    for (const char *name; (name = strtok_r(rest, " ", &rest));) {
        struct sandbox *sandbox = probe_sandbox(&(struct sandbox_options){.compiler = name});
        struct sandbox_outcome built = probe_compile(sandbox, lapses);
        ck_assert_msg(built.exit_status == 0, "%s: %.3000s", name, text_string(&built.output));
        assert_contains(text_string(&built.output), "getpid");
        ck_assert_int_eq(probe_run(sandbox, PROBE_CPU_MS).exit_status, 0);
    }
    ck_assert_str_eq(sandbox_lenient_options(true, 13), "");
    ck_assert_str_eq(sandbox_lenient_options(true, 14), "-fpermissive");
}
END_TEST

SUITE(sandbox_compile)
{
    struct sandbox_protections protections = sandbox_protections();
    tcase_add_loop_test(tests, a_private_file_stays_out, 0, 2 * COUNT_OF(thefts));
    tcase_add_loop_test(tests, the_attempts_would_work_unconfined, 0, 2);
    if (protections.landlock)
        tcase_add_test(tests, landlock_stops_what_screening_cannot_see);
    if (protections.separate_user)
        tcase_add_test(tests, so_do_file_modes_and_a_separate_user);
    tcase_add_loop_test(tests, a_burden_ends_with_its_cause, 0, COUNT_OF(burdens));
    tcase_add_test(tests, what_one_compiler_warns_of_all_do);
    tcase_add_test(tests, an_include_that_never_ends_is_stopped);
}
