/* What doctor and setup say of a machine that lacks something. */
#include "tests/sandbox/probe.h"
#include "tests/support/suite.h"

#include <errno.h>
#include <seccomp.h>
#include <sys/prctl.h>

static void assert_doctor_names(const char *prefix, const char *cause)
{
    struct shell_result result = shell("%s \"$BENCHLINGS\" doctor", prefix);
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.out, "✗ machine");
    assert_contains(result.out, cause);
    assert_lacks(result.out, "✗ compiler");
}

START_TEST(a_missing_subreaper_is_named)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    ck_assert(seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(prctl), 1,
                               SCMP_A0(SCMP_CMP_EQ, PR_SET_CHILD_SUBREAPER, 0)) == 0 &&
              seccomp_load(filter) == 0);
    seccomp_release(filter);
    assert_doctor_names("", "subreaper");
}
END_TEST

START_TEST(a_root_without_capabilities_is_named)
{
    assert_doctor_names("setpriv --bounding-set=-all --inh-caps=-all", "CAP_SETUID");
}
END_TEST

START_TEST(a_bad_temporary_folder_is_named)
{
    assert_doctor_names("TMPDIR=\"$SCRATCH/absent\"", "temporary folder");
}
END_TEST

/* Stand-ins say which C library there is and that every package is installed. */
static struct shell_result set_up_with(const char *glibc, int headers_minor)
{
    scratch_write("getconf", kept(text_format("#!/bin/sh\necho glibc %s\n", glibc)));
    scratch_write("dpkg-query", "#!/bin/sh\necho install ok installed\n");
    scratch_write("version.h", kept(text_format("#define LINUX_VERSION_CODE %d\n",
                                                5 << 16 | headers_minor << 8)));
    return shell("chmod +x \"$SCRATCH\"/*; PATH=\"$SCRATCH:$PATH\" "
                 "LINUX_VERSION_HEADER=\"$SCRATCH/version.h\" sh grader/setup.sh");
}

START_TEST(setup_refuses_a_system_that_is_too_old)
{
    ck_assert_int_eq(set_up_with("2.34", 13).status, 0);
    struct shell_result old_library = set_up_with("2.31", 13), old_headers = set_up_with("2.36", 4);
    ck_assert(old_library.status == 2 && old_headers.status == 2);
    assert_contains(old_library.err, "glibc 2.34 or later, and this system has glibc 2.31");
    assert_contains(old_headers.err, "those of 5.4");
}
END_TEST

SUITE(sandbox_host)
{
    tcase_add_test(tests, a_missing_subreaper_is_named);
    if (sandbox_protections().separate_user)
        tcase_add_test(tests, a_root_without_capabilities_is_named);
    tcase_add_test(tests, a_bad_temporary_folder_is_named);
    tcase_add_test(tests, setup_refuses_a_system_that_is_too_old);
}
