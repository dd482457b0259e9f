/* The filter that libseccomp builds for each architecture, run here by a small interpreter. */
#include "grader/sandbox/policy.h"
#include "tests/support/suite.h"

#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/socket.h>

static uint32_t evaluate(const struct policy *policy, const struct seccomp_data *call)
{
    uint32_t value = 0;
    for (const struct sock_filter *step = policy->filter.filter;; step++) {
        switch (step->code) {
        case BPF_LD | BPF_W | BPF_ABS:
            memcpy(&value, (const char *)call + step->k, sizeof value);
            break;
        case BPF_ALU | BPF_AND | BPF_K:
            value &= step->k;
            break;
        case BPF_JMP | BPF_JA:
            step += step->k;
            break;
        case BPF_JMP | BPF_JEQ | BPF_K:
            step += value == step->k ? step->jt : step->jf;
            break;
        case BPF_JMP | BPF_JGT | BPF_K:
            step += value > step->k ? step->jt : step->jf;
            break;
        case BPF_JMP | BPF_JGE | BPF_K:
            step += value >= step->k ? step->jt : step->jf;
            break;
        default:
            ck_assert_int_eq(step->code, BPF_RET | BPF_K);
            return step->k & SECCOMP_RET_ACTION_FULL;
        }
    }
}

static const struct {
    const char *call;
    uint64_t first, second;
    uint32_t action;
} expectations[] = {
    {"clone", CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD, 0, SECCOMP_RET_ALLOW},
    {"clone", CLONE_VM | CLONE_THREAD | CLONE_SIGHAND, 0, SECCOMP_RET_TRAP},
    {"clone", CLONE_NEWUSER | SIGCHLD, 0, SECCOMP_RET_TRAP},
    {"clone3", 0, 0, SECCOMP_RET_ERRNO},
    {"pipe2", 0, 0, SECCOMP_RET_ALLOW},
    {"dup3", 0, 0, SECCOMP_RET_ALLOW},
    {"ppoll", 0, 0, SECCOMP_RET_ALLOW},
    {"setitimer", 0, 0, SECCOMP_RET_ALLOW},
    {"wait4", 0, 0, SECCOMP_RET_ALLOW},
    {"mmap", 0, 0, SECCOMP_RET_ALLOW},
    {"socketpair", AF_UNIX, SOCK_STREAM, SECCOMP_RET_ALLOW},
    {"socketpair", AF_INET, SOCK_STREAM, SECCOMP_RET_TRAP},
    {"connect", 0, 0, SECCOMP_RET_TRAP},
    {"sendmsg", 0, 0, SECCOMP_RET_TRAP},
    {"socket", AF_INET, SOCK_STREAM, SECCOMP_RET_TRAP},
    {"openat", 0, 0, SECCOMP_RET_TRAP},
    {"execve", 0, 0, SECCOMP_RET_TRAP},
    {"execveat", 0, 0, SECCOMP_RET_TRAP},
    {"kill", 0, 0, SECCOMP_RET_TRAP},
    {"ptrace", 0, 0, SECCOMP_RET_TRAP},
    {"setsid", 0, 0, SECCOMP_RET_TRAP},
    {"io_uring_setup", 0, 0, SECCOMP_RET_TRAP},
};

START_TEST(each_call_gets_its_action)
{
    uint32_t architecture = _i ? SCMP_ARCH_AARCH64 : SCMP_ARCH_X86_64;
    struct policy policy;
    struct error error = {0};
    ck_assert_msg(policy_build(POLICY_PROGRAM, architecture, &policy, &error), "%s", error.message);
    for (size_t i = 0; i < COUNT_OF(expectations); i++) {
        struct seccomp_data call = {
            .nr = seccomp_syscall_resolve_name_arch(architecture, expectations[i].call),
            .arch = architecture,
            .args = {expectations[i].first, expectations[i].second}};
        ck_assert_msg(call.nr >= 0 && evaluate(&policy, &call) == expectations[i].action, "%s",
                      expectations[i].call);
    }
    ck_assert_uint_ne(evaluate(&policy, &(struct seccomp_data){.nr = 3, .arch = SCMP_ARCH_X86}),
                      SECCOMP_RET_ALLOW);
    policy_free(&policy);
}
END_TEST

SUITE(sandbox_policy)
{
    tcase_add_loop_test(tests, each_call_gets_its_action, 0, 2);
}
