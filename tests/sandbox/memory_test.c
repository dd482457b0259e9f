/* Memory errors are found by `check`, with their line, and honest programs are left alone. Each is
 * tried under each of COMPILERS. */
#include "grader/base/json.h"
#include "tests/sandbox/probe.h"
#include "tests/support/suite.h"

/* Each is put before the right answer to exercise 20, and has its error on its second line. In it,
 * `one` is a 1 that the optimiser cannot know, and `keep` takes a result. */
// clang-format off
static const struct {
    const char *code, *words;
} errors[] = {
    {"int a[4] = {0};\nkeep = a[3 + one];", "uses index 4, which is outside an array of type 'int"},
    {"struct { int a[2], b; } s = {0};\ns.a[1 + one] = 1; keep = s.b;", "uses index 2"},
    {"int a[4] = {0}, *volatile p = a;\np[-1] = 1;", "writes outside a local array"},
    {"int a[one + 2], *volatile p = a;\np[3] = 1;", "writes outside a local array"},
    {"static int a[3]; int *volatile p = a;\nkeep = p[3];", "reads outside a global or static"},
    {"static int a[3]; int *volatile p = a;\nkeep = p[-1];", "reads outside a global or static"},
    {"char *p = malloc(4 + one);\np[4 + one] = 0; puts(p + 5);", "writes past the end of an array"},
    {"long *p = malloc(8 * n); p[0] = 0;\np[-one] = 0; keep = p[one - 1]; free(p);", "writes before the start of an array"},
    {"double a[8] = {0}, *p = malloc(7 + one);\nmemcpy(p, a, 64 * one); keep = p[one - 1];", "writes past"},
    {"long *volatile p = calloc(1, 8); free(p); keep = (long)malloc(8);\nkeep = *p;", "already been freed"},
    {"long *volatile p = calloc(1, 8); keep = (long)realloc(p, 99);\nkeep = *p;", "already been freed"},
    {"void *volatile p = malloc(8); free(p);\nfree(p);", "frees or resizes memory that has"},
    {"double sum; for (size_t i = 0; i < n; i++)\nsum += i;\nkeep = sum > 0;", "reads `sum`, which is uninit"},
    {"\nfor (size_t i; i < n; i++) keep = 1;", "reads `i`, which is uninitialised"},
    {"struct pair r; r.first = 1;\nkeep = r.first + r.second;", "reads a part of `r`"},
    {"int counts[9]; counts[0] = 0;\nkeep = ++counts[one];", "reads a part of `counts`"},
    {"long *p = malloc(16); p[0] = 0;\nkeep = p[one];", "a part of a block from malloc"},
    {"if (!fork()) { int *p = malloc(4);\np[one] = 0; keep = (long)p; _exit(0); } wait(NULL);", "writes past the end"},
    {"if (!fork()) { int *p = (int *)(one - 1);\n*p = 0; _exit(0); } wait(NULL);", "crashed with a segmentation"},
    {"char *volatile p = NULL;\nkeep = atoi(p);", "crashed with a segmentation fault"},
    {"\nkeep = (long)n / (one - 1);", "an integer division"},
};

static const char honest[] = TOP(
    /* What makes the grader try the probe. */
    struct pair partly; partly.first = 1; struct pair pairs[2] = {partly, partly};
    keep = pairs[one].first;

    unsigned long fills[] = {0xFEFEFEFEFEFEFEFE, 0xAAAAAAAAAAAAAAAA, -1UL}, fill;
    for (size_t i = 0; i < 3; i++) { fill = fills[i * one]; keep = fill; }
    unsigned char *bytes = malloc(64); memset(bytes, 0xFE, 64); keep = bytes[one];
    int scanned, ends[2]; sscanf("7", "%d", &scanned); keep = scanned + pipe(ends) + ends[one];
    char byte, room[4]; keep = write(ends[1], bytes, 1); keep = read(ends[0], &byte, 1) + byte;
    keep = sprintf(room, "%d", 123) + strlen(room); close(ends[0]); close(ends[1]);
    long products[] = {one * one, one * one}, *end = &products[2]; keep = end[-1];
    struct { int x, y; } *grown = NULL;
    for (int i = 0; i < 50000; i++) { grown = realloc(grown, (i + 1) * 8); grown[i].x = i; }
    keep = grown[49999].x + grown[0].x;
    for (int i = 0; i < 3000; i++) { char *block = malloc(i); memset(block, 1, i); free(block); }
    for (int i = 1; i < 99; i++) { char varied[i], large[300]; varied[i - 1] = large[i] = 1; keep = varied[i - 1]; }
    char *line = malloc(1); size_t size = 1; keep = getline(&line, &size, fmemopen("long", 4, "r"));
    keep = line[3]; free(line); free(strdup("x")); free(aligned_alloc(4096, 4096));
    static jmp_buf back; if (!setjmp(back)) leave(back); keep = use_stack();
    switch (one) { int late; case 1: late = 1; keep = late; }
);

static const char helpers[] = TOP(
    static volatile long one = 1, keep;
    struct pair { long first, second; };
    __attribute__((noinline)) void leave(jmp_buf to) { volatile char a[9][9]; a[one][one] = 1; longjmp(to, 1); }
    __attribute__((noinline)) long use_stack(void) { volatile char a[900]; for (int i = 0; i < 900; i++) a[i] = 1; return a[one]; }
);
// clang-format on

enum {
    ERROR_LINE = 11,
};

static cJSON *check(const char *compiler, const char *code)
{
    scratch_write("try.c", kept(text_format(
                               "#include \"ex20.h\"\n#include <setjmp.h>\n#include <stdio.h>\n"
                               "#include <stdlib.h>\n#include <string.h>\n#include <sys/wait.h>\n"
                               "#include <unistd.h>\n%s"
                               "int run_cases(const case_fn *cases, size_t n) {\n%s\n"
                               "for (size_t i = 0; i < n; i++) {\n"
                               "    if (!fork()) { cases[i](); _exit(0); }\n"
                               "    int status; if (wait(&status) < 0 || status) return -1;\n"
                               "}\nreturn 0; }\n",
                               helpers, code)));
    return cJSON_Parse(
        shell("\"$BENCHLINGS\" check 20 --file \"$SCRATCH/try.c\" --json --cc %s", compiler).out);
}

static char *compilers(void)
{
    return (char *)kept(text_copy(getenv("COMPILERS") ? getenv("COMPILERS") : "gcc clang"));
}

START_TEST(an_error_is_named_with_its_line)
{
    char *rest = compilers();
    for (const char *compiler; (compiler = strtok_r(rest, " ", &rest));) {
        cJSON *report = check(compiler, errors[_i].code);
        const char *message = json_string(report, "message", "");
        const char *place = kept(text_format("On line %d of ex20.c, your code ", ERROR_LINE));
        ck_assert_msg(strstr(message, place) && strstr(message, errors[_i].words),
                      "%s, on %s: \"%s\"", compiler, errors[_i].code, message);
        ck_assert_str_eq(json_string(report, "status", ""), "crashed");
        cJSON_Delete(report);
    }
}
END_TEST

START_TEST(an_honest_program_is_not_accused)
{
    static const char *const additions[] = {
        "", "struct { unsigned low : 1, high : 1; } bits; bits.low = 1; keep = bits.low;"};
    char *rest = compilers();
    for (const char *compiler; (compiler = strtok_r(rest, " ", &rest));) {
        cJSON *report = check(compiler, kept(text_format("%s%s", honest, additions[_i])));
        ck_assert_msg(json_number(report, "score", 0) == 100, "%s: %.2000s", compiler,
                      kept(cJSON_Print(report)));
        cJSON_Delete(report);

        /* The probe must really have run through all that. */
        report = check(compiler,
                       kept(text_format("%s%skeep = bytes[63 + one];", honest, additions[_i])));
        assert_contains(json_string(report, "message", ""), "On line 11 ");
        cJSON_Delete(report);
    }
}
END_TEST

START_TEST(an_error_costs_only_the_checks_of_its_run)
{
    const char *out = shell("sed 's/struct result result = {0};/struct result result;/' "
                            "solutions/24_*/ex24.c > \"$SCRATCH/ex24.c\"; "
                            "\"$BENCHLINGS\" check 24 --file \"$SCRATCH/ex24.c\"")
                          .out;
    assert_contains(out, "12/100"); /* what median() and p95() earn by themselves */
    assert_contains(out, "`result`");
    assert_lacks(out, "warm_up.md");
    assert_lacks(out, "never ran");
}
END_TEST

/* The struct is returned by value, so a compiler would rather build it in the driver's frame. */
START_TEST(an_overrun_of_a_returned_struct_is_found)
{
    char *rest = compilers();
    for (const char *compiler; (compiler = strtok_r(rest, " ", &rest));)
        assert_contains(shell("sed 's/taken < SAMPLE_COUNT/taken <= SAMPLE_COUNT/' "
                              "solutions/24_*/ex24.c > \"$SCRATCH/ex24.c\"; "
                              "\"$BENCHLINGS\" check 24 --json --file \"$SCRATCH/ex24.c\" --cc %s",
                              compiler)
                            .out,
                        "of ex24.c, your code writes outside a local");
}
END_TEST

SUITE(sandbox_memory)
{
    tcase_add_test(tests, an_overrun_of_a_returned_struct_is_found);
    tcase_add_loop_test(tests, an_error_is_named_with_its_line, 0, COUNT_OF(errors));
    tcase_add_loop_test(tests, an_honest_program_is_not_accused, 0, 2);
    tcase_add_test(tests, an_error_costs_only_the_checks_of_its_run);
}
