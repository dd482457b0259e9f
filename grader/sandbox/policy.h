/* What a job may do: which system calls it may make, as seccomp filters, and which files it may
 * use, as rules for Landlock, which Linux has had since 5.13. */
#ifndef GRADER_SANDBOX_POLICY_H
#define GRADER_SANDBOX_POLICY_H

#include "grader/base/base.h"

#include <linux/filter.h>

enum policy_kind {
    POLICY_PROGRAM,  /* an allowlist; anything else raises SIGSYS */
    POLICY_COMPILER, /* a denylist, since compilers differ; Landlock confines their files */
};

struct policy {
    struct sock_fprog filter;
    /* The filter is loaded before the program is started, so it must allow one execve. That one
     * carries this random number in a spare argument, and starting the program erases it. */
    uint64_t exec_cookie;
};

/* architecture is a libseccomp token, such as SCMP_ARCH_NATIVE. */
bool policy_build(enum policy_kind kind, uint32_t architecture, struct policy *policy,
                  struct error *error);
void policy_free(struct policy *policy);

/* Puts this process and its descendants under the filter for good. Sets errno on failure. */
bool policy_enforce(const struct policy *policy);

/* False also if BENCHLINGS_NO_LANDLOCK is set, which is how the other defences are tested. */
bool landlock_is_available(void);

/* A descriptor for the rule "read and run only what is under these paths, and write only in that
 * folder", or -1. Each path ends with a NUL, and the list with another. Paths that do not exist are
 * skipped. */
int landlock_rules(const char *readable, const char *writable, struct error *error);

/* Puts this process and its descendants under the rules for good. Sets errno on failure. */
bool landlock_enforce(int rules_fd);

#endif
