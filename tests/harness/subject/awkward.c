/* Cases that do awkward things to their process. Each works in the present folder. */
#include "harness/benchlings.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Counts the processes that have come this far. */
static long visits(void)
{
    FILE *file = fopen("visits", "a");
    if (!file)
        abort();
    fputc('.', file);
    long count = ftell(file);
    fclose(file);
    return count;
}

BL_CASE(awkward, closes_descriptors)
{
    closefrom(3);
    for (int i = 0; i < 16; i++)
        open("own_file", O_WRONLY | O_CREAT, 0600);
    BL_LOOP(state)
        bl_sink(getpid());
}

/* Its child holds the output open for as long as it lives. */
BL_CASE(awkward, leaves_a_child)
{
    if (fork() == 0) {
        sleep(20);
        puts("the child lived on");
        exit(0);
    }
    BL_LOOP(state)
        sleep(20);
}

BL_CASE(awkward, presses_ctrl_c)
{
    if (visits() == 3) {
        kill(getppid(), SIGINT);
        sleep(20);
    }
    BL_LOOP(state)
        bl_sink(getpid());
}

BL_CASE(awkward, presses_ctrl_z)
{
    if (visits() == 1) {
        kill(getppid(), SIGTSTP);
        usleep(100000);
    }
    BL_LOOP(state)
        bl_sink(getpid());
}

BL_CASE(raw, reason)
{
    bl_fail(state, "a\033[2J\nb\xff\xc2\x9b\xe2\x80\xae µ");
}

BL_CASE(raw, counter)
{
    BL_LOOP(state)
        bl_sink(getpid());
    bl_counter(state, "c\033[31m\xfe", 1);
}

static void handle(struct bl_state *state, uint64_t bytes)
{
    BL_LOOP(state)
        bl_sink(getpid());
    bl_bytes(state, bytes);
    bl_items(state, 4);
}

BL_CASE(amount, whole)
{
    handle(state, 1000);
}

BL_CASE(amount, half)
{
    handle(state, 500);
}

BL_CASE(counted, calls)
{
    uint64_t calls = 0;
    BL_LOOP(state)
        bl_sink(calls++);
    printf("%d made %lu calls\n", getpid(), calls);
}
