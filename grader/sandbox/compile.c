/* From a source to a static program: compile, check and rename the symbols, link. A static program
 * opens no file as it starts, so the filter can refuse every open from the first instruction. */
#include "grader/base/file.h"
#include "grader/sandbox/characters.h"
#include "grader/sandbox/declarations.h"
#include "grader/sandbox/diagnostics.h"
#include "grader/sandbox/explain.h"
#include "grader/sandbox/state.h"
#include "grader/sandbox/symbols.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>

#define COMPILED "compiled.o"
#define OBJECT "submission.o"
#define DRIVER "driver.o"
#define SANITIZERS "-g -fsanitize=address,undefined -fno-omit-frame-pointer"

/* The last two make arm64 compute as x86-64 does. There is no -pipe: with it, a compiler that is
 * killed leaves the assembler half a file, and the errors in that would pass for the student's. */
#define LANGUAGE                                                                                   \
    "-std=gnu17 -O2 -Wall -Wextra -Wno-unused-parameter -I. -U_FORTIFY_SOURCE -fno-common "        \
    "-ffp-contract=off -fsigned-char"

/* For runtime/guest/memory_checks.c. Each takes the shadow's offset. */
#define GCC_CHECKS                                                                                 \
    " -fsanitize=kernel-address,bounds -fasan-shadow-offset=%#" PRIx64 " --param asan-stack=1"     \
    " --param asan-globals=1 --param asan-instrument-allocas=1"
#define CLANG_CHECKS                                                                               \
    " -fsanitize=kernel-address,array-bounds -mllvm -asan-mapping-offset=%#" PRIx64                \
    " -mllvm -asan-instrumentation-with-call-threshold=0"                                          \
    " -mllvm -asan-max-inline-poisoning-size=1000000000"

/* Unless it follows their scopes, gcc does not check plain uses of local variables. */
#define PROBE " -O0 -w -gdwarf-4 -g1 -fasynchronous-unwind-tables"
#define GCC_PROBE                                                                                  \
    " -fsanitize-address-use-after-scope --param use-after-scope-direct-emission-threshold=0"

/* These late passes polish the instructions, and have no say in which calls survive. Leaving them
 * out pays for the time that the checks add to compiling. */
#define GCC_SHORT_CUTS                                                                             \
    " -fno-tree-vectorize -fno-ivopts -fno-gcse -fno-rerun-cse-after-loop -fno-crossjumping"       \
    " -fno-expensive-optimizations -fno-peephole2 -fno-schedule-insns -fno-schedule-insns2"

enum {
    DRIVER_LIMIT_BYTES = 64 << 20,
    NEEDED_SPACE_BYTES = 4 << 20,
    FIRST_GCC_THAT_FILLS = 12,
    FIRST_STRICT_GCC = 14,
};

struct builder {
    const struct sandbox *sandbox;
    const struct sandbox_build *build;
    struct sandbox_outcome *outcome;
    struct error *error;
};

static bool succeeded(const struct sandbox_outcome *outcome)
{
    return outcome->ending == SANDBOX_EXITED && outcome->exit_status == 0;
}

const char *sandbox_lenient_options(bool is_gcc, long major)
{
    if (is_gcc)
        return major >= FIRST_STRICT_GCC ? "-fpermissive" : "";
    return "-Wno-unknown-warning-option -Wno-error=implicit-function-declaration "
           "-Wno-error=implicit-int -Wno-error=int-conversion "
           "-Wno-error=incompatible-pointer-types "
           "-Wno-error=incompatible-function-pointer-types -Wno-error=return-type "
           "-Wno-error=return-mismatch -Wno-error=atomic-access";
}

/* gcc warns of every variable in a register that may be unset, and fills the others so that loading
 * one is noticed. clang works the fill into its results, and gcc 11 has none. */
bool sandbox_misses_suspects(const struct sandbox *sandbox)
{
    return !sandbox->toolchain.is_gcc || sandbox->toolchain.major < FIRST_GCC_THAT_FILLS;
}

static bool is_exposed(const struct sandbox *sandbox)
{
    return sandbox->landlock_fd < 0 && !sandbox->debug;
}

static char *options_for(const struct sandbox *sandbox, const struct sandbox_build *build)
{
    const struct toolchain *toolchain = &sandbox->toolchain;
    struct text options = {0};
    text_add(&options, LANGUAGE " -c %s %s",
             sandbox_lenient_options(toolchain->is_gcc, toolchain->major),
             toolchain->is_gcc ? "-fmax-errors=20" : "-fno-crash-diagnostics");
    if (is_exposed(sandbox) && toolchain->is_gcc) /* it would open any file that a #line names */
        text_add(&options, " -fno-diagnostics-show-caret");
    if (sandbox->debug)
        text_add(&options, " " SANITIZERS " -ffile-prefix-map=/proc/self/cwd=.");
    else
        text_add(&options, toolchain->is_gcc ? GCC_CHECKS GCC_SHORT_CUTS : CLANG_CHECKS,
                 MAILBOX_SHADOW_OFFSET);
    text_add(&options, " -fno-builtin-free"); /* or the last stores to a block go unchecked */
    if (build->probe)
        text_add(&options, PROBE "%s", toolchain->is_gcc ? GCC_PROBE : "");
    else if (!toolchain->is_gcc || toolchain->major >= FIRST_GCC_THAT_FILLS)
        text_add(&options, " -ftrivial-auto-var-init=pattern");
    return text_take(&options);
}

static bool run_compiler(const struct builder *builder, const char *options, const char *more,
                         struct sandbox_outcome *outcome)
{
    const struct sandbox *sandbox = builder->sandbox;
    char *all = text_format("%s %s", options, more);
    bool ok = sandbox_run_tool(sandbox, sandbox->toolchain.compiler, all, outcome, builder->error);
    free(all);
    return ok;
}

/* A full disk or a missing library must not pass for the student's mistake. So after a failure,
 * the same step is tried on a program that is known to be right. */
static bool builds_control(const struct builder *builder, const char *options)
{
    const struct sandbox *sandbox = builder->sandbox;
    struct statvfs disk;
    if (fstatvfs(sandbox->cell.folder_fd, &disk) == 0 && disk.f_blocks > 0 &&
        disk.f_bavail * disk.f_frsize < NEEDED_SPACE_BYTES)
        return error_set(builder->error,
                         "the disk that holds the temporary folder is full; see TMPDIR");
    struct text source = {0};
    text_add(&source, "#include <stddef.h>\n#include <errno.h>\nint main(void) { return 0; }\n");
    struct sandbox_outcome outcome = {0};
    bool ok = cell_write(&sandbox->cell, "control.c", &source, builder->error) &&
              run_compiler(builder, options, "control.c -o control", &outcome);
    if (ok && !succeeded(&outcome))
        ok =
            error_set(builder->error, "%s cannot build even an empty program here. It said: %.600s",
                      sandbox->toolchain.version, text_string(&outcome.output));
    text_free(&outcome.output);
    text_free(&source);
    return ok;
}

static bool is_allowed(const struct sandbox *sandbox, const char *name)
{
    char *path = text_format("%s/%s", *name == '/' ? "" : sandbox->cell.folder, name);
    char *real = realpath(path, NULL);
    bool allowed = real && (text_starts_with(real, sandbox->cell.folder) ||
                            toolchain_may_read(&sandbox->toolchain, real));
    free(real);
    free(path);
    return allowed;
}

/* -H prints each header as it is opened, after a dot for each level. */
static bool includes_are_allowed(const struct sandbox *sandbox, char *listing)
{
    for (char *line; (line = strtok_r(listing, "\n", &listing));) {
        size_t dots = strspn(line, ".");
        if (dots > 0 && line[dots] == ' ' && !is_allowed(sandbox, line + dots + 1))
            return false;
    }
    return true;
}

/* A second line of defence for systems without Landlock: see which files the source asks for. It
 * stops every plain attempt, but an assembler macro can hide one, so it counts as no protection. */
static bool screen(const struct builder *builder, const char *options)
{
    const struct sandbox *sandbox = builder->sandbox;
    struct sandbox_outcome listed = {0};
    struct text code = {0};
    char *step = text_format("-w -E -P -H %s -o screened.i", builder->build->source.name);
    bool ok = run_compiler(builder, options, step, &listed);
    free(step);
    cell_read(&sandbox->cell, "screened.i", &code, &(struct error){0}); /* absent after an error */
    if (ok && listed.ending != SANDBOX_EXITED) {
        *builder->outcome = listed;
        builder->outcome->output = (struct text){0};
    } else if (ok && (listed.output.length >= GUEST_KEPT_OUTPUT_BYTES ||
                      (listed.output.data && !includes_are_allowed(sandbox, listed.output.data)) ||
                      strcasestr(text_string(&code), ".incbin") ||
                      strcasestr(text_string(&code), ".include "))) {
        explain_rejection(builder->outcome,
                          "Your code asks the compiler for a file that it may not read. Include "
                          "only the exercise's header and the C library's.");
    }
    text_free(&code);
    text_free(&listed.output);
    return ok;
}

static bool compile(const struct builder *builder, const struct text *source)
{
    const struct sandbox *sandbox = builder->sandbox;
    const struct sandbox_build *build = builder->build;
    struct sandbox_outcome *outcome = builder->outcome;
    char *options = options_for(sandbox, build);
    char *step = text_format("%s -o " COMPILED, build->source.name);
    bool ok =
        cell_write(&sandbox->cell, build->source.name, source, builder->error) &&
        cell_write(&sandbox->cell, build->header.name, build->header.contents, builder->error) &&
        (!is_exposed(sandbox) || screen(builder, options));
    if (ok && succeeded(outcome))
        ok = run_compiler(builder, options, step, outcome) &&
             (succeeded(outcome) || outcome->ending != SANDBOX_EXITED ||
              builds_control(builder, options));
    free(step);
    free(options);
    return ok;
}

/* drivers lists the driver's functions. */
static bool prepare_object(const struct builder *builder, const char *drivers)
{
    const struct cell *cell = &builder->sandbox->cell;
    struct text object = {0}, defined = {0}, required = {0}, missing = {0};
    bool ok = cell_read(cell, COMPILED, &object, builder->error);
    symbols_list_functions(&object, &defined);
    for (const char *const *name = builder->build->functions; *name; name++) {
        text_add(&required, " %s ", *name);
        if (!symbols_listed(defined.data, "", *name))
            text_add(&missing, "%s%s()", missing.length ? ", " : "", *name);
    }
    if (missing.length > 0)
        explain_rejection(builder->outcome,
                          "Your file does not define %s. Define every function that %s declares, "
                          "with the same name and without `static`.",
                          missing.data, builder->build->header.name);
    else if (!symbols_rename(&object, text_string(&required), drivers))
        explain_rejection(builder->outcome, "Your code compiles to an object file that cannot be "
                                            "used. Remove any assembler directives from it.");
    ok = ok && cell_write(cell, OBJECT, &object, builder->error);
    text_free(&object);
    text_free(&defined);
    text_free(&required);
    text_free(&missing);
    return ok;
}

/* The driver comes first, so that its start-up code runs before any of the student's. */
static bool write_inputs(const struct builder *builder, const char *drivers)
{
    static const char prefix[] = " __wrap_";
    bool probe = builder->build->probe;
    struct text inputs = {0};
    text_add(&inputs, DRIVER " " OBJECT " -o %s %s", probe ? SANDBOX_PROBE : SANDBOX_PROGRAM,
             probe || builder->sandbox->debug ? "" : "-s");
    for (const char *at = drivers; (at = strstr(at, prefix));) {
        at += strlen(prefix);
        text_add(&inputs, " --wrap=%.*s", (int)strcspn(at, " "), at);
    }
    bool ok = cell_write(&builder->sandbox->cell, "inputs", &inputs, builder->error);
    text_free(&inputs);
    return ok;
}

static bool link_program(const struct builder *builder)
{
    const struct sandbox *sandbox = builder->sandbox;
    struct sandbox_outcome *outcome = builder->outcome, quick = {0};

    /* Starting the linker ourselves is only a short cut. If that fails, the compiler decides. */
    const char *command = sandbox->toolchain.link_command.data;
    bool linked = command && !sandbox->debug &&
                  sandbox_run_tool(sandbox, NULL, command, &quick, &(struct error){0}) &&
                  succeeded(&quick);
    text_free(&quick.output);
    if (linked)
        return true;
    const char *style = sandbox->debug ? SANITIZERS : "-static";
    if (!run_compiler(builder, style, TOOLCHAIN_LINK, outcome))
        return false;
    if (succeeded(outcome) || outcome->ending != SANDBOX_EXITED)
        return true;
    explain_link_failure(builder->build->source.contents, outcome);
    return builds_control(builder, style);
}

static bool link_with_driver(const struct builder *builder)
{
    struct text driver = {0}, functions = {0};
    bool ok = file_read(builder->build->driver_path, DRIVER_LIMIT_BYTES, &driver, builder->error) &&
              cell_write(&builder->sandbox->cell, DRIVER, &driver, builder->error);
    symbols_list_functions(&driver, &functions);
    ok = ok && prepare_object(builder, builder->sandbox->debug ? "" : functions.data);
    if (ok && succeeded(builder->outcome))
        ok = write_inputs(builder, functions.data) && link_program(builder);
    text_free(&driver);
    text_free(&functions);
    return ok;
}

bool sandbox_compile(struct sandbox *sandbox, const struct sandbox_build *build,
                     struct sandbox_outcome *outcome, struct error *error)
{
    *outcome = (struct sandbox_outcome){0};
    const struct text *source = build->source.contents;
    const char *unreadable = characters_encoding_problem(source);
    if (unreadable) {
        explain_rejection(outcome, "%s", unreadable);
        return true;
    }
    snprintf(sandbox->source_name, sizeof sandbox->source_name, "%s", build->source.name);
    struct declarations declared = declarations_mark(text_string(source));
    sandbox->probe_checks = declared.has_bit_field ? MAILBOX_CHECK_BOUNDS : MAILBOX_CHECK_UNSET_TOO;
    struct builder builder = {
        .sandbox = sandbox, .build = build, .outcome = outcome, .error = error};
    bool ok = compile(&builder, build->probe ? &declared.marked : source),
         compiled = ok && succeeded(outcome);
    if (compiled && build->driver_path)
        ok = link_with_driver(&builder);
    if (ok && outcome->ending == SANDBOX_EXITED && !succeeded(outcome))
        explain_source(&build->source, compiled, outcome);
    outcome->suspect = declared.has_unset_struct || diagnostics_mention_memory(&outcome->output);
    if (!ok)
        text_free(&outcome->output);
    text_free(&declared.marked);
    return ok;
}
