/* none */
#include "benchlings.h"

BL_CASE(hash, multiply)
{
    uint64_t key = 12345;
    BL_LOOP(state) {
        key = (key ^ (key >> 29)) * 0xbf58476d1ce4e5b9;
        bl_sink(key);
    }
}

BL_MAIN()
