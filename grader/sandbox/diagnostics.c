#include "grader/sandbox/diagnostics.h"

#include "grader/base/scoped.h"
#include "grader/sandbox/job.h"

#include <regex.h>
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
#define GCC_MACHINE_ERROR                                                                          \
    "^[^ :]+: (fatal|internal compiler) error: " KILLED " signal terminated program [^ :]+$|"      \
    "^collect2: fatal error: ld terminated with signal [0-9]+ \\[" KILLED "\\]$|"                  \
    "^[^ ]+ [Ff]atal error: .*: '?" SHORTAGE "'?$"
#define CLANG_MACHINE_ERROR                                                                        \
    "^[^ :]+: error: unable to execute command: (" KILLED "|.*" SHORTAGE ")$|"                     \
    "^[^ :]+: error: [a-z ]+ command failed due to signal |"                                       \
    "^fatal error: error in backend: IO failure .*: " SHORTAGE "$"

bool diagnostics_match(const char *pattern, const char *string)
{
    regex_t regex;
    if (regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        abort(); /* the patterns are constants */
    bool found = regexec(&regex, string, 0, NULL, 0) == 0;
    regfree(&regex);
    return found;
}

bool diagnostics_check(const struct text *said, bool is_gcc, struct error *error)
{
    /* The source's own error may lie past the part that was kept, or past a NUL. */
    if (said->length >= GUEST_KEPT_OUTPUT_BYTES / 2 || strlen(text_string(said)) < said->length)
        return true;
    SCOPED_STRING lines = text_copy(text_string(said));
    char *rest = lines;
    const char *machines = NULL;
    bool sources = false;
    for (const char *line; !sources && (line = strtok_r(rest, "\n", &rest));) {
        if (!diagnostics_match(ANY_ERROR, line))
            continue;
        sources = !diagnostics_match(is_gcc ? GCC_MACHINE_ERROR : CLANG_MACHINE_ERROR, line);
        machines = machines ? machines : line;
    }
    return sources || !machines ||
           error_set(error, "this machine did not let the compiler finish (%.300s)", machines);
}

bool diagnostics_mention_crash(const struct text *said)
{
    return diagnostics_match(CRASH, text_string(said));
}

bool diagnostics_mention_memory(const struct text *said)
{
    return said->length > 0 &&
           diagnostics_match(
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
