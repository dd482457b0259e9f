/* One program in many versions, chosen with -D. Its times differ by so much that load cannot
 * change a verdict. */
#include "harness/benchlings.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef STEPS
#define STEPS 10
#endif
#ifndef ANSWER
#define ANSWER 1
#endif

static int argument;

static void work(struct bl_state *state, int steps)
{
    BL_LOOP(state)
        for (int i = 0; i < steps; i++)
            bl_sink(i);
    bl_counter(state, "argument", argument);
}

#ifndef VANISHED
BL_CASE(steady, work)
{
    work(state, 10);
    bl_answer(state, ANSWER);
}
#endif

static void changing(struct bl_state *state)
{
    work(state, STEPS);
    bl_answer(state, 1);
}

int main(int argc, char **argv)
{
    setlocale(LC_ALL, "");
    if (getenv("ENTER") && (chdir(getenv("ENTER")) != 0 || scanf("%d", &argument) != 1))
        return 3;
    if (argc > 1 && atoi(argv[1]))
        argument = atoi(argv[1]);
    bl_add("<b>changing", "work", changing, NULL, NULL, 0);
    return bl_main(argc, argv);
}
