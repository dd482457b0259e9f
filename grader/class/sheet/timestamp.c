#include "grader/class/sheet/timestamp.h"

#include "grader/base/memory.h"

#include <time.h>

int64_t timestamp_parse(const char *string)
{
    static const char *const formats[] = {
        "%F", "%F %R", "%FT%R", "%F %T", "%FT%T", "%F-%H-%M-%S",
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct tm parts = {.tm_hour = 23, .tm_min = 59, .tm_sec = 59};
        const char *end = strptime(string, formats[i], &parts);
        int day = parts.tm_mday;
        time_t time_s = end && !*end ? timegm(&parts) : 0;
        /* timegm turns 30 February into a day in March. */
        if (time_s > 0 && parts.tm_mday == day)
            return time_s;
    }
    return 0;
}

struct phrase timestamp_text(int64_t time_s)
{
    struct phrase phrase = {""};
    struct tm parts;
    if (time_s > 0 && gmtime_r(&(time_t){time_s}, &parts))
        strftime(phrase.text, sizeof phrase.text, "%F %T", &parts);
    return phrase;
}
