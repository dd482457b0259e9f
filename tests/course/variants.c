#include "tests/course/variants.h"

#include "tests/support/suite.h"

struct variants variants_load(const struct exercise *exercise)
{
    struct error error = {0};
    struct knowns all;
    ck_assert_msg(known_load(exercise, &all, &error), "%s", error.message);
    return (struct variants){all.items + KNOWN_FIRST_LISTED, all.count - KNOWN_FIRST_LISTED};
}
