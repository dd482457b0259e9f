/* A date and time on the course platform's own clock, which has no time zone. It is held as
 * seconds since 1970 on that clock, and 0 means unknown. */
#ifndef GRADER_CLASS_SHEET_TIMESTAMP_H
#define GRADER_CLASS_SHEET_TIMESTAMP_H

#include "grader/base/units.h"

/* When something happened, as closely as it is known. */
struct time_span {
    int64_t earliest_s, latest_s;
};

/* Takes 2026-03-01, "2026-03-01 17:00", "2026-03-01 17:00:30" (or with a T) and Blackboard's
 * 2026-03-01-17-00-30. A day or a minute stands for its last second. 0 for anything else. */
int64_t timestamp_parse(const char *string);

/* Also takes what platforms and spreadsheets write, such as "Wednesday, 4 March 2026, 7:00 PM" and
 * "25/03/2026 19:00". What the text leaves open widens the span: a date alone is a whole day,
 * 03/04/2026 runs from March to April, and a time in a named zone may be any hour that the
 * platform's clock could then show. {0} if it cannot be read. */
struct time_span timestamp_read(const char *string);

/* "2026-03-01 17:00:30", or "" if it is unknown. */
struct phrase timestamp_text(int64_t time_s);

#endif
