/* Every way to name a large value. A copy of any would overflow the stack. */
#include "harness/benchlings.h"

static struct large { char bytes[64 << 20]; } large, *pointer = &large;
static union { struct large member; int other; } either;
struct triple { double a, b, c; };
static int made;

static struct triple make(void)
{
    return (struct triple){++made, 2, 3};
}

BL_CASE(sinks, all)
{
    int iterations = 0;
    BL_LOOP(state) {
        bl_sink(*pointer);
        bl_sink(pointer[0]);
        bl_sink(*(const struct large *)bl_opaque(pointer));
        bl_sink(either);
        bl_sink(either.member);
        bl_sink(large.bytes);
        bl_sink(make());
        bl_sink((struct triple){1, 2, 3});
        bl_sink(2.0L * iterations++);
    }
    if (made != iterations)
        bl_fail(state, "an argument was not evaluated exactly once");
}

BL_MAIN()
