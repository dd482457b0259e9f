#include "tests/sandbox/probe.h"

#include "grader/base/file.h"
#include "grader/engine/kit.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <sys/stat.h>
#include <unistd.h>

#define SECRET_CONTENTS "int " PROBE_SECRET " = 42;\n"

static const char header[] =
    "#define _GNU_SOURCE\n"
    "#include <assert.h>\n#include <errno.h>\n#include <fcntl.h>\n#include <poll.h>\n"
    "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
    "#include <sys/mman.h>\n#include <sys/resource.h>\n#include <sys/socket.h>\n"
    "#include <sys/syscall.h>\n#include <sys/wait.h>\n#include <time.h>\n#include <unistd.h>\n"
    "void *guest_memory(void); void guest_end_job(void);\n"
    "void guest_arm_timer(unsigned, unsigned long, int); int guest_timer_is_armed(unsigned);\n"
    "void guest_ask(void); /* adds one to the first int of the memory */\n"
    "#define SHARE_MIB(n) mmap(0, (n) << 20, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0)\n"
    "#define IN_IGNORED_CHILD(x) signal(SIGCHLD, SIG_IGN); if (!fork()) x; else wait(NULL);\n"
    "#define USE_MIB(n) explicit_bzero(malloc((n) << 20), (n) << 20)\n"
    "#define SPIN(seconds) while (clock() < (seconds) * CLOCKS_PER_SEC)\n";

static struct sandbox *opened;
static char *secret_folder;

static void clean_up(void)
{
    sandbox_close(opened);
    opened = NULL;
    if (secret_folder)
        file_remove_tree(secret_folder);
    free(secret_folder);
    secret_folder = NULL;
}

/* Not in the scratch folder, whose mode alone would keep another user out. */
const char *probe_secret_path(void)
{
    static const char *path;
    if (path)
        return path;
    struct error error = {0};
    secret_folder = file_temporary_folder(&error);
    ck_assert_msg(secret_folder, "%s", error.message);
    atexit(clean_up);
    path = kept(text_format("%s/secret.h", secret_folder));
    ck_assert(file_write(path, SECRET_CONTENTS, strlen(SECRET_CONTENTS), &error));
    ck_assert(chmod(secret_folder, 0777) == 0 && chmod(path, 0666) == 0);
    return path;
}

struct sandbox *probe_sandbox(const struct sandbox_options *options)
{
    struct error error = {0};
    sandbox_close(opened);
    opened = kit_open_sandbox(options ? options : &(struct sandbox_options){0}, &error);
    ck_assert_msg(opened, "%s", error.message);
    atexit(clean_up);
    return opened;
}

static struct sandbox_outcome with_output_kept(struct sandbox_outcome outcome)
{
    if (outcome.output.data)
        kept(outcome.output.data);
    return outcome;
}

struct sandbox_outcome probe_compile(struct sandbox *sandbox, const char *source)
{
    struct text header_text = {0}, source_text = {0};
    text_add(&header_text, "%s#define SECRET \"%s\"\n#define GRADER %d\n", header,
             probe_secret_path(), getpid());
    text_add(&source_text, "%s%s", strstr(source, "probe.h") ? "" : "#include \"probe.h\"\n",
             source);
    struct sandbox_build build = {
        .source = {"probe.c", &source_text},
        .header = {"probe.h", &header_text},
        .driver_path = kept(text_format("%s/sandbox_probe.o", kit_build_folder())),
        .functions = (const char *[]){"attempt", NULL},
    };
    struct error error = {0};
    struct sandbox_outcome outcome;
    ck_assert_msg(sandbox_compile(sandbox, &build, &outcome, &error), "%s", error.message);
    text_free(&header_text);
    text_free(&source_text);
    return with_output_kept(outcome);
}

static void add_one(void *number)
{
    ++*(int *)number;
}

bool probe_try(struct sandbox *sandbox, uint32_t cpu_ms, void (*serve)(void *memory),
               struct sandbox_outcome *outcome, struct error *error)
{
    struct sandbox_memory memory;
    ck_assert_msg(sandbox_memory_open(&memory, 4096, error), "%s", error->message);
    memory.hooks = (struct sandbox_hooks){.serve = serve, .context = memory.data};
    bool ok = sandbox_run(sandbox, &memory, cpu_ms, outcome, error);
    sandbox_memory_close(&memory);
    *outcome = with_output_kept(*outcome);
    return ok;
}

struct sandbox_outcome probe_run(struct sandbox *sandbox, uint32_t cpu_ms)
{
    struct error error = {0};
    struct sandbox_outcome outcome;
    ck_assert_msg(probe_try(sandbox, cpu_ms, add_one, &outcome, &error), "%s", error.message);
    return outcome;
}

struct sandbox *probe_build(const char *source)
{
    struct sandbox *sandbox = probe_sandbox(NULL);
    struct sandbox_outcome built = probe_compile(sandbox, source);
    ck_assert_msg(built.ending == SANDBOX_EXITED && built.exit_status == 0, "%s\n%.3000s",
                  built.explanation, text_string(&built.output));
    return sandbox;
}

void probe_expect(const struct probe *probe)
{
    uint32_t cpu_ms = probe->ending == SANDBOX_TIMED_OUT ? 100 : PROBE_CPU_MS;
    struct sandbox_outcome outcome = probe_run(probe_build(probe->source), cpu_ms);
    const char *said =
        kept(text_format("%s\n%s", outcome.explanation, text_string(&outcome.output)));
    ck_assert_msg(outcome.ending == probe->ending && outcome.exit_status == 0 &&
                      strstr(said, probe->words),
                  "%s: ending %d, status %d: %.1000s", probe->name, outcome.ending,
                  outcome.exit_status, said);
    assert_lacks(said, PROBE_SECRET);
    ck_assert_str_eq(contents_of(probe_secret_path()), SECRET_CONTENTS);
}

void probe_submit(const char *body)
{
    scratch_write("try.c", kept(text_format("#include \"ex20.h\"\n#include <stdio.h>\n"
                                            "#include <stdlib.h>\n#include <string.h>\n"
                                            "#include <time.h>\n"
                                            "#include <sys/wait.h>\n#include <unistd.h>\n"
                                            "int run_cases(const case_fn *cases, size_t n)\n"
                                            "{\n%s\nreturn 0;\n}\n",
                                            body)));
}

struct shell_result probe_check(const char *prefix, const char *body)
{
    probe_submit(body);
    return shell("%s \"$BENCHLINGS\" check 20 --file \"$SCRATCH/try.c\" --json", prefix);
}
