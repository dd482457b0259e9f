#include "grader/base/archive/setting.h"

#include "grader/base/text.h"

#include <stdlib.h>
#include <time.h>

struct setting setting_pin(void)
{
    static locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    const char *zone = getenv("TZ");
    struct setting before = {uselocale(utf8), zone ? text_copy(zone) : NULL};
    setenv("TZ", "UTC0", 1);
    tzset();
    return before;
}

void setting_restore(struct setting before)
{
    uselocale(before.locale);
    if (before.zone)
        setenv("TZ", before.zone, 1);
    else
        unsetenv("TZ");
    tzset();
    free(before.zone);
}
