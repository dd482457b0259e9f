/* Builds the audited program in a temporary folder and runs it, all within one limit of time. */
#include "grader/commands/analyst/audit/audit.h"
#include "grader/engine/kit.h"
#include "harness/running/child.h"
#include "harness/running/measure.h"

#include <unistd.h>

enum {
    SOURCE_LIMIT_BYTES = 256 << 20, /* assembly code too */
    OUTPUT_LIMIT_BYTES = 16 << 20,
};

/* For a program on the harness, which would take seconds for each case in every run. */
static const char short_plan[] =
    "--processes 1 --samples 5 --warmup-ms 0 --warmup-cap-ms 0 --timeout-s 86400 --ignore-layout";
static const char harness_wraps[] = "-Wl,--wrap=bl_real_clock,--wrap=bl_monotonic_ns,--wrap=bl_"
                                    "next_batch,--wrap=bl_pause,--wrap=bl_resume";

static const char *quoted(const char *word)
{
    struct text text = {0};
    for (; *word; word++)
        text_add(&text, *word == '\'' ? "'\\'%c" : "%c", *word);
    return LASTING("'%s'", lasting_text(&text));
}

const char *audited_path(struct audit *audit, enum build build)
{
    return LASTING("%s/program%d", quoted(audit->folder), build == COUNTED_AGAIN ? COUNTED : build);
}

double audited_time_used(const struct audit *audit)
{
    return (double)(bl_monotonic_ns(NULL) - audit->start_ns) / 1e9 / (double)audit->limit_s;
}

/* No file can grow past 4 GiB, which stops a program that prints for ever. */
bool audited_run(struct audit *audit, const char *command, uint64_t timeout_s, struct text *output,
                 struct error *error)
{
    double left_s = (1 - audited_time_used(audit)) * (double)audit->limit_s;
    if (left_s <= 0 || audit->was_interrupted)
        return error_set(error, "the time ran out; raise --limit-s");
    const char *path = LASTING("%s/" TAPE_OUTPUT_NAME, audit->folder);
    const char *script = LASTING("exec >>\"$0\" 2>&1; ulimit -f 8388608 2>&-; exec %s", command);
    const char *words[] = {"sh", "-c", script, path, NULL};
    const struct bl_command shell = {"/bin/sh", (char *const *)words, .environment = environ};
    struct bl_process process = {0};
    double seconds = ceil(fmin(left_s, (double)timeout_s));
    unlink(path);
    bl_run_child(&shell, (uint64_t)seconds, &process);
    audit->was_interrupted = process.status == BL_NOT_RUN;
    if (process.status == BL_TIMED_OUT)
        error_set(error, "still running after %.0f s; give it less work, or raise --limit-s",
                  seconds);
    if (!file_read(path, OUTPUT_LIMIT_BYTES, output, &(struct error){0}))
        return error_set(error, "printed more than %d MiB", OUTPUT_LIMIT_BYTES >> 20);
    return process.status == BL_OK || error_set(error, "%s", process.reason);
}

static bool is_cplusplus(const char *path)
{
    return fnmatch("*.@(cc|cpp|cxx|c++|C)", path, FNM_EXTMATCH) == 0;
}

/* The last flag that starts so, or "". */
static const char *last_flag(const struct audit *audit, const char *prefix)
{
    const char *found = "";
    for (char *const *flag = audit->flags; *flag; flag++)
        if (text_starts_with(*flag, prefix))
            found = *flag;
    return found;
}

/* The recorder needs the shared C library and the symbols, and neither changes the program's own
 * code. A standard goes only to files of its language. */
static const char *flags_for(struct audit *audit, const char *file)
{
    const char *flags = "-pthread -O2";
    for (char *const *flag = audit->flags; *flag; flag++) {
        bool is_other_standard =
            text_starts_with(*flag, "-std=") && is_cplusplus(file) != (strstr(*flag, "++") != NULL);
        if (!is_other_standard && strcmp(*flag, "-static") != 0 && strcmp(*flag, "-s") != 0)
            flags = LASTING("%s %s", flags, quoted(*flag));
    }
    return flags;
}

static bool run_compiler(struct audit *audit, const char *arguments, const char *failure,
                         struct error *error)
{
    const char *command = LASTING("%s %s -w", quoted(audit->compiler), arguments);
    SCOPED_TEXT messages = {0};
    struct error why = {0};
    return audited_run(audit, command, audit->limit_s, &messages, &why) ||
           error_set(error, "%s (%s)\n%s", failure, why.message, text_string(&messages));
}

/* With -flto the linker makes the code, so there is no assembly code to keep. */
static const char *compiled_path(struct audit *audit, enum build build, size_t file)
{
    return LASTING("%s/%d_%zu.%s", audit->folder, build, file,
                   *last_flag(audit, "-flto") ? "o" : "s");
}

static bool compile(struct audit *audit, enum build build, size_t file, struct error *error)
{
    const char *root = quoted(kit_root());
    const char *arguments =
        LASTING("%s %s %s -idirafter %s -idirafter %s/harness %s -o %s",
                flags_for(audit, audit->files[file]), build == PLAIN ? "-gdwarf-4" : "-O0",
                *last_flag(audit, "-flto") ? "-c" : "-S", root, root, quoted(audit->files[file]),
                quoted(compiled_path(audit, build, file)));
    return run_compiler(
        audit, arguments,
        build == PLAIN ? "the source does not compile" : "it does not compile with -O0", error);
}

static bool add_counters(struct audit *audit, enum build build, size_t file, struct error *error)
{
    SCOPED_TEXT assembly = {0};
    SCOPED_TEXT counted = {0};
    bool ok = file_read(compiled_path(audit, build == COUNTED ? PLAIN : build, file),
                        SOURCE_LIMIT_BYTES, &assembly, error);
    counting_add_counters(assembly.data, build == COUNTED, &counted);
    return ok && file_write(compiled_path(audit, build, file), counted.data, counted.length, error);
}

/* Only what the program uses is taken from the harness. `-z now` finds the shared libraries'
 * functions at the start, and not inside the first interval. */
static bool link_program(struct audit *audit, enum build build, struct error *error)
{
    const char *inputs = "", *cplusplus = "", *wraps = audit->uses_harness ? harness_wraps : "";
    for (size_t i = 0; i < audit->file_count; i++) {
        inputs = LASTING("%s %s", inputs, quoted(compiled_path(audit, build, i)));
        cplusplus = is_cplusplus(audit->files[i]) ? "-lstdc++" : cplusplus;
    }
    const char *arguments = LASTING(
        "%s %s/recorder.o %s %s/libbenchlings.a %s -lcjson -lm -ldl -lrt -Wl,-z,now %s -o %s",
        inputs, quoted(audit->folder), flags_for(audit, ""), quoted(kit_build_folder()), cplusplus,
        wraps, audited_path(audit, build));
    return run_compiler(
        audit, arguments,
        build == PLAIN ? "the program does not link" : "a counted build does not link", error);
}

/* Makes recorder.o, which for a program on the harness has harness.c in it too. */
static bool prepare(struct audit *audit, struct error *error)
{
    for (size_t i = 0; i < audit->file_count; i++) {
        const char *path = audit->files[i];
        SCOPED_TEXT source = {0};
        if (!file_read(path, SOURCE_LIMIT_BYTES, &source, error))
            return false;
        if (!text_ends_with(path, ".c") && !is_cplusplus(path))
            return error_set(error, "%s is not C or C++ source; give libraries and flags after --",
                             path);
        audit->uses_harness |= strcasestr(text_string(&source), "bl_main(") != NULL;
    }
    if (audit->uses_harness) {
        audit->arguments = LASTING("%s %s", short_plan, audit->arguments);
        findings_skip(audit, "plan",
                      "The harness's usual plan and its CPU times. It had one short round.");
    }
    const char *root = quoted(kit_root());
    const char *arguments =
        LASTING("-D_GNU_SOURCE -fPIE -gdwarf-4 -I%s -r -nostdlib "
                "%s/grader/commands/analyst/audit/recorder/%s -o %s/recorder.o",
                root, root, audit->uses_harness ? "*.c" : "recorder.c", quoted(audit->folder));
    return run_compiler(audit, arguments, "the compiler cannot build the audit's recorder", error);
}

bool audited_build(struct audit *audit, enum build build, struct error *error)
{
#ifndef __x86_64__
    if (build != PLAIN)
        return error_set(error, "it can be counted only on x86-64");
#endif
    if (build != PLAIN &&
        (*last_flag(audit, "-flto") || strcmp(last_flag(audit, "-O"), "-O0") == 0))
        return error_set(error, "it cannot be counted with -flto or -O0");
    bool ok = build != PLAIN || prepare(audit, error);
    for (size_t i = 0; ok && i < audit->file_count; i++)
        ok = (build == COUNTED || compile(audit, build, i, error)) &&
             (build == PLAIN || add_counters(audit, build, i, error));
    return ok && link_program(audit, build, error);
}
