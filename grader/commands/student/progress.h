/* What the workspace remembers of each exercise, in .benchlings/progress.json.
 *
 * A grade is stored beside hashes of the source that earned it and the checks that gave it, so the
 * file is only a cache: whatever is lost from it comes back by grading again. Nothing here can
 * fail. Trouble with the file is mentioned once on standard error and never changes a grade. */
#ifndef GRADER_COMMANDS_STUDENT_PROGRESS_H
#define GRADER_COMMANDS_STUDENT_PROGRESS_H

#include "grader/base/digest.h"
#include "grader/engine/grade.h"

struct progress {
    struct digest source; /* what was last graded; empty if nothing was */
    struct digest checks; /* exercise_fingerprint at that time */
    int score, max_score;
    bool passed, compiled;
    bool ever_passed;
    bool hint_seen[HINT_LIMIT];
    bool becomes_last_checked; /* when this is saved */
};

struct progress progress_of(const struct exercise *exercise);

/* Takes in a report, unless it is a fault of the grader's. Does not save. */
void progress_note(struct progress *progress, const struct exercise *exercise,
                   const struct text *source, const struct report *report);

/* The exercise that `check` or `watch` last graded; NULL if there is none. */
const struct exercise *progress_last_checked(void);

/* Replaces one exercise's entry. Several commands may do this at once. */
void progress_save(const struct exercise *exercise, const struct progress *progress);

#endif
