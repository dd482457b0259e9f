/* What the name of a file in a hand-in says about it. Paths are raw bytes joined by slashes. */
#ifndef GRADER_CLASS_HANDIN_NAMES_H
#define GRADER_CLASS_HANDIN_NAMES_H

#include <stdbool.h>

/* Where a file lies. Only one in a student's own place is ever graded without asking. */
enum place {
    PLACE_OWN,
    PLACE_ASIDE, /* a test, or in one of the kit's other folders */
    PLACE_KIT,   /* where the kit has a solution or a pristine starter */
};

const char *names_last_part(const char *path);

/* 24 for ex24.c, EX24.C, "ex24 (1).c", my_ex24_final.c or ex24.c.txt. Otherwise 0. */
int names_exercise(const char *path);

enum place names_place(const char *path);

/* Whether it lies as in a copy of the kit. A student may call a folder of their own "solutions". */
bool names_has_kit_layout(const char *path);

/* The exercise that any file's name or its folder's points to: 15 for ex15.docx, 15.txt or
 * ex15/main.c. 0 if there is none, or if the file is of a kind that lies beside every source. */
int names_hinted_exercise(const char *path);

/* Canvas calls a second upload of ex15.c "ex15-1.c", and of work.tar.gz "work.tar-1.gz". Returns
 * the name without that number, and stores the number or 0. */
const char *names_without_revision(const char *name, int *revision);

/* Hidden files and what operating systems and editors leave behind, or anything inside those. */
bool names_is_litter(const char *path);

/* A file that may be or hold a source although names_exercise does not know it: main.c, a.rar,
 * ex15_ex16.docx. */
bool names_may_hold_work(const char *path);

/* Whether a folder of this name belongs inside one hand-in, as exercises/ or 24_name/ does. */
bool names_is_kit_folder(const char *name);

#endif
