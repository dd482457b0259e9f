/* The driver's half of "leaves its input as it is". The student's function gets a copy, which is
 * then compared with the original. finding_input_changed is the other half. */
#ifndef GRADER_CHECKS_INPUT_COPY_H
#define GRADER_CHECKS_INPUT_COPY_H

#include "grader/machine/exchange.h"

#include <string.h>

struct input_copy {
    void *data; /* valid until the next copy is made */
    const void *original;
    size_t size;
};

/* original is part of the trial's input, so it always fits. */
static inline struct input_copy input_copy_of(const void *original, size_t size)
{
    static _Alignas(64) unsigned char room[EXCHANGE_DATA_LIMIT];
    return (struct input_copy){
        .data = memcpy(room, original, size), .original = original, .size = size};
}

static inline bool input_copy_changed(struct input_copy copy)
{
    return memcmp(copy.data, copy.original, copy.size) != 0;
}

#endif
