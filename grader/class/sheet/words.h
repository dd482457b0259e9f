/* Names, titles and numbers as people type them. Input is UTF-8, and the caller frees each new
 * string. */
#ifndef GRADER_CLASS_SHEET_WORDS_H
#define GRADER_CLASS_SHEET_WORDS_H

#include <stdbool.h>

/* In Unicode's composed form, so that macOS and Windows spell a name alike. */
char *words_composed(const char *string);

/* Composed, with one plain space between words and none around them. */
char *words_tidy(const char *string);

/* For comparing and sorting: "Lefèvre, ÉMILE" becomes "lefevre emile". Whatever is not a letter or
 * a digit only parts words. */
char *words_folded(const char *string);

/* Folded and run together, as "lefevreemile". A whole number also loses what a spreadsheet would
 * change, which is leading zeros and a final ".0". */
char *words_key(const char *string);
bool words_same_key(const char *a, const char *b);

/* Whether word is one of the items in a list that the separator parts. */
bool words_listed(const char *list, char separator, const char *word);
bool words_all_digits(const char *string);
bool words_are_ascii(const char *string);

/* Takes "-2.5", "+2,5" and a typographic minus. Refuses "1,000" and "1.000", which differ by a
 * factor of 1,000 from one country to the next. */
bool words_number(const char *string, double *value);

#endif
