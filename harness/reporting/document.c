/* The sentences around a report's table, and the markup for a terminal and for Markdown. */
#include "harness/reporting/output.h"

#include "harness/support.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WARNINGS_OF_A_KIND = 2, /* any more are only counted */
    COLUMN_GAP = 2,
};

/* Sentences come in blocks, and a block with none leaves no trace. */
struct writer {
    const struct bl_report *report;
    const struct bl_markup *markup;
    FILE *out;
    const char *gap; /* before a block */
    bool in_block;
};

static void write_item(struct writer *writer, const char *own, const char *quoted)
{
    if (!writer->in_block)
        fprintf(writer->out, "%s%s", writer->gap, writer->markup->block_start);
    writer->in_block = true;
    fprintf(writer->out, "%s%s", writer->markup->item_start, own);
    if (quoted)
        writer->markup->quote(quoted, writer->out);
    fputc('\n', writer->out);
}

static void end_block(struct writer *writer)
{
    fputs(writer->in_block ? writer->markup->block_end : "", writer->out);
    writer->in_block = false;
    writer->gap = "\n";
}

static void write_evidence(struct writer *writer, const struct bl_comparison *row)
{
    const char *outcome = bl_outcome_ids[bl_outcome_of(row)];
    BL_TEMPORARY char *line =
        bl_format("%s against %s: %s, %s, adjusted p %.2g%s%s", row->new->name,
                  bl_old_name(writer->report, row),
                  row->rung == BL_SLOWER_IN_TOTAL ? "slower in total" : outcome,
                  bl_say_speed(row, " the speed").text, row->p_adjusted, row->detail ? "; " : "",
                  row->detail ? row->detail : "");
    write_item(writer, "", line);
}

/* It counts as slower just what the gate does. */
static void write_tally(struct writer *writer, const size_t rungs[BL_RUNG_COUNT], size_t unvouched)
{
    const struct bl_report *report = writer->report;
    size_t in_total = rungs[BL_SLOWER_IN_TOTAL], slower = rungs[BL_SLOWER] + in_total;
    size_t undecided = bl_count_compared(report) - slower - rungs[BL_FASTER] - rungs[BL_SAME];
    struct bl_words tally =
        bl_say("%zu slower%s, %zu undecided, %zu faster, %zu the same within %g%%, %zu not judged.",
               slower, in_total ? bl_say(" (%zu only in total)", in_total).text : "", undecided,
               rungs[BL_FASTER], rungs[BL_SAME], report->min_effect_percent,
               rungs[BL_NOT_JUDGED] + rungs[BL_ONLY_IN_OLD]);
    write_item(writer, tally.text, NULL);
    if (unvouched > 0)
        write_item(writer, bl_say("A gate cannot vouch for %zu of them.", unvouched).text, NULL);
    double mean = report->geometric_mean;
    if (report->two_sides && bl_count_compared(report) > 1 && !isnan(mean))
        write_item(writer, bl_say("Geometric mean: %.3gx the speed.", mean).text, NULL);
}

static void write_warnings(struct writer *writer, const struct bl_notes *warnings)
{
    for (size_t first = 0, end; first < warnings->count; first = end) {
        const char *kind = warnings->items[first].kind;
        end = first + 1;
        while (kind && end < warnings->count && warnings->items[end].kind == kind)
            end++;
        bool all = writer->report->every_warning || end - first <= WARNINGS_OF_A_KIND + 1;
        size_t hidden = all ? 0 : end - first - WARNINGS_OF_A_KIND;
        for (size_t i = first; i < end - hidden; i++)
            write_item(writer, "warning: ", warnings->items[i].text);
        if (hidden > 0)
            write_item(writer, "warning: ",
                       bl_say("%zu more like that (%s). --details lists them.", hidden, kind).text);
    }
}

void bl_write_document(const struct bl_report *report, const struct bl_markup *markup, FILE *out)
{
    struct writer writer = {.report = report, .markup = markup, .out = out, .gap = ""};
    for (size_t i = 0; i < report->heading.count; i++)
        write_item(&writer, report->heading.items[i].kind, report->heading.items[i].text);
    end_block(&writer);
    fputc('\n', out);
    struct bl_table table = bl_table_of(report);
    markup->write_table(&table, out);
    free(table.lines);

    size_t rungs[BL_RUNG_COUNT] = {0}, unvouched = 0;
    for (size_t i = 0; i < report->row_count; i++) {
        rungs[report->rows[i]->rung]++;
        unvouched += bl_status_of(report->rows[i]) == BL_EXIT_TROUBLE;
        if (report->details && bl_outcome_of(report->rows[i]) != BL_OUTCOME_NONE)
            write_evidence(&writer, report->rows[i]);
    }
    end_block(&writer);
    if (report->two_sides || report->row_count - rungs[BL_BASELINE] > 1)
        write_tally(&writer, rungs, unvouched);
    end_block(&writer);
    for (enum bl_rung rung = 0; rung < BL_RUNG_COUNT; rung++)
        if (rungs[rung] > 0 && bl_rungs[rung].outcome == BL_OUTCOME_UNDECIDED)
            write_item(&writer, bl_rungs[rung].meaning, NULL);
    write_warnings(&writer, &report->warnings);
    end_block(&writer);
}

/* Spaces are owed until there is something to write after them, so that no line ends in any. */
static void write_aligned_table(const struct bl_table *table, FILE *out)
{
    for (const struct bl_line *line = table->lines; line < table->lines + table->count; line++) {
        int owed = 0;
        for (enum bl_column column = 0; column < BL_COLUMN_COUNT; column++) {
            const struct bl_phrase *cell = &line->cells[column];
            int padding = (int)fmax(0, table->widths[column] - bl_width_of(cell));
            int before = bl_holds_words(column) ? 0 : padding;
            if (table->widths[column] == 0)
                continue;
            /* A quoted detail says why the case was not judged, and follows those words at once. */
            owed = column == BL_COLUMN_DETAIL && cell->quoted ? COLUMN_GAP : owed + before;
            if (bl_width_of(cell) > 0) {
                fprintf(out, "%*s%s%s", owed, "", cell->own.text, cell->quoted ? cell->quoted : "");
                owed = 0;
            }
            owed += padding - before + COLUMN_GAP;
        }
        fputc('\n', out);
    }
}

static void write_as_it_is(const char *text, FILE *out)
{
    fputs(text, out);
}

void bl_write_text(const struct bl_report *report, FILE *out)
{
    bl_write_document(report, &(struct bl_markup){"", "", "", write_as_it_is, write_aligned_table},
                      out);
}

/* Users' text goes in a code span. Escaping would not do, because a forge still makes links and
 * mentions of escaped text. The span's fence is longer than any run of backticks inside it. */
static void write_code_span(const char *text, bool in_table, FILE *out)
{
    size_t longest = 0;
    for (const char *run = text; (run = strchr(run, '`')); run += strspn(run, "`"))
        longest = strspn(run, "`") > longest ? strspn(run, "`") : longest;
    BL_TEMPORARY char *fence = memset(bl_allocate(longest + 2, 1), '`', longest + 1);
    const char *space = longest > 0 || !*text ? " " : "";
    fprintf(out, "%s%s", fence, space);
    for (; *text; text++)
        fprintf(out, "%s%c", in_table && *text == '|' ? "\\" : "", *text);
    fprintf(out, "%s%s", space, fence);
}

static void quote_in_markdown(const char *text, FILE *out)
{
    write_code_span(text, false, out);
}

static void write_markdown_table(const struct bl_table *table, FILE *out)
{
    for (const struct bl_line *line = table->lines; line < table->lines + table->count; line++) {
        for (enum bl_column column = 0; column < BL_COLUMN_COUNT; column++) {
            if (table->widths[column] == 0)
                continue;
            fprintf(out, "| %s", line->cells[column].own.text);
            if (line->cells[column].quoted)
                write_code_span(line->cells[column].quoted, true, out);
            fputc(' ', out);
        }
        fputs("|\n", out);
        if (line > table->lines)
            continue;
        for (enum bl_column column = 0; column < BL_COLUMN_COUNT; column++)
            if (table->widths[column] > 0)
                fputs(bl_holds_words(column) ? "|---" : "|--:", out);
        fputs("|\n", out);
    }
}

void bl_write_markdown(const struct bl_report *report, FILE *out)
{
    bl_write_document(
        report, &(struct bl_markup){"", "- ", "", quote_in_markdown, write_markdown_table}, out);
}

void bl_study_describe(struct bl_study *study, const struct bl_environment *environment)
{
    const struct bl_options *options = &study->options;
    const char *facts[BL_FACT_COUNT], *compiler = environment->facts[BL_FACT_COMPILER];
    for (enum bl_fact fact = 0; fact < BL_FACT_COUNT; fact++)
        facts[fact] = environment->facts[fact] ? environment->facts[fact] : "unknown";
    struct bl_words plan =
        bl_say("%" PRIu64 " processes x %" PRIu64 " samples", options->processes, options->samples);
    if (options->iterations)
        plan =
            bl_say("%" PRIu64 " iterations in this process, with no warm-up", options->iterations);
    else if (options->instructions)
        plan = bl_say("the instructions in a call");
    else if (options->budget_s > 0)
        plan = bl_say("%g s a case", options->budget_s);
    bl_note(&study->report.heading, "", "%s%s, %s%s%s, seed %" PRIu64,
            environment->facts[BL_FACT_CPU] ? "" : "CPU ", facts[BL_FACT_CPU],
            compiler ? compiler : "", compiler ? ", " : "", plan.text, options->seed);
    bl_note(&study->report.heading, "", "governor %s, turbo %s, smt %s, affinity %s, load %s",
            facts[BL_FACT_GOVERNOR], facts[BL_FACT_TURBO], facts[BL_FACT_SMT],
            facts[BL_FACT_AFFINITY], facts[BL_FACT_LOAD]);
}
