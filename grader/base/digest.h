/* SHA-256, spelled as sha256sum spells it. */
#ifndef GRADER_BASE_DIGEST_H
#define GRADER_BASE_DIGEST_H

#include "grader/base/base.h"

struct digest {
    char hex[65];
};

struct digest digest_of(const void *bytes, size_t length);

#endif
