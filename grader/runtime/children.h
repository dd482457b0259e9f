/* Real child processes, as the simulated machine records them. Private to the runtime. */
#ifndef GRADER_RUNTIME_CHILDREN_H
#define GRADER_RUNTIME_CHILDREN_H

#include "grader/machine/exchange.h"

/* True if that is a child of this process, dead and not yet waited for. */
bool children_has_ended(const struct process_slot *slot);

/* Logs the children that were waited for, perhaps by a signal handler, and adds their time. */
void children_record_reaped(void);

/* Ends or hangs this process, as a kernel of the scenario does in place of returning. */
_Noreturn void children_end_as(enum fate fate, int code);

#endif
