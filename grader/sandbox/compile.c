/* From a source to a static program: compile, check and rename the symbols, link. A static program
 * opens no file as it starts, so the filter can refuse every open from the first instruction. */
#include "grader/base/file.h"
#include "grader/sandbox/declarations.h"
#include "grader/sandbox/diagnostics.h"
#include "grader/sandbox/state.h"
#include "grader/sandbox/symbols.h"

#include <inttypes.h>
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

/* For runtime/guest/memory_checks.c. Each takes the shadow's offset. The last option keeps a struct
 * that will be returned in the student's frame, between gaps, and out of the driver's. */
#define GCC_CHECKS                                                                                 \
    " -fsanitize=kernel-address,bounds -fasan-shadow-offset=%#" PRIx64 " --param asan-stack=1"     \
    " --param asan-globals=1 --param asan-instrument-allocas=1"
#define CLANG_CHECKS                                                                               \
    " -fsanitize=kernel-address,array-bounds -mllvm -asan-mapping-offset=%#" PRIx64                \
    " -mllvm -asan-instrumentation-with-call-threshold=0"                                          \
    " -mllvm -asan-max-inline-poisoning-size=1000000000 -fno-elide-constructors"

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
             toolchain->is_gcc ? "-fmax-errors=20 -fno-canonical-system-headers"
                               : "-fno-crash-diagnostics");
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

/* A full disk or a missing library must not pass for the student's mistake. So after a failure,
 * the same step is tried on a program that is known to be right. */
static bool builds_control(const struct sandbox *sandbox, const char *options, struct error *error)
{
    struct statvfs disk;
    if (fstatvfs(sandbox->cell.folder_fd, &disk) == 0 && disk.f_blocks > 0 &&
        disk.f_bavail * disk.f_frsize < NEEDED_SPACE_BYTES)
        return error_set(error, "the disk that holds the temporary folder is full; see TMPDIR");
    SCOPED_TEXT source = {0};
    text_add(&source, "#include <stddef.h>\n#include <errno.h>\nint main(void) { return 0; }\n");
    struct sandbox_outcome outcome = {0};
    bool ok = cell_write(&sandbox->cell, "control.c", &source, error) &&
              sandbox_run_tool(sandbox, sandbox->toolchain.compiler, &outcome, error,
                               "%s control.c -o control", options);
    SCOPED_TEXT said = outcome.output;
    return ok && (succeeded(&outcome) ||
                  error_set(error, "%s cannot build even an empty program here. It said: %.600s",
                            sandbox->toolchain.version, text_string(&said)));
}

/* -H prints each header as it is opened, after a dot for each level. */
static bool includes_are_allowed(const struct sandbox *sandbox, char *listing)
{
    for (char *line; listing && (line = strtok_r(listing, "\n", &listing));) {
        const char *name = line + strspn(line, ".");
        if (name == line || *name++ != ' ')
            continue;
        SCOPED_STRING path = text_format("%s/%s", *name == '/' ? "" : sandbox->cell.folder, name);
        SCOPED_STRING real = realpath(path, NULL);
        if (!real || (!text_starts_with(real, sandbox->cell.folder) &&
                      !toolchain_may_read(&sandbox->toolchain, real)))
            return false;
    }
    return true;
}

/* A second line of defence for systems without Landlock: see which files the source asks for. It
 * stops every plain attempt, but an assembler macro can hide one, so it counts as no protection. */
static bool screen(const struct sandbox *sandbox, const char *options,
                   struct sandbox_outcome *outcome, struct error *error)
{
    bool ok = sandbox_run_tool(sandbox, sandbox->toolchain.compiler, outcome, error,
                               "%s -w -E -P -H %s -o screened.i", options, sandbox->source_name);
    SCOPED_TEXT listing = outcome->output, code = {0};
    outcome->output = (struct text){0};
    outcome->exit_status = 0; /* compiling will meet any error again, and say it */
    cell_read(&sandbox->cell, "screened.i", &code, &(struct error){0});
    if (listing.length >= GUEST_KEPT_OUTPUT_BYTES || !includes_are_allowed(sandbox, listing.data) ||
        strcasestr(text_string(&code), ".incbin") || strcasestr(text_string(&code), ".include "))
        explain_rejection(outcome, "Your code asks the compiler for a file that it may not read. "
                                   "Include only the exercise's header and the C library's.");
    return ok;
}

static bool compile(const struct sandbox *sandbox, const struct sandbox_build *build,
                    const struct text *source, struct sandbox_outcome *outcome, struct error *error)
{
    SCOPED_STRING options = options_for(sandbox, build);
    if (!cell_write(&sandbox->cell, build->source.name, source, error) ||
        !cell_write(&sandbox->cell, build->header.name, build->header.contents, error) ||
        (is_exposed(sandbox) && !screen(sandbox, options, outcome, error)))
        return false;
    if (!succeeded(outcome))
        return true;
    return sandbox_run_tool(sandbox, sandbox->toolchain.compiler, outcome, error,
                            "%s %s -o " COMPILED, options, build->source.name) &&
           (outcome->exit_status == 0 || builds_control(sandbox, options, error));
}

/* drivers lists the driver's functions. */
static bool prepare_object(const struct cell *cell, const struct sandbox_build *build,
                           const char *drivers, struct sandbox_outcome *outcome,
                           struct error *error)
{
    SCOPED_TEXT object = {0}, defined = {0}, required = {0}, missing = {0};
    if (!cell_read(cell, COMPILED, &object, error))
        return false;
    symbols_list_functions(&object, &defined);
    for (const char *const *name = build->functions; *name; name++) {
        text_add(&required, " %s ", *name);
        if (!symbols_listed(defined.data, "", *name))
            text_add(&missing, "%s%s()", missing.length ? ", " : "", *name);
    }
    if (missing.length > 0)
        explain_rejection(outcome,
                          "Your file does not define %s. Define every function that %s declares, "
                          "with the same name and without `static`.",
                          missing.data, build->header.name);
    else if (!symbols_rename(&object, text_string(&required), drivers))
        explain_rejection(outcome, "Your code compiles to an object file that cannot be used. "
                                   "Remove any assembler directives from it.");
    return cell_write(cell, OBJECT, &object, error);
}

/* Starting the linker ourselves is only a short cut. If that fails, the compiler decides. */
static bool links_directly(const struct sandbox *sandbox)
{
    struct sandbox_outcome outcome = {0};
    const char *command = sandbox->toolchain.link_command.data;
    bool ran = command && !sandbox->debug &&
               sandbox_run_tool(sandbox, NULL, &outcome, &(struct error){0}, "%s", command);
    text_free(&outcome.output);
    return ran && succeeded(&outcome);
}

static bool link_program(const struct sandbox *sandbox, const struct sandbox_build *build,
                         struct sandbox_outcome *outcome, struct error *error)
{
    SCOPED_TEXT driver = {0}, functions = {0}, inputs = {0};
    if (!file_read(build->driver_path, DRIVER_LIMIT_BYTES, &driver, error))
        return false;
    symbols_list_functions(&driver, &functions);

    /* The driver comes first, so that its start-up code runs before any of the student's. */
    text_add(&inputs, DRIVER " " OBJECT " -o %s %s", build->probe ? SANDBOX_PROBE : SANDBOX_PROGRAM,
             build->probe || sandbox->debug ? "" : "-s");
    for (const char *at = functions.data; (at = strstr(at, " __wrap_"));) {
        at += strlen(" __wrap_");
        text_add(&inputs, " --wrap=%.*s", (int)strcspn(at, " "), at);
    }
    const struct cell *cell = &sandbox->cell;
    if (!cell_write(cell, DRIVER, &driver, error) || !cell_write(cell, "inputs", &inputs, error) ||
        !prepare_object(cell, build, sandbox->debug ? "" : functions.data, outcome, error))
        return false;
    if (!succeeded(outcome) || links_directly(sandbox))
        return true;

    const char *style = sandbox->debug ? SANITIZERS : "-static";
    if (!sandbox_run_tool(sandbox, sandbox->toolchain.compiler, outcome, error,
                          "%s " TOOLCHAIN_LINK, style))
        return false;
    if (outcome->exit_status == 0)
        return true;
    diagnostics_explain_link(build->source.contents, outcome);
    return builds_control(sandbox, style, error);
}

bool sandbox_compile(struct sandbox *sandbox, const struct sandbox_build *build,
                     struct sandbox_outcome *outcome, struct error *error)
{
    *outcome = (struct sandbox_outcome){0};
    const struct text *source = build->source.contents;
    snprintf(sandbox->source_name, sizeof sandbox->source_name, "%s", build->source.name);
    struct declarations declared = declarations_mark(text_string(source));
    SCOPED_TEXT marked = declared.marked;
    sandbox->probe_checks = declared.has_bit_field ? MAILBOX_CHECK_BOUNDS : MAILBOX_CHECK_UNSET_TOO;

    bool ok = compile(sandbox, build, build->probe ? &marked : source, outcome, error);
    bool compiled = ok && succeeded(outcome);
    if (compiled && build->driver_path)
        ok = link_program(sandbox, build, outcome, error);
    if (outcome->exit_status != 0)
        diagnostics_explain_source(&build->source, compiled, outcome);
    outcome->suspect = declared.has_unset_struct ||
                       (declared.has_unset_variable && sandbox_misses_suspects(sandbox)) ||
                       diagnostics_mention_memory(&outcome->output);
    if (!ok)
        text_free(&outcome->output);
    return ok;
}
