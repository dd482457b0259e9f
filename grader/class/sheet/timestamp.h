/* A date and time on the course's own clock. It is held as seconds since 1970 on that clock, and 0
 * means unknown. */
#ifndef GRADER_CLASS_SHEET_TIMESTAMP_H
#define GRADER_CLASS_SHEET_TIMESTAMP_H

#include "grader/class/sheet/words.h"

enum {
    DAY_S = 24 * 60 * 60,
};

/* When something happened, as closely as it is known. */
struct time_span {
    int64_t earliest_s, latest_s;
};

/* Takes 2026-03-01, "2026-03-01 17:00", "2026-03-01 17:00:30" (or with a T) and Blackboard's
 * 2026-03-01-17-00-30. A day or a minute stands for its last second. 0 for anything else. */
int64_t timestamp_parse(const char *string);

/* Also takes what platforms and spreadsheets write, such as "Wednesday, 4 March 2026, 7:00 PM". The
 * span covers every reading: a date alone is a whole day, and 03/04/2026 runs from March to April.
 * A time that states its offset is moved to the course's zone. If that is NULL, it may be any hour
 * that a clock could then show. {0} if the text cannot be read. */
struct time_span timestamp_read(const char *string, GTimeZone *zone);

/* "2026-03-01 17:00:30", or "" if it is unknown. */
const char *timestamp_text(int64_t time_s);

#endif
