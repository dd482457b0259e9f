#include "grader/checks/diagnosis.h"

#include <string.h>

void diagnosis_weigh(struct diagnosis *diagnosis, const struct cause *causes, size_t count)
{
    const struct cause *left = NULL;
    bool several = false;
    for (size_t i = 0; i < count; i++) {
        diagnosis->ruled_out[i] |= !causes[i].fits;
        if (diagnosis->ruled_out[i])
            continue;
        several |= left && strcmp(left->explanation, causes[i].explanation) != 0;
        left = &causes[i];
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
    const struct finding *evidence = &diagnosis->evidence;
    struct cause cause = diagnosis->cause;
    if (!evidence->mistake || !cause.explanation)
        return *evidence;
    return finding_of(cause.mistake ? cause.mistake : evidence->mistake, "%s %s", evidence->message,
                      cause.explanation);
}

void diagnosis_judge_after(struct judge *judge, const char *id, const struct diagnosis *diagnosis,
                           const char *earlier_id)
{
    if (diagnosis->cause.explanation)
        finding_judge(judge, id, diagnosis_finding(diagnosis));
    else
        finding_judge_after(judge, id, diagnosis_finding(diagnosis), earlier_id);
}
