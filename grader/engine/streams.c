#include "grader/engine/streams.h"

#include "grader/base/c_tokens.h"
#include "grader/engine/contest.h"
#include "grader/engine/grade.h"

#include <inttypes.h>
#include <unistd.h>

struct digest streams_digest_source(const struct text *source)
{
    const char *bytes = text_string(source);
    struct c_tokens tokens = c_tokens_of(bytes);
    SCOPED_TEXT spelled = {0};
    for (size_t i = 0; i < tokens.count; i++)
        text_add(&spelled, "%.*s\n", (int)tokens.items[i].length, tokens.items[i].start);

    /* The tokens end at a NUL, but the compiler reads on. */
    const char *rest = tokens.items[tokens.count].start;
    text_add_bytes(&spelled, rest, source->length - (size_t)(rest - bytes));
    struct digest digest = digest_of(text_string(&spelled), spelled.length);
    free(tokens.items);
    return digest;
}

/* Stream 0 is the one that is seen. */
static struct bl_random derive(const struct streams *streams, unsigned stream, bool from_source)
{
    SCOPED_TEXT name = {0};
    text_add(&name, "%" PRIu64 " %d %u %s", streams->seed, streams->exercise, stream,
             from_source ? streams->source.hex : "");
    struct digest digest = digest_of(name.data, name.length);
    digest.hex[2 * sizeof(uint64_t)] = '\0';
    return (struct bl_random){strtoull(digest.hex, NULL, 16)};
}

struct streams streams_open(uint64_t seed, int exercise, struct digest source)
{
    struct streams streams = {.seed = seed, .exercise = exercise, .source = source};
    streams.seen = derive(&streams, 0, false);
    streams.seen_from_source = derive(&streams, 0, true);
    return streams;
}

struct bl_random streams_next_hidden(struct streams *streams, bool from_source)
{
    return derive(streams, ++streams->hidden_count, from_source);
}

bool contest_ranking_seed(uint64_t seed, uint64_t *ranking_seed, struct error *error)
{
    *ranking_seed = seed;
    if (seed == GRADE_DEFAULT_SEED && getentropy(ranking_seed, sizeof *ranking_seed) != 0)
        return error_system(error, "cannot draw a private seed for the contest");
    return true;
}
