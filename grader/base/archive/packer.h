/* Writes a zip, a 7z or a tar. The same files in the same order give the same bytes, whoever packs
 * them and whenever. The archive appears under its name only once it is whole. */
#ifndef GRADER_BASE_ARCHIVE_PACKER_H
#define GRADER_BASE_ARCHIVE_PACKER_H

#include "grader/base/base.h"

struct packer;

/* The path has an ending that walk_archive_ending knows. Its folders are made. The error must
 * outlive the packer: a failure of any step is kept there, later steps do nothing, and packer_close
 * tells. */
struct packer *packer_open(const char *path, struct error *error);

void packer_add(struct packer *packer, const char *name, const void *bytes, size_t length,
                bool executable);

/* For a caller that has failed by itself, so that no part of an archive is kept. */
void packer_abandon(struct packer *packer);

/* Frees the packer. After a failure, or packer_abandon, nothing is left behind and this is false.
 */
bool packer_close(struct packer *packer);

#endif
