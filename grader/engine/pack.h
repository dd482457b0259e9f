/* A pack is a folder of exercise folders. The kit's own course, grader/course/, is the first one.
 * Any other is added before the catalog is loaded, and stays for as long as the process runs.
 *
 * Neither the kit nor an added pack is ever written to, so either may be read-only. The pack's C
 * files are copied to a folder in the user's cache, and the kit's own makefile builds them there.
 * A variant's copy is its own files on top of those of the exercise that it varies, so from then
 * on it is an exercise like any other. */
#ifndef GRADER_ENGINE_PACK_H
#define GRADER_ENGINE_PACK_H

#include "grader/base/base.h"

/* Where a student's folder keeps the students' edition of the packs that it was made with. */
#define PACK_IN_WORKSPACE "pack"

/* Builds the pack if it has changed. Adding one twice does no harm. */
bool pack_add(const char *folder, struct error *error);

/* A pack's checks run outside the sandbox, and a folder that a student handed in may hold any pack.
 * So one that nobody has named is added only if this user has added or trusted it before. */
bool pack_add_if_trusted(const char *folder, struct error *error);
bool pack_trust(const char *folder, struct error *error);

bool pack_any_added(void);

/* Every folder that may hold checks or solutions, up to a NULL: the kit, then each added pack and
 * its copy. A submission must not be able to read them. */
const char *const *pack_private_folders(void);

#endif
