/* libarchive takes its character set and time zone from the process. These pin them to UTF-8 and
 * UTC for the length of a call, so that names and bytes do not depend on who runs us. */
#ifndef GRADER_BASE_ARCHIVE_SETTING_H
#define GRADER_BASE_ARCHIVE_SETTING_H

#include <locale.h>

struct setting {
    locale_t locale;
    char *zone;
};

/* Returns what setting_restore needs. */
struct setting setting_pin(void);
void setting_restore(struct setting before);

#endif
