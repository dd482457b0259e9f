/* Real builds of one small program, which differ only in the padding before its hot function. Both
 * versions are that program, and they go round the same builds. The old one begins with the slowest
 * and the new one with the fastest, as the author's luck would have it. */
#include "grader/live/review.h"

#include "ex69.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>

enum {
    BUILDS = 16,
    PADDING_STEP = 5,
    SURVEY_ROUNDS = 10,
};

#define LEAST_EFFECT 1.05

/* It answers each byte on its input with a time. The best of five passes over an interruption. */
static const char program[] =
    "#include <time.h>\n#include <unistd.h>\nint from[1000], to[1000];\n"
    "__attribute__((noinline, aligned(64), patchable_function_entry(PADDING, PADDING)))\n"
    "void hot(int *d, int *s, long n) { for (long i = 0; i < n; i++) d[i] = s[i] + 1; }\n"
    "double now(void) { struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t);\n"
    "    return t.tv_sec * 1e9 + t.tv_nsec; }\n"
    "int main(void) { for (char byte; read(0, &byte, 1) == 1;) { double best = 1e18;\n"
    "    for (int try = 0; try < 5; try++) { double start = now();\n"
    "        for (int call = 0; call < 10; call++) hot(to, from, 1000);\n"
    "        double ns = (now() - start) / 10; if (ns < best) best = ns; }\n"
    "    if (write(0, &best, sizeof best) < 0) return 1; } }\n";

static int builds[BUILDS]; /* open files, whose names are gone */

static struct side {
    size_t build;
    pid_t process; /* 0 for none */
    int socket;
} sides[2];

static void make_builds(void)
{
    char folder[] = "/tmp/benchlings-69-XXXXXX", path[64], command[128];
    live_require(mkdtemp(folder), "No folder could be made in /tmp.");
    snprintf(path, sizeof path, "%s/build", folder);
    for (int i = 0; i < BUILDS; i++) {
        snprintf(command, sizeof command, "cc -O1 -x c -DPADDING=%d -o %s -", i * PADDING_STEP,
                 path);
        FILE *compiler = popen(command, "we"); /* NOLINT: no part of the command is the user's */
        live_require(compiler && fputs(program, compiler) >= 0 && pclose(compiler) == 0,
                     "cc could not make a build.");
        builds[i] = open(path, O_RDONLY | O_CLOEXEC);
        unlink(path);
    }
    rmdir(folder);
}

static void start_process(struct side *side)
{
    int ends[2];
    live_require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0,
                 "No socket could be opened.");
    side->process = fork();
    live_require(side->process >= 0, "No process could be started.");
    if (side->process == 0) {
        dup2(ends[1], STDIN_FILENO);
        fexecve(builds[side->build], (char *[]){"build", NULL}, environ);
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    side->socket = ends[0];
}

double time_batch(enum version version)
{
    struct side *side = &sides[version % 2];
    if (side->process == 0)
        start_process(side);
    double ns = 0;
    live_require(send(side->socket, "", 1, MSG_NOSIGNAL) == 1 &&
                     read(side->socket, &ns, sizeof ns) == sizeof ns,
                 "A build in /tmp did not run.");
    return ns;
}

void end_process(enum version version)
{
    struct side *side = &sides[version % 2];
    if (side->process == 0)
        return;
    close(side->socket);
    waitpid(side->process, NULL, 0);
    side->process = 0;
}

void delete_build(enum version version)
{
    end_process(version);
    sides[version % 2].build = (sides[version % 2].build + 1) % BUILDS;
}

int main(void)
{
    make_builds();
    double best_ns[BUILDS];
    for (size_t i = 0; i < (size_t)SURVEY_ROUNDS * BUILDS; i++) {
        double ns = time_batch(OLD);
        if (i < BUILDS || ns < best_ns[i % BUILDS])
            best_ns[i % BUILDS] = ns;
        delete_build(OLD);
    }
    for (size_t i = 0; i < BUILDS; i++) {
        if (best_ns[i] > best_ns[sides[OLD].build])
            sides[OLD].build = i;
        if (best_ns[i] < best_ns[sides[NEW].build])
            sides[NEW].build = i;
    }
    double effect = best_ns[sides[OLD].build] / best_ns[sides[NEW].build];

    struct conclusion found = compare_versions();
    live_stop_escapee();
    live_row("the speed-up", "%.3f", found.speedup);
    live_conclude("the new version is at least 5% faster", found.claim_holds);
    printf("\n  One call, at its best, in %d real builds of the very same code:\n", BUILDS);
    live_series(best_ns, BUILDS);
    if (effect >= LEAST_EFFECT)
        printf("  The slowest build takes %.2f times as long as the fastest.\n", effect);
    else
        puts("  This processor did not show the effect: the builds are within 5% of each other.");
}
