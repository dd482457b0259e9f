/* The processes of one job: who they are, what they have used, and whether any can still move. */
#ifndef GRADER_SANDBOX_CENSUS_H
#define GRADER_SANDBOX_CENSUS_H

#include "grader/runtime/guest/guest.h"

#include <stdbool.h>
#include <stddef.h>

struct census_member {
    pid_t pid;
    bool ended;
    uint64_t cpu_ms; /* when last seen */
    uint64_t switches;
};

/* Start with the group and the owner, and the rest zero. */
struct census {
    pid_t group;
    uid_t owner; /* the job's own user, or 0 */
    bool overflowed;
    size_t count; /* of all that were ever seen */
    struct census_member members[GUEST_PROCESS_LIMIT];
};

enum census_activity {
    CENSUS_BUSY,
    CENSUS_DOZING, /* all looked asleep, but one may wake by itself */
    CENSUS_QUIET,  /* at one moment all were asleep or had ended, so none can wake another */
};

/* Notes a process if the kernel agrees that it is the job's, and says whether it is. */
bool census_admit(struct census *census, pid_t pid);

/* Finds the processes that nobody announced, by looking at every process on the machine. */
void census_search(struct census *census);

/* Notes a process that the grader has waited for. */
void census_bury(struct census *census, pid_t pid, uint64_t cpu_ms);

/* Brings each member's CPU time up to date, and says whether together they fit in the memory. */
bool census_measure(struct census *census, uint64_t memory_bytes);
uint64_t census_cpu_ms(const struct census *census);

/* Speaks only of the members: the answer stands if no new one has been announced since. */
enum census_activity census_activity(struct census *census);
bool census_is_alive(const struct census *census, pid_t pid);

#endif
