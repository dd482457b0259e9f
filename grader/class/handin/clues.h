/* What the contents of a file say about it, where its name says nothing. */
#ifndef GRADER_CLASS_HANDIN_CLUES_H
#define GRADER_CLASS_HANDIN_CLUES_H

#include "grader/base/text.h"

/* 15 for a text that includes ex15.h. 0 if it includes no exercise's header, or two. */
int clues_exercise(const struct text *contents);

/* Whether it includes an exercise's header, or is an archive whose name has lost its ending. */
bool clues_show_work(const char *path, const struct text *contents);

#endif
