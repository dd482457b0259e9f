/* What was handed in, under the names that it came with. Whose each hand-in really is gets decided
 * later, against the roster. The inputs are only ever read. */
#ifndef GRADER_CLASS_ROSTER_DOWNLOAD_H
#define GRADER_CLASS_ROSTER_DOWNLOAD_H

#include "grader/class/handin/handin.h"
#include "grader/class/roster/roster.h"

enum {
    DOWNLOAD_LOOSE_LIMIT = 20000,
};

struct submission {
    struct origin origin; /* of its latest file, but late if any file is */
    size_t input;         /* which one it came in */
    bool is_loose;        /* one file that lies in nobody's folder; its name is its path */
    bool has_twin;        /* another input has a folder of this name */
    struct handin handin;
    const struct student *graded; /* only in merge, which has a shard's results and no files */
};

/* Reads several folders or archives as one class, into a list of submissions. The roster, which may
 * be empty, only settles how a name with several readings is read. */
bool download_read(char *const *inputs, size_t input_count, const struct roster *roster,
                   struct list *submissions, struct error *error);

/* False for an empty folder, and for a loose file such as a read-me. */
bool submission_may_be_work(const struct submission *submission);

/* Of several readings of one name, the one that the roster bears out best, or else the first. */
const struct origin *download_best_reading(const struct roster *roster, struct list readings);

#endif
