/* The report for a terminal: where it ran, a line for each case, the warnings. */
#include "harness/reporting/output.h"

#include "harness/findings/finding.h"
#include "harness/reporting/rows.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    WARNINGS_OF_A_KIND = 2, /* any more are only counted */
    TIME_WIDTH = 8,
};

static void write_setting(const struct bl_options *options,
                          const struct bl_environment *environment, FILE *out)
{
    static const enum bl_fact shown[] = {BL_FACT_GOVERNOR, BL_FACT_TURBO, BL_FACT_SMT,
                                         BL_FACT_AFFINITY, BL_FACT_LOAD};
    char *const *facts = environment->facts;
    fprintf(out, "%s, ", facts[BL_FACT_CPU] ? facts[BL_FACT_CPU] : "CPU unknown");
    if (facts[BL_FACT_COMPILER])
        fprintf(out, "%s, ", facts[BL_FACT_COMPILER]);
    if (options->iterations)
        fprintf(out, "%" PRIu64 " iterations in this process, with no warm-up",
                options->iterations);
    else if (options->budget_s > 0)
        fprintf(out, "%g s a case", options->budget_s);
    else
        fprintf(out, "%" PRIu64 " processes x %" PRIu64 " samples", options->processes,
                options->samples);
    fprintf(out, ", seed %" PRIu64 "\n", options->seed);
    for (size_t i = 0; i < sizeof shown / sizeof *shown; i++)
        fprintf(out, "%s%s %s", i ? ", " : "", bl_fact_id(shown[i]),
                facts[shown[i]] ? facts[shown[i]] : "unknown");
    fputs("\n\n", out);
}

static void write_cell(const char *text, int width, FILE *out)
{
    int padding = width - bl_width_of(text);
    fprintf(out, "  %*s%s", padding > 0 ? padding : 0, "", text);
}

static void write_time(double ns, FILE *out)
{
    write_cell(bl_say_time(ns).text, TIME_WIDTH, out);
}

static void write_counters(const struct bl_result *result, FILE *out)
{
    for (enum bl_work work = 0; work < BL_WORK_COUNT; work++)
        if (result->work[work] > 0)
            fprintf(out, "  %s", bl_say_work(result, work).text);
    const struct bl_process *first = &result->rounds[0].process;
    for (size_t i = 0; i < first->counter_count; i++)
        fprintf(out, "  %s %g", first->counters[i].name,
                bl_counter_median(result, first->counters[i].name));
}

static void write_finding(const struct bl_result *result, FILE *out)
{
    const struct bl_finding *finding = &result->finding;
    fprintf(out, "%s, %s", bl_outcome_id(finding->outcome), bl_say_speed(result->comparison).text);
    if (finding->total_disagrees)
        fprintf(out, ", but %sx in total", bl_say_ratio(finding->total_ratio).text);
    else if (finding->outcome == BL_OUTCOME_UNDECIDED)
        fprintf(out, "; try --budget-s %g", finding->deciding_budget_s);
}

static void write_rival(const struct bl_result *result, FILE *out)
{
    double reach_ns =
        fmax(result->median_ns - result->interval.low, result->interval.high - result->median_ns);
    char reach[32] = "-";
    if (!isnan(reach_ns))
        snprintf(reach, sizeof reach, "%.1f%%", 100 * reach_ns / result->median_ns);
    write_time(result->median_ns, out);
    write_cell(reach, 5, out);
    write_time(result->mean_ns, out);
    write_time(result->cpu_ns, out);
    if (result->comparison) {
        fprintf(out, "  against %s: ", bl_candidate_of(result->baseline->benchmark));
        write_finding(result, out);
    }
}

static void write_builds(const struct bl_result *result, FILE *out)
{
    write_time(result->baseline->median_ns, out);
    write_time(result->median_ns, out);
    write_time(result->mean_ns, out);
    write_time(result->cpu_ns, out);
    fputs("  ", out);
    write_finding(result, out);
}

static void write_details(const struct bl_result *result, FILE *out)
{
    char interval[64] = "-";
    if (!isnan(result->interval.low))
        snprintf(interval, sizeof interval, "%.20s to %.20s",
                 bl_say_time(result->interval.low).text, bl_say_time(result->interval.high).text);
    write_time(result->median_ns, out);
    write_cell(interval, 20, out);
    write_time(result->mean_ns, out);
    write_time(result->cpu_ns, out);
    write_time(result->p95_ns, out);
    write_time(result->spread.iqr, out);
    write_time(result->cold_ns, out);
    fprintf(out, "  %8zu  %6zu", result->spread.outlier_count, result->round_count);
}

struct layout {
    const char *headings;
    void (*write_figures)(const struct bl_result *result, FILE *out);
};

static const struct layout rivals = {"    median      ±      mean       CPU", write_rival};
static const struct layout builds = {"       old       new  new mean   new CPU", write_builds};
static const struct layout details = {"    median              interval      mean       CPU       "
                                      "p95       IQR      cold  outliers  rounds",
                                      write_details};

static void write_cases(const struct bl_study *study, FILE *out)
{
    const struct layout *layout = study->options.details      ? &details
                                  : study->options.two_builds ? &builds
                                                              : &rivals;
    size_t count = study->result_count;
    const struct bl_result **rows = layout == &details ? NULL : bl_rows_of(study, &count);
    int width = 4;
    for (size_t i = 0; i < count; i++) {
        int own =
            bl_width_of(rows ? bl_title_of(study, rows[i]) : study->results[i].benchmark->name);
        width = own > width ? own : width;
    }
    fprintf(out, "%-*s%s\n", width, "case", layout->headings);
    for (size_t i = 0; i < count; i++) {
        const struct bl_result *result = rows ? rows[i] : &study->results[i];
        const char *name = rows ? bl_title_of(study, result) : result->benchmark->name;
        fprintf(out, "%s%*s", name, width - bl_width_of(name), "");
        if (bl_succeeded(result)) {
            layout->write_figures(result, out);
            write_counters(result, out);
        } else {
            if (layout == &builds)
                fprintf(out, "  %s:", bl_candidate_of(result->benchmark));
            fprintf(out, "%s%s: %s", layout == &builds ? " " : "  ",
                    bl_status_id(result->failure.status), result->failure.reason);
        }
        fputc('\n', out);
    }
    free(rows);
}

static void write_evidence(const struct bl_study *study, FILE *out)
{
    fputc('\n', out);
    for (const struct bl_result *result = study->results;
         result < study->results + study->result_count; result++) {
        if (!result->comparison)
            continue;
        fprintf(out, "%s against %s: %s, %s, adjusted p %.2g\n", result->benchmark->name,
                bl_candidate_of(result->baseline->benchmark),
                bl_outcome_id(result->finding.outcome), bl_say_speed(result->comparison).text,
                result->comparison->p_adjusted);
        if (result->finding.reason)
            fprintf(out, "  %s\n", result->finding.reason);
    }
}

static void write_warnings(const struct bl_study *study, FILE *out)
{
    for (size_t first = 0, count; first < study->warning_count; first += count) {
        const char *kind = study->warning_kinds[first];
        count = bl_warnings_alike(study, first);
        size_t shown =
            study->options.details || count <= WARNINGS_OF_A_KIND + 1 ? count : WARNINGS_OF_A_KIND;
        for (size_t i = first; i < first + shown; i++)
            fprintf(out, "%swarning: %s\n", i ? "" : "\n", study->warnings[i]);
        if (shown < count)
            fprintf(out, "warning: %zu more like that (%s). --details lists them.\n", count - shown,
                    kind);
    }
}

void bl_write_table(const struct bl_study *study, const struct bl_environment *environment,
                    FILE *out)
{
    write_setting(&study->options, environment, out);
    write_cases(study, out);
    if (study->options.details && study->comparison_count > 0)
        write_evidence(study, out);
    if (study->comparison_count > 1)
        fprintf(out, "\n%s\n", bl_say_tally(study).text);
    write_warnings(study, out);
}
