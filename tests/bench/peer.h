/* Runs the harness and Google Benchmark on the same kernels, and reads what they save. */
#ifndef TESTS_BENCH_PEER_H
#define TESTS_BENCH_PEER_H

#include <cjson/cJSON.h>
#include <stdbool.h>

enum {
    PEER_REPETITIONS = 10
};

/* Reads result.json. The caller deletes it. */
cJSON *peer_load(void);

const cJSON *peer_first_of(const cJSON *json, const char *list);

/* Runs the cases that match, ten times each for at least min_time_s. Stores the first room of those
 * times, which come case by case, and returns the seconds that the run took. */
double peer_run_google(const char *program, const char *filter, double min_time_s, bool interleaved,
                       double *times_ns, size_t room);

#endif
