/* The shared anonymous memory that a job holds.
 *
 * Linux frees such memory only when its last page is unmapped by its last user, but reports only
 * the pages that a process has mapped and touched. So each piece is remembered at the largest size
 * that it was seen to have, and counts in full for as long as any process maps any of it. */
#ifndef GRADER_SANDBOX_MAPPINGS_H
#define GRADER_SANDBOX_MAPPINGS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

struct mapping {
    uint64_t inode, bytes;
    bool seen; /* since the last total */
};

/* Start with {0}. */
struct mappings {
    struct mapping *items;
    size_t count;
};

/* Call this for every living process, and then take the total. owner is as in process.h. */
void mappings_note(struct mappings *mappings, pid_t pid, uid_t owner);
uint64_t mappings_total_bytes(struct mappings *mappings);
void mappings_free(struct mappings *mappings);

#endif
