#include "harness/benchlings.h"

static struct {
    char bytes[4000];
} table;

BL_CASE(by_value, lookup)
{
    BL_LOOP(state)
        bl_sink(bl_opaque(table).bytes[7]);
}

BL_CASE(by_address, lookup)
{
    bl_sink(bl_opaque(table).bytes[7]);
    BL_LOOP(state)
        bl_sink(bl_opaque(&table)->bytes[7]);
}

BL_MAIN()
