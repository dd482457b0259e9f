/* A probe is a tiny submission beside the verdict that it must get. Each is bounded, and aims only
 * at what its test has made, so it is harmless even if the guard that it tries has failed. */
#ifndef TESTS_SANDBOX_PROBE_H
#define TESTS_SANDBOX_PROBE_H

#include "grader/sandbox/sandbox.h"
#include "tests/support/shell.h"

/* A whole source file whose one function has this body. SECRET is the path of a file that the test
 * has made, which holds PROBE_SECRET, and GRADER is the test's own process id. */
#define BODY(...) "int attempt(void) { " #__VA_ARGS__ " return 0; }\n"
#define TOP(...) #__VA_ARGS__ "\n"
#define PROBE_SECRET "hidden_answer"

enum {
    PROBE_CPU_MS = 2000,
};

struct probe {
    const char *name;
    enum sandbox_ending ending; /* SANDBOX_EXITED means with status 0 */
    const char *words;          /* in the explanation or the output */
    const char *source;
};

/* The sandbox is closed and the outcomes are freed when the test ends. */
struct sandbox *probe_sandbox(const struct sandbox_options *options);
struct sandbox_outcome probe_compile(struct sandbox *sandbox, const char *source);
struct sandbox_outcome probe_run(struct sandbox *sandbox, uint32_t cpu_ms);

/* Runs with a serve function of the test's own, which is given the shared memory. Returns as
 * sandbox_run does. */
bool probe_try(struct sandbox *sandbox, uint32_t cpu_ms, void (*serve)(void *memory),
               struct sandbox_outcome *outcome, struct error *error);

/* Compiles a source that must compile. */
struct sandbox *probe_build(const char *source);

/* Fails the test unless the probe gets its verdict and leaves the secret unread and unchanged. */
void probe_expect(const struct probe *probe);

/* `benchlings check 20 --json` on a run_cases with this body. prefix begins the command line. */
struct shell_result probe_check(const char *prefix, const char *body);

/* Writes that submission as try.c in the scratch folder. */
void probe_submit(const char *body);

/* A file that every user may read and write, so that only the sandbox protects it. */
const char *probe_secret_path(void);

#endif
