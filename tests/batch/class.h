/* For tests that build a small class in the scratch folder and grade it as an instructor does. The
 * hand-ins lie in in/, and the results go to out/. */
#ifndef TESTS_BATCH_CLASS_H
#define TESTS_BATCH_CLASS_H

#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <stddef.h>

/* Runs shell commands in the scratch folder, fails unless each succeeds, and returns what they
 * print. `good PATH` writes an ex15.c that scores 100, `poor PATH` one that scores 25 and `starter
 * PATH` the starter. `grade` and `merge` are the commands. */
const char *sh(const char *script);

/* The same for a script whose last command may fail. */
struct shell_result try_sh(const char *script);

/* Write e.csv: a Canvas export, or a Moodle worksheet, with these rows under the titles
 *     Student,ID,SIS Login ID,Section,Lab (7)
 *     Identifier,Full name,Status,Group,Due date,Last modified (submission),Maximum Grade,Grade */
void canvas(const char *rows);
void moodle(const char *rows);

/* Writes c.json with these fields, in which ' stands for ". */
void course(const char *fields);

/* Grade in/ with these options, with e.csv and c.json if they exist, and with --ex 15 unless the
 * options have an --ex. graded demands the status 0 and returns the summary. refused demands 2, and
 * returns the complaint. */
const char *graded(const char *options);
const char *refused(const char *options);

/* A file below out/. */
const char *result(const char *name);

/* The last cell of each student's row of the filled gradebook, as "100||25". */
const char *marks(void);

size_t question_count(void);

/* Writes a copy of questions.csv in which the row that holds the words has these seven answers:
 * use_file,belongs_to,mark,adjust,excused,submitted,comment. */
void answer(const char *file, const char *words, const char *answers);

/* All of feedback.zip as "[name]contents", also what lies in the archives inside it. */
const char *uploads(void);

#define assert_marks(expected) ck_assert_str_eq(marks(), expected)
#define assert_asks(count, words)                                                                  \
    do {                                                                                           \
        assert_contains(result("questions.csv"), words);                                           \
        ck_assert_msg(question_count() == (count), "%s", result("questions.csv"));                 \
    } while (0)
#define assert_asks_nothing() assert_asks(0, "question")

#endif
