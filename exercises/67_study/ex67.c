#include "ex67.h"

struct claim draw_claim(const struct results *results)
{
    (void)results;
    return (struct claim){0};
}
