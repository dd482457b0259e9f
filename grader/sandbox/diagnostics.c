#include "grader/sandbox/diagnostics.h"

#include "grader/base/memory.h"
#include "grader/sandbox/job.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#define KILLED "(Killed|Terminated|Interrupt|Quit|Hangup)"
#define SHORTAGE                                                                                   \
    "(Resource temporarily unavailable|Cannot allocate memory|No space left on device|"            \
    "Disk quota exceeded|Too many open files in system)"
#define CRASH                                                                                      \
    "internal compiler error|out of memory|memory exhausted|failed to map segment|Segmentation "   \
    "fault"
#define ANY_ERROR "[Ee]rror: |errors? generated|" CRASH

/* Each matches a whole line, from its label on, so an error that quotes one does not match. */
static const struct {
    const char *compiler, *line;
} machine_errors[] = {
    {.compiler = "gcc",
     .line =
         "^[^ :]+: (fatal|internal compiler) error: " KILLED " signal terminated program [^ :]+$"},
    {.compiler = "gcc",
     .line = "^collect2: fatal error: ld terminated with signal [0-9]+ \\[" KILLED "\\]$"},
    {.compiler = "gcc", .line = "^[^ ]+ [Ff]atal error: .*: '?" SHORTAGE "'?$"},
    {.compiler = "clang",
     .line = "^[^ :]+: error: unable to execute command: (" KILLED "|.*" SHORTAGE ")$"},
    {.compiler = "clang", .line = "^[^ :]+: error: [a-z ]+ command failed due to signal "},
    {.compiler = "clang", .line = "^fatal error: error in backend: IO failure .*: " SHORTAGE "$"},
};

static regex_t compiled(const char *pattern)
{
    regex_t regex;
    if (regcomp(&regex, pattern, REG_EXTENDED) != 0)
        abort(); /* the patterns are constants */
    return regex;
}

bool diagnostics_match(const char *pattern, const char *string)
{
    regex_t regex = compiled(pattern);
    bool found = regexec(&regex, string, 0, NULL, 0) == 0;
    regfree(&regex);
    return found;
}

static bool is_machine_error(const char *line, const char *compiler_version)
{
    for (size_t i = 0; i < COUNT_OF(machine_errors); i++)
        if (text_starts_with(compiler_version, machine_errors[i].compiler) &&
            diagnostics_match(machine_errors[i].line, line))
            return true;
    return false;
}

bool diagnostics_check(const struct text *said, const char *compiler_version, struct error *error)
{
    /* The source's own error may lie past the part that was kept, or past a NUL. */
    if (said->length >= GUEST_KEPT_OUTPUT_BYTES / 2 || strlen(text_string(said)) < said->length)
        return true;
    char *lines = text_copy(text_string(said)), *rest = lines;
    regex_t any_error = compiled(ANY_ERROR);
    const char *machines = NULL;
    bool sources = false;
    for (const char *line; !sources && (line = strtok_r(rest, "\n", &rest));) {
        if (regexec(&any_error, line, 0, NULL, 0) != 0)
            continue;
        sources = !is_machine_error(line, compiler_version);
        machines = machines ? machines : line;
    }
    bool ok = sources || !machines ||
              error_set(error, "this machine did not let the compiler finish (%.300s)", machines);
    regfree(&any_error);
    free(lines);
    return ok;
}

bool diagnostics_mention_crash(const struct text *said)
{
    return diagnostics_match(CRASH, text_string(said));
}

bool diagnostics_mention_memory(const struct text *said)
{
    return diagnostics_match(
        "\\[-W[a-z-]*(uninit|bounds|overflow|overread|free|dangling|addr|fortify)",
        text_string(said));
}

void diagnostics_add(struct text *output, const struct text *said)
{
    static const char shape[] = "./ccXXXXXX.s";
    const size_t length = strlen(shape);
    const char *at = text_string(said), *end = at + said->length;
    for (const char *found; (found = strstr(at, "./cc")) && (size_t)(end - found) >= length;) {
        bool is_name = memcmp(found + length - strlen(".s"), ".s", strlen(".s")) == 0;
        text_add_bytes(output, at, (size_t)(found - at));
        text_add(output, "%s", is_name ? "submission.s" : ".");
        at = found + (is_name ? length : 1);
    }
    text_add_bytes(output, at, (size_t)(end - at));
}
