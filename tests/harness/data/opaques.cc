// bl_opaque and bl_sink on the kinds of value that C++ has.
#include "harness/benchlings.h"

#include <memory>
#include <string>
#include <vector>

static struct { char bytes[64 << 20]; } large;
static int copies;

struct counted {
    counted() {}
    counted(const counted &) { copies++; }
    counted(counted &&) {}
};

struct flags { unsigned low : 3; };

static int twice(int value) { return 2 * value; }

BL_CASE(opaques, all)
{
    std::vector<int> numbers(1000);
    const counted named;
    flags bits = {5};
    char text[] = "text";
    bool right = true;
    BL_LOOP(state) {
        bl_sink(large);
        bl_sink(bl_opaque(large));
        bl_sink(bl_opaque(named));
        bl_sink(bl_opaque(counted()));
        right = right && bl_opaque(numbers).data() == numbers.data() && bl_opaque(bits.low) == 5 &&
                bl_opaque(text) == text && bl_opaque(twice)(2) == 4 && *bl_opaque("x") == 'x' &&
                bl_opaque(std::string("abc")).size() == 3 &&
                *bl_opaque(std::unique_ptr<int>(new int(7))) == 7;
    }
    if (copies || !right)
        bl_fail(state, "a value was copied or changed");
}

BL_MAIN()
