/* From what length is strlen faster than a plain loop? */
#include "harness/benchlings.h"

#include <string.h>

/* The volatile keeps the compiler from turning this loop into a call of strlen. */
static size_t plain_length(const volatile char *string)
{
    size_t length = 0;
    while (string[length] != '\0')
        length++;
    return length;
}

// [cases]
static char text[257];

BL_SWEEP(length, plain, 1, 16, 256)
{
    memset(text, 'x', (size_t)state->parameter);
    size_t total = 0;
    BL_LOOP(state)
        total += plain_length(bl_opaque(text));
    bl_answer(state, total);
}

BL_SWEEP(length, strlen, 1, 16, 256)
{
    memset(text, 'x', (size_t)state->parameter);
    size_t total = 0;
    BL_LOOP(state)
        total += strlen(bl_opaque(text));
    bl_answer(state, total);
}
// [/cases]

BL_MAIN()
