#include "grader/base/archive/packer.h"
#include "grader/base/file.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

static const char *pack(const char *name)
{
    struct error error = {0};
    const char *path = kept(text_format("%s/%s", scratch_folder(), name));
    struct packer *packer = packer_open(path, &error);
    packer_add(packer, "café/run", "echo ran\n", strlen("echo ran\n"), true);
    packer_add(packer, "empty", "", 0, false);
    ck_assert_msg(packer_close(packer), "%s", error.message);
    return path;
}

START_TEST(tar_reads_what_was_packed)
{
    const char *out = shell_ok("cd \"$SCRATCH\" && tar xzf %s && café/run", pack("a.tar.gz"));
    ck_assert_str_eq(out, "ran\n");
}
END_TEST

START_TEST(bytes_do_not_depend_on_the_time_zone)
{
    setenv("TZ", "EST5", 1);
    const char *first = pack("a.zip");
    ck_assert_str_eq(getenv("TZ"), "EST5");
    setenv("TZ", "JST-9", 1);
    shell_ok("cmp %s %s", first, pack("b.zip"));
}
END_TEST

START_TEST(a_failure_leaves_nothing_behind)
{
    struct error error = {0};
    struct packer *packer = packer_open(kept(text_format("%s/a.zip", scratch_folder())), &error);
    packer_add(packer, "a", "half", 4, false);
    packer_abandon(packer);
    ck_assert(!packer_close(packer));
    ck_assert_str_eq(shell_ok("ls \"$SCRATCH\""), "");
}
END_TEST

SUITE(batch_packer)
{
    tcase_add_test(tests, tar_reads_what_was_packed);
    tcase_add_test(tests, bytes_do_not_depend_on_the_time_zone);
    tcase_add_test(tests, a_failure_leaves_nothing_behind);
}
