/* Includes point one way. book/manual_code.md draws the same map. */
#include "grader/base/base.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

enum {
    ROOM_LIMIT = 12,
};

/* What each room may include besides itself. */
static const struct {
    const char *room, *may_use;
} rooms[] = {
    {.room = "harness", .may_use = ""},
    {.room = "base", .may_use = "harness"},
    {.room = "machine", .may_use = "base"},
    {.room = "runtime", .may_use = "machine"},
    {.room = "sandbox", .may_use = "base runtime"},
    {.room = "engine", .may_use = "harness base machine sandbox"},
    {.room = "checks", .may_use = "harness base machine runtime engine"},
    {.room = "live", .may_use = "harness base"},
    {.room = "course", .may_use = "harness base machine runtime engine checks live"},
    {.room = "class", .may_use = "harness base sandbox engine"},
    {.room = "commands", .may_use = "harness base sandbox engine live class"},
};

/* A line for each include of one of our own folders from another: "grader/engine grader/base". The
 * example pack is no part of the program. */
static char *folder_includes(void)
{
    return text_copy(shell_ok("cd \"$KIT\" && grep -roE --include='*.[ch]' --exclude-dir=example "
                              "'^#include \"[^\"]*/' grader/ harness/ |\n"
                              "sed -E 's|/[^/]*:#include \"| |; s|/$||' | sort -u"));
}

static const char *room_of(const char *folder)
{
    folder += text_starts_with(folder, "grader/") ? strlen("grader/") : 0;
    return kept(text_format("%.*s", (int)strcspn(folder, "/"), folder));
}

static bool may_use(const char *room, const char *other)
{
    for (size_t i = 0; i < COUNT_OF(rooms); i++)
        if (strcmp(rooms[i].room, room) == 0)
            return strstr(kept(text_format(" %s %s ", room, rooms[i].may_use)),
                          kept(text_format(" %s ", other)));
    return false;
}

START_TEST(each_room_includes_only_what_it_may)
{
    char *lines = folder_includes();
    assert_contains(lines, "grader/engine grader/sandbox\n");
    for (char *rest = lines, *from; (from = strtok_r(rest, " ", &rest));) {
        const char *to = strtok_r(rest, "\n", &rest);
        ck_assert_msg(may_use(room_of(from), room_of(to)), "%s may not include %s", from, to);
    }
    free(lines);
    ck_assert_int_le(strtol(shell_ok("ls -d \"$KIT\"/grader/*/ | wc -l"), NULL, 10), ROOM_LIMIT);
}
END_TEST

/* A room's own folder and those inside it count apart, so a ring within a room is found too. */
START_TEST(no_folders_include_each_other_in_a_ring)
{
    struct shell_result sorted =
        shell("tsort '%s'", scratch_write("includes", kept(folder_includes())));
    ck_assert_msg(sorted.status == 0, "%s", sorted.err);
    assert_contains(sorted.out, "grader/class/");
}
END_TEST

SUITE(layers)
{
    tcase_add_test(tests, each_room_includes_only_what_it_may);
    tcase_add_test(tests, no_folders_include_each_other_in_a_ring);
}
