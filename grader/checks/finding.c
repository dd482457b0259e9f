#include "grader/checks/finding.h"

struct finding finding_of(const char *mistake, const char *format, ...)
{
    struct finding finding = {.mistake = mistake};
    va_list values;
    va_start(values, format);
    vsnprintf(finding.message, sizeof finding.message, format, values);
    va_end(values);
    return finding;
}

struct finding finding_because(struct finding seen, const char *mistake, const char *format, ...)
{
    char why[sizeof seen.message];
    va_list values;
    va_start(values, format);
    vsnprintf(why, sizeof why, format, values);
    va_end(values);
    return finding_of(mistake ? mistake : seen.mistake, "%s %s", seen.message, why);
}

struct finding finding_first(struct finding first, struct finding second)
{
    return first.mistake ? first : second;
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

bool finding_judge_before(struct judge *judge, const char *id, struct finding finding,
                          const char *later_ids)
{
    if (!finding_judge(judge, id, finding))
        judge_waits_on(judge, later_ids, id);
    return !finding.mistake;
}

void finding_judge_input(struct judge *judge, const char *id, uint64_t changed,
                         const char *function, const char *input)
{
    if (changed)
        judge_fail(judge, id, "input_changed",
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

struct long_phrase finding_name_kernel(const struct trial *trial, uint32_t step)
{
    const struct kernel_model *model = &trial->scenario.kernels[step % KERNEL_LIMIT];
    uint64_t wall_ns = model->cost_ns + model->system_ns + model->blocked_ns;
    return finding_phrase("on a kernel of %s", AS_TIME(wall_ns));
}
