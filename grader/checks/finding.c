#include "grader/checks/finding.h"

#include <stdarg.h>
#include <stdio.h>

struct finding finding_of(const char *mistake, const char *format, ...)
{
    struct finding finding = {.mistake = mistake};
    va_list values;
    va_start(values, format);
    vsnprintf(finding.message, sizeof finding.message, format, values);
    va_end(values);
    return finding;
}

bool finding_judge(struct judge *judge, const char *id, struct finding finding)
{
    return !finding.mistake || judge_fail(judge, id, finding.mistake, "%s", finding.message);
}

bool finding_judge_after(struct judge *judge, const char *id, struct finding finding,
                         const char *earlier_id)
{
    if (finding.mistake && judge_waits_on(judge, id, earlier_id))
        return false;
    return finding_judge(judge, id, finding);
}

struct finding finding_input_changed(uint64_t changed, const char *function, const char *input)
{
    if (!changed)
        return NO_FINDING;
    return finding_of("input_changed",
                      "%s changed %s. The caller still needs its data as it was, and in the same "
                      "order. Work on a copy.",
                      function, input);
}

struct long_phrase finding_phrase(const char *format, ...)
{
    struct long_phrase phrase;
    va_list values;
    va_start(values, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, values);
    va_end(values);
    return phrase;
}
