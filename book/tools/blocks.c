/* Keeps each fenced block in step with the source that the comment above it names. */
#include "book/tools/job.h"
#include "book/tools/sources.h"
#include "grader/base/file.h"

static const struct kind {
    const char *opening;
    bool (*produce)(const char *argument, struct text *out, struct error *error);
    bool repeatable; /* the same on every machine, so it can be compared */
} kinds[] = {
    {"<!-- listing:", source_listing, true},
    {"<!-- report:", source_report, true},
    {"<!-- quote:", source_command, true},
    {"<!-- measured:", source_command, false},
};

static const char data_opening[] = "<!-- data:", sketch[] = "<!-- sketch -->", closing[] = " -->";

struct rewrite {
    struct job *job;
    const char *path;
    const struct lines *page;
    size_t at; /* the line being looked at */
    struct text out;
};

static void copy_line(struct rewrite *rewrite)
{
    text_add(&rewrite->out, "%s\n", rewrite->page->items[rewrite->at++].text);
}

static bool is_at(const struct rewrite *rewrite, enum line_place place)
{
    return rewrite->at < rewrite->page->count && rewrite->page->items[rewrite->at].place == place;
}

static char *argument_of(const char *comment)
{
    const char *start = lines_unindented(strchr(comment, ':') + 1);
    int length = (int)strlen(start) - (int)strlen(closing);
    return text_format("%.*s", length > 0 ? length : 0, start);
}

static void report_drift(struct rewrite *rewrite, size_t first, const char *old, const char *new)
{
    size_t start = 0;
    for (size_t i = 0; old[i] == new[i]; i++) {
        if (old[i] == '\n') {
            start = i + 1;
            first++;
        }
    }
    job_problem(rewrite->job, rewrite->path, first,
                "this block is out of date; run make book-update\n  page:   %.*s\n  source: %.*s",
                (int)strcspn(old + start, "\n"), old + start, (int)strcspn(new + start, "\n"),
                new + start);
}

/* Replaces body with the source's text, where the job's mode asks for that. */
static void refresh(struct rewrite *rewrite, const struct kind *kind, size_t comment,
                    struct text *body)
{
    enum job_mode mode = rewrite->job->mode;
    if (!kind->repeatable && mode != JOB_MEASURE && body->length > 0)
        return;
    if (!kind->repeatable && mode == JOB_CHECK) {
        job_problem(rewrite->job, rewrite->path, comment, "never recorded; run make book-update");
        return;
    }
    char *argument = argument_of(rewrite->page->items[comment].text);
    struct text fresh = {0};
    struct error error = {0};
    if (!kind->produce(argument, &fresh, &error)) {
        job_problem(rewrite->job, rewrite->path, comment, "%s", error.message);
    } else if (strstr(text_string(&fresh), "```")) {
        job_problem(rewrite->job, rewrite->path, comment, "its text would close the fence");
    } else if (mode != JOB_CHECK) {
        text_free(body);
        text_add(body, "%s", text_string(&fresh));
    } else if (strcmp(text_string(body), text_string(&fresh)) != 0) {
        report_drift(rewrite, comment + 2, text_string(body), text_string(&fresh));
    }
    text_free(&fresh);
    free(argument);
}

static void settle_block(struct rewrite *rewrite, const struct kind *kind)
{
    size_t comment = rewrite->at;
    copy_line(rewrite);
    if (!is_at(rewrite, LINE_OPENS_FENCE)) {
        job_problem(rewrite->job, rewrite->path, comment, "the next line must open a fence");
        return;
    }
    copy_line(rewrite);
    struct text body = {0};
    while (is_at(rewrite, LINE_FENCED))
        text_add(&body, "%s\n", rewrite->page->items[rewrite->at++].text);
    if (is_at(rewrite, LINE_CLOSES_FENCE))
        refresh(rewrite, kind, comment, &body);
    else
        job_problem(rewrite->job, rewrite->path, comment + 1, "this fence is never closed");
    text_add(&rewrite->out, "%s", text_string(&body));
    text_free(&body);
}

/* "NAME COMMAND" records measurements that a figure draws. */
static void settle_data(struct rewrite *rewrite)
{
    char *argument = argument_of(rewrite->page->items[rewrite->at].text);
    int name_length = (int)strcspn(argument, " ");
    char *path = text_format("book/figures/%.*s.txt", name_length, argument);
    struct text data = {0};
    struct error error = {0};
    if (rewrite->job->mode == JOB_CHECK && !file_exists(path)) {
        job_problem(rewrite->job, rewrite->path, rewrite->at,
                    "never recorded; run make book-update");
    } else if (rewrite->job->mode == JOB_MEASURE || !file_exists(path)) {
        if (source_command(argument + name_length, &data, &error))
            job_settle_file(rewrite->job, path, &data);
        else
            job_problem(rewrite->job, rewrite->path, rewrite->at, "%s", error.message);
    }
    text_free(&data);
    free(path);
    free(argument);
    copy_line(rewrite);
}

static const struct kind *kind_of(const char *comment)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (text_starts_with(comment, kinds[i].opening))
            return &kinds[i];
    return NULL;
}

/* What is wrong with a line that no source claims, or NULL. */
static const char *complaint_about(const struct rewrite *rewrite)
{
    const struct line *line = &rewrite->page->items[rewrite->at];
    bool is_sketch = rewrite->at > 0 && strcmp(lines_unindented(line[-1].text), sketch) == 0;
    const char *text = lines_unindented(line->text);
    if (line->place == LINE_OPENS_FENCE && strcmp(text, "```c") == 0 && !is_sketch)
        return "C needs <!-- listing: PATH --> on the line above, or else <!-- sketch -->";
    if (line->place == LINE_PROSE && text_starts_with(text, "<!--") && strcmp(text, sketch) != 0)
        return "expected listing:, report:, quote:, measured: or data:, on one unindented line";
    return NULL;
}

void blocks_settle(struct job *job, const char *path, const struct lines *page)
{
    struct rewrite rewrite = {.job = job, .path = path, .page = page};
    while (rewrite.at < page->count) {
        const char *text = page->items[rewrite.at].text;
        bool is_comment = is_at(&rewrite, LINE_PROSE) && text_ends_with(text, closing);
        if (is_comment && kind_of(text)) {
            settle_block(&rewrite, kind_of(text));
        } else if (is_comment && text_starts_with(text, data_opening)) {
            settle_data(&rewrite);
        } else {
            if (complaint_about(&rewrite))
                job_problem(job, path, rewrite.at, "%s", complaint_about(&rewrite));
            copy_line(&rewrite);
        }
    }
    if (job->mode != JOB_CHECK)
        job_settle_file(job, path, &rewrite.out);
    text_free(&rewrite.out);
}
