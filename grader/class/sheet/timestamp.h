/* A date and time on the course platform's own clock, which has no time zone. It is held as
 * seconds since 1970 on that clock, and 0 means unknown. */
#ifndef GRADER_CLASS_SHEET_TIMESTAMP_H
#define GRADER_CLASS_SHEET_TIMESTAMP_H

#include "grader/base/units.h"

/* Takes 2026-03-01, "2026-03-01 17:00", "2026-03-01 17:00:30" (or with a T) and Blackboard's
 * 2026-03-01-17-00-30. A day or a minute stands for its last second. 0 for anything else. */
int64_t timestamp_parse(const char *string);

/* "2026-03-01 17:00:30", or "" if it is unknown. */
struct phrase timestamp_text(int64_t time_s);

#endif
