/* Runs the student's cases with the real harness, reads back the results that it saved, and prints
 * the claim that they draw. The harness starts this program again for every process, and those
 * never get past bl_main. Its header comes first, so the compiler checks ex67.h against it. */
#include "harness/benchlings.h"

#include "grader/course/67_study/protocol.h"
#include "grader/live/live.h"
#include "harness/running/cases.h"
#include "harness/running/options.h"
#include "harness/support.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <sys/mman.h>

/* A look-up is warm within microseconds, and the harness's usual plan would take a minute. */
#define USUAL_OPTIONS "--warmup-ms 10 --warmup-cap-ms 50 --samples 20 --sample-us 500"

static const char expectation[] = "The harness compares the two rivals at each of your sizes.";

static const char *string_field(const cJSON *object, const char *name)
{
    const char *string = cJSON_GetStringValue(cJSON_GetObjectItem(object, name));
    return string ? string : "unknown";
}

static double number_field(const cJSON *object, const char *name)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, name));
}

static const cJSON *entry_named(const cJSON *list, const char *name)
{
    const cJSON *entry;
    cJSON_ArrayForEach(entry, list)
        if (strcmp(string_field(entry, "name"), name) == 0)
            return entry;
    return NULL;
}

static cJSON *read_json(const char *path)
{
    FILE *file = fopen(path, "re");
    BL_TEMPORARY char *text = NULL;
    cJSON *json = file && getdelim(&text, &(size_t){0}, '\0', file) > 0 ? cJSON_Parse(text) : NULL;
    if (file)
        fclose(file);
    return json;
}

/* The harness's name for a group ends with the parameter, if there is one. */
static char *bare_group(const struct bl_case *rival)
{
    char *group = bl_format("%s", rival->group), *slash = strrchr(group, '/'), *end;
    if (slash && strtoll(slash + 1, &end, 10) == rival->parameter && end > slash + 1 && !*end)
        *slash = '\0';
    return group;
}

static struct comparison comparison_from(const cJSON *saved, const cJSON *json,
                                         const struct bl_case *rival)
{
    const char *baseline = string_field(json, "baseline"), *verdict = string_field(json, "verdict");
    const cJSON *cases = cJSON_GetObjectItem(saved, "cases");
    return (struct comparison){
        .group = bare_group(rival),
        .parameter = rival->parameter,
        .baseline = baseline + strlen(rival->group) + 1,
        .rival = bl_candidate_of(rival),
        .baseline_ns = number_field(entry_named(cases, baseline), "median_ns"),
        .rival_ns = number_field(entry_named(cases, rival->name), "median_ns"),
        .speedup = number_field(json, "ratio"),
        .low = number_field(json, "ci_low"),
        .high = number_field(json, "ci_high"),
        .verdict = strcmp(verdict, "faster") == 0   ? FASTER
                   : strcmp(verdict, "slower") == 0 ? SLOWER
                                                    : NOT_SHOWN};
}

static void print_claim(struct claim claim)
{
    claim.conditions[sizeof claim.conditions - 1] = '\0';
    puts("\nYour claim:");
    if (claim.from_size == 0) {
        live_row("the work", "no size from which the hash set is shown to be faster");
    } else {
        live_row("the work", "look-ups among %" PRId64 " keys or more, of which %s succeed",
                 claim.from_size, live_percent(claim.hit_share).text);
        live_row("the unit", "one look-up at that size: %s, against the baseline's %s",
                 units_time(claim.rival_ns).text, units_time(claim.baseline_ns).text);
    }
    live_row("the baseline", "%s", claim.baseline ? claim.baseline : "");
    live_row("the threshold", "at least %g times as fast", claim.min_speedup);
    live_row("the conditions", "%s", claim.conditions);
}

/* draw_claim is promised every graded group, so it is not asked if one is missing. */
static void conclude(const cJSON *saved)
{
    struct comparison comparisons[SIZE_LIMIT];
    size_t case_count, count = 0, graded = 0;
    const struct bl_case *cases = bl_cases(&case_count);
    for (const struct bl_case *item = cases; item < cases + case_count; item++) {
        if (strncmp(item->group, UNGRADED_PREFIX, strlen(UNGRADED_PREFIX)) == 0)
            continue;
        graded++;
        const cJSON *json = entry_named(cJSON_GetObjectItem(saved, "comparisons"), item->name);
        if (json && count < SIZE_LIMIT)
            comparisons[count++] = comparison_from(saved, json, item);
    }
    if (count == 0 || graded != RIVAL_COUNT * count) {
        printf("\nNo claim is drawn. It needs up to %d groups of two cases, all of them compared.\n"
               "Graded cases: %zu. Comparisons: %zu.\n",
               SIZE_LIMIT, graded, count);
        return;
    }
    const cJSON *environment = cJSON_GetObjectItem(saved, "environment");
    print_claim(draw_claim(
        &(struct results){.comparisons = comparisons,
                          .count = count,
                          .processor = bl_format("%.99s", string_field(environment, "cpu")),
                          .compiler = bl_format("%.99s", string_field(environment, "compiler"))}));
    live_expect(true, expectation);
}

int main(int argc, char **argv)
{
    (void)argc;
    /* The results go to a file in memory, unless a later --json names another. */
    const char *chosen = getenv("HARNESS");
    char *line = bl_format(USUAL_OPTIONS " --json /proc/self/fd/%d %s",
                           memfd_create("results", MFD_CLOEXEC), chosen ? chosen : "");
    char **arguments = bl_allocate(strlen(line), sizeof *arguments);
    int count = 0;
    for (char *word = argv[0]; word; word = strtok_r(line, " ", &line))
        arguments[count++] = word;
    live_expect(false, expectation);
    int status = bl_main(count, arguments);
    struct bl_options options;
    free(bl_parse_options(count, arguments, &options));
    cJSON *saved = status <= 1 ? read_json(options.json) : NULL;
    if (saved)
        conclude(saved);
    cJSON_Delete(saved);
    return status;
}
