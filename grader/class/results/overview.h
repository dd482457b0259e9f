/* The parts of the class's page. */
#ifndef GRADER_CLASS_RESULTS_OVERVIEW_H
#define GRADER_CLASS_RESULTS_OVERVIEW_H

#include "grader/class/results/statistics.h"

void overview_add_link(const struct student *student, struct text *page);

/* Adds list items under "ol" or "ul", folds all but the first few, and frees them. */
void overview_add_list(struct text *items, const char *tag, struct text *page);

void overview_add_exercises(const struct class_statistics *statistics, struct text *page);
void overview_add_marks(const struct class_statistics *statistics, struct text *page);
void overview_add_samples(const struct class_statistics *statistics, struct text *page);

void overview_add_attention(const struct class_statistics *statistics, struct text *page);
void overview_add_contests(const struct class_statistics *statistics, struct text *page);
void overview_add_copies(const struct class_statistics *statistics, struct text *page);

#endif
