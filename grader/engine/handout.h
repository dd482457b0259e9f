/* What students are given. Each function here names the files that go in, so an answer that was
 * left lying in a folder is never among them, whatever it is called. */
#ifndef GRADER_ENGINE_HANDOUT_H
#define GRADER_ENGINE_HANDOUT_H

#include "grader/engine/bundle.h"
#include "grader/engine/catalog.h"

/* What may be added to the students' edition of an exercise. */
struct handout_extras {
    bool debrief;
    bool private_checks; /* for a platform's grader, which no student receives */
};

/* A file of the kit, under its own path. */
bool handout_add_from_kit(struct bundle *bundle, const char *name, struct error *error);

/* The pages in book/SUMMARY.md, with their figures and listings. */
bool handout_add_book(struct bundle *bundle, struct error *error);

/* The header and starter in exercises/, and the chapter in book/. */
bool handout_add_starter(struct bundle *bundle, const struct exercise *exercise,
                         struct error *error);

/* The exercise's folder, under parent: what it takes to grade it, run it and give its hints. A
 * variant is made whole, and a lab's code loses its comments, which may name its faults. Of a
 * private exercise there are only the header, the starter and the chapter. */
bool handout_add_exercise(struct bundle *bundle, const struct exercise *exercise,
                          const char *parent, struct handout_extras extras, struct error *error);

#endif
