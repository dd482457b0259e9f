/* Splits C source into tokens, without its comments and layout. It does not preprocess, and any
 * bytes at all give some list of tokens. */
#ifndef GRADER_BASE_C_TOKENS_H
#define GRADER_BASE_C_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

enum c_token_kind {
    C_TOKEN_END,
    C_TOKEN_NAME, /* keywords too */
    C_TOKEN_NUMBER,
    C_TOKEN_STRING, /* or a character constant, with its quotes */
    C_TOKEN_SYMBOL,
};

struct c_token {
    enum c_token_kind kind;
    const char *start; /* in the source, which must outlive the tokens */
    size_t length;
    unsigned directive; /* which preprocessor line it is on, from 1; 0 for ordinary code */
};

struct c_tokens {
    struct c_token *items; /* followed by one C_TOKEN_END; the caller frees them */
    size_t count;
};

/* The source ends at its first NUL. */
struct c_tokens c_tokens_of(const char *source);

bool c_token_is(const struct c_token *token, const char *spelling);

/* words has a space between each two: "if for while". */
bool c_token_is_any(const struct c_token *token, const char *words);

/* The bracket that closes an opening one, or the C_TOKEN_END. Any other token closes itself. */
const struct c_token *c_token_closing(const struct c_token *token);

#endif
