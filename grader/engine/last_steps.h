/* What the log says that a program was doing when it hung or met a limit.
 *
 * A report must be the same on every run, but a hang is cut off wherever the watch finds it. So the
 * log is quoted exactly only where it had stopped growing. Of a log that was still growing, only
 * the kinds of event in its later half are told, since a loop has the same ones however long it
 * ran. */
#ifndef GRADER_ENGINE_LAST_STEPS_H
#define GRADER_ENGINE_LAST_STEPS_H

#include "grader/engine/run.h"

/* Both add a space and whole sentences, or nothing. */
void last_steps_of_stopped_log(const struct run *run, struct text *sentences);
void last_steps_of_growing_log(const struct run *run, struct text *sentences);

#endif
