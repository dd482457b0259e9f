/* Names, titles and numbers as people type them. Only words_shown takes bytes that may not be
 * UTF-8. */
#ifndef GRADER_CLASS_SHEET_WORDS_H
#define GRADER_CLASS_SHEET_WORDS_H

#include "grader/base/units.h"
#include "grader/class/keep.h"

/* Any bytes as one line of harmless UTF-8 in Unicode's composed form, cut short if very long. */
const char *words_shown(const char *raw);

/* Harmless and composed, with one plain space between words and none around them. */
const char *words_tidy(const char *string);

/* Equal for two strings that differ only in letter case, Unicode form or the width of a gap. */
const char *words_exact(const char *string);

/* For sorting and searching: "Lefèvre, ŁUKASZ" becomes "lefevre lukasz". */
const char *words_folded(const char *string);

/* Folded and run together, as "lefevrelukasz". Titles are compared so. */
const char *words_letters(const char *string);

/* Whether word is one of the items in a list such as "yes|y|true". */
bool words_listed(const char *list, const char *word);
bool words_all_digits(const char *string);

/* Whether the whole string fits a shell pattern, in any letter case. It may hold @(a|b). */
bool words_fit(const char *pattern, const char *string);

/* Takes "-2.5", "+2,5" and a typographic minus. "1.250" is a thousand times more in some countries,
 * so it is refused unless that would be above most. */
bool words_number(const char *string, double most, double *value);

/* "85", "76.5", or "" for NAN. */
struct phrase score_text(double score);

#endif
