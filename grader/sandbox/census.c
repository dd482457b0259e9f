#include "grader/sandbox/census.h"

#include "grader/base/memory.h"
#include "grader/base/text.h"
#include "grader/runtime/guest/mailbox.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    UNCONFIRMED_PAUSE_US = 20000,
};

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
        census_note_signal(census, pid, process_halting_signal(pid, census->owner));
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
            census_note_signal(census, pid, process_halting_signal(pid, census->owner));
    }
}

static bool is_ours(const struct census *census, struct census_member *member)
{
    member->ended = getpgid(member->pid) != census->group;
    return !member->ended;
}

/* Linux frees shared memory only when its last page is unmapped by its last user, but reports only
 * the pages that a process has mapped and touched. So each piece is remembered at the largest size
 * that it was seen to have, and counts in full for as long as any process maps any of it. */
static void note_mappings(struct census *census, pid_t pid)
{
    FILE *maps = process_open_maps(pid, census->owner);
    if (!maps)
        return;
    for (char line[256]; fgets(line, sizeof line, maps);) {
        uint64_t start, end, offset, inode;
        if (!text_ends_with(line, " /dev/zero (deleted)\n") ||
            sscanf(line, "%" SCNx64 "-%" SCNx64 " %*s %" SCNx64 " %*s %" SCNu64, &start, &end,
                   &offset, &inode) != 4)
            continue;
        census->mappings =
            memory_grow(census->mappings, census->mapping_count, sizeof *census->mappings);
        census->mappings[census->mapping_count++] =
            (struct census_mapping){.inode = inode, .bytes = offset + end - start, .seen = true};
    }
    fclose(maps);
}

static int by_inode(const void *left, const void *right)
{
    const struct census_mapping *a = left, *b = right;
    return (a->inode > b->inode) - (a->inode < b->inode);
}

/* Keeps one entry for each piece that was seen since the last total. */
static uint64_t total_of_mappings(struct census *census)
{
    struct census_mapping *items = census->mappings;
    size_t count = census->mapping_count;
    if (count > 0)
        qsort(items, count, sizeof *items, by_inode);
    uint64_t total = 0;
    census->mapping_count = 0;
    for (size_t i = 0; i < count;) {
        struct census_mapping merged = {.inode = items[i].inode};
        bool seen = false;
        for (; i < count && items[i].inode == merged.inode; i++) {
            seen |= items[i].seen;
            merged.bytes = MAX(items[i].bytes, merged.bytes);
        }
        if (seen) {
            items[census->mapping_count++] = merged;
            total += merged.bytes;
        }
    }
    return total;
}

/* A child counts its parent's pages as its own, so a large sum needs a closer look. */
static bool fair_shares_fit(struct census *census, uint64_t shared_bytes, uint64_t memory_bytes)
{
    struct process_share total = {0};
    for (struct census_member *member = NULL; (member = next_living(census, member));) {
        struct process_share share = {0};
        struct process_usage usage;
        if (!process_fair_share(member->pid, census->owner, &share) &&
            process_usage(member->pid, &usage))
            share.bytes = usage.resident_bytes;
        total.bytes += share.bytes;
        total.private_bytes += share.private_bytes;
    }
    return total.bytes <= memory_bytes && total.private_bytes + shared_bytes <= memory_bytes;
}

bool census_measure(struct census *census, uint64_t memory_bytes)
{
    uint64_t resident_bytes = 0;
    for (struct census_member *member = NULL; (member = next_living(census, member));) {
        struct process_usage usage;
        if (is_ours(census, member) && process_usage(member->pid, &usage)) {
            member->cpu_ms = usage.cpu_ms;
            resident_bytes += usage.resident_bytes;
            if (census->is_program)
                note_mappings(census, member->pid);
        }
    }
    uint64_t shared_bytes = total_of_mappings(census);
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
        enum process_state state =
            is_ours(census, member) ? process_state(member->pid, &member->switches) : PROCESS_ENDED;
        if (state == PROCESS_ACTIVE)
            return false;
        member->ended = state == PROCESS_ENDED;
    }
    return true;
}

static bool all_are_waiting(struct census *census, bool *confirmed)
{
    for (struct census_member *member = NULL; (member = next_living(census, member));) {
        enum process_wait wait = process_wait(member->pid, census->owner);
        if (wait == PROCESS_NOT_WAITING || wait == PROCESS_WAITING_A_WHILE)
            return false;
        *confirmed &= wait == PROCESS_WAITING;
    }
    return true;
}

static bool none_has_moved(struct census *census)
{
    for (struct census_member *member = NULL; (member = next_living(census, member));) {
        uint64_t switches;
        if (process_state(member->pid, &switches) != PROCESS_ASLEEP || switches != member->switches)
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

unsigned census_needs_of_children(struct census *census)
{
    unsigned needs = 0;
    for (struct census_member *member = NULL; (member = next_living(census, member));)
        if (member->pid != census->group)
            needs |= 1U << process_need(member->pid, census->owner);
    return needs;
}
