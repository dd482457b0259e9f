/* The results folder. Its state/ has each report under a key that covers all it depends on, and the
 * cohort of the last run that finished. Resuming, regrading and merging all rest on it. */
#ifndef GRADER_CLASS_BATCH_STORE_H
#define GRADER_CLASS_BATCH_STORE_H

#include "grader/class/batch/cohort.h"
#include "grader/engine/report.h"

#define STORE_COHORT "state/class.json"

/* Makes the results folder, private to this user if it is new, and locks it until the process ends.
 * Fails if it is in use, or holds files that are not ours to replace. */
bool store_claim(const char *out, struct error *error);

/* Fails if writing results to out could change input. Neither needs to exist. */
bool store_check_apart(const char *input, const char *out, struct error *error);

/* The caller frees the report either way. */
bool store_load_report(const char *out, const struct digest *key, struct report *report,
                       struct error *error);
bool store_save_report(const char *out, const struct digest *key, const struct report *report,
                       struct error *error);

/* From any version of the grader up to this one. */
struct cohort *store_load_cohort(const char *out, const struct catalog *catalog,
                                 struct error *error);

/* Streams the cohort, a student to a line: to grades.json with the reports, or to STORE_COHORT. */
bool store_save_cohort(const char *out, const struct cohort *cohort, bool with_reports,
                       struct error *error);

/* Replaces out/name in one step, unless it has these contents already. Frees them. */
bool store_write(const char *out, const char *name, struct text *contents, struct error *error);

/* Paths below the results folder. */
const char *store_report_name(const struct digest *key);
const char *store_source_name(const char *slug, const struct exercise *exercise);

/* Gives each graded source in out its copy_key. That is slow beside the rest of a rerun, so it is
 * taken from the last run's cohort, which may be NULL, wherever the report is the same. */
bool store_key_copies(const char *out, const struct cohort *before, struct cohort *cohort,
                      struct error *error);

/* Removes what an interrupted run half wrote, pages and sources that are no longer anyone's, and
 * the copies of files in doubt unless someone has edited them. */
void store_sweep(const char *out, const struct cohort *cohort);

#endif
