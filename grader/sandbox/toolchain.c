#include "grader/sandbox/toolchain.h"

#include "grader/base/file.h"

#include <glob.h>
#include <libgen.h>
#include <unistd.h>

#define SYSTEM_PATH "/usr/bin:/bin"

static bool is_program(const char *path)
{
    return access(path, X_OK) == 0 && !file_is_folder(path);
}

/* An absolute path, or NULL. Its last part is kept as it is: a compiler behaves according to the
 * name that it is called by. */
static char *locate(const char *name)
{
    SCOPED_STRING here = getcwd(NULL, 0);
    SCOPED_STRING folders = text_copy(getenv("PATH") ? getenv("PATH") : SYSTEM_PATH);
    char *rest = folders;
    const char *folder = strchr(name, '/') ? "" : strtok_r(rest, ":", &rest);
    for (; folder; folder = *folder ? strtok_r(rest, ":", &rest) : NULL) {
        SCOPED_STRING path = text_format("%s%s%s", folder, *folder ? "/" : "", name);
        if (is_program(path))
            return *path == '/' ? text_copy(path) : text_format("%s/%s", here, path);
    }
    return NULL;
}

static bool lies_in(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

bool toolchain_may_read(const struct toolchain *toolchain, const char *path)
{
    for (const char *at = text_string(&toolchain->readable); *at; at += strlen(at) + 1)
        if (lies_in(path, at))
            return true;
    return false;
}

/* Adds what matches the pattern in the folder. Of a folder that holds a private one, only the other
 * entries are added. */
static void add_readable(struct toolchain *toolchain, const char *folder, const char *pattern,
                         const char *const *private_folders)
{
    SCOPED_STRING full_pattern = text_format("%s/%s", folder, pattern);
    glob_t matches = {0};
    glob(full_pattern, GLOB_BRACE, NULL, &matches);
    for (size_t i = 0; i < matches.gl_pathc; i++) {
        SCOPED_STRING path = realpath(matches.gl_pathv[i], NULL);
        bool wanted = path && !toolchain_may_read(toolchain, path), holds_private = false;
        for (const char *const *private = private_folders; wanted && *private; private ++) {
            wanted = !lies_in(path, *private);
            holds_private |= lies_in(*private, path);
        }
        if (wanted && !holds_private)
            text_add_bytes(&toolchain->readable, path, strlen(path) + 1);
        else if (wanted && strcmp(path, matches.gl_pathv[i]) == 0) /* a link could make a loop */
            add_readable(toolchain, path, "*", private_folders);
    }
    globfree(&matches);
}

static void list_readable(struct toolchain *toolchain, const char *const *private_folders)
{
    static const char parts[] = "{bin,lib,lib64,libexec,include,*-linux-gnu}";
    add_readable(toolchain, "/usr", parts, private_folders);
    add_readable(toolchain, "", "{bin,lib,lib64,etc/ld.so.cache}", private_folders);
    add_readable(toolchain, "", toolchain->compiler + 1, private_folders);
    /* A compiler in PREFIX/bin keeps the rest of itself in PREFIX. */
    SCOPED_STRING real = realpath(toolchain->compiler, NULL);
    char *folder = real ? dirname(real) : NULL;
    if (folder && text_ends_with(folder, "/bin") && strcmp(folder, "/usr/bin") != 0)
        add_readable(toolchain, dirname(folder), parts, private_folders);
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

/* gold lists every library folder that it is given, and gcc names each large one several times. */
static void add_library_folder(struct text *command, const char *name)
{
    SCOPED_STRING folder = realpath(name, NULL);
    SCOPED_STRING word = text_format(" -L%s/.", folder ? folder : name);
    SCOPED_STRING libc = text_format("%s/libc.a", name);
    SCOPED_STRING libgcc = text_format("%s/libgcc.a", name);
    if ((file_exists(libc) || file_exists(libgcc)) && !strstr(command->data, word))
        text_add(command, "%s", word);
}

/* The command is the one line of the answer that begins with a space. */
static void read_link_command(struct toolchain *toolchain, const char *answer)
{
    const char *line = strstr(answer, "\n ");
    if (!line)
        return;
    SCOPED_STRING words = text_format("%.*s", (int)strcspn(line + 1, "\n"), line + 1);
    char *rest = words;
    strtok_r(rest, " \"", &rest); /* collect2, which would only start the linker */
    /* gold links a static program in half the time. */
    text_add(&toolchain->link_command, "/usr/bin/ld%s",
             is_program("/usr/bin/ld.gold") ? ".gold" : "");
    for (const char *word; (word = strtok_r(rest, " \"", &rest));)
        if (text_starts_with(word, "-L"))
            add_library_folder(&toolchain->link_command, word + strlen("-L"));
        else if (!text_starts_with(word, "--build-id"))
            text_add(&toolchain->link_command, " %s", word);
}

bool toolchain_read_answer(struct toolchain *toolchain, const char *answer, struct error *error)
{
    const char *clang = strstr(answer, "clang version "), *gcc = strstr(answer, "gcc version ");
    if (!clang && !gcc)
        return error_set(error, "%s does not answer as gcc or clang would. It said: %.300s",
                         toolchain->compiler, answer);
    const char *number = strstr(clang ? clang : gcc, "version ") + strlen("version ");
    toolchain->is_gcc = !clang;
    toolchain->major = (int)strtol(number, NULL, 10);
    snprintf(toolchain->version, sizeof toolchain->version, "%s %.*s", clang ? "clang" : "gcc",
             (int)strspn(number, "0123456789."), number);
    read_link_command(toolchain, answer);
    return true;
}

void toolchain_free(struct toolchain *toolchain)
{
    text_free(&toolchain->readable);
    text_free(&toolchain->link_command);
    free(toolchain->path_setting);
    free(toolchain->compiler);
}
