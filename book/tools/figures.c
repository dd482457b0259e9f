/* Draws the figures that a page shows. The linker gathers them, so there is no list to keep. */
#include "book/tools/figure.h"
#include "book/tools/job.h"

#include <glob.h>

extern const struct figure __start_figures[], __stop_figures[];

/* figure_data has no way to fail, so that figures stay short. Its first error waits here. */
static struct error data_error;
static bool data_ok;

size_t figure_data(const char *name, size_t column, double *values, size_t limit)
{
    char *path = text_format("book/figures/%s.txt", name);
    struct lines file;
    data_ok &= lines_read(path, &file, &data_error);
    size_t count = 0;
    for (size_t i = 0; i < file.count && count < limit; i++) {
        char *field = strtok(file.items[i].text, " \t"), *end = NULL;
        for (size_t skipped = 0; field && skipped < column; skipped++)
            field = strtok(NULL, " \t");
        double value = field ? strtod(field, &end) : 0;
        if (end && !*end)
            values[count++] = value;
    }
    if (count == 0)
        data_ok = error_set(&data_error, "%s has no numbers in column %zu", path, column);
    lines_free(&file);
    free(path);
    return count;
}

static char *svg_path(const struct figure *figure)
{
    return text_format("%.*s.svg", (int)(strlen(figure->source) - strlen(".c")), figure->source);
}

static bool shows(const struct lines *page, const struct figure *figure)
{
    char *path = svg_path(figure);
    bool found = false;
    for (size_t i = 0; i < page->count && !found; i++)
        found = page->items[i].place == LINE_PROSE &&
                strstr(page->items[i].text, path + strlen("book/"));
    free(path);
    return found;
}

void figures_settle(struct job *job, const char *path, const struct lines *page)
{
    for (const struct figure *figure = __start_figures; figure < __stop_figures; figure++) {
        if (!shows(page, figure))
            continue;
        data_error = (struct error){0};
        data_ok = true;
        struct plot *plot = figure->draw();
        struct text svg = {0};
        plot_write_svg(plot, &svg);
        char *file = svg_path(figure);
        if (!data_ok)
            job_problem(job, path, 0, "%s: %s", figure->source, data_error.message);
        else
            job_settle_file(job, file, &svg);
        free(file);
        text_free(&svg);
        plot_free(plot);
    }
}

void figures_check_all_used(struct job *job)
{
    glob_t paths = {0};
    glob("book/*.md", 0, NULL, &paths);
    size_t count = (size_t)(__stop_figures - __start_figures);
    bool *used = memory_new(count, sizeof *used);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        struct lines page;
        lines_read(paths.gl_pathv[i], &page, &(struct error){0});
        for (size_t j = 0; j < count; j++)
            used[j] = used[j] || shows(&page, &__start_figures[j]);
        lines_free(&page);
    }
    for (size_t j = 0; j < count; j++)
        if (!used[j])
            job_problem(job, __start_figures[j].source, 0, "no page shows this figure");
    free(used);
    globfree(&paths);
}
