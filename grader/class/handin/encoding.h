/* Sources that no C compiler can read, because of how they were saved. */
#ifndef GRADER_CLASS_HANDIN_ENCODING_H
#define GRADER_CLASS_HANDIN_ENCODING_H

#include "grader/base/text.h"

/* NULL, or words that complete a sentence which starts with the file's name. */
const char *encoding_refusal(const struct text *source);

#endif
