/* A C source with its author's choices of name and layout taken out. */
#ifndef GRADER_CLASS_COPIES_OUTLINE_H
#define GRADER_CLASS_COPIES_OUTLINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct outline_word {
    uint64_t hash; /* of its spelling; every name that the source declares has the same one */
    size_t
        variable; /* which of those names it is, from 1, in the order that its piece meets them */
    bool ends_piece; /* a piece is a function, a declaration outside any, or a #define */
};

struct outline {
    struct outline_word *words; /* the caller frees them */
    size_t count;
};

/* Leaves out comments, braces, #include lines and prototypes. */
struct outline outline_of(const char *source);

uint64_t outline_mix(uint64_t hash, uint64_t value);

#endif
