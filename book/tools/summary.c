/* Writes the table of contents from the exercises and the pages' own titles. */
#include "book/tools/job.h"
#include "grader/engine/catalog.h"

#include <glob.h>

static const char summary_path[] = "book/SUMMARY.md";

/* The pages that readers need first are named. The patterns take in the rest. */
static const struct {
    const char *heading, *patterns;
} back_matter[] = {
    {"On your own", "book/your_own_*.md"},
    {"Appendices", "book/{glossary,appendix_{study,checklist,quiet_machine,ci,fair_comparisons,"
                   "other_tools,*}}.md"},
    {"Manual", "book/manual_{students,instructors,final_project,install,platforms,harness,compare,"
               "audit,grading,sandbox,formats,performance,*}.md"},
    {"Versions", "book/changelog.md"},
};

static bool is_listed(const struct text *summary, const char *path)
{
    char *link = text_format("](%s)", path + strlen("book/"));
    bool listed = strstr(text_string(summary), link) != NULL;
    free(link);
    return listed;
}

static void add_page(struct job *job, struct text *summary, const char *bullet, const char *path)
{
    struct lines page;
    struct error error = {0};
    if (!lines_read(path, &page, &error))
        job_problem(job, summary_path, 0, "%s", error.message);
    else if (page.count == 0 || !text_starts_with(page.items[0].text, "# "))
        job_problem(job, path, 0, "a page starts with \"# \" and its title");
    else if (!is_listed(summary, path))
        text_add(summary, "%s[%s](%s)\n", bullet, page.items[0].text + strlen("# "),
                 path + strlen("book/"));
    lines_free(&page);
}

static void add_chapters(struct job *job, struct text *summary)
{
    struct error error = {0};
    if (!catalog_load(&error))
        job_problem(job, summary_path, 0, "%s", error.message);
    for (size_t i = 0; i < kit_catalog.count; i++) {
        const struct exercise *exercise = &kit_catalog.exercises[i];
        if (i == 0 || strcmp(exercise->part, exercise[-1].part) != 0)
            text_add(summary, "\n# %s\n\n", exercise->part);
        add_page(job, summary, "- ", exercise->chapter);
    }
}

void summary_settle(struct job *job)
{
    struct text summary = {0};
    text_add(&summary, "# Contents\n\n");
    add_page(job, &summary, "", "book/introduction.md");
    add_chapters(job, &summary);
    glob_t paths = {0};
    for (size_t i = 0; i < COUNT_OF(back_matter); i++) {
        if (glob(back_matter[i].patterns, GLOB_BRACE, NULL, &paths) == 0)
            text_add(&summary, "\n# %s\n\n", back_matter[i].heading);
        for (size_t j = 0; j < paths.gl_pathc; j++)
            add_page(job, &summary, "- ", paths.gl_pathv[j]);
        globfree(&paths);
    }
    glob("book/*.md", 0, NULL, &paths);
    for (size_t i = 0; i < paths.gl_pathc; i++)
        if (strcmp(paths.gl_pathv[i], summary_path) != 0 && !is_listed(&summary, paths.gl_pathv[i]))
            job_problem(job, paths.gl_pathv[i], 0,
                        "not an exercise's chapter, an appendix_*.md or a manual_*.md");
    globfree(&paths);
    job_settle_file(job, summary_path, &summary);
    text_free(&summary);
}
