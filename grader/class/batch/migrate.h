/* All that knows of results folders from versions 1.0 and 1.1. Both wrote state/class.json in
 * format 1, and neither kept the rows of its decisions. */
#ifndef GRADER_CLASS_BATCH_MIGRATE_H
#define GRADER_CLASS_BATCH_MIGRATE_H

#include "grader/class/batch/marking.h"

/* Brings a state/class.json to today's format. Any other JSON is left as it is. */
void migrate_cohort(cJSON *json);

/* These are for a folder that has results and no list of decisions. Before the join: gives each row
 * that version 1.1 had seen the version of the work that it was made about. */
void migrate_versions(struct marking *marking);

/* Before deciding: makes a row of each mark, excusal or adjustment in those results that no row
 * speaks of now, so that it stays in force. */
bool migrate_decided(struct marking *marking, const struct cohort *before, struct error *error);

#endif
