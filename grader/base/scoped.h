/* Variables that are freed when their block is left, by whichever way:
 *
 *     SCOPED_TEXT words = {0};
 *     SCOPED_STRING path = text_format("%s/%s", folder, name); */
#ifndef GRADER_BASE_SCOPED_H
#define GRADER_BASE_SCOPED_H

#include "grader/base/text.h"

#include <stdlib.h>

#define SCOPED_TEXT __attribute__((cleanup(text_free))) struct text
#define SCOPED_STRING __attribute__((cleanup(scoped_free))) char *const

static inline void scoped_free(char *const *string)
{
    free(*string);
}

#endif
