/* A file of results, whichever tool wrote it, reduced to one series for each case. */
#ifndef GRADER_COMMANDS_ANALYST_COMPARE_RECORDING_H
#define GRADER_COMMANDS_ANALYST_COMPARE_RECORDING_H

#include "grader/base/json.h"
#include "harness/findings/report.h"

struct recording {
    /* The caller sets these. */
    const char *path;
    enum bl_statistic statistic; /* what each run's time is to be */
    bool ignore_layout;
    struct bl_notes *warnings;
    struct error *error; /* once it is set, nothing more is added, so a reader need not stop */
    /* The reader sets the rest. */
    const char *tool;
    const char *caution; /* about every file of this kind, or NULL */
    enum bl_unit unit;
    bool single_calls;         /* each time is of one call, so together they show the tail */
    cJSON *setting;            /* what it says about its machine and build; may be NULL */
    double min_effect_percent; /* of the run that saved it; NAN if it does not say */
    bool two_sides;            /* it is from `benchlings ab` */
    cJSON *unmatched;          /* the cases that only one of those sides had; may be NULL */
    struct bl_series *series;  /* with room for the limit, so that they never move */
    double *keys;              /* one for each series */
    size_t series_count, time_count;
    void *names; /* a search tree of the series */
};

/* Call recording_free whatever the outcome. */
bool recording_load(struct recording *recording);
void recording_free(struct recording *recording);

/* NULL if there is none of that name. */
struct bl_series *recording_find(const struct recording *recording, const char *name);

/* The rest is for the readers. */

static inline cJSON *field_of(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

/* Each says why in the error if it cannot go on. */
void recording_read_benchlings(cJSON *json, struct recording *recording);
void recording_read_google(cJSON *json, struct recording *recording);
void recording_read_hyperfine(cJSON *json, struct recording *recording);
void recording_read_column(char *text, struct recording *recording);

/* Finds or adds the series with this name and key. Several of one name differ in their keys, and
 * the later ones are shown with " #2", " #3" and so on. The key NAN always adds one. NULL after an
 * error. */
struct bl_series *recording_series(struct recording *recording, const char *name, double key);

/* A time that is not usable, such as NAN, becomes the series' problem. A total that
 * is not usable is taken to be the time. */
void recording_add_run(struct recording *recording, struct bl_series *series, struct bl_run run);

/* The same for a time in any unit. */
void recording_add_time(struct recording *recording, struct bl_series *series, double time,
                        double unit_ns);

/* The nanoseconds in a unit such as "ms" or "seconds", or 0 if the word is none. */
double recording_unit_ns(const char *word, size_t length);

/* The first problem sticks. */
__attribute__((format(printf, 2, 3))) void series_reject(struct bl_series *series,
                                                         const char *format, ...);

#endif
