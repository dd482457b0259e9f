#include "grader/class/copies/copies.h"

#include "grader/class/copies/outline.h"
#include "grader/class/handin/handin.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    RUN_WORDS = 12, /* so many words in a row that the starter has too are taken to come from it */
};

static uint64_t hash_of_run(const struct outline_word *words)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < RUN_WORDS; i++)
        hash = outline_mix(hash, words[i].hash);
    return hash;
}

static int ascending(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static size_t words_added(const struct outline *source, const struct outline *starter)
{
    uint64_t *runs = memory_new(starter->count + 1, sizeof *runs);
    size_t run_count = 0, added = 0, known_until = 0;
    for (; run_count + RUN_WORDS <= starter->count; run_count++)
        runs[run_count] = hash_of_run(starter->words + run_count);
    qsort(runs, run_count, sizeof *runs, ascending);
    for (size_t i = 0; i < source->count; i++) {
        if (i + RUN_WORDS <= source->count && bsearch(&(uint64_t){hash_of_run(source->words + i)},
                                                      runs, run_count, sizeof *runs, ascending))
            known_until = i + RUN_WORDS;
        added += i >= known_until;
    }
    free(runs);
    return added;
}

/* A sum of the pieces' hashes, so that their order does not matter. */
static uint64_t hash_of_pieces(const struct outline *outline)
{
    uint64_t sum = 0, piece = 0;
    for (size_t i = 0; i < outline->count; i++) {
        piece = outline_mix(outline_mix(piece, outline->words[i].hash), outline->words[i].variable);
        if (outline->words[i].ends_piece) {
            sum += piece;
            piece = 0;
        }
    }
    return sum;
}

const char *copies_key(const struct exercise *exercise, const char *source)
{
    struct outline outline = outline_of(source);
    struct outline starter = outline_of(handin_kit_files(exercise)->starter);
    bool adds_enough = words_added(&outline, &starter) >= COPIES_FEWEST_ADDED_TOKENS;
    const char *key = adds_enough ? keep_format("%016" PRIx64, hash_of_pieces(&outline)) : "";
    free(outline.words);
    free(starter.words);
    return key;
}
