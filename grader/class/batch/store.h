/* The state/ folder inside the results: each report under a key that covers all it depends on, and
 * the cohort of the last run that finished. Resuming, regrading and merging all rest on it. */
#ifndef GRADER_CLASS_BATCH_STORE_H
#define GRADER_CLASS_BATCH_STORE_H

#include "grader/class/batch/cohort.h"
#include "grader/engine/report.h"

/* Makes the results folder, private to this user if it is new, and locks it until the descriptor
 * is closed or the process ends. -1 if it is in use, or holds files that are not ours to replace.
 */
int store_claim(const char *out, struct error *error);

/* Fails if writing results to out could change input. Neither needs to exist. */
bool store_check_apart(const char *input, const char *out, struct error *error);

bool store_load_report(const char *out, const struct digest *key, struct report *report,
                       struct error *error);
bool store_save_report(const char *out, const struct digest *key, const struct report *report,
                       struct error *error);

/* Free the cohort either way. */
bool store_load_cohort(const char *out, const struct catalog *catalog, struct cohort *cohort,
                       struct error *error);
bool store_save_cohort(const char *out, const struct cohort *cohort, struct error *error);

/* Replaces out/name in one step, unless it has these contents already. */
bool store_write(const char *out, const char *name, const struct text *contents,
                 struct error *error);

/* A graded source's path below the results folder, which the caller frees. */
char *store_source_name(const struct student *student, const struct exercise *exercise);

/* Gives each graded source in out its copy_key. That is slow beside the rest of a rerun, so it is
 * taken from the last run's cohort, which may be empty, wherever the report is the same. */
bool store_key_copies(const char *out, const struct cohort *before, struct cohort *cohort,
                      struct error *error);
void store_remove(const char *out, const char *name);

/* Streams the cohort as JSON to out/name, a student to a line, with or without the reports. */
bool store_write_json(const char *out, const char *name, const struct cohort *cohort,
                      bool with_reports, struct error *error);

/* Removes what an interrupted run half wrote, pages and sources that are no longer anyone's, and
 * the copies of files in doubt unless someone has edited them. */
void store_sweep(const char *out, const struct cohort *cohort);

#endif
