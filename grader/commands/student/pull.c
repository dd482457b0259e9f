/* Git refuses to pull over an edited file, and a merge or a stash would write conflict markers into
 * it. So git is never asked to write under exercises/ at all. When the index already holds a file
 * as the new commit has it, a fast-forward leaves that file alone, whatever is in it. We therefore
 * put the new exercises/ in the index first, and fast-forward afterwards.
 *
 * A student who has made commits needs a merge to fast-forward to. It is made in an index of its
 * own, with their exercises/, so it touches no file either. */
#include "grader/base/spawn.h"
#include "grader/commands/student/layout.h"

#define UPSTREAM "@{upstream}"
#define GIT(output, ...) git(output, (const char *[]){"git", __VA_ARGS__, NULL})

/* Git is detached, so that it is never interrupted halfway. The output is its first line. */
static bool git(struct text *output, const char *const *arguments)
{
    bool ok = spawn_succeeds((struct spawn){arguments, output, .detached = true});
    if (output && output->data)
        output->data[strcspn(output->data, "\n")] = '\0';
    return ok;
}

static bool make_merge(struct text *commit, struct error *error)
{
    SCOPED_TEXT base = {0}, index = {0}, tree = {0};
    bool ok =
        GIT(&base, "merge-base", "HEAD", UPSTREAM) &&
        GIT(&index, "rev-parse", "--git-path", "benchlings-index") &&
        setenv("GIT_INDEX_FILE", index.data, 1) == 0 && GIT(NULL, "read-tree", "HEAD") &&
        GIT(NULL, "read-tree", "-im", "--aggressive", base.data, "HEAD", UPSTREAM) &&
        GIT(NULL, "reset", "-q", "HEAD", "--", "exercises") && GIT(&tree, "write-tree") &&
        GIT(commit, "commit-tree", "-m", "Update the kit", "-p", "HEAD", "-p", UPSTREAM, tree.data);
    unsetenv("GIT_INDEX_FILE");
    return ok || error_set(error, "git could not join your commits and the kit's, as it says "
                                  "above; none of your files was changed");
}

static bool move_to(const char *commit, struct error *error)
{
    if (GIT(NULL, "reset", "-q", commit, "--", "exercises") &&
        GIT(NULL, "merge", "-q", "--ff-only", "--no-autostash", commit))
        return true;
    GIT(NULL, "reset", "-q", "HEAD", "--", "exercises");
    return error_set(error, "git could not move to the new version, as it says above; none of "
                            "your files was changed");
}

bool pull_kit(bool *moved, struct error *error)
{
    /* This one keeps the terminal, since it may ask for a password. */
    if (!spawn_succeeds(
            (struct spawn){.arguments = (const char *[]){"git", "fetch", "-q", NULL}}) ||
        !GIT(NULL, "diff", "--quiet", UPSTREAM, UPSTREAM))
        return error_set(error, "git could not fetch the kit, as it says above; "
                                "`make update OFFLINE=1` updates from what is here");
    *moved = !GIT(NULL, "merge-base", "--is-ancestor", UPSTREAM, "HEAD");
    if (!*moved)
        return true;
    if (GIT(NULL, "merge-base", "--is-ancestor", "HEAD", UPSTREAM))
        return move_to(UPSTREAM, error);
    SCOPED_TEXT merge = {0};
    return make_merge(&merge, error) && move_to(merge.data, error);
}
