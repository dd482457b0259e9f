#include "harness/reporting/document.h"

#include "harness/reporting/output.h"
#include "harness/support.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    WARNINGS_OF_A_KIND = 2, /* any more are only counted */
};

static const struct bl_words nothing = {""};

static struct bl_words say_amount(const struct bl_report *report, double amount)
{
    if (!(amount > 0))
        return nothing;
    return report->unit == BL_NS ? bl_say_time(amount) : bl_say_count(amount);
}

static struct bl_words say_centre(const struct bl_report *report, const struct bl_series *series)
{
    if (!series)
        return nothing;
    return say_amount(report,
                      report->statistic == BL_BY_MEAN ? series->total_ns : series->median_ns);
}

static struct bl_words say_speed(const struct bl_comparison *row, const char *noun)
{
    struct bl_words ratio = bl_say_ratio(row->ratio);
    if (isnan(row->interval.low))
        return bl_say("%sx%s (no interval)", ratio.text, noun);
    return bl_say("%sx%s (%s to %s)", ratio.text, noun, bl_say_ratio(row->interval.low).text,
                  bl_say_ratio(row->interval.high).text);
}

static struct bl_words say_heading(const struct bl_report *report, enum bl_column column)
{
    static const char *const headings[BL_COLUMN_COUNT] = {[BL_COLUMN_CASE] = "case",
                                                          [BL_COLUMN_REACH] = "±",
                                                          [BL_COLUMN_INTERVAL] = "interval",
                                                          [BL_COLUMN_MEAN] = "mean",
                                                          [BL_COLUMN_CPU] = "CPU",
                                                          [BL_COLUMN_P95] = "p95",
                                                          [BL_COLUMN_IQR] = "IQR",
                                                          [BL_COLUMN_COLD] = "cold",
                                                          [BL_COLUMN_OUTLIERS] = "outliers",
                                                          [BL_COLUMN_RUNS] = "runs",
                                                          [BL_COLUMN_OUTCOME] = "outcome",
                                                          [BL_COLUMN_SPEED] = "speed (interval)",
                                                          [BL_COLUMN_P] = "adjusted p",
                                                          [BL_COLUMN_COUNTERS] = "",
                                                          [BL_COLUMN_DETAIL] = ""};
    const char *figure =
        report->unit == BL_INSTRUCTIONS ? "instructions" : bl_statistic_names[report->statistic];
    bool of_new =
        report->two_sides && !report->details && column >= BL_COLUMN_NEW && column <= BL_COLUMN_CPU;
    if (column == BL_COLUMN_OLD)
        return bl_say("old %s", figure);
    return bl_say("%s%s", of_new ? "new " : "",
                  column == BL_COLUMN_NEW ? figure : headings[column]);
}

/* The figures that only a study has, and that it shows with --details. */
static struct bl_words say_further_figure(const struct bl_report *report,
                                          const struct bl_result *result, enum bl_column column)
{
    switch (column) {
    case BL_COLUMN_INTERVAL:
        if (isnan(result->interval.low))
            return nothing;
        return bl_say("%s to %s", say_amount(report, result->interval.low).text,
                      say_amount(report, result->interval.high).text);
    case BL_COLUMN_P95:
        return say_amount(report, result->p95_ns);
    case BL_COLUMN_IQR:
        return say_amount(report, result->spread.iqr);
    case BL_COLUMN_COLD:
        return report->unit == BL_NS ? bl_say_time(result->cold_ns) : nothing;
    case BL_COLUMN_OUTLIERS:
        return bl_say("%zu", result->spread.outlier_count);
    case BL_COLUMN_RUNS:
        return bl_say("%zu", result->round_count);
    default:
        return nothing;
    }
}

static struct bl_words say_measured(const struct bl_report *report, const struct bl_result *result,
                                    enum bl_column column)
{
    double reach_ns =
        fmax(result->median_ns - result->interval.low, result->interval.high - result->median_ns);
    if (column == BL_COLUMN_MEAN && report->unit == BL_NS)
        return bl_say_time(result->mean_ns);
    if (column == BL_COLUMN_CPU && report->unit == BL_NS)
        return bl_say_time(result->cpu_ns);
    if (report->details)
        return say_further_figure(report, result, column);
    if (column == BL_COLUMN_REACH && !report->two_sides && !isnan(reach_ns))
        return bl_say("%.1f%%", 100 * reach_ns / result->median_ns);
    return nothing;
}

static struct bl_words say_figure(const struct bl_report *report, const struct bl_comparison *row,
                                  enum bl_column column)
{
    const struct bl_series *old = row->old, *new = row->new;
    bool tested = bl_outcome_of(row) != BL_OUTCOME_NONE && !report->details;
    if (column == BL_COLUMN_OLD && report->two_sides && !report->details)
        return say_centre(report, old);
    if (!new || new->problem)
        return nothing;
    if (column == BL_COLUMN_NEW)
        return say_centre(report, new);
    if (column == BL_COLUMN_SPEED && tested)
        return say_speed(row, "");
    if (new->measured)
        return say_measured(report, new->measured, column);
    if (column == BL_COLUMN_P && tested)
        return bl_say("%.2g", row->p_adjusted);
    if (column == BL_COLUMN_RUNS && report->two_sides && old)
        return bl_say("%zu, %zu", old->count, new->count);
    return column == BL_COLUMN_RUNS ? bl_say("%zu", new->count) : nothing;
}

static struct bl_phrase say_outcome(const struct bl_report *report, const struct bl_comparison *row)
{
    const char *label = bl_rungs[row->rung].label;
    if (bl_outcome_of(row) == BL_OUTCOME_NONE)
        return (struct bl_phrase){.own = bl_say("%s", label)};
    if (report->two_sides)
        return (struct bl_phrase){.own = bl_say("%s old", label)};
    return (struct bl_phrase){bl_say("%s ", label), bl_old_name(report, row)};
}

struct bl_phrase bl_cell(const struct bl_report *report, const struct bl_comparison *row,
                         enum bl_column column)
{
    if (!row)
        return (struct bl_phrase){.own = say_heading(report, column)};
    bool failed = row->rung == BL_NOT_JUDGED;
    /* With --details, each outcome has a line of its own under the table. */
    bool apart = report->details && bl_outcome_of(row) != BL_OUTCOME_NONE;
    if (column == BL_COLUMN_CASE)
        return (struct bl_phrase){.quoted =
                                      report->details && row->new ? row->new->name : row->name};
    if (column == BL_COLUMN_COUNTERS)
        return (struct bl_phrase){.quoted = row->new ? row->new->counters : NULL};
    if (column == BL_COLUMN_OUTCOME && !apart)
        return say_outcome(report, row);
    if (column == BL_COLUMN_DETAIL && failed)
        return (struct bl_phrase){.quoted = row->detail};
    if (column == BL_COLUMN_DETAIL && row->detail && !apart)
        return (struct bl_phrase){.own = bl_say("%s", row->detail)};
    return (struct bl_phrase){.own = say_figure(report, row, column)};
}

/* Regressions come first, and then failures. The other rivals keep their order, since each is read
 * beside its baseline. Rows of two sides go down the ladder. */
static unsigned place_of(const struct bl_report *report, const struct bl_comparison *row)
{
    if (bl_status_of(row) == BL_EXIT_NO)
        return 0;
    return 1 + (report->two_sides || row->rung == BL_NOT_JUDGED ? row->rung : BL_RUNG_COUNT);
}

static int by_need_of_attention(const void *left, const void *right, void *context)
{
    const struct bl_report *report = ((const struct bl_table *)context)->report;
    size_t i = *(const size_t *)left, j = *(const size_t *)right;
    const struct bl_comparison *a = report->rows[i], *b = report->rows[j];
    double worst_a = fmin(a->ratio, a->total_ratio), worst_b = fmin(b->ratio, b->total_ratio);
    if (place_of(report, a) != place_of(report, b))
        return place_of(report, a) < place_of(report, b) ? -1 : 1;
    if (bl_status_of(a) == BL_EXIT_NO && worst_a != worst_b)
        return worst_a < worst_b ? -1 : 1;
    return (i > j) - (i < j);
}

static bool has_anything(const struct bl_table *table, enum bl_column column)
{
    for (size_t i = 0; i < table->row_count; i++) {
        struct bl_phrase cell = bl_cell(table->report, &table->rows[i], column);
        if (cell.own.text[0] || cell.quoted)
            return true;
    }
    return false;
}

struct bl_table bl_table_of(const struct bl_report *report)
{
    struct bl_table table = {.report = report,
                             .rows = bl_allocate(2 * report->row_count, sizeof *table.rows)};
    size_t *order = bl_allocate(report->row_count, sizeof *order);
    for (size_t i = 0; i < report->row_count; i++)
        order[i] = i;
    if (!report->details)
        qsort_r(order, report->row_count, sizeof *order, by_need_of_attention, &table);
    for (size_t i = 0; i < report->row_count; i++) {
        const struct bl_comparison *row = report->rows[order[i]];
        if (report->details && report->two_sides && row->old)
            table.rows[table.row_count++] =
                (struct bl_comparison){.new = row->old, .rung = BL_BASELINE};
        table.rows[table.row_count++] = *row;
    }
    free(order);
    for (enum bl_column column = 0; column < BL_COLUMN_COUNT; column++)
        if (has_anything(&table, column))
            table.columns[table.column_count++] = column;
    return table;
}

void bl_write_phrase(struct bl_phrase phrase, const struct bl_markup *markup, FILE *out)
{
    fputs(phrase.own.text, out);
    if (phrase.quoted)
        markup->quote(phrase.quoted, out);
}

/* Lines come in blocks, and a block with no lines leaves no trace. */
struct writer {
    const struct bl_report *report;
    const struct bl_markup *markup;
    FILE *out;
    bool begun, in_block;
};

static void write_line(struct writer *writer, const char *own, const char *quoted)
{
    if (!writer->in_block)
        fprintf(writer->out, "%s%s", writer->begun ? "\n" : "", writer->markup->lines_start);
    writer->begun = writer->in_block = true;
    fprintf(writer->out, "%s%s", writer->markup->line_start, own);
    bl_write_phrase((struct bl_phrase){.quoted = quoted}, writer->markup, writer->out);
    fputs(writer->markup->line_end, writer->out);
}

static void end_block(struct writer *writer)
{
    if (writer->in_block)
        fputs(writer->markup->lines_end, writer->out);
    writer->in_block = false;
}

static void write_evidence(struct writer *writer, const struct bl_comparison *row)
{
    if (bl_outcome_of(row) == BL_OUTCOME_NONE)
        return;
    bool in_total = row->rung == BL_SLOWER_IN_TOTAL;
    char *line = bl_format("%s against %s: %s, %s, adjusted p %.2g%s%s", row->new->name,
                           bl_old_name(writer->report, row),
                           in_total ? "slower in total" : bl_outcome_ids[bl_outcome_of(row)],
                           say_speed(row, " the speed").text, row->p_adjusted,
                           row->detail ? "; " : "", row->detail ? row->detail : "");
    write_line(writer, "", line);
    free(line);
}

/* It counts as slower just what the gate does. */
static void write_tally(struct writer *writer, const size_t rungs[BL_RUNG_COUNT])
{
    const struct bl_report *report = writer->report;
    size_t in_total = rungs[BL_SLOWER_IN_TOTAL], unvouched = 0;
    for (size_t i = 0; i < report->row_count; i++)
        unvouched += bl_status_of(report->rows[i]) == BL_EXIT_TROUBLE;
    double mean = bl_geometric_mean_of(report);
    write_line(writer,
               bl_say("%zu slower%s, %zu undecided, %zu faster, %zu the same within %g%%, %zu not "
                      "judged.",
                      rungs[BL_SLOWER] + in_total,
                      in_total ? bl_say(" (%zu only in total)", in_total).text : "",
                      bl_count_outcomes(report, BL_OUTCOME_UNDECIDED) - in_total, rungs[BL_FASTER],
                      rungs[BL_SAME], report->min_effect_percent,
                      rungs[BL_NOT_JUDGED] + rungs[BL_ONLY_IN_OLD])
                   .text,
               NULL);
    if (unvouched > 0)
        write_line(writer, bl_say("A gate cannot vouch for %zu of them.", unvouched).text, NULL);
    if (report->two_sides && bl_count_compared(report) > 1 && !isnan(mean))
        write_line(writer, bl_say("Geometric mean: %.3gx the speed.", mean).text, NULL);
}

static void write_warnings(struct writer *writer)
{
    const struct bl_notes *warnings = &writer->report->warnings;
    for (size_t first = 0, end; first < warnings->count; first = end) {
        const char *kind = warnings->items[first].kind;
        end = first + 1;
        while (kind && end < warnings->count && warnings->items[end].kind == kind)
            end++;
        bool all = writer->report->every_warning || end - first <= WARNINGS_OF_A_KIND + 1;
        size_t shown_end = all ? end : first + WARNINGS_OF_A_KIND;
        for (size_t i = first; i < shown_end; i++)
            write_line(writer, "warning: ", warnings->items[i].text);
        if (!all)
            write_line(writer,
                       bl_say("warning: %zu more like that (%s). --details lists them.",
                              end - shown_end, kind)
                           .text,
                       NULL);
    }
}

void bl_write_document(const struct bl_report *report, const struct bl_markup *markup, FILE *out)
{
    struct writer writer = {.report = report, .markup = markup, .out = out};
    for (size_t i = 0; i < report->heading.count; i++)
        write_line(&writer, report->heading.items[i].kind, report->heading.items[i].text);
    end_block(&writer);
    fputc('\n', out);
    struct bl_table table = bl_table_of(report);
    markup->write_table(&table, out);
    free(table.rows);

    size_t rungs[BL_RUNG_COUNT] = {0};
    for (size_t i = 0; i < report->row_count; i++) {
        rungs[report->rows[i]->rung]++;
        if (report->details)
            write_evidence(&writer, report->rows[i]);
    }
    end_block(&writer);
    if (report->two_sides || report->row_count - rungs[BL_BASELINE] > 1)
        write_tally(&writer, rungs);
    end_block(&writer);
    for (enum bl_rung rung = 0; rung < BL_RUNG_COUNT; rung++)
        if (rungs[rung] > 0 && bl_rungs[rung].outcome == BL_OUTCOME_UNDECIDED)
            write_line(&writer, bl_rungs[rung].meaning, NULL);
    write_warnings(&writer);
    end_block(&writer);
}

static const char *fact_or(const struct bl_environment *environment, enum bl_fact fact,
                           const char *fallback)
{
    return environment->facts[fact] ? environment->facts[fact] : fallback;
}

static struct bl_words say_plan(const struct bl_options *options)
{
    if (options->iterations)
        return bl_say("%" PRIu64 " iterations in this process, with no warm-up",
                      options->iterations);
    if (options->instructions)
        return bl_say("instructions for a call");
    if (options->budget_s > 0)
        return bl_say("%g s a case", options->budget_s);
    return bl_say("%" PRIu64 " processes x %" PRIu64 " samples", options->processes,
                  options->samples);
}

void bl_study_describe(struct bl_study *study, const struct bl_environment *environment)
{
    bl_note(&study->report.heading, "", "%s, %s%s%s, seed %" PRIu64,
            fact_or(environment, BL_FACT_CPU, "CPU unknown"),
            fact_or(environment, BL_FACT_COMPILER, ""),
            environment->facts[BL_FACT_COMPILER] ? ", " : "", say_plan(&study->options).text,
            study->options.seed);
    bl_note(&study->report.heading, "", "governor %s, turbo %s, smt %s, affinity %s, load %s",
            fact_or(environment, BL_FACT_GOVERNOR, "unknown"),
            fact_or(environment, BL_FACT_TURBO, "unknown"),
            fact_or(environment, BL_FACT_SMT, "unknown"),
            fact_or(environment, BL_FACT_AFFINITY, "unknown"),
            fact_or(environment, BL_FACT_LOAD, "unknown"));
}
