/* bl_opaque on values of every kind. A copy of the huge one would overflow the stack. */
#include "harness/benchlings.h"

static struct { char bytes[64 << 20]; } huge;
static const struct table { int values[64]; } constants = {{1, 2, 3}};
static struct table tables[2];
struct pair { double a, b; };

static struct pair make_pair(void)
{
    return (struct pair){1, 2};
}

struct table make_table(void);

BL_CASE(opaque, all)
{
    size_t steps = 0, iterations = 0;
    BL_LOOP(state) {
        iterations++;
        bl_sink(bl_opaque(huge).bytes[7]);
        if (bl_opaque(huge).bytes != huge.bytes || bl_opaque(tables[steps++ % 1]).values != tables[0].values)
            bl_fail(state, "an object was copied");
        if (__builtin_constant_p(constants.values[1]) && __builtin_constant_p(bl_opaque(constants).values[1]))
            bl_fail(state, "the compiler saw through");
        if (bl_opaque(constants).values[1] != 2 || bl_opaque(make_pair()).b != 2 || bl_opaque((struct table){{4}}).values[0] != 4)
            bl_fail(state, "a value changed");
#ifdef LARGE_RESULT
        bl_sink(bl_opaque(make_table()));
#endif
    }
    if (steps != iterations)
        bl_fail(state, "an argument was not evaluated exactly once");
}

BL_MAIN()
