#include "grader/base/units.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>

struct phrase units_time(double ns)
{
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    if (isnan(ns))
        return (struct phrase){"NAN"};
    size_t unit = 0;
    for (; unit < 3 && fabs(ns) >= 999.5; unit++)
        ns /= 1000;
    struct phrase phrase;
    int digits = fabs(ns) >= 999.5 ? 6 : 3;
    snprintf(phrase.text, sizeof phrase.text, "%.*g %s", digits, ns, units[unit]);
    return phrase;
}

struct phrase units_count(uint64_t count)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    struct phrase phrase = {0};
    for (int i = 0, at = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            phrase.text[at++] = ',';
        phrase.text[at++] = digits[i];
    }
    return phrase;
}

struct phrase units_of(uint64_t count, const char *singular)
{
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.26s %.32s%s", units_count(count).text, singular,
             count == 1 ? "" : "s");
    return phrase;
}

struct long_phrase units_bars(const double *values, size_t count)
{
    static const char bars[][sizeof "█"] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, values[i]);
    struct long_phrase phrase = {0};
    for (size_t i = 0; i < count && i < 100; i++) {
        double height = values[i] / largest * 8 - 0.6;
        memcpy(phrase.text + i * strlen(*bars), bars[height > 0 ? (size_t)height : 0],
               sizeof *bars);
    }
    return phrase;
}

bool units_parse_whole(const char *string, uint64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoull(string, &end, 10);
    return isdigit((unsigned char)string[0]) && *end == '\0' && errno == 0;
}
