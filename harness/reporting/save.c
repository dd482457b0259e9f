#include "harness/reporting/save.h"

#include "harness/support.h"

#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *cannot_write(const char *path)
{
    return bl_format("cannot write %s: %s", path, strerror(errno));
}

char *bl_check_writable(const char *path)
{
    struct stat status;
    /* To open a named pipe and close it would end its reader's input. */
    if (!path || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)))
        return NULL;
    bool existed = lstat(path, &status) == 0;
    FILE *file = fopen(path, "ae");
    if (!file)
        return cannot_write(path);
    fclose(file);
    if (!existed)
        unlink(path);
    return NULL;
}

static bool write_text(const char *path, const char *mode, const char *text)
{
    FILE *file = fopen(path, mode);
    if (!file)
        return false;
    bool written = fputs(text, file) >= 0 && fputc('\n', file) >= 0 && fflush(file) == 0;
    int cause = errno;
    bool closed = fclose(file) == 0;
    errno = written ? errno : cause;
    return written && closed;
}

/* Not a device, a pipe, our own output, or a file in a folder that is closed to us. */
static bool can_be_replaced(const char *path, const struct stat *status)
{
    struct stat output;
    if (fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == status->st_dev &&
        output.st_ino == status->st_ino)
        return false;
    BL_TEMPORARY char *copy = bl_format("%s", path);
    bool open_folder = access(dirname(copy), W_OK) == 0;
    return S_ISREG(status->st_mode) && open_folder;
}

static bool replace(const char *path, const struct stat *earlier, const char *text)
{
    BL_TEMPORARY char *partial = bl_format("%s.%d.partial", path, getpid());
    bool replaced = write_text(partial, "wxe", text);
    if (replaced && earlier)
        chmod(partial, earlier->st_mode & 0777);
    replaced = replaced && rename(partial, path) == 0;
    int cause = errno;
    unlink(partial);
    errno = cause;
    return replaced;
}

char *bl_save(const char *path, const char *text)
{
    /* A limit on the size of files is then an error like a full disk, and not the end. */
    void (*earlier_action)(int) = signal(SIGXFSZ, SIG_IGN);
    BL_TEMPORARY char *target = realpath(path, NULL);
    struct stat status;
    bool saved;
    if (stat(path, &status) != 0)
        saved = replace(path, NULL, text);
    else if (target && can_be_replaced(target, &status))
        saved = replace(target, &status, text);
    else
        saved = write_text(path, "we", text);
    char *problem = saved ? NULL : cannot_write(path);
    signal(SIGXFSZ, earlier_action);
    return problem;
}
