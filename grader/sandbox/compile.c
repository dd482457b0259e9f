/* From a source to a static program: compile, check and rename the symbols, link. A static program
 * opens no file as it starts, so the filter can refuse every open from the first instruction. */
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/sandbox/characters.h"
#include "grader/sandbox/explain.h"
#include "grader/sandbox/screen.h"
#include "grader/sandbox/symbols.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>

#define OBJECT "submission.o"
#define DRIVER "driver.o"
#define SANITIZERS "-g -fsanitize=address,undefined -fno-omit-frame-pointer"

/* runtime/guest/wrappers.c has their replacements. */
#define GUEST_WRAPS                                                                                \
    "-Wl,--wrap=sigprocmask,--wrap=pthread_sigmask,--wrap=sigsuspend,--wrap=sigaction,--wrap=_"    \
    "Fork,"                                                                                        \
    "--wrap=syscall,--wrap=clone,--wrap=pthread_create,--wrap=thrd_create,--wrap=system,"          \
    "--wrap=popen,--wrap=posix_spawn,--wrap=posix_spawnp"

/* The last two make arm64 compute as x86-64 does. There is no -pipe: with it, a compiler that is
 * killed leaves the assembler half a file, and the errors in that would pass for the student's. */
#define LANGUAGE                                                                                   \
    "-std=gnu17 -O2 -Wall -Wextra -Wno-unused-parameter -fno-common -ffp-contract=off "            \
    "-fsigned-char"

enum {
    DRIVER_LIMIT_BYTES = 64 << 20,
    NEEDED_SPACE_BYTES = 4 << 20,
};

static bool succeeded(const struct sandbox_outcome *outcome)
{
    return outcome->ending == SANDBOX_EXITED && outcome->exit_status == 0;
}

static bool is_gcc(const struct sandbox *sandbox)
{
    return text_starts_with(sandbox->version, "gcc");
}

const char *sandbox_lenient_options(const char *compiler_version)
{
    enum {
        FIRST_STRICT_GCC = 14,
    };
    if (text_starts_with(compiler_version, "gcc "))
        return strtol(compiler_version + strlen("gcc "), NULL, 10) >= FIRST_STRICT_GCC
                   ? "-fpermissive"
                   : "";
    return "-Wno-unknown-warning-option -Wno-error=implicit-function-declaration "
           "-Wno-error=implicit-int -Wno-error=int-conversion "
           "-Wno-error=incompatible-pointer-types "
           "-Wno-error=incompatible-function-pointer-types -Wno-error=return-type "
           "-Wno-error=return-mismatch -Wno-error=atomic-access";
}

/* Takes the options, which are ours and are separated by spaces, and frees them. */
static bool run(const struct sandbox *sandbox, char *options, struct sandbox_outcome *outcome,
                struct error *error)
{
    const char **arguments = memory_new(strlen(options) + 2, sizeof *arguments);
    size_t count = 0;
    arguments[count++] = sandbox->toolchain.compiler;
    for (char *rest = options, *word; (word = strtok_r(rest, " ", &rest));)
        arguments[count++] = word;
    bool ok = sandbox_run_compiler(sandbox, arguments, outcome, error);
    free(arguments);
    free(options);
    return ok;
}

static const char *link_style(const struct sandbox *sandbox)
{
    return sandbox->debug ? SANITIZERS : "-static -s";
}

/* A full disk or a missing library must not pass for the student's mistake. So after a failure,
 * the same step is tried on a program that is known to be right. */
static bool builds_control(const struct sandbox *sandbox, const char *step, struct error *error)
{
    struct statvfs disk;
    if (fstatvfs(sandbox->cell.folder_fd, &disk) == 0 && disk.f_blocks > 0 &&
        disk.f_bavail * disk.f_frsize < NEEDED_SPACE_BYTES)
        return error_set(error, "the disk that holds the temporary folder is full; see TMPDIR");
    struct text source = {0};
    text_add(&source, "#include <stddef.h>\n#include <errno.h>\nint main(void) { return 0; }\n");
    struct sandbox_outcome outcome = {0};
    bool ok = cell_write(&sandbox->cell, "control.c", &source, error) &&
              run(sandbox, text_format("control.c -o control %s", step), &outcome, error);
    if (ok && !succeeded(&outcome))
        ok = error_set(error, "%s cannot build even an empty program here. It said: %.600s",
                       sandbox->version, text_string(&outcome.output));
    text_free(&outcome.output);
    text_free(&source);
    return ok;
}

static bool compile(const struct sandbox *sandbox, const struct sandbox_build *build,
                    struct sandbox_outcome *outcome, struct error *error)
{
    if (!cell_write(&sandbox->cell, build->source.name, build->source.contents, error) ||
        !cell_write(&sandbox->cell, build->header.name, build->header.contents, error))
        return false;
    bool exposed = sandbox->landlock_fd < 0 && !sandbox->debug;
    if (exposed && !screen_source(sandbox, build->source.name, outcome, error))
        return false;
    if (!succeeded(outcome))
        return true;
    /* To quote a line, gcc opens whichever file a #line names. */
    char *options = text_format(LANGUAGE " -I. %s %s %s %s -c %s -o " OBJECT,
                                sandbox_lenient_options(sandbox->version),
                                is_gcc(sandbox) ? "-fmax-errors=20" : "-fno-crash-diagnostics",
                                exposed && is_gcc(sandbox) ? "-fno-diagnostics-show-caret" : "",
                                sandbox->debug ? SANITIZERS : "", build->source.name);
    if (!run(sandbox, options, outcome, error))
        return false;
    return succeeded(outcome) || outcome->ending != SANDBOX_EXITED ||
           builds_control(sandbox, "-c", error);
}

static void require_functions(const struct text *object, const struct sandbox_build *build,
                              struct sandbox_outcome *outcome)
{
    struct text missing = {0};
    for (const char *const *name = build->functions; *name; name++)
        if (!symbols_define_function(object, *name))
            text_add(&missing, "%s%s()", missing.length ? ", " : "", *name);
    if (missing.length)
        explain_rejection(outcome,
                          "Your file does not define %s. Define every function that %s declares, "
                          "with the same name and without `static`.",
                          missing.data, build->header.name);
    text_free(&missing);
}

static bool prepare_object(const struct sandbox *sandbox, const struct sandbox_build *build,
                           struct sandbox_outcome *outcome, struct error *error)
{
    struct text object = {0};
    bool ok = cell_read(&sandbox->cell, OBJECT, &object, error);
    if (ok)
        require_functions(&object, build, outcome);
    if (ok && succeeded(outcome) && !symbols_make_private(&object, build->functions))
        explain_rejection(outcome, "Your code compiles to an object file that cannot be used. "
                                   "Remove any assembler directives from it.");
    if (ok && succeeded(outcome))
        ok = cell_write(&sandbox->cell, OBJECT, &object, error);
    text_free(&object);
    return ok;
}

/* The driver comes first, so that its start-up code runs before any of the student's. */
static bool link_with(const struct sandbox *sandbox, const struct sandbox_build *build,
                      const char *linker, struct sandbox_outcome *outcome, struct error *error)
{
    struct text options = {0};
    text_add(&options,
             DRIVER " " OBJECT " -lm -o " SANDBOX_PROGRAM
                    " %s %s %s -Wl,--build-id=none " GUEST_WRAPS,
             link_style(sandbox), linker, is_gcc(sandbox) ? "-fno-use-linker-plugin" : "");
    for (const char *const *name = build->wrapped; name && *name; name++)
        text_add(&options, ",--wrap=%s", *name);
    return run(sandbox, text_take(&options), outcome, error);
}

/* Whether a line has `inline` before this name, and no `static`. */
static bool is_bare_inline(const struct text *source, const char *name, size_t length)
{
    char *lines = text_copy(text_string(source)), *rest = lines;
    bool found = false;
    for (const char *line; !found && (line = strtok_r(rest, "\n", &rest));) {
        const char *after = strstr(line, "inline ");
        found = after && !strstr(line, "static ") && memmem(after, strlen(after), name, length);
    }
    free(lines);
    return found;
}

static void explain_link_failure(const struct text *source, struct sandbox_outcome *outcome,
                                 size_t messages_offset)
{
    static const char label[] = "undefined reference to `";
    const char *name = strstr(text_string(&outcome->output) + messages_offset, label);
    if (!name) {
        explain_rejection(outcome, "Your code compiles, but the linker rejects it.");
        return;
    }
    name += strlen(label);
    int length = 0;
    while (length < 100 && (isalnum((unsigned char)name[length]) || name[length] == '_'))
        length++;
    explain_rejection(outcome, "Your code uses `%.*s`, which %s.", length, name,
                      is_bare_inline(source, name, (size_t)length)
                          ? "is marked `inline` alone. Such a helper must be `static` too"
                          : "neither your file nor the C library defines");
}

static bool link_program(const struct sandbox *sandbox, const struct sandbox_build *build,
                         struct sandbox_outcome *outcome, struct error *error)
{
    struct text driver = {0};
    bool ok = file_read(build->driver_path, DRIVER_LIMIT_BYTES, &driver, error) &&
              cell_write(&sandbox->cell, DRIVER, &driver, error);
    text_free(&driver);
    if (!ok)
        return false;

    /* gold is only a short cut. If it objects, the usual linker decides. It lists every library
     * folder that it is given, and gcc names each three times. With an empty root, gcc keeps only
     * the names that it finds from its own place. */
    if (sandbox->toolchain.has_gold && !sandbox->debug) {
        struct sandbox_outcome quick = {0};
        const char *gold = is_gcc(sandbox) ? "-fuse-ld=gold --sysroot=empty" : "-fuse-ld=gold";
        ok = link_with(sandbox, build, gold, &quick, error);
        text_free(&quick.output);
        if (!ok || succeeded(&quick))
            return ok;
    }
    size_t messages_offset = outcome->output.length;
    if (!link_with(sandbox, build, "", outcome, error))
        return false;
    if (succeeded(outcome) || outcome->ending != SANDBOX_EXITED)
        return true;
    explain_link_failure(build->source.contents, outcome, messages_offset);
    return builds_control(sandbox, link_style(sandbox), error);
}

/* A character that the compiler took for part of a name shows only in a later step. */
static void point_out_characters(const struct sandbox_file *source, bool compiled,
                                 struct sandbox_outcome *outcome)
{
    struct text explanation = {0};
    text_add(&explanation, "%s", outcome->explanation);
    characters_describe(source->contents, source->name,
                        compiled ? NULL : text_string(&outcome->output), &explanation);
    explain_rejection(outcome, "%s", explanation.data);
    text_free(&explanation);
}

bool sandbox_compile(struct sandbox *sandbox, const struct sandbox_build *build,
                     struct sandbox_outcome *outcome, struct error *error)
{
    *outcome = (struct sandbox_outcome){0};
    const char *unreadable = characters_encoding_problem(build->source.contents);
    if (unreadable) {
        explain_rejection(outcome, "%s", unreadable);
        return true;
    }
    bool ok = compile(sandbox, build, outcome, error), compiled = ok && succeeded(outcome);
    if (compiled)
        ok = prepare_object(sandbox, build, outcome, error);
    if (ok && succeeded(outcome))
        ok = link_program(sandbox, build, outcome, error);
    if (ok && outcome->ending == SANDBOX_EXITED && !succeeded(outcome))
        point_out_characters(&build->source, compiled, outcome);
    if (!ok)
        text_free(&outcome->output);
    return ok;
}
