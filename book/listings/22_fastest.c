/* Times two versions of a loop, each in a process of its own. One of them does not finish. */
#include "book/listings/now.h"

#include <assert.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ROUNDS = 100000000,
};

static volatile unsigned sink;

static void original(void)
{
    for (unsigned i = 0; i < ROUNDS; i++)
        sink += i;
}

static void rewritten(void)
{
    close(STDERR_FILENO); /* as if the complaint were lost in a long log */
    for (unsigned i = 0; i < ROUNDS; i++) {
        assert(i < ROUNDS / 4);
        sink += i;
    }
}

static void time_in_child(const char *name, void (*run)(void))
{
    uint64_t start_ns = now_ns();
    pid_t child = fork();
    if (child == 0) {
        run();
        _exit(0);
    }
    waitpid(child, NULL, 0);
    printf("%-10s %4.0f ms\n", name, (double)(now_ns() - start_ns) / 1e6);
}

int main(void)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    time_in_child("original", original);
    time_in_child("rewritten", rewritten);
}
