/* What the live runs of the labs share. */
#ifndef GRADER_LIVE_REVIEW_H
#define GRADER_LIVE_REVIEW_H

#include "grader/live/live.h"

/* A real wait, which stands for a disk or a server. */
void live_wait(uint64_t ns);

/* Unless ok, prints what went wrong and ends the run. */
void live_require(bool ok, const char *trouble);

/* Prints the student's conclusion. Every lab's real code is such that the claim is false. */
void live_conclude(const char *claim, bool claim_holds);

#endif
