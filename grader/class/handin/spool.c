#include "grader/class/handin/spool.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"

#include <stdlib.h>
#include <unistd.h>

/* Where every other temporary file goes. It loses its name as soon as it is open. */
static bool open_file(struct spool *spool, struct error *error)
{
    char *folder = file_temporary_folder(error);
    if (!folder)
        return false;
    char *path = text_format("%s/spool", folder);
    spool->file = fopen(path, "w+bxe");
    bool ok = spool->file || error_system(error, "cannot write %s", path);
    file_remove_tree(folder);
    free(path);
    free(folder);
    return ok;
}

bool spool_put(struct spool *spool, const struct text *contents, struct spooled *place,
               struct error *error)
{
    if (!spool->file && !open_file(spool, error))
        return false;
    const char *bytes = text_string(contents);
    if (fwrite(bytes, 1, contents->length, spool->file) != contents->length ||
        fflush(spool->file) != 0)
        return error_system(
            error, "cannot keep the sources in the temporary folder; TMPDIR can name another");
    *place = (struct spooled){spool->length, contents->length, digest_of(bytes, contents->length)};
    spool->length += (off_t)contents->length;
    return true;
}

bool spool_get(const struct spool *spool, const struct spooled *place, struct text *contents,
               struct error *error)
{
    char *bytes = memory_new(place->length, 1);
    bool ok =
        pread(fileno(spool->file), bytes, place->length, place->offset) == (ssize_t)place->length ||
        error_system(error, "cannot read a source back from the temporary folder");
    if (ok)
        text_add_bytes(contents, bytes, place->length);
    free(bytes);
    return ok;
}

void spool_close(struct spool *spool)
{
    if (spool->file)
        fclose(spool->file);
    *spool = (struct spool){0};
}
