/* The files that the kit puts in a workspace, for `init` and `update`.
 *
 * A file is ours to replace only while it is, byte for byte, one that some version of the kit laid
 * out. So the workspace keeps the hash of everything that was ever offered to it, in
 * .benchlings/laid_out.txt. Any other file is the student's. */
#ifndef GRADER_COMMANDS_STUDENT_LAYOUT_H
#define GRADER_COMMANDS_STUDENT_LAYOUT_H

#include "grader/engine/handout.h"

struct layout {
    struct bundle bundle; /* with names from the workspace's root */
    struct text hashes;   /* of these files, and of all that were offered before */
};

/* Lists what the workspace at root should hold, and adds its hashes to the workspace's record. The
 * kit's own folder gets the exercises alone. Of each pack, the workspace gets the students'
 * edition, so that it needs only the kit from then on. The caller frees the hashes whatever the
 * result. */
bool layout_offer(struct layout *layout, const char *root, struct error *error);

bool layout_was_offered(const struct layout *layout, const struct text *contents);

/* pull.c: `git pull` for a clone in which a student works. */

/* Brings the branch in the current folder up to date with the one that it follows, and sets *moved
 * if there was news. It writes no file under exercises/, and after a failure it has changed none.
 */
bool pull_kit(bool *moved, struct error *error);

#endif
