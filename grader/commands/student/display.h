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

/* After a pass: a lab's debrief alone, or that with what to try next and any lab that follows. */
void display_debrief(const struct exercise *exercise);
void display_solved(const struct student_context *context, const struct exercise *exercise);
void display_all_solved(const struct student_context *context);

/* A table of the course: a row for each exercise, under its part's heading where one begins. */
void display_row(const struct student_context *context, const struct exercise *exercise,
                 const struct assessment *assessment);

struct solved_count {
    size_t solved, total;
};

void display_bar(const struct student_context *context, struct solved_count exercises,
                 struct solved_count labs);

#endif
