#include "grader/sandbox/cell.h"

#include "grader/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    REMOVAL_ATTEMPTS = 100,
    REMOVAL_PAUSE_US = 10000,
};

static bool user_is_mapped(uid_t user)
{
    FILE *map = fopen("/proc/self/uid_map", "re");
    if (!map)
        return true; /* a Linux without user namespaces */
    bool mapped = false;
    for (unsigned long first, count; fscanf(map, "%lu %*u %lu", &first, &count) == 2;)
        mapped |= user >= first && user - first < count;
    fclose(map);
    return mapped;
}

uid_t cell_spare_user(void)
{
    /* A rootless container has only 65,536 ids; Debian hands out none in the second range. */
    static const struct {
        uid_t first, count;
    } ranges[] = {{1100000000, 700000000}, {60600, 3400}};
    uid_t chance;
    if (geteuid() != 0 || getrandom(&chance, sizeof chance, 0) != sizeof chance)
        return 0;
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        uid_t user = ranges[i].first + chance % ranges[i].count;
        if (user_is_mapped(user))
            return user;
    }
    return 0;
}

static void clean_up(const struct cell_record *record)
{
    if (record->job_group > 0)
        kill(-record->job_group, SIGKILL);
    /* A dying compiler can still add a file. */
    for (int i = 0; i < REMOVAL_ATTEMPTS && file_exists(record->folder); i++) {
        if (i > 0)
            usleep(REMOVAL_PAUSE_US);
        file_remove_tree(record->folder);
    }
}

/* Keeps standard output open, so that whoever reads the grader's waits for the clean-up too. Every
 * signal is blocked here. */
static _Noreturn void run_keeper(const struct cell_record *record, pid_t grader)
{
    setsid();
    prctl(PR_SET_NAME, "sandbox-keeper");
    prctl(PR_SET_PDEATHSIG, SIGHUP);
    closefrom(STDERR_FILENO + 1);
    sigset_t any;
    sigfillset(&any);
    while (getppid() == grader)
        sigwaitinfo(&any, NULL);
    clean_up(record);
    _exit(EXIT_SUCCESS);
}

static bool make_folder(struct cell *cell, struct error *error)
{
    SCOPED_STRING folder = file_temporary_folder(error);
    if (!folder)
        return false;
    cell->folder = realpath(folder, cell->record->folder);
    cell->folder_fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct statvfs disk;
    if (!cell->folder || fstatvfs(cell->folder_fd, &disk) != 0 ||
        (cell->user && fchown(cell->folder_fd, cell->user, cell->user) != 0))
        return error_system(error, "cannot prepare %s; set TMPDIR to a folder on a Linux disk",
                            folder);
    return !(disk.f_flag & ST_NOEXEC) ||
           error_set(error, "the temporary folder is mounted noexec; set TMPDIR to another");
}

bool cell_open(struct cell *cell, bool separate_user, struct error *error)
{
    *cell = (struct cell){.folder_fd = -1, .user = separate_user ? cell_spare_user() : 0};
    void *record =
        mmap(NULL, sizeof *cell->record, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (record == MAP_FAILED)
        return error_system(error, "cannot map memory");
    cell->record = record;

    /* No Ctrl-C may come between making the folder and noting it. The keeper keeps this mask. */
    sigset_t all, previous;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &previous);
    pid_t grader = getpid();
    cell->keeper = fork();
    if (cell->keeper == 0)
        run_keeper(cell->record, grader);
    bool ok =
        cell->keeper > 0 ? make_folder(cell, error) : error_system(error, "cannot start a process");
    sigprocmask(SIG_SETMASK, &previous, NULL);
    return ok;
}

void cell_close(struct cell *cell)
{
    if (!cell->record)
        return;
    clean_up(cell->record);
    if (cell->keeper > 0) {
        kill(cell->keeper, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(cell->keeper, NULL, 0));
    }
    close(cell->folder_fd);
    munmap(cell->record, sizeof *cell->record);
    cell->record = NULL;
}

bool cell_write(const struct cell *cell, const char *name, const struct text *contents,
                struct error *error)
{
    unlinkat(cell->folder_fd, name, 0);
    int fd = openat(cell->folder_fd, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    errno = fd < 0 ? errno : ENOSPC; /* what a short write means */
    bool ok = (fd >= 0 && fchmod(fd, 0644) == 0 &&
               write(fd, text_string(contents), contents->length) == (ssize_t)contents->length) ||
              error_system(error, "cannot write %s in the temporary folder", name);
    close(fd);
    return ok;
}

bool cell_read(const struct cell *cell, const char *name, struct text *contents,
               struct error *error)
{
    int fd = openat(cell->folder_fd, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    char block[65536];
    ssize_t got = -1;
    while (fd >= 0 && (got = read(fd, block, sizeof block)) > 0)
        text_add_bytes(contents, block, (size_t)got);
    if (got < 0)
        error_system(error, "cannot read %s in the temporary folder", name);
    close(fd);
    return got == 0;
}
