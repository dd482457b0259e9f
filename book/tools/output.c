/* Runs the commands that the book quotes. They are the book's own, and trusted like a Makefile. */
#include "book/tools/lines.h"
#include "book/tools/sources.h"
#include "grader/engine/catalog.h"
#include "grader/engine/report.h"

#include <sys/wait.h>

static bool capture(const char *command, struct text *raw, struct error *error)
{
    char *line = text_format("exec 2>&1 </dev/null; %s", command);
    FILE *pipe = popen(line, "r");
    free(line);
    if (!pipe)
        return error_system(error, "cannot start a shell");
    char buffer[4096];
    for (size_t length; raw->length < LINES_FILE_LIMIT_BYTES &&
                        (length = fread(buffer, 1, sizeof buffer, pipe)) > 0;)
        text_add_bytes(raw, buffer, length);
    int status = pclose(pipe);
    /* Status 1 is how benchlings says "less than full marks", which the book often shows. */
    if (!WIFEXITED(status) || WEXITSTATUS(status) > 1 || raw->length >= LINES_FILE_LIMIT_BYTES)
        return error_set(error, "`%s` failed:\n%.600s", command, text_string(raw));
    return raw->length > 0 || error_set(error, "`%s` printed nothing", command);
}

/* Editors strip spaces from the ends of lines, which must not make a page stale. */
static void add_trimmed(struct text *out, const char *text)
{
    for (text += strspn(text, "\n"); text[strspn(text, " \n")];) {
        size_t length = strcspn(text, "\n"), shown = length;
        while (shown > 0 && text[shown - 1] == ' ')
            shown--;
        text_add_clean(out, text, shown);
        text_add(out, "\n");
        text += length + (text[length] == '\n');
    }
}

bool source_command(const char *argument, struct text *out, struct error *error)
{
    struct text raw = {0};
    bool ok = capture(argument, &raw, error);
    add_trimmed(out, text_string(&raw));
    text_free(&raw);
    return ok;
}

static bool grade(const char *number, const char *path, struct report *report, struct error *error)
{
    const struct exercise *exercise = catalog_load(error) ? catalog_find(number, error) : NULL;
    bool ok = exercise != NULL;
    if (ok) {
        char *command =
            path ? text_format("benchlings check %d --json --file %s", exercise->number, path)
                 : text_format("benchlings check %d --json --file grader/course/%s/original/%s",
                               exercise->number, exercise->folder, exercise->source_name);
        struct text raw = {0};
        cJSON *json = capture(command, &raw, error) ? json_parse(&raw, command, error) : NULL;
        ok = json && report_from_json(json, report, error);
        cJSON_Delete(json);
        text_free(&raw);
        free(command);
    }
    return ok;
}

/* Moves the check with that id to the end of the first `kept` checks. */
static bool keep_check(struct report *report, size_t kept, const char *id, struct error *error)
{
    for (size_t i = kept; i < report->check_count; i++) {
        struct report_check check = report->checks[i];
        if (strcmp(check.id, id) == 0) {
            report->checks[i] = report->checks[kept];
            report->checks[kept] = check;
            return true;
        }
    }
    return error_set(error, "exercise %d has no check \"%s\"", report->exercise, id);
}

bool source_report(const char *argument, struct text *out, struct error *error)
{
    char *words = text_copy(argument);
    const char *number = strtok(words, " "), *word = strtok(NULL, " "), *path = NULL;
    if (word && text_ends_with(word, ".c")) {
        path = word;
        word = strtok(NULL, " ");
    }
    struct report report = {0};
    bool ok = grade(number ? number : "", path, &report, error);
    size_t kept = 0;
    for (; ok && word; word = strtok(NULL, " "))
        ok = keep_check(&report, kept++, word, error);
    if (ok) {
        struct report shown = report;
        shown.check_count = kept ? kept : report.check_count;
        shown.diagnostics = (char[]){""}; /* each compiler has its own wording */
        struct text raw = {0};
        report_write_text(&shown, false, &raw);
        add_trimmed(out, text_string(&raw));
        text_free(&raw);
    }
    report_free(&report);
    free(words);
    return ok;
}
