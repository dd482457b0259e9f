/* A file of benchmark results, whichever tool wrote it, reduced to one series for each case. */
#ifndef GRADER_COMMANDS_ANALYST_COMPARE_RECORDING_H
#define GRADER_COMMANDS_ANALYST_COMPARE_RECORDING_H

#include "grader/base/json.h"
#include "grader/commands/analyst/compare/remarks.h"

enum statistic {
    STATISTIC_MEDIAN,
    STATISTIC_MEAN,
    STATISTIC_CPU,
    STATISTIC_COUNT
};

extern const char *const statistic_names[STATISTIC_COUNT];

enum work {
    WORK_BYTES,
    WORK_ITEMS,
    WORK_COUNT
};

extern const char *const work_names[WORK_COUNT];

struct series {
    char *name;       /* safe to show, and unique in its file */
    double *times_ns; /* in the order recorded: one for each process, repetition or run */
    size_t count;
    double p95_ns;    /* NAN unless the file says enough about the tail */
    double *means_ns; /* one for each time, where those are medians; otherwise NULL */
    double work_per_call[WORK_COUNT]; /* 0 where the file does not say */
    size_t failed_count;              /* runs whose exit status was not 0 */
    double exit_status;               /* of those; NAN if they differ or a signal ended one */
    char *problem;                    /* why it cannot be compared, or NULL */
};

struct recording {
    char *path;               /* safe to show */
    enum statistic statistic; /* what its times are */
    const struct recording_format *format;
    cJSON *setting; /* what the file says about its machine and build; may be NULL */
    struct series *series;
    size_t series_count, time_count;
    size_t aggregate_rows, error_rows; /* set aside */
    struct remarks warnings;
};

struct recording_format {
    const char *tool;
    const char *list;    /* the top-level array that marks this format */
    const char *setting; /* the top-level object about the machine, or NULL */
    const char *unit;    /* what one time stands for, in the plural */
    const char *advice;  /* how to record more of them */
    bool (*read)(const cJSON *json, struct recording *recording, struct error *error);
};

extern const struct recording_format benchlings_format, google_format, hyperfine_format;

/* Start with only the statistic set, and call recording_free whatever the outcome. */
bool recording_load(const char *path, struct recording *recording, struct error *error);
void recording_free(struct recording *recording);

/* NULL if there is none of that name. */
struct series *recording_find(const struct recording *recording, const char *name);

/* The total time, for one call: in each process, repetition or run, and over them all. */
const double *series_means_ns(const struct series *series);
double series_mean_ns(const struct series *series);

/* The rest is for the readers. */

/* Adds a series. A name that is taken gets " #2", " #3" and so on. NULL past the limit. */
struct series *recording_add_series(struct recording *recording, const char *name,
                                    struct error *error);

/* A value that is not a usable time becomes the series' problem. False past the limit. */
bool recording_add_time(struct recording *recording, struct series *series, const cJSON *value,
                        double unit_ns, struct error *error);

/* The first problem sticks. */
__attribute__((format(printf, 2, 3))) void series_reject(struct series *series, const char *format,
                                                         ...);

#endif
