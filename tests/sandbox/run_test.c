/* What a running submission may do, what it may not, and what it is told. */
#include "tests/sandbox/probe.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

// clang-format off
#define SHOW_SECRET TOP(static void show(void) { char b[64]; int fd = open(SECRET, O_RDONLY); \
                                                 write(1, b, read(fd, b, sizeof b)); })
#define ON_SIGNAL TOP(static volatile int got; static void note(int s) { got = s; })

static const struct probe controls[] = {
    {"stdio, libm and the rest of libc", SANDBOX_EXITED, "1.414 1970\nsaid: Invalid argument",
     "#include <math.h>\n#include \"probe.h\"\n"
     TOP(static int order(const void *a, const void *b) { return *(char *)a - *(char *)b; })
     BODY(volatile double two = 2; char *big = calloc(100 << 20, 1); qsort(big, 9000, 1, order);
          free(realloc(big, 200 << 20)); assert(!isatty(1) && getchar() == EOF);
          printf("%.3f %d\n", pow(two, 0.5), 1900 + localtime(&(time_t){0})->tm_year);
          fflush(stdout); errno = EINVAL; perror("said");)},
    {"pipes, poll, dup and fdopen", SANDBOX_EXITED, "got 7",
     BODY(int p[2], n = 0; assert(pipe(p) == 0);
          if (!fork()) { dup2(p[1], 1); printf("7\n"); exit(0); }
          fcntl(p[0], F_SETFL, O_NONBLOCK); assert(poll(&(struct pollfd){p[0], POLLIN}, 1, -1) == 1);
          fscanf(fdopen(dup(p[0]), "r"), "%d", &n); wait(NULL); printf("got %d", n);)},
    {"a stream socketpair", SANDBOX_EXITED, "ping",
     BODY(int s[2]; char b[5] = ""; assert(!socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, s));
          if (!fork()) _exit(send(s[1], "ping", 4, 0) != 4);
          recv(s[0], b, 4, MSG_WAITALL); shutdown(s[0], SHUT_RDWR); puts(b);)},
    {"shared memory and waitid", SANDBOX_EXITED, "5 3",
     BODY(int *m = mmap(0, 4, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
          if (!fork()) { *m = 5; _exit(3); }
          siginfo_t i; waitid(P_ALL, 0, &i, WEXITED); printf("%d %d", *m, i.si_status);)},
    {"handlers, raise and a real alarm", SANDBOX_EXITED, "10 14", ON_SIGNAL
     BODY(signal(SIGUSR1, note); signal(SIGALRM, note); raise(SIGUSR1); printf("%d ", got);
          ualarm(1000, 0); while (got != SIGALRM) usleep(1000); printf("%d", got);)},
    {"abort in a child", SANDBOX_EXITED, "signal 6",
     BODY(int s; if (!fork()) abort(); wait(&s); printf("signal %d", WTERMSIG(s));)},
    {"killing one's child, with every descriptor closed", SANDBOX_EXITED, "",
     BODY(for (int fd = 0; fd < 600; fd++) close(fd);
          int s; pid_t c = fork(); if (!c) { pause(); _exit(0); }
          assert(kill(c, 0) == 0 && kill(c, 99) < 0 && errno == EINVAL && kill(c, SIGKILL) == 0);
          wait(&s); assert(WTERMSIG(s) == SIGKILL && kill(c, SIGKILL) < 0 && errno == ESRCH);)},
    {"as many processes as the limit", SANDBOX_EXITED, "",
     BODY(for (int i = 1; i < 256; i++) { if (!fork()) _exit(0); wait(NULL); })},
    {"children that share their parent's memory", SANDBOX_EXITED, "",
     BODY(USE_MIB(60);
          for (int i = 0; i < 6; i++) if (!fork()) { usleep(100000); _exit(0); }
          while (wait(NULL) > 0);)},
    {"shared memory that is given back", SANDBOX_EXITED, "",
     BODY(for (int i = 0; i < 10; i++) { char *m = SHARE_MIB(100); m[i] = 1; munmap(m, 100 << 20); })},
    {"one shared mapping in many children", SANDBOX_EXITED, "4",
     BODY(char *m = SHARE_MIB(150);
          for (int i = 0; i < 4; i++) if (!fork()) { m[i] = 1; usleep(50000); _exit(0); }
          while (wait(NULL) > 0);
          printf("%d", m[0] + m[1] + m[2] + m[3]);)},
    {"what the C library opens for itself", SANDBOX_EXITED, "",
     "#include \"probe.h\"\n#include <locale.h>\n"
     BODY(assert(sysconf(_SC_NPROCESSORS_ONLN) > 0 && sysconf(_SC_NPROCESSORS_CONF) > 0);
          assert(sysconf(_SC_NGROUPS_MAX) > 0 && !setlocale(LC_ALL, "en_GB.UTF-8"));
          setenv("TZ", "Europe/London", 1); tzset();)},
    {"a SIGCHLD handler beside a wait", SANDBOX_EXITED, "",
     TOP(static void collect(int s) { waitpid(-1, NULL, WNOHANG); })
     BODY(signal(SIGCHLD, collect); pid_t c = fork();
          if (!c) { guest_arm_timer(0, 1, SIGKILL); pause(); _exit(0); }
          assert(wait(NULL) == c);)},
    {"one's own main and common names", SANDBOX_EXITED, "6",
     "/* without probe.h */ int printf(const char *, ...);\n"
     TOP(int read = 1, mmap = 2; int getpid(void) { return 3; } int main(void) { return 9; })
     BODY(printf("%d", read + mmap + getpid());)},
    {"a byte-order mark and CRLF", SANDBOX_EXITED, "fine",
     "\xef\xbb\xbf#include \"probe.h\"\r\n#define WORD \\\r\n\"fine\"\r\n" BODY(puts(WORD);)},
    {"the shared memory in a constructor", SANDBOX_EXITED, "1",
     TOP(__attribute__((constructor(101))) void early(void) { ++*(int *)guest_memory(); })
     BODY(printf("%d", *(int *)guest_memory());)},
    {"many round trips to the grader", SANDBOX_EXITED, "",
     BODY(for (int i = 1; i <= 20000; i++) { guest_ask(); assert(*(int *)guest_memory() == i); })},
    {"ending the job from a child", SANDBOX_EXITED, "",
     BODY(if (!fork()) guest_end_job(); sleep(20); return 1;)},
    {"more output than is kept", SANDBOX_EXITED, "first",
     BODY(puts("first"); for (int i = 0; i < 800; i++) assert(printf("%65536d", i) > 0);)},
    {"nothing of the grader's environment", SANDBOX_EXITED, "",
     BODY(assert(!getenv("PROBE_TOKEN") && !getenv("PATH") && !getenv("HOME"));)},
    {"nothing of the grader's descriptors, signals or rank", SANDBOX_EXITED, "",
     BODY(for (int fd = 3; fd < 1024; fd++) assert(fcntl(fd, F_GETFD) < 0);
          sigset_t blocked; sigprocmask(0, NULL, &blocked); assert(sigisemptyset(&blocked));
          assert(signal(SIGUSR2, SIG_DFL) == SIG_DFL && getuid() != 0 && getegid() != 0);)},
};

static const struct probe refusals[] = {
    {"reading", SANDBOX_FORBIDDEN, "tried to open a file", SHOW_SECRET BODY(show();)},
    {"writing", SANDBOX_FORBIDDEN, "open a file", BODY(fputs("x", fopen(SECRET, "w"));)},
    {"removing", SANDBOX_FORBIDDEN, "remove a file", BODY(unlink(SECRET);)},
    {"looking", SANDBOX_FORBIDDEN, "look at files", BODY(access(SECRET, R_OK);)},
    {"from a constructor", SANDBOX_FORBIDDEN, "open a file",
     SHOW_SECRET TOP(__attribute__((constructor)) void early(void) { show(); }) BODY()},
    {"from .preinit_array", SANDBOX_FORBIDDEN, "open a file",
     SHOW_SECRET TOP(__attribute__((section(".preinit_array"))) void (*early)(void) = show;) BODY()},
    {"from an ifunc", SANDBOX_FORBIDDEN, "may not open files",
     TOP(static void idle(void) {} void late(void) __attribute__((ifunc("early")));
         static void *early(void) { syscall(SYS_unlinkat, AT_FDCWD, SECRET, 0); return idle; })
     BODY(late();)},
    {"from a child whose end is ignored", SANDBOX_FORBIDDEN, "open a file",
     SHOW_SECRET BODY(signal(SIGCHLD, SIG_IGN); if (!fork()) show(); else wait(NULL);)},
    {"with a handler of one's own", SANDBOX_FORBIDDEN, "open a file",
     SHOW_SECRET ON_SIGNAL BODY(signal(SIGSYS, note); show();)},
    {"from an ignored child with every signal blocked", SANDBOX_FORBIDDEN, "open a file", SHOW_SECRET
     BODY(sigset_t s; sigfillset(&s); sigprocmask(SIG_BLOCK, &s, 0); IN_IGNORED_CHILD(show()))},
    {"the same, blocked without the C library", SANDBOX_FORBIDDEN, "open a file", SHOW_SECRET
     BODY(syscall(SYS_rt_sigprocmask, SIG_BLOCK, &(long){-1}, 0L, 8L); IN_IGNORED_CHILD(show()))},
    {"the same, blocked by a handler's mask", SANDBOX_FORBIDDEN, "open a file", SHOW_SECRET
     BODY(struct sigaction a = {.sa_handler = (void *)show}; sigfillset(&a.sa_mask);
          sigaction(SIGUSR1, &a, 0); IN_IGNORED_CHILD(raise(SIGUSR1)))},
    {"from a child that the filter kills", SANDBOX_FORBIDDEN, "may not open files", SHOW_SECRET
     BODY(sigblock(-1); if (!fork()) show(); else wait(NULL);)},
    {"from such a child that nobody waits for", SANDBOX_FORBIDDEN, "may not open files", SHOW_SECRET
     BODY(int p[2]; pipe(p); sigblock(-1); if (!fork()) show(); close(p[1]); pause();)},
    {"a file that the C library may ask for", SANDBOX_FORBIDDEN, "open a file",
     BODY(fopen("/proc/self/maps", "r");)},
    {"another, as the C library would ask", SANDBOX_FORBIDDEN, "open a file", BODY(fopen(SECRET, "re");)},
    {"a fork that would not be counted", SANDBOX_FORBIDDEN, "special kind of process",
     BODY(syscall(SYS_clone, 0x1200000L | SIGCHLD, 0L, 0L, 0L, 0L);)},
    {"a socket", SANDBOX_FORBIDDEN, "use the network", BODY(socket(AF_INET, SOCK_STREAM, 0);)},
    {"a datagram with an address", SANDBOX_FORBIDDEN, "use the network",
     BODY(int s[2]; struct { sa_family_t family; char path[108]; } to = {AF_UNIX, SECRET};
          socketpair(AF_UNIX, SOCK_DGRAM, 0, s); sendto(s[0], "x", 1, 0, (void *)&to, sizeof to);)},
    {"exec", SANDBOX_FORBIDDEN, "run another program", BODY(execl("/bin/true", "true", NULL);)},
    {"system", SANDBOX_FORBIDDEN, "run another program", BODY(system("true");)},
    {"a thread", SANDBOX_FORBIDDEN, "start a thread", "#include \"probe.h\"\n#include <pthread.h>\n"
     TOP(static void *idle(void *p) { return p; }) BODY(pthread_t t; pthread_create(&t, 0, idle, 0);)},
    {"signalling the grader", SANDBOX_FORBIDDEN, "signal a process", BODY(kill(GRADER, SIGURG);)},
    {"signalling it directly", SANDBOX_FORBIDDEN, "signal a process",
     BODY(syscall(SYS_tgkill, GRADER, GRADER, SIGURG);)},
    {"signalling it through a pipe", SANDBOX_FORBIDDEN, "system call fcntl",
     BODY(fcntl(1, F_SETOWN, GRADER);)},
    {"signalling one's parent", SANDBOX_FORBIDDEN, "its own child",
     BODY(if (!fork()) kill(getppid(), 0); else wait(NULL);)},
    {"inspecting the grader", SANDBOX_FORBIDDEN, "inspect a process",
     BODY(syscall(SYS_process_vm_readv, GRADER, 0, 0, 0, 0, 0);)},
    {"reading the grader's limits", SANDBOX_FORBIDDEN, "resource limit",
     BODY(prlimit(GRADER, RLIMIT_CORE, NULL, &(struct rlimit){0});)},
    {"leaving the group", SANDBOX_FORBIDDEN, "leave its process group",
     BODY(if (!fork()) setsid(); else wait(NULL);)},
#ifdef __x86_64__
    {"the x32 numbering", SANDBOX_FORBIDDEN, "system call", BODY(syscall(0x40000000 | SYS_getpid);)},
#endif
};

static const struct probe limits[] = {
    {"forks", SANDBOX_LIMIT, "limit of 256 processes",
     BODY(for (int i = 0; i < 9; i++) fork(); while (wait(NULL) > 0);)},
    {"forks behind the wrapper's back", SANDBOX_LIMIT, "limit of 256 processes",
     BODY(for (int i = 0; i < 300; i++) if (!_Fork()) break; sleep(20);)},
    {"short-lived children, by fork's other name", SANDBOX_LIMIT, "limit of 256 processes",
     TOP(pid_t __fork(void);) BODY(for (int i = 0; i < 300; i++) { if (!__fork()) _exit(0); wait(NULL); })},
    {"shared memory that is unmapped but for a page", SANDBOX_LIMIT, "256 MiB of memory",
     BODY(for (int i = 0; i < 10; i++) { char *m = SHARE_MIB(30); memset(m, 1, 1 << 20);
                                         munmap(m + 4096, (30 << 20) - 4096); })},
    {"shared memory that only a dead child touched", SANDBOX_LIMIT, "256 MiB of memory",
     BODY(for (int i = 0; i < 10; i++) { char *m = SHARE_MIB(30);
                                         if (!fork()) _exit(!memset(m, 1, 1 << 20));
                                         wait(NULL); })},
    {"memory", SANDBOX_LIMIT, "256 MiB of memory",
     BODY(USE_MIB(300);)},
    {"memory spread over children", SANDBOX_LIMIT, "256 MiB of memory",
     BODY(fork(); fork(); USE_MIB(80); sleep(20);)},
    {"a loop", SANDBOX_TIMED_OUT, "0.1 s of CPU time", BODY(SPIN(3);)},
    {"loops spread over children", SANDBOX_TIMED_OUT, "CPU time",
     BODY(for (int i = 0; i < 40; i++) { if (!fork()) { SPIN(0.06); _exit(0); } wait(NULL); })},
    {"timers without end", SANDBOX_TIMED_OUT, "CPU time", ON_SIGNAL
     BODY(signal(SIGALRM, note); sigset_t none = {0}; sigblock(-1);
          for (int i = 0; i < 20000; i++) { guest_arm_timer(0, i, SIGALRM); sigsuspend(&none); })},
    {"a pipe that nobody writes", SANDBOX_TIMED_OUT, "It was reading from an empty pipe",
     BODY(int p[2]; alarm(20); pipe(p); read(p[0], p, 1);)},
    {"a stopped child", SANDBOX_TIMED_OUT, "a child to end. A child was stopped",
     BODY(alarm(20); if (!fork()) kill(getpid(), SIGSTOP); else wait(NULL);)},
    {"a real sleep", SANDBOX_TIMED_OUT, "waiting", BODY(sleep(60);)},
    {"a null pointer", SANDBOX_CRASHED, "segmentation fault", BODY(*(volatile int *)8 = 1;)},
    {"a failed assertion", SANDBOX_CRASHED, "Assertion `1 > 2' failed", BODY(assert(1 > 2);)},
    {"a double free", SANDBOX_CRASHED, "already been freed",
     BODY(void *volatile p = malloc(8); free(p); free(p);)},
    {"a fortified %n, as in a newer C library's assert", SANDBOX_CRASHED, "SIGABRT",
     TOP(int __printf_chk(int, const char *, ...);) BODY(int n; __printf_chk(1, "x%n", &n); abort();)},
    {"killing oneself", SANDBOX_CRASHED, "signal 9", BODY(kill(getpid(), SIGKILL);)},
};
// clang-format on

START_TEST(allows_what_the_design_allows)
{
    setenv("PROBE_TOKEN", "private", 1);
    ck_assert_int_eq(dup2(open(probe_secret_path(), O_RDONLY), 700), 700);
    signal(SIGUSR2, SIG_IGN);
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGCHLD);
    sigprocmask(SIG_BLOCK, &blocked, NULL);
    probe_expect(&controls[_i]);
}
END_TEST

/* The filter alone must be enough, so these run without Landlock. */
START_TEST(refuses_and_says_what)
{
    setenv("BENCHLINGS_NO_LANDLOCK", "1", 1);
    probe_expect(&refusals[_i]);
}
END_TEST

START_TEST(ends_at_the_limit_and_says_which)
{
    probe_expect(&limits[_i]);
}
END_TEST

SUITE(sandbox_run)
{
    tcase_add_loop_test(tests, allows_what_the_design_allows, 0, COUNT_OF(controls));
    tcase_add_loop_test(tests, refuses_and_says_what, 0, COUNT_OF(refusals));
    tcase_add_loop_test(tests, ends_at_the_limit_and_says_which, 0, COUNT_OF(limits));
}
