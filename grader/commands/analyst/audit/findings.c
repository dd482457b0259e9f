/* The list of findings, and the report as text or as JSON. */
#include "grader/base/json.h"
#include "grader/commands/analyst/audit/audit.h"
#include "grader/engine/kit.h"
#include "grader/engine/report.h"

enum {
    AUDIT_FORMAT = 1,
    INDENT = 4,
    SHOWN_ITEMS = 3, /* of a longer list */
};

static const struct {
    const char *key, *heading, *mark;
} levels[] = {
    [FAULT] = {"faults", "Faults", "✗"},
    [NOTE] = {"notes", "Notes", "·"},
    [NOT_CHECKED] = {"not_checked", "Not checked", "?"},
};

static bool is_like(const struct finding *a, const struct finding *b)
{
    if (a->timing && b->timing)
        return strcmp(a->id, b->id) == 0 && strcmp(a->timing->lines, b->timing->lines) == 0;
    return strcmp(a->message, b->message) == 0;
}

void findings_add(struct audit *audit, struct finding finding, const struct figure *figure)
{
    size_t index = 0;
    while (index < audit->finding_count && !is_like(&audit->findings[index], &finding))
        index++;
    if (index == audit->finding_count) {
        audit->findings = memory_grow(audit->findings, audit->finding_count++, sizeof finding);
        audit->findings[index] = finding;
    }
    if (figure)
        audit->findings[index].concerns[figure - audit->figures] = true;
}

void findings_skip(struct audit *audit, const char *id, const char *message)
{
    findings_add(audit, (struct finding){NOT_CHECKED, id, .message = message}, NULL);
}

size_t findings_count(const struct audit *audit, enum level level)
{
    size_t count = 0;
    for (size_t i = 0; i < audit->finding_count; i++)
        if (audit->findings[i].level == level)
            count++;
    return count;
}

/* Any of the report's words may hold the name of a file. */
static const char *clean(const char *string)
{
    return arena_take(&lasting_arena, text_clean(string));
}

/* All but the figure's value, so that like figures can be merged. */
static const char *describe(const struct figure *figure)
{
    const struct statistic *statistic = &figure->statistic;
    const char *verb = statistic->is_rate ? "is a rate from" : "is";
    struct text text = {0};
    if (figure->timing_count > 1)
        text_add(&text, "is computed from several timings");
    else if (!statistic->name)
        text_add(&text, "depends on the clock, but the audit cannot tell how");
    else if (statistic->count == 1)
        text_add(&text, "comes from one interval");
    else if (strcmp(statistic->name, "rank") == 0)
        text_add(&text, "%s number %g, from the shortest, of %zu intervals", verb, statistic->rank,
                 statistic->count);
    else
        text_add(&text, "%s the %s%s of %zu intervals", verb, statistic->name,
                 statistic->rank > 0 ? "" : " or total", statistic->count);
    if (statistic->was_tested && statistic->left_out > 0)
        text_add(&text, ", after %zu that it leaves out", statistic->left_out);
    else if (statistic->was_tested && statistic->count > 1)
        text_add(&text, ", and the first counts");
    for (size_t i = 0; i < figure->timing_count; i++)
        text_add(&text, "%s at %s on %s", i == 0 ? ". Timed" : ", and", figure->timings[i].lines,
                 clock_name(figure->timings[i].clock));
    return lasting_text(&text);
}

static void add_paragraph(const char *mark, const char *words, struct text *out)
{
    text_add(out, "  %s ", mark);
    report_add_wrapped(out, clean(words), INDENT);
}

/* A loop may print hundreds of like lines. The first few stand for them all. */
static void write_figures(struct audit *audit, struct text *out)
{
    const char *descriptions[FIGURE_LIMIT];
    size_t hidden_count = 0, quoted_line = SIZE_MAX;
    for (size_t i = 0; i < audit->figure_count; i++) {
        size_t number = audit->figures[i].number, like_count = 0;
        descriptions[i] = describe(&audit->figures[i]);
        for (size_t j = 0; j < i; j++)
            if (strcmp(descriptions[i], descriptions[j]) == 0)
                like_count++;
        if (like_count >= SHOWN_ITEMS) {
            hidden_count++;
            continue;
        }
        if (audit->output.numbers[number].line != quoted_line)
            text_add(out, "  \"%s\"\n", output_line(audit, number));
        quoted_line = audit->output.numbers[number].line;
        add_paragraph(" ", LASTING("%s %s.", output_number(audit, number), descriptions[i]), out);
    }
    if (hidden_count > 0)
        text_add(out, "  And %s like these.\n", units_of(hidden_count, "figure").text);
}

static void write_finding(struct audit *audit, const struct finding *finding, struct text *out)
{
    const char *words = finding->message, *numbers = "", *mark = levels[finding->level].mark;
    size_t count = 0;
    for (size_t i = 0; i < audit->figure_count; i++) {
        size_t number = audit->figures[i].number;
        if (!finding->concerns[i])
            continue;
        if (count == 0 && finding->timing) {
            text_add(out, "  %s %s: \"%s\"\n", mark, clean(finding->timing->lines),
                     output_line(audit, number));
            mark = " ";
        }
        if (count++ <= SHOWN_ITEMS)
            numbers = LASTING("%s%s%s", numbers, *numbers ? ", " : "",
                              count > SHOWN_ITEMS ? "and more" : output_number(audit, number));
    }
    if (finding->timing ? count > 1 : count > 0 && count < audit->figure_count)
        words = LASTING("%s This concerns %s.", words, numbers);
    if (finding->chapter)
        words = LASTING("%s Read book/%s", words, finding->chapter);
    add_paragraph(mark, words, out);
}

void findings_write_text(struct audit *audit, struct text *out)
{
    text_add(out, "%s: %s, %s traced, %s\n\nFigures\n", clean(audit->files[0]),
             units_of(audit->reading_count, "clock reading").text,
             units_of(audit->figure_count, "figure").text, units_of(audit->run_count, "run").text);
    write_figures(audit, out);
    for (enum level level = 0; level < LEVELS; level++) {
        if (findings_count(audit, level) > 0)
            text_add(out, "\n%s\n", levels[level].heading);
        else if (level == FAULT)
            text_add(out, "\nNo fault was found. That does not show that the figures are right.\n");
        for (size_t i = 0; i < audit->finding_count; i++)
            if (audit->findings[i].level == level)
                write_finding(audit, &audit->findings[i], out);
    }
}

static cJSON *add_object(cJSON *array)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToArray(array, json);
    return json;
}

static void add_timing(const struct timing *timing, cJSON *json)
{
    cJSON_AddStringToObject(json, "lines", clean(timing->lines));
    cJSON_AddStringToObject(json, "clock", clock_name(timing->clock));
}

static void add_figure(struct audit *audit, const struct figure *figure, cJSON *json)
{
    const struct statistic *statistic = &figure->statistic;
    cJSON_AddStringToObject(json, "value", output_number(audit, figure->number));
    cJSON_AddStringToObject(json, "text", output_line(audit, figure->number));
    cJSON_AddStringToObject(json, "statistic", statistic->name ? statistic->name : "unknown");
    if (statistic->name)
        cJSON_AddNumberToObject(json, "intervals", (double)statistic->count);
    if (statistic->was_tested)
        cJSON_AddNumberToObject(json, "left_out", (double)statistic->left_out);
    if (statistic->rank > 0)
        cJSON_AddNumberToObject(json, "rank", statistic->rank);
    if (statistic->is_rate)
        cJSON_AddTrueToObject(json, "rate");
    cJSON *timings = cJSON_AddArrayToObject(json, "timings");
    for (size_t i = 0; i < figure->timing_count; i++)
        add_timing(&figure->timings[i], add_object(timings));
}

static void add_finding(struct audit *audit, const struct finding *finding, cJSON *json)
{
    cJSON_AddStringToObject(json, "id", finding->id);
    cJSON_AddStringToObject(json, "message", clean(finding->message));
    if (finding->chapter)
        cJSON_AddStringToObject(json, "chapter", LASTING("book/%s", finding->chapter));
    if (finding->timing)
        add_timing(finding->timing, json);
    cJSON *figures = cJSON_AddArrayToObject(json, "figures");
    for (size_t i = 0; i < audit->figure_count; i++)
        if (finding->concerns[i])
            cJSON_AddItemToArray(figures, cJSON_CreateNumber((double)i));
}

void findings_write_json(struct audit *audit, const char *cause, struct text *out)
{
    const char *status = findings_count(audit, FAULT) > 0 ? "faults" : "no_fault_found";
    SCOPED_JSON json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", AUDIT_FORMAT);
    cJSON_AddStringToObject(json, "version", KIT_VERSION);
    cJSON_AddStringToObject(json, "status", cause ? "not_audited" : status);
    if (cause)
        cJSON_AddStringToObject(json, "cause", clean(cause));
    cJSON_AddNumberToObject(json, "readings", (double)audit->reading_count);
    cJSON_AddNumberToObject(json, "runs", (double)audit->run_count);
    cJSON *figures = cJSON_AddArrayToObject(json, "figures");
    for (size_t i = 0; i < audit->figure_count; i++)
        add_figure(audit, &audit->figures[i], add_object(figures));
    for (enum level level = 0; level < LEVELS; level++) {
        cJSON *list = cJSON_AddArrayToObject(json, levels[level].key);
        for (size_t i = 0; i < audit->finding_count; i++)
            if (audit->findings[i].level == level)
                add_finding(audit, &audit->findings[i], add_object(list));
    }
    json_add_to_text(out, json);
}
