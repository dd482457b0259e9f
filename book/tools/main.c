/* Keeps the book true to the code. book/manual_writing_the_book.md explains it. */
#include "book/tools/job.h"
#include "grader/engine/kit.h"

#include <glob.h>

static const char *const mode_names[] = {
    [JOB_CHECK] = "check",
    [JOB_UPDATE] = "update",
    [JOB_MEASURE] = "measure",
};

static const char usage[] =
    "usage: book-tool check|update|measure [PAGE...]\n"
    "A PAGE is the start of a name in book/, README or SUMMARY. With none, all are done.\n";

static void settle_page(struct job *job, const char *path)
{
    if (strcmp(path, "book/SUMMARY.md") == 0) {
        summary_settle(job);
        figures_check_all_used(job);
        return;
    }
    struct lines page;
    struct error error = {0};
    if (lines_read(path, &page, &error)) {
        blocks_settle(job, path, &page);
        figures_settle(job, path, &page);
        links_check(job, path, &page);
    } else {
        job_problem(job, path, 0, "%s", error.message);
    }
    lines_free(&page);
}

static void settle_pages(struct job *job, const char *prefix)
{
    char *pattern =
        text_format("{book/,}%s%s", prefix, text_ends_with(prefix, ".md") ? "" : "*.md");
    glob_t paths = {0};
    if (glob(pattern, GLOB_BRACE, NULL, &paths) != 0)
        job_problem(job, "book", 0, "no page's name starts with \"%s\"", prefix);
    for (size_t i = 0; i < paths.gl_pathc; i++)
        settle_page(job, paths.gl_pathv[i]);
    globfree(&paths);
    free(pattern);
}

static void set_environment_for_commands(void)
{
    const char *build = kit_build_folder(), *inherited = getenv("PATH");
    char *path = text_format("%s:%s/listings:%s", build, build, inherited ? inherited : "");
    setenv("PATH", path, 1);
    setenv("LC_ALL", "C", 1);
    free(path);
}

int main(int argc, char **argv)
{
    size_t mode = 0;
    while (argc > 1 && mode < COUNT_OF(mode_names) && strcmp(argv[1], mode_names[mode]) != 0)
        mode++;
    if (argc < 2 || mode == COUNT_OF(mode_names)) {
        fputs(usage, stderr);
        return 2;
    }
    struct job job = {.mode = (enum job_mode)mode};
    set_environment_for_commands();
    if (argc == 2)
        settle_pages(&job, "");
    for (int i = 2; i < argc; i++)
        settle_pages(&job, argv[i]);
    return job.problems > 0;
}
