#include "grader/checks/exercise.h"

void diagnosis_weigh(struct diagnosis *diagnosis, const struct cause *causes, size_t count)
{
    const struct cause *left = NULL;
    bool several = false;
    for (size_t i = 0; i < count; i++) {
        for (size_t form = 0; form < DIAGNOSIS_FORM_LIMIT; form++) {
            diagnosis->ruled_out[i][form] |= !causes[i].fits && !causes[i].forms_fit[form];
            if (diagnosis->ruled_out[i][form])
                continue;
            several |= left && strcmp(left->explanation, causes[i].explanation) != 0;
            left = &causes[i];
        }
    }
    diagnosis->cause = left && !several ? *left : (struct cause){0};
}

void diagnosis_note(struct diagnosis *diagnosis, struct finding evidence)
{
    if (!diagnosis->evidence.mistake)
        diagnosis->evidence = evidence;
}

struct finding diagnosis_finding(const struct diagnosis *diagnosis)
{
    struct cause cause = diagnosis->cause;
    if (!diagnosis->evidence.mistake || !cause.explanation)
        return diagnosis->evidence;
    return finding_because(diagnosis->evidence, cause.mistake, "%s", cause.explanation);
}

bool diagnosis_judge(struct judge *judge, const char *id, const struct diagnosis *diagnosis)
{
    return finding_judge(judge, id, diagnosis_finding(diagnosis));
}

void diagnosis_judge_after(struct judge *judge, const char *id, const struct diagnosis *diagnosis,
                           const char *earlier_id)
{
    if (diagnosis->cause.explanation)
        diagnosis_judge(judge, id, diagnosis);
    else
        finding_judge_after(judge, id, diagnosis->evidence, earlier_id);
}
