/* The processes of one job: who they are, what they have used, and whether any can still move.
 *
 * Without cgroups or ptrace, nothing tells the grader of a fork. It learns of a process from the
 * mailbox or by searching /proc, and believes either only if the process is in the job's group.
 * The census also remembers which signals the grader sent to whom. A job can send none by itself,
 * so a process that died of a SIGKILL which is not on record was killed from outside. */
#ifndef GRADER_SANDBOX_CENSUS_H
#define GRADER_SANDBOX_CENSUS_H

#include "grader/base/base.h"
#include "grader/runtime/guest/mailbox.h"

#include <sys/wait.h>

struct census_member {
    pid_t pid;
    bool ended;
    uint64_t cpu_ms;   /* when last seen */
    uint64_t switches; /* how often it had left a core */
    sigset_t sent;
};

/* Start with the first two fields, and the rest zero. */
struct census {
    pid_t group;
    uid_t owner; /* the job's own user, or 0 */
    bool overflowed;
    bool filter_killed; /* a member died of SIGSYS */
    int outside_signal; /* one that killed or stopped a member and was not ours, or 0 */
    size_t count;       /* of all that were ever seen */
    struct census_member members[GUEST_PROCESS_LIMIT];
};

enum census_activity {
    CENSUS_BUSY,
    CENSUS_ASLEEP, /* all looked asleep, but one may wake by itself */
    CENSUS_QUIET,  /* at one moment all were asleep or had ended, so none can wake another */
};

/* Notes a process if Linux agrees that it is the job's, and says whether it is. */
bool census_admit(struct census *census, pid_t pid);

/* Finds the processes that nobody announced, by looking at every process on the machine. */
void census_search(struct census *census);

/* Signals a process if it is the job's. Returns 0 or an errno value. */
int census_signal(struct census *census, pid_t pid, int signal);

/* Notes a process that the grader has waited for. */
void census_note_end(struct census *census, pid_t pid, uint64_t cpu_ms);

/* Notes what killed or stopped a member, in filter_killed or outside_signal. */
void census_note_signal(struct census *census, pid_t pid, int signal);

/* The same for each member that is stopped, or dead and not yet waited for. */
void census_find_signals(struct census *census);

/* Brings each member's CPU time up to date, and says whether together they fit in the memory.
 * shared_bytes is the full size of their shared mappings. */
bool census_measure(struct census *census, uint64_t shared_bytes, uint64_t memory_bytes);
uint64_t census_cpu_ms(const struct census *census);

/* Speaks only of the members: the answer stands if no new one has been announced since. */
enum census_activity census_activity(struct census *census);
bool census_is_alive(const struct census *census, pid_t pid);

/* Adds a space and a sentence for each thing that the first process, or else any child, waits for.
 */
void census_describe_waits(struct census *census, bool children, struct text *sentences);

#endif
