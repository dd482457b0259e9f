#include "tests/bench/peer.h"

#include "grader/base/json.h"
#include "tests/bench/trial.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

cJSON *peer_load(void)
{
    struct error error = {0};
    cJSON *json = json_load("result.json", 1 << 24, &error);
    if (!json)
        errx(EXIT_FAILURE, "%s", error.message);
    return json;
}

const cJSON *peer_first_of(const cJSON *json, const char *list)
{
    return cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(json, list), 0);
}

double peer_run_google(const char *program, const char *filter, double min_time_s, bool interleaved,
                       double *times_ns, size_t room)
{
    char *line = text_format(
        "exec \"$0\" --benchmark_filter=%s --benchmark_min_time=%g --benchmark_repetitions=%d "
        "--benchmark_enable_random_interleaving=%s --benchmark_out=result.json 2>/dev/null",
        filter, min_time_s, PEER_REPETITIONS, interleaved ? "true" : "false");
    double seconds = trial_time("sh", "-c", line, program, NULL);
    free(line);
    cJSON *json = peer_load();
    size_t count = 0;
    for (const cJSON *row = peer_first_of(json, "benchmarks"); row && count < room; row = row->next)
        if (strcmp(json_string(row, "run_type", ""), "iteration") == 0)
            times_ns[count++] = json_number(row, "real_time", 0);
    if (count < room)
        errx(EXIT_FAILURE, "%s gave %zu times, not %zu", program, count, room);
    cJSON_Delete(json);
    return seconds;
}
