#include "grader/sandbox/census.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/fsuid.h>
#include <sys/prctl.h>

enum {
    UNCONFIRMED_PAUSE_US = 20000,
    /* Words of /proc/PID/stat after the command's name, as in proc(5). */
    STAT_USER_TICKS = 12,
    STAT_SYSTEM_TICKS = 13,
    STAT_RESIDENT_PAGES = 22,
    STAT_EXIT_CODE = 50,
    /* Words of /proc/PID/syscall, which has the call's number and then its arguments. */
    CALL_POLLED_COUNT = 2,
    CALL_SELECT_TIMEOUT = 5,
};

/* What Linux says about one process. */

struct entry {
    char text[8192]; /* empty if it could not be read */
};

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

static struct entry read_entry(const struct census *census, pid_t pid, const char *name)
{
    struct entry entry = {0};
    SCOPED_STRING path = text_format("/proc/%d/%s", pid, name);
    if (census->owner)
        read_as(census->owner);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    TEMP_FAILURE_RETRY(read(fd, entry.text, sizeof entry.text - 1));
    close(fd);
    if (census->owner)
        read_as(0);
    return entry;
}

static uint64_t number_after(const struct entry *entry, const char *label)
{
    const char *at = strstr(entry->text, label);
    return at ? strtoull(at + strlen(label), NULL, 10) : 0;
}

/* Counts from 0 for the first of the words in text. */
static uint64_t number_in_word(const char *text, int word)
{
    for (; word > 0 && text; word--)
        text = strchr(text + 1, ' ');
    return text ? strtoull(text, NULL, 0) : 0;
}

static uint64_t stat_number(const struct entry *stat, int word)
{
    return number_in_word(strrchr(stat->text, ')'), word);
}

/* The signal that has stopped it, or that killed it if nobody has waited for it yet; or 0. Every
 * way of stopping counts as SIGSTOP. */
static int halting_signal(const struct census *census, pid_t pid)
{
    struct entry stat = read_entry(census, pid, "stat");
    const char *words = strrchr(stat.text, ')');
    if (words && text_starts_with(words, ") T"))
        return SIGSTOP;
    int status = (int)stat_number(&stat, STAT_EXIT_CODE);
    return words && text_starts_with(words, ") Z") && WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

enum state {
    STATE_ENDED,
    STATE_ACTIVE,
    STATE_ASLEEP,
};

static enum state state_of(const struct census *census, pid_t pid, uint64_t *switches)
{
    struct entry status = read_entry(census, pid, "status");
    *switches = number_after(&status, "\nvoluntary_ctxt_switches:") +
                number_after(&status, "\nnonvoluntary_ctxt_switches:");
    if (getpgid(pid) != census->group || strstr(status.text, "\nState:\tZ") ||
        strstr(status.text, "\nState:\tX"))
        return STATE_ENDED;
    bool asleep = strstr(status.text, "\nState:\tS") || strstr(status.text, "\nState:\tT");
    return asleep ? STATE_ASLEEP : STATE_ACTIVE;
}

/* The members. */

/* The first living member after the given one, or after NULL the very first. */
static struct census_member *next_living(struct census *census, struct census_member *member)
{
    for (member = member ? member + 1 : census->members; member < census->members + census->count;
         member++)
        if (!member->ended)
            return member;
    return NULL;
}

static struct census_member *find_or_add(struct census *census, pid_t pid)
{
    for (size_t i = 0; i < census->count; i++)
        if (census->members[i].pid == pid)
            return &census->members[i];
    if (census->count == GUEST_PROCESS_LIMIT) {
        census->overflowed = true;
        return NULL;
    }
    census->members[census->count] = (struct census_member){.pid = pid};
    return &census->members[census->count++];
}

bool census_admit(struct census *census, pid_t pid)
{
    if (pid <= 0 || getpgid(pid) != census->group)
        return false;
    struct census_member *member = find_or_add(census, pid);
    if (member)
        member->ended = false; /* its number may have been used again */
    return true;
}

void census_search(struct census *census)
{
    DIR *all = opendir("/proc");
    if (!all)
        return;
    for (const struct dirent *entry; (entry = readdir(all));)
        census_admit(census, (pid_t)strtol(entry->d_name, NULL, 10));
    closedir(all);
}

int census_signal(struct census *census, pid_t pid, int signal)
{
    if (!census_admit(census, pid))
        return ESRCH;
    if (mailbox_is_kill_signal(signal)) /* it may be dead already, by another hand */
        census_note_signal(census, pid, halting_signal(census, pid));
    if (kill(pid, signal) != 0)
        return errno;
    struct census_member *member = find_or_add(census, pid);
    bool stops = signal == SIGTSTP || signal == SIGTTIN || signal == SIGTTOU;
    if (member && signal > 0)
        sigaddset(&member->sent, stops ? SIGSTOP : signal);
    return 0;
}

void census_note_end(struct census *census, pid_t pid, uint64_t cpu_ms)
{
    struct census_member *member = find_or_add(census, pid);
    if (member) {
        member->ended = true;
        member->cpu_ms = cpu_ms;
    }
}

void census_note_signal(struct census *census, pid_t pid, int signal)
{
    const struct census_member *member = find_or_add(census, pid);
    census->filter_killed |= signal == SIGSYS;
    if (member && (mailbox_is_kill_signal(signal) || signal == SIGSTOP) &&
        !sigismember(&member->sent, signal))
        census->outside_signal = signal;
}

void census_find_signals(struct census *census)
{
    for (size_t i = 0; i < census->count; i++) {
        pid_t pid = census->members[i].pid;
        if (getpgid(pid) == census->group)
            census_note_signal(census, pid, halting_signal(census, pid));
    }
}

/* A child counts its parent's pages as its own, so a large sum needs this closer and slower look,
 * which divides each page among its users. */
static bool fair_shares_fit(struct census *census, uint64_t shared_bytes, uint64_t memory_bytes)
{
    uint64_t bytes = 0, private_bytes = 0;
    for (struct census_member *member = NULL; (member = next_living(census, member));) {
        struct entry shares = read_entry(census, member->pid, "smaps_rollup");
        struct entry status = read_entry(census, member->pid, "status");
        bytes += 1024 * (*shares.text ? number_after(&shares, "\nPss:")
                                      : number_after(&status, "\nVmRSS:"));
        private_bytes += 1024 * number_after(&shares, "\nPss_Anon:");
    }
    return bytes <= memory_bytes && private_bytes + shared_bytes <= memory_bytes;
}

bool census_measure(struct census *census, uint64_t shared_bytes, uint64_t memory_bytes)
{
    uint64_t resident_bytes = 0;
    for (struct census_member *member = NULL; (member = next_living(census, member));) {
        struct entry stat = read_entry(census, member->pid, "stat");
        member->ended = getpgid(member->pid) != census->group;
        if (member->ended || !*stat.text)
            continue;
        uint64_t ticks =
            stat_number(&stat, STAT_USER_TICKS) + stat_number(&stat, STAT_SYSTEM_TICKS);
        member->cpu_ms = ticks * 1000 / (uint64_t)sysconf(_SC_CLK_TCK);
        resident_bytes += stat_number(&stat, STAT_RESIDENT_PAGES) * (uint64_t)getpagesize();
    }
    return resident_bytes + shared_bytes <= memory_bytes ||
           fair_shares_fit(census, shared_bytes, memory_bytes);
}

uint64_t census_cpu_ms(const struct census *census)
{
    uint64_t total = 0;
    for (size_t i = 0; i < census->count; i++)
        total += census->members[i].cpu_ms;
    return total;
}

static bool all_look_asleep(struct census *census)
{
    for (struct census_member *member = NULL; (member = next_living(census, member));) {
        enum state state = state_of(census, member->pid, &member->switches);
        if (state == STATE_ACTIVE)
            return false;
        member->ended = state == STATE_ENDED;
    }
    return true;
}

/* A process calls itself asleep a moment before it is, and on a busy machine it can lose its core
 * in that moment. This asks the scheduler instead, where the system lets us confirm it so. A real
 * sleep does not count, since it ends by itself. */
static bool all_are_waiting(struct census *census, bool *confirmed)
{
    for (struct census_member *member = NULL; (member = next_living(census, member));) {
        struct entry entry = read_entry(census, member->pid, "syscall");
        uint64_t call = number_in_word(entry.text, 0);
        if (text_starts_with(entry.text, "running") || call == SYS_nanosleep ||
            call == SYS_clock_nanosleep ||
            (call == SYS_pselect6 && number_in_word(entry.text, CALL_SELECT_TIMEOUT) != 0))
            return false;
        *confirmed &= *entry.text != '\0';
    }
    return true;
}

static bool none_has_moved(struct census *census)
{
    for (struct census_member *member = NULL; (member = next_living(census, member));) {
        uint64_t switches;
        if (state_of(census, member->pid, &switches) != STATE_ASLEEP ||
            switches != member->switches)
            return false;
    }
    return true;
}

/* Processes are examined one by one, and one may wake another in between. But if each was waiting
 * in two rounds and never ran from before the first until after the second, then all were waiting
 * at the moment between the rounds. No step of this depends on how long anything takes. */
enum census_activity census_activity(struct census *census)
{
    if (!all_look_asleep(census))
        return CENSUS_BUSY;
    /* A process shows as ended just before it wakes its parent. Both happen under a lock that this
     * call, which sends nothing, has to take. */
    kill(-census->group, 0);
    bool confirmed = true;
    if (!all_are_waiting(census, &confirmed))
        return CENSUS_ASLEEP;
    if (!confirmed)
        usleep(UNCONFIRMED_PAUSE_US);
    return all_are_waiting(census, &confirmed) && none_has_moved(census) ? CENSUS_QUIET
                                                                         : CENSUS_ASLEEP;
}

bool census_is_alive(const struct census *census, pid_t pid)
{
    for (size_t i = 0; i < census->count; i++)
        if (census->members[i].pid == pid)
            return !census->members[i].ended;
    return false;
}

static const struct {
    const char *words;
    long calls[3];
} waits[] = {
    {"stopped by a signal", {-1, -1, -1}},
    {"waiting for a child to end", {SYS_wait4, SYS_waitid, -1}},
    {"reading from an empty pipe or socket whose other end was still open",
     {SYS_read, SYS_readv, SYS_recvfrom}},
    {"writing to a full pipe or socket", {SYS_write, SYS_writev, SYS_sendto}},
    {"in poll or select, with no time-out", {SYS_ppoll, -1, -1}},
    {"asleep until a signal came", {SYS_rt_sigsuspend, SYS_rt_sigtimedwait, -1}},
    {"waiting for a lock or a semaphore", {SYS_futex, -1, -1}},
};

/* A bit for its row in waits, or 0. */
static unsigned wait_of(const struct census *census, pid_t pid)
{
    if (halting_signal(census, pid) == SIGSTOP)
        return 1;
    struct entry entry = read_entry(census, pid, "syscall");
    long call = (long)number_in_word(entry.text, 0);
    if (call == SYS_ppoll && number_in_word(entry.text, CALL_POLLED_COUNT) == 0)
        call = SYS_rt_sigsuspend;
    for (unsigned row = 0; isdigit((unsigned char)*entry.text) && row < COUNT_OF(waits); row++)
        if (call == waits[row].calls[0] || call == waits[row].calls[1] ||
            call == waits[row].calls[2])
            return 1U << row;
    return 0;
}

void census_describe_waits(struct census *census, bool children, struct text *sentences)
{
    unsigned rows = 0;
    for (struct census_member *member = NULL; (member = next_living(census, member));)
        if ((member->pid != census->group) == children)
            rows |= wait_of(census, member->pid);
    for (unsigned row = 0; row < COUNT_OF(waits); row++)
        if (rows & (1U << row))
            text_add(sentences, " %s was %s.", children ? "A child" : "It", waits[row].words);
}
