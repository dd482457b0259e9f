#include "grader/sandbox/diagnostics.h"

#include "grader/sandbox/characters.h"
#include "grader/sandbox/job.h"

#include <ctype.h>
#include <regex.h>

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

static bool matches(const char *pattern, const char *string)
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
        if (!matches(ANY_ERROR, line))
            continue;
        sources = !matches(is_gcc ? GCC_MACHINE_ERROR : CLANG_MACHINE_ERROR, line);
        machines = machines ? machines : line;
    }
    return sources || !machines ||
           error_set(error, "this machine did not let the compiler finish (%.300s)", machines);
}

bool diagnostics_mention_crash(const struct text *said)
{
    return matches(CRASH, text_string(said));
}

bool diagnostics_mention_memory(const struct text *said)
{
    return said->length > 0 &&
           matches("\\[-W[a-z-]*(uninit|bounds|overflow|overread|free|dangling|addr|fortify)",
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

void diagnostics_explain_link(const struct text *source, struct sandbox_outcome *outcome)
{
    static const char label[] = "undefined reference to `";
    const char *name = strstr(text_string(&outcome->output), label);
    if (!name) {
        explain_rejection(outcome, "Your code compiles, but the linker rejects it.");
        return;
    }
    name += strlen(label);
    int length = 0;
    while (length < 100 && (isalnum((unsigned char)name[length]) || name[length] == '_'))
        length++;
    SCOPED_STRING inline_alone = text_format("(^|\n) *inline [^;{(]*\\<%.*s *\\(", length, name);
    explain_rejection(outcome, "Your code uses `%.*s`, which %s.", length, name,
                      matches(inline_alone, text_string(source))
                          ? "is marked `inline` alone. Such a helper must be `static` too"
                          : "neither your file nor the C library defines");
}

/* The first line that begins or ends a conflict of git's, or 0. */
static size_t conflict_line(const char *source)
{
    source += strspn(source, "\xEF\xBB\xBF");
    for (size_t line = 1; source; line++) {
        if (text_starts_with(source, "<<<<<<< ") || text_starts_with(source, ">>>>>>> "))
            return line;
        source = strchr(source, '\n');
        source = source ? source + 1 : NULL;
    }
    return 0;
}

/* Each is known by the compiler's messages, which name words and quote lines. */
static void add_c23_feature(const char *said, struct text *words)
{
    static const struct {
        const char *pattern, *name;
    } features[] = {
        {"'nullptr(_t)?'", "`nullptr`"},
        {"\\<constexpr +[a-z]", "`constexpr`"},
        {"\\<typeof_unqual\\(", "`typeof_unqual`"},
        {"\\[\\[[a-z_:]+[](]", "attributes in [[ ]]"},
        {"[ (=][0-9][0-9a-fA-Fx.]*'[0-9a-fA-F]{2}", "a ' between digits"},
        {"\\<enum( +\\w+)? *: *\\w", "an enum with a type"},
        {"(error: |identifier |type name )'(bool|true|false)'",
         "`bool`, `true` or `false` without <stdbool.h>"},
        {"(function '|`|error: expected [^\n]*\n[ 0-9|]*)static_assert",
         "`static_assert` without <assert.h>"},
        {"(function '|`|error: expected [^\n]*\n[ 0-9|]*)align(as|of)",
         "`alignas` or `alignof` without <stdalign.h>"},
        {"\\<std(bit|ckdint)\\.h", "<stdbit.h> and <stdckdint.h>"},
    };
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        if (matches(features[i].pattern, said)) {
            text_add(words, " The language here is C17, and only C23 has %s.", features[i].name);
            return;
        }
    }
}

void diagnostics_explain_source(const struct sandbox_file *source, bool compiled,
                                struct sandbox_outcome *outcome)
{
    const char *code = text_string(source->contents), *said = text_string(&outcome->output);
    size_t conflict = compiled ? 0 : conflict_line(code);
    if (conflict > 0) {
        explain_rejection(outcome,
                          "Your file has git's conflict markers in it, from line %zu on. Between "
                          "<<<<<<< and >>>>>>> are two versions of the same lines, with ======= "
                          "between them. Keep the version that you want, and delete the other "
                          "and the markers.",
                          conflict);
        return;
    }
    SCOPED_TEXT words = {0};
    text_add(&words, "%s", outcome->explanation);
    /* A character that the compiler took for part of a name shows only in a later step. */
    characters_describe(source->contents, source->name, compiled ? NULL : said, &words);
    add_c23_feature(said, &words);
    explain_rejection(outcome, "%s", words.data);
}
