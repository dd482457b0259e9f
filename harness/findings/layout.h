/* Whether a difference in time could come from where the code lies, and not from what it does.
 *
 * A loop that straddles two of the processor's 64-byte lines can take twice as long as the same
 * loop within one, and any edit moves the functions that follow it. So a function casts doubt on a
 * comparison unless it lies alike on both sides, or was aligned by the compiler. */
#ifndef HARNESS_FINDINGS_LAYOUT_H
#define HARNESS_FINDINGS_LAYOUT_H

#include "harness/running/hot_code.h"

struct bl_result;

struct bl_layout_doubt {
    double reach;  /* the greatest factor between the two times that layout could explain, from 1 */
    char why[100]; /* a clause, if the reach is over 1 */
};

struct bl_layout_doubt bl_layout_doubt(const struct bl_layout *old, const struct bl_layout *new);

/* Gives a result its layout, from the ticks of its rounds.
 *
 * Several links come in whole cycles of rounds. If they really move the hottest function, they show
 * for themselves what layout does, and the layout is left empty. If they also put it in each part
 * of a line equally often, each cycle is sorted by that offset, so that like is compared with like.
 * Nothing here looks at a time, so the pairing cannot favour a verdict. */
void bl_find_layout(struct bl_result *result, size_t links);

#endif
