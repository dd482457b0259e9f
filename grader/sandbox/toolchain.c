#include "grader/sandbox/toolchain.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"

#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SYSTEM_PATH "/usr/bin:/bin"

static bool is_program(const char *path)
{
    return access(path, X_OK) == 0 && !file_is_folder(path);
}

static char *search(const char *name, const char *folders)
{
    for (const char *at = folders; *at; at += strspn(at, ":")) {
        int length = (int)strcspn(at, ":");
        char *path = text_format("%.*s/%s", length, at, name);
        if (is_program(path))
            return path;
        free(path);
        at += length;
    }
    return NULL;
}

/* Keeps the last part as it is: a compiler behaves according to the name that it is called by. */
static char *locate(const char *name)
{
    const char *folders = getenv("PATH");
    char *path =
        strchr(name, '/') ? text_copy(name) : search(name, folders ? folders : SYSTEM_PATH);
    char *located = NULL;
    if (path && is_program(path)) {
        char *slash = strrchr(path, '/');
        *slash = '\0';
        char *folder = realpath(*path ? path : "/", NULL);
        located = folder ? text_format("%s/%s", folder, slash + 1) : NULL;
        free(folder);
    }
    free(path);
    return located;
}

static bool lies_in(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

bool toolchain_may_read(const struct toolchain *toolchain, const char *path)
{
    for (size_t i = 0; i < toolchain->readable_count; i++)
        if (lies_in(path, toolchain->readable[i]))
            return true;
    return false;
}

static void add_matches(struct toolchain *toolchain, const char *folder, const char *pattern,
                        const char *const *private_folders);

static void add_readable(struct toolchain *toolchain, const char *name,
                         const char *const *private_folders)
{
    char *path = realpath(name, NULL);
    bool wanted = path && !toolchain_may_read(toolchain, path), holds_private = false;
    for (const char *const *folder = private_folders; wanted && *folder; folder++) {
        wanted = !lies_in(path, *folder);
        holds_private |= lies_in(*folder, path);
    }
    if (wanted && !holds_private) {
        toolchain->readable = memory_resize(toolchain->readable, toolchain->readable_count + 2,
                                            sizeof *toolchain->readable);
        toolchain->readable[toolchain->readable_count++] = path;
        toolchain->readable[toolchain->readable_count] = NULL;
        return;
    }
    /* Going down only through real folders keeps a link to a parent from making this endless. */
    if (wanted && strcmp(path, name) == 0)
        add_matches(toolchain, path, "*", private_folders);
    free(path);
}

static void add_matches(struct toolchain *toolchain, const char *folder, const char *pattern,
                        const char *const *private_folders)
{
    char *full_pattern = text_format("%s/%s", folder, pattern);
    glob_t matches = {0};
    glob(full_pattern, GLOB_BRACE, NULL, &matches);
    for (size_t i = 0; i < matches.gl_pathc; i++)
        add_readable(toolchain, matches.gl_pathv[i], private_folders);
    globfree(&matches);
    free(full_pattern);
}

static void list_readable(struct toolchain *toolchain, const char *const *private_folders)
{
    static const char parts[] = "{bin,lib,lib64,libexec,include,*-linux-gnu}";
    add_matches(toolchain, "/usr", parts, private_folders);
    add_matches(toolchain, "", "{bin,lib,lib64,etc/ld.so.cache}", private_folders);
    add_readable(toolchain, toolchain->compiler, private_folders);
    /* A compiler in PREFIX/bin keeps the rest of itself in PREFIX. */
    char *real = realpath(toolchain->compiler, NULL);
    char *folder = real ? dirname(real) : NULL;
    if (folder && text_ends_with(folder, "/bin") && strcmp(folder, "/usr/bin") != 0)
        add_matches(toolchain, dirname(folder), parts, private_folders);
    free(real);
}

bool toolchain_find(struct toolchain *toolchain, const char *compiler,
                    const char *const *private_folders, struct error *error)
{
    *toolchain = (struct toolchain){.compiler = locate(compiler)};
    if (!toolchain->compiler)
        return error_set(error,
                         "cannot find the compiler \"%s\". Run `make setup`, or set CC to the name "
                         "of gcc or clang, without options",
                         compiler);
    int folder_length = (int)(strrchr(toolchain->compiler, '/') - toolchain->compiler);
    toolchain->path_setting =
        text_format("PATH=" SYSTEM_PATH ":%.*s", folder_length, toolchain->compiler);
    list_readable(toolchain, private_folders);
    return true;
}

static bool read_version(struct toolchain *toolchain, const char *answer)
{
    const char *clang = strstr(answer, "clang version "), *gcc = strstr(answer, "gcc version ");
    if (!clang && !gcc)
        return false;
    const char *number = strstr(clang ? clang : gcc, "version ") + strlen("version ");
    toolchain->is_gcc = !clang;
    toolchain->major = (int)strtol(number, NULL, 10);
    snprintf(toolchain->version, sizeof toolchain->version, "%s %.*s", clang ? "clang" : "gcc",
             (int)strspn(number, "0123456789."), number);
    return true;
}

/* gold lists every library folder that it is given, and gcc names each large one several times. */
static void add_library_folder(struct text *command, const char *name)
{
    char folder[PATH_MAX];
    char *word = text_format(" -L%s/.", realpath(name, folder) ? folder : name);
    char *libc = text_format("%s/libc.a", name), *libgcc = text_format("%s/libgcc.a", name);
    if ((file_exists(libc) || file_exists(libgcc)) && !strstr(command->data, word))
        text_add(command, "%s", word);
    free(libc);
    free(libgcc);
    free(word);
}

/* The command is the one line of the answer that begins with a space. */
static void read_link_command(struct toolchain *toolchain, const char *answer)
{
    const char *line = strstr(answer, "\n ");
    if (!line)
        return;
    char *words = text_format("%.*s", (int)strcspn(line + 1, "\n"), line + 1), *rest = words;
    strtok_r(rest, " \"", &rest); /* collect2, which would only start the linker */
    /* gold links a static program in half the time. */
    text_add(&toolchain->link_command, "/usr/bin/ld%s",
             is_program("/usr/bin/ld.gold") ? ".gold" : "");
    for (const char *word; (word = strtok_r(rest, " \"", &rest));)
        if (text_starts_with(word, "-L"))
            add_library_folder(&toolchain->link_command, word + strlen("-L"));
        else if (!text_starts_with(word, "--build-id"))
            text_add(&toolchain->link_command, " %s", word);
    free(words);
}

bool toolchain_read_answer(struct toolchain *toolchain, const char *answer, struct error *error)
{
    read_link_command(toolchain, answer);
    return read_version(toolchain, answer) ||
           error_set(error, "%s does not answer as gcc or clang would. It said: %.300s",
                     toolchain->compiler, answer);
}

void toolchain_free(struct toolchain *toolchain)
{
    for (size_t i = 0; i < toolchain->readable_count; i++)
        free(toolchain->readable[i]);
    free(toolchain->readable);
    text_free(&toolchain->link_command);
    free(toolchain->path_setting);
    free(toolchain->compiler);
    *toolchain = (struct toolchain){0};
}
