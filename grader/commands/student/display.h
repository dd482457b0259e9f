/* What several of the student's commands print, on standard output. */
#ifndef GRADER_COMMANDS_STUDENT_DISPLAY_H
#define GRADER_COMMANDS_STUDENT_DISPLAY_H

#include "grader/commands/student/student.h"

void display_report(const struct student_context *context, const struct report *report);

/* Prints a line that holds paths or messages, with anything that could steer a terminal spelled
 * out. */
__attribute__((format(printf, 1, 2))) void display_line(const char *format, ...);

/* Names an exercise, the chapter to read and the file to edit. */
void display_introduction(const struct exercise *exercise);

/* What the report cannot know: that the header is stale, or that the work would count 0. */
void display_cautions(const struct student_context *context, const struct exercise *exercise,
                      const struct text *source, const struct report *report);

void display_debrief(const struct exercise *exercise);

/* After a pass: any debrief, what to try, and any lab that follows. Returns the exercise to do
 * next, or NULL. */
const struct exercise *display_solved(const struct student_context *context,
                                      const struct exercise *exercise, enum regrading regrading);
void display_all_solved(const struct student_context *context);

/* A table of the course: a row for each exercise, under its part's heading where one begins. */
void display_row(const struct student_context *context, const struct exercise *exercise,
                 const struct assessment *assessment);

void display_bar(const struct student_context *context, const struct course_progress *course);

#endif
