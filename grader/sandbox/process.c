#include "grader/sandbox/process.h"

#include "grader/base/memory.h"
#include "grader/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

struct page {
    char text[8192];
};

static int open_entry(pid_t pid, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return open(path, O_RDONLY | O_CLOEXEC);
}

static bool read_entry(pid_t pid, const char *name, struct page *page)
{
    int fd = open_entry(pid, name);
    if (fd < 0)
        return false;
    ssize_t length = TEMP_FAILURE_RETRY(read(fd, page->text, sizeof page->text - 1));
    close(fd);
    page->text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

/* In a container, root may read a process's private entries only as their owner. With 0, this
 * goes back to being root. */
static void read_as(uid_t user)
{
    int death_signal = 0; /* which any change of user clears */
    prctl(PR_GET_PDEATHSIG, &death_signal);
    setfsgid(user ? user : getegid());
    setfsuid(user);
    prctl(PR_SET_PDEATHSIG, (long)death_signal);
}

static bool read_as_owner(pid_t pid, uid_t owner, const char *name, struct page *page)
{
    read_as(owner);
    bool ok = read_entry(pid, name, page);
    read_as(0);
    return ok;
}

static bool read_private_entry(pid_t pid, uid_t owner, const char *name, struct page *page)
{
    return read_entry(pid, name, page) ||
           (owner && (errno == EPERM || errno == EACCES) && read_as_owner(pid, owner, name, page));
}

static uint64_t number_after(const struct page *page, const char *label)
{
    const char *at = strstr(page->text, label);
    return at ? strtoull(at + strlen(label), NULL, 10) : 0;
}

/* Counts from 0 for the first of the words in text. */
static uint64_t number_in_word(const char *text, int word)
{
    for (; word > 0 && text; word--)
        text = strchr(text + 1, ' ');
    return text ? strtoull(text, NULL, 0) : 0;
}

bool process_usage(pid_t pid, struct process_usage *usage)
{
    enum {
        USER_TICKS = 12, /* words after the command's name, in proc(5) */
        SYSTEM_TICKS = 13,
        RESIDENT_PAGES = 22,
    };
    struct page page;
    const char *words = read_entry(pid, "stat", &page) ? strrchr(page.text, ')') : NULL;
    if (!words)
        return false;
    uint64_t ticks = number_in_word(words, USER_TICKS) + number_in_word(words, SYSTEM_TICKS);
    usage->cpu_ms = ticks * 1000 / (uint64_t)sysconf(_SC_CLK_TCK);
    usage->resident_bytes = number_in_word(words, RESIDENT_PAGES) * (uint64_t)getpagesize();
    return true;
}

bool process_fair_share(pid_t pid, uid_t owner, struct process_share *share)
{
    struct page page;
    if (!read_private_entry(pid, owner, "smaps_rollup", &page))
        return false;
    share->bytes = number_after(&page, "\nPss:") * 1024;
    share->private_bytes = number_after(&page, "\nPss_Anon:") * 1024;
    return true;
}

FILE *process_open_maps(pid_t pid, uid_t owner)
{
    int fd = open_entry(pid, "maps");
    if (fd < 0 && owner) {
        read_as(owner);
        fd = open_entry(pid, "maps");
        read_as(0);
    }
    return fd < 0 ? NULL : fdopen(fd, "r");
}

int process_halting_signal(pid_t pid, uid_t owner)
{
    enum {
        EXIT_CODE = 50, /* the word after the command's name; it reads as 0 to a stranger */
    };
    struct page page;
    bool found = owner ? read_as_owner(pid, owner, "stat", &page) : read_entry(pid, "stat", &page);
    const char *words = found ? strrchr(page.text, ')') : NULL;
    if (words && text_starts_with(words, ") T"))
        return SIGSTOP;
    if (!words || !text_starts_with(words, ") Z"))
        return 0;
    int status = (int)number_in_word(words, EXIT_CODE);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

enum process_state process_state(pid_t pid, uint64_t *switches)
{
    static const char label[] = "\nState:\t";
    struct page page;
    *switches = 0;
    if (!read_entry(pid, "status", &page))
        return getpgid(pid) < 0 ? PROCESS_ENDED : PROCESS_ACTIVE;
    const char *line = strstr(page.text, label);
    int letter = line ? line[strlen(label)] : 'R';
    if (letter == 'Z' || letter == 'X')
        return PROCESS_ENDED;
    *switches = number_after(&page, "\nvoluntary_ctxt_switches:") +
                number_after(&page, "\nnonvoluntary_ctxt_switches:");
    return letter == 'S' || letter == 'T' ? PROCESS_ASLEEP : PROCESS_ACTIVE;
}

enum process_wait process_wait(pid_t pid, uid_t owner)
{
    enum {
        SELECT_TIMEOUT = 5, /* the call's number comes first, then its arguments */
    };
    struct page page;
    if (!read_private_entry(pid, owner, "syscall", &page))
        return PROCESS_PROBABLY_WAITING;
    if (strncmp(page.text, "running", strlen("running")) == 0)
        return PROCESS_NOT_WAITING;
    uint64_t call = number_in_word(page.text, 0);
    bool timed = call == SYS_nanosleep || call == SYS_clock_nanosleep ||
                 (call == SYS_pselect6 && number_in_word(page.text, SELECT_TIMEOUT) != 0);
    return timed ? PROCESS_WAITING_A_WHILE : PROCESS_WAITING;
}

enum process_need process_need(pid_t pid, uid_t owner)
{
    enum {
        POLLED_COUNT = 2,
    };
    static const struct {
        uint64_t call;
        enum process_need need;
    } needs[] = {
        {.call = SYS_wait4, .need = PROCESS_NEEDS_CHILD},
        {.call = SYS_waitid, .need = PROCESS_NEEDS_CHILD},
        {.call = SYS_read, .need = PROCESS_NEEDS_DATA},
        {.call = SYS_readv, .need = PROCESS_NEEDS_DATA},
        {.call = SYS_recvfrom, .need = PROCESS_NEEDS_DATA},
        {.call = SYS_write, .need = PROCESS_NEEDS_ROOM},
        {.call = SYS_writev, .need = PROCESS_NEEDS_ROOM},
        {.call = SYS_sendto, .need = PROCESS_NEEDS_ROOM},
        {.call = SYS_rt_sigsuspend, .need = PROCESS_NEEDS_SIGNAL},
        {.call = SYS_rt_sigtimedwait, .need = PROCESS_NEEDS_SIGNAL},
        {.call = SYS_futex, .need = PROCESS_NEEDS_LOCK},
    };
    if (process_halting_signal(pid, owner) == SIGSTOP)
        return PROCESS_NEEDS_CONTINUING;
    struct page page;
    if (!read_private_entry(pid, owner, "syscall", &page) || text_starts_with(page.text, "running"))
        return PROCESS_NEEDS_UNKNOWN;
    uint64_t call = number_in_word(page.text, 0);
    if (call == SYS_ppoll)
        return number_in_word(page.text, POLLED_COUNT) > 0 ? PROCESS_NEEDS_DESCRIPTOR
                                                           : PROCESS_NEEDS_SIGNAL;
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (needs[i].call == call)
            return needs[i].need;
    return PROCESS_NEEDS_UNKNOWN;
}
