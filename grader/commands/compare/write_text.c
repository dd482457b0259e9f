#include "grader/commands/compare/comparison.h"

#include "grader/base/units.h"
#include "harness/wording.h"

static void write_file(const char *label, const struct recording *file, struct text *out)
{
    text_add(out, "%s: %s (%s", label, file->path, file->format->tool);
    if (file->aggregate_rows || file->error_rows)
        text_add(out, "; %s and %s set aside", units_of(file->aggregate_rows, "aggregate row").text,
                 units_of(file->error_rows, "error row").text);
    text_add(out, ")\n");
}

static void write_pairing(const struct pairing *pairing, const struct bl_comparison *comparison,
                          struct text *out)
{
    text_add(out, "\n%s: %s\n  %s (n=%zu) to %s (n=%zu)\n  %s\n", pairing->name,
             bl_say_verdict(comparison->verdict), bl_say_time(pairing->median_ns[OLD]).text,
             pairing->series[OLD]->count, bl_say_time(pairing->median_ns[NEW]).text,
             pairing->series[NEW]->count, bl_say_evidence(comparison).text);
}

static void write_remarks(const char *label, const struct remarks *remarks, struct text *out)
{
    for (size_t i = 0; i < remarks->count; i++)
        text_add(out, "%s: %s\n", label, remarks->lines[i]);
}

void comparison_write_tally(const struct file_comparison *compared, struct text *out)
{
    size_t tally[3] = {0};
    for (size_t i = 0; i < compared->count; i++)
        tally[compared->comparisons[i].verdict]++;
    text_add(out, "%zu faster, %zu slower, %zu not shown, with a minimum effect of %g%%.",
             tally[BL_FASTER], tally[BL_SLOWER], tally[BL_NOT_SHOWN], compared->min_effect_percent);
    if (compared->count > 1)
        text_add(out, " Geometric mean: %.3gx the speed.", compared->geometric_mean);
}

void comparison_write_text(const struct file_comparison *compared, struct text *out)
{
    write_file("old", compared->files[OLD], out);
    write_file("new", compared->files[NEW], out);
    for (size_t i = 0; i < compared->count; i++)
        write_pairing(&compared->pairings[i], &compared->comparisons[i], out);
    text_add(out, "\n");
    comparison_write_tally(compared, out);
    text_add(out, "\n\n");
    write_remarks("only in old", &compared->unmatched[OLD], out);
    write_remarks("only in new", &compared->unmatched[NEW], out);
    write_remarks("set aside", &compared->set_aside, out);
    write_remarks("warning", &compared->warnings, out);
}
