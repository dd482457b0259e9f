/* Where every random number of a grading comes from.
 *
 * The generator can be run backwards, so a program that sees a few numbers of a stream knows all of
 * that stream. Each stream therefore starts from a SHA-256 of the seed, the exercise and its own
 * purpose. One stream then says nothing about the seed, or about any other stream. */
#ifndef GRADER_ENGINE_STREAMS_H
#define GRADER_ENGINE_STREAMS_H

#include "grader/base/digest.h"
#include "harness/statistics/random.h"

struct streams {
    uint64_t seed;
    int exercise;
    struct digest source;
    struct bl_random seen, seen_from_source; /* for what the student's program may be shown */
    unsigned hidden_count;
};

/* Covers the tokens alone, so comments, layout and the way that a file was saved change nothing. */
struct digest streams_digest_source(const struct text *source);

struct streams streams_open(uint64_t seed, int exercise, struct digest source);

/* A further stream at each call, for what the program must not know. */
struct bl_random streams_next_hidden(struct streams *streams, bool from_source);

#endif
