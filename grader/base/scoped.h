/* Variables that are freed when their block is left, by whichever way:
 *
 *     SCOPED_TEXT words = {0};
 *     SCOPED_STRING path = text_format("%s/%s", folder, name);
 *     SCOPED double *times = memory_new(count, sizeof *times); */
#ifndef GRADER_BASE_SCOPED_H
#define GRADER_BASE_SCOPED_H

#include "grader/base/text.h"

#include <stdlib.h>
#include <string.h>

#define SCOPED_TEXT __attribute__((cleanup(text_free))) struct text
#define SCOPED __attribute__((cleanup(scoped_free)))
#define SCOPED_STRING SCOPED char *const

static inline void scoped_free(const void *address_of_pointer)
{
    void *pointer;
    memcpy(&pointer, address_of_pointer, sizeof pointer);
    free(pointer);
}

#endif
