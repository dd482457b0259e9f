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
    bool is_loose;        /* one file that lies in nobody's folder; its name is its path */
    struct handin handin;
};

/* Start with {0}. */
struct download {
    struct submission *submissions;
    size_t count, loose_count;
    struct spool spool;
};

/* Reads several folders or archives as one class. The roster, which may be empty, only settles how
 * a name with several readings is read. Free the download either way. */
bool download_read(char *const *inputs, size_t input_count, const struct roster *roster,
                   struct download *download, struct error *error);
void download_free(struct download *download);

#endif
