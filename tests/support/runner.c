/* Runs every suite whose name starts with an argument, one process for each and one for each core
 * at a time, and ends with "N passed, N failed". */
#include "grader/base/file.h"
#include "grader/engine/kit.h"
#include "tests/support/suite.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    BACKSTOP_S = 900, /* ends a stuck test; no test is about speed */
};

struct totals {
    atomic_int passed, failed;
};

extern const struct suite_entry *__start_suites[], *__stop_suites[];

static int part;
static char *scratch; /* not a local, or each forked test would seem to leak it */
static pid_t unfinished_test;

int suite_part(void)
{
    return part;
}

/* Check counts a test that calls exit(0) as passed, so make that an error. */
static void refuse_early_exit(void)
{
    if (unfinished_test == getpid())
        _exit(EXIT_FAILURE);
}

static void begin_test(void)
{
    unfinished_test = getpid();
    atexit(refuse_early_exit);
}

static void end_test(void)
{
    unfinished_test = 0;
}

static void run_suite(const struct suite_entry *entry, struct totals *totals)
{
    time_t began = time(NULL);
    Suite *suite = suite_create(entry->name);
    TCase *tests = tcase_create(entry->name);
    tcase_set_timeout(tests, BACKSTOP_S);
    tcase_add_checked_fixture(tests, begin_test, end_test);
    entry->add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_SILENT);

    int failed = srunner_ntests_failed(runner), passed = srunner_ntests_run(runner) - failed;
    TestResult **failures = srunner_failures(runner);
    for (int i = 0; i < failed; i++)
        printf("%s:%d: %s\n", tr_lfile(failures[i]), tr_lno(failures[i]), tr_msg(failures[i]));
    printf("%-4s %s: %d of %d (%ld s)\n", failed ? "FAIL" : "ok", entry->name, passed,
           passed + failed, (long)(time(NULL) - began));
    totals->passed += passed;
    totals->failed += failed;
    free(failures);
    srunner_free(runner);
}

static bool is_selected(const char *name, int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        if (text_starts_with(name, argv[i]))
            return true;
    return argc == 1;
}

static void await_suite(struct totals *totals)
{
    int status;
    if (wait(&status) < 0 || status != 0)
        totals->failed++;
}

static void run_selected(int argc, char **argv, struct totals *totals)
{
    long running = 0, cores = sysconf(_SC_NPROCESSORS_ONLN);
    for (const struct suite_entry **entry = __start_suites; entry < __stop_suites; entry++) {
        for (part = 0; part < (*entry)->parts && is_selected((*entry)->name, argc, argv); part++) {
            if (running++ >= cores) {
                await_suite(totals);
                running--;
            }
            if (fork() == 0) {
                run_suite(*entry, totals);
                exit(EXIT_SUCCESS);
            }
        }
    }
    while (running-- > 0)
        await_suite(totals);
}

int main(int argc, char **argv)
{
    struct totals *totals =
        mmap(NULL, sizeof *totals, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    struct error error = {0};
    scratch = file_temporary_folder(&error);
    if (totals == MAP_FAILED || !scratch || chdir(kit_root()) != 0) {
        fprintf(stderr, "cannot start the tests. %s\n", error.message);
        return EXIT_FAILURE;
    }
    setenv("TEST_SCRATCH", scratch, 1);
    /* A test that runs make or the grader must not inherit the choices of the make that ran it. */
    static const char *const inherited[] = {"MAKEFLAGS", "MAKELEVEL", "MFLAGS", "BUILD",
                                            "SANITIZE",  "EX",        "FILE",   "SEED"};
    for (size_t i = 0; i < sizeof inherited / sizeof *inherited; i++)
        unsetenv(inherited[i]);
    run_selected(argc, argv, totals);
    file_remove_tree(scratch);
    free(scratch);
    printf("%d passed, %d failed\n", totals->passed, totals->failed);
    return totals->passed > 0 && totals->failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
