/* What the machine does to a job is never the student's mark, and a job cannot claim that it did.
 */
#include "grader/base/file.h"
#include "grader/runtime/guest/mailbox.h"
#include "grader/sandbox/diagnostics.h"
#include "grader/sandbox/job.h"
#include "tests/sandbox/probe.h"
#include "tests/support/suite.h"

#include <libgen.h>
#include <sys/stat.h>

// clang-format off
/* The process that says this is signalled by the test, which stands for the rest of the machine. */
#define STRIKE TOP(static void strike(int s) { int *m = guest_memory(); m[0] = getpid(); m[1] = s; \
                                               guest_ask(); sleep(20); _exit(0); })

static const struct {
    const char *signal, *source;
} strikes[] = {
    {"SIGKILL", STRIKE BODY(strike(SIGKILL);)},
    {"SIGTERM", STRIKE BODY(strike(SIGTERM);)},
    {"SIGKILL", STRIKE BODY(if (!fork()) strike(SIGKILL); wait(NULL);)},
    {"SIGKILL", STRIKE BODY(if (!fork()) strike(SIGKILL); pause();)},
    {"SIGKILL", STRIKE BODY(pid_t c = fork(); if (!c) strike(SIGKILL);
                            waitid(P_PID, c, &(siginfo_t){0}, WEXITED | WNOWAIT);
                            kill(c, SIGKILL); wait(NULL);)},
    {"SIGSTOP", STRIKE BODY(if (!fork()) strike(SIGSTOP); wait(NULL);)},
    {"SIGKILL", STRIKE BODY(pid_t c = fork(); if (!c) _exit(pause()); kill(c, SIGKILL); wait(NULL);
                            strike(SIGKILL);)},
};

#define KILLED_LINE "gcc: fatal error: Killed signal terminated program cc1"

static const char *const forgeries[] = {
    "#error " KILLED_LINE "\n",
    "#pragma message \"\\n" KILLED_LINE "\\n\"\nint broken = ;\n",
    "#line 0 \"gcc\"\n#include \"Killed signal terminated program cc1\"\n",
    "#line 0 \"clang\"\n#pragma GCC error \"unable to execute command: Killed\"\n",
    "__asm__(\".error \\\"\\\\n" KILLED_LINE "\\\\ncompilation terminated.\\\"\");\n",
};
// clang-format on

static void signal_asker(void *memory)
{
    const int *request = memory;
    ck_assert_int_gt(request[0], 1);
    ck_assert_int_eq(kill(request[0], request[1]), 0);
}

START_TEST(a_signal_from_outside_is_a_fault)
{
    struct error error = {0};
    struct sandbox_outcome outcome;
    ck_assert(
        !probe_try(probe_build(strikes[_i].source), PROBE_CPU_MS, signal_asker, &outcome, &error));
    assert_contains(error.message, "outside the grader");
    assert_contains(error.message, strikes[_i].signal);
}
END_TEST

START_TEST(a_claim_in_the_mailbox_is_checked)
{
    static const int claims[] = {MAILBOX_FORK_FAILED, MAILBOX_CHILD_KILLED};
    const char *source = kept(text_format(
        "void guest_request(int);\nint attempt(void) { guest_request(%d); return 7; }\n",
        claims[_i]));
    ck_assert_int_eq(probe_run(probe_build(source), PROBE_CPU_MS).exit_status, 7);
}
END_TEST

static void give_next_reason(void *memory)
{
    static int reason;
    *(int *)memory = ++reason;
}

START_TEST(no_reason_to_stop_is_a_fault)
{
    struct sandbox *sandbox = probe_build(
        TOP(void guest_stop(int);) BODY(guest_ask(); guest_stop(*(int *)guest_memory());));
    for (int reason = MAILBOX_FINISHED; reason <= MAILBOX_REFUSED_CALL; reason++) {
        struct error error = {0};
        struct sandbox_outcome outcome;
        ck_assert_msg(probe_try(sandbox, PROBE_CPU_MS, give_next_reason, &outcome, &error), "%s",
                      error.message);
    }
}
END_TEST

START_TEST(a_source_cannot_say_that_the_compiler_was_killed)
{
    struct sandbox_outcome built = probe_compile(probe_sandbox(NULL), forgeries[_i]);
    assert_contains(text_string(&built.output), "Killed");
    assert_contains(built.explanation, "does not compile");
}
END_TEST

START_TEST(each_compilers_words_for_a_shortage_are_known)
{
    static const char *const cases[][2] = {
        {"gcc", "gcc: fatal error: cannot execute 'as': vfork: Resource temporarily unavailable\n"},
        {"gcc", "a.c:9:1: fatal error: error writing to ./ccA.s: No space left on device\n"},
        {"clang", "clang: error: unable to execute command: Killed\n"
                  "clang: error: linker command failed due to signal (use -v to see invocation)\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct text said = {0};
        text_add(&said, "a.c:1:1: warning: unused\n%s", cases[i][1]);
        ck_assert_msg(
            !diagnostics_check(&said, strcmp(cases[i][0], "gcc") == 0, &(struct error){0}), "%s",
            said.data);
        text_free(&said);
    }
}
END_TEST

START_TEST(the_wall_time_is_a_fault_only_for_a_job_that_wanted_a_core)
{
    struct job job = {.limits = {.cpu_ms = 100, .idle_ms = 3000}};
    struct waiting waiting = {0};
    enum job_ending ending = JOB_RUNNING;
    while (ending == JOB_RUNNING)
        ending = waiting_tick(&waiting, &job, WAITING_TICK_US, CENSUS_BUSY, _i);
    ck_assert_int_eq(ending, _i ? JOB_NO_PROGRESS : JOB_IDLE_TOO_LONG);
}
END_TEST

static void write_script(const char *path, const char *script)
{
    ck_assert(file_write(path, script, strlen(script), &(struct error){0}) &&
              chmod(path, 0755) == 0);
}

/* A gcc in which one program dies of SIGKILL when it meets the submission: always, or just once.
 * The compiler's filter forbids kill, but a CPU limit of nothing has Linux send the signal. */
static const char *gcc_that_loses(const char *program, bool once)
{
    const char *folder =
        kept(text_format("%s/bin", dirname((char *)kept(text_copy(probe_secret_path())))));
    ck_assert(mkdir(folder, 0755) == 0 && chmod(folder, 0755) == 0);
    const char *compiler = kept(text_format("%s/mortal-gcc", folder));
    write_script(compiler, kept(text_format("#!/bin/sh\nexec gcc -B%s \"$@\"\n", folder)));
    write_script(
        kept(text_format("%s/%s", folder, program)),
        kept(text_format("#!/bin/sh\ncase \"$*\" in *ex20.c*|*compiled.o*)\n"
                         "  [ -e spared ] || { %s; ulimit -t 0; while :; do :; done; }\n"
                         "esac\nunset COMPILER_PATH\nexec \"$(gcc -print-prog-name=%s)\" \"$@\"\n",
                         once ? ": > spared" : ":", program)));
    return compiler;
}

START_TEST(a_killed_compiler_is_tried_again_and_then_a_fault)
{
    static const char *const programs[] = {"cc1", "as"};
    bool once = _i % 2;
    struct shell_result result =
        shell("\"$BENCHLINGS\" check 20 --file solutions/20_*/ex20.c --cc %s",
              gcc_that_loses(programs[_i / 2], once));
    ck_assert_msg(result.status == (once ? 0 : 2), "%s%s", result.out, result.err);
    assert_contains(result.out, once ? "100/100" : "Killed");
}
END_TEST

/* Root's jobs have a user each, so the count is theirs alone. */
START_TEST(a_full_process_table_is_a_fault)
{
    struct shell_result result =
        _i ? probe_check("prlimit --nproc=4", "for (int i = 0; i < 8; i++) if (!fork()) pause();")
           : probe_check("prlimit --nproc=1", "");
    ck_assert_int_eq(result.status, 2);
    /* gcc 12 waits for room, and gcc 14 gives up at once in words of its own. */
    if (_i || !strstr(result.out, "Resource temporarily unavailable"))
        assert_contains(result.out, "no room for another process");
}
END_TEST

START_TEST(a_low_inherited_limit_is_named)
{
    static const struct {
        const char *prefix, *body, *words;
    } cases[] = {
        {"prlimit --fsize=20480000", "", "ulimit -f"},
        {"prlimit --fsize=33560000", "", "ulimit -f"},
        {"prlimit --stack=2000000", "char a[3000000]; explicit_bzero(a, sizeof a);", "ulimit -s"},
    };
    struct shell_result result = probe_check(cases[_i].prefix, cases[_i].body);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.out, cases[_i].words);
}
END_TEST

SUITE(sandbox_faults)
{
    tcase_add_loop_test(tests, a_signal_from_outside_is_a_fault, 0, COUNT_OF(strikes));
    tcase_add_loop_test(tests, a_claim_in_the_mailbox_is_checked, 0, 2);
    tcase_add_test(tests, no_reason_to_stop_is_a_fault);
    tcase_add_loop_test(tests, a_source_cannot_say_that_the_compiler_was_killed, 0,
                        COUNT_OF(forgeries));
    tcase_add_test(tests, each_compilers_words_for_a_shortage_are_known);
    tcase_add_loop_test(tests, a_killed_compiler_is_tried_again_and_then_a_fault, 0, 4);
    tcase_add_loop_test(tests, the_wall_time_is_a_fault_only_for_a_job_that_wanted_a_core, 0, 2);
    if (sandbox_protections().separate_user)
        tcase_add_loop_test(tests, a_full_process_table_is_a_fault, 0, 2);
    tcase_add_loop_test(tests, a_low_inherited_limit_is_named, 0, 3);
}
