#include "tests/support/shell.h"

#include "grader/base/file.h"
#include "grader/engine/kit.h"
#include "tests/support/suite.h"

#include <sys/wait.h>
#include <unistd.h>

enum {
    CONTENTS_LIMIT_BYTES = 64 << 20,
};

static char **strings;
static size_t string_count;

static void free_strings(void)
{
    while (string_count > 0)
        free(strings[--string_count]);
    free(strings);
}

const char *kept(char *string)
{
    if (string_count == 0)
        atexit(free_strings);
    strings = memory_grow(strings, string_count, sizeof *strings);
    return strings[string_count++] = string;
}

const char *scratch_folder(void)
{
    static const char *folder;
    if (!folder) {
        char *pattern = text_format("%s/XXXXXX", getenv("TEST_SCRATCH"));
        ck_assert_ptr_nonnull(mkdtemp(pattern));
        folder = kept(pattern);
    }
    return folder;
}

const char *scratch_write(const char *name, const char *contents)
{
    struct error error = {0};
    const char *path = kept(text_format("%s/%s", scratch_folder(), name));
    ck_assert_msg(file_write(path, contents, strlen(contents), &error), "%s", error.message);
    return path;
}

const char *contents_of(const char *path)
{
    struct error error = {0};
    struct text contents = {0};
    ck_assert_msg(file_read(path, CONTENTS_LIMIT_BYTES, &contents, &error), "%s", error.message);
    return kept(text_take(&contents));
}

__attribute__((format(printf, 1, 0))) static const char *command_line(const char *format,
                                                                      va_list arguments)
{
    struct text line = {0};
    text_add_list(&line, format, arguments);
    return kept(text_take(&line));
}

static struct shell_result run_line(const char *line)
{
    setenv("BENCHLINGS", kept(text_format("%s/benchlings", kit_build_folder())), 1);
    setenv("KIT", kit_root(), 1);
    setenv("SCRATCH", scratch_folder(), 1);
    int status =
        system(kept(text_format("(%s\n) </dev/null >\"$SCRATCH.out\" 2>\"$SCRATCH.err\"", line)));
    return (struct shell_result){
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        .out = contents_of(kept(text_format("%s.out", scratch_folder()))),
        .err = contents_of(kept(text_format("%s.err", scratch_folder()))),
    };
}

struct shell_result shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = command_line(format, arguments);
    va_end(arguments);
    return run_line(line);
}

const char *shell_ok(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = command_line(format, arguments);
    va_end(arguments);
    struct shell_result result = run_line(line);
    ck_assert_msg(result.status == 0, "%.600s\nexited with %d:\n%.1500s%.1500s", line,
                  result.status, result.out, result.err);
    return result.out;
}
