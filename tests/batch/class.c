#include "tests/batch/class.h"

#include "grader/base/archive/walk.h"
#include "grader/base/file.h"
#include "grader/class/keep.h"

static const char functions[] =
    "set -e; cd \"$SCRATCH\"\n"
    "put() { mkdir -p \"$(dirname \"$1\")\"; cat > \"$1\"; }\n"
    "good() { put \"$1\" < \"$KIT/solutions/15_median/ex15.c\"; }\n"
    "starter() { put \"$1\" < \"$KIT/grader/course/15_median/original/ex15.c\"; }\n"
    "poor() { printf '#include \"ex15.h\"\\ndouble median(const double *xs, size_t n) "
    "{ return n ? xs[0] : 0; }\\n' | put \"$1\"; }\n"
    "grade() { \"$BENCHLINGS\" grade --unconfined \"$@\"; }\n"
    "merge() { \"$BENCHLINGS\" merge \"$@\"; }\n";

const char *sh(const char *script)
{
    return shell_ok("%s%s", functions, script);
}

struct shell_result try_sh(const char *script)
{
    return shell("%s%s", functions, script);
}

void canvas(const char *rows)
{
    scratch_write("e.csv", keepf("Student,ID,SIS Login ID,Section,Lab (7)\n"
                                 "Points Possible,,,,100\n%s\n",
                                 rows));
}

void moodle(const char *rows)
{
    scratch_write("e.csv", keepf("Identifier,Full name,Status,Group,Due date,Last modified "
                                 "(submission),Maximum Grade,Grade\n%s\n",
                                 rows));
}

void course(const char *fields)
{
    char *json = text_format("{'format': 1, %s}", fields);
    scratch_write("c.json", kept(g_strdelimit(json, "'", '"')));
}

/* Most tests grade the same three sources, so they pass the stored reports on to one another. A
 * report is stored under a digest of all that it depends on, and appears in one step. */
static struct shell_result run(const char *options)
{
    return try_sh(
        keepf("reports=\"$TEST_SCRATCH/class-reports\"; mkdir -p \"$reports\" out/state/reports\n"
              "ln \"$reports\"/* out/state/reports 2>/dev/null || true\n"
              "grade in --out out %s %s $([ ! -e e.csv ] || echo --gradebook e.csv) "
              "$([ ! -e c.json ] || echo --course c.json)\n"
              "ln out/state/reports/* \"$reports\" 2>/dev/null || true",
              strstr(options, "--ex") ? "" : "--ex 15", options));
}

const char *graded(const char *options)
{
    struct shell_result ran = run(options);
    ck_assert_msg(ran.status == 0, "exited with %d:\n%.1500s%.1500s", ran.status, ran.out, ran.err);
    return ran.out;
}

const char *refused(const char *options)
{
    struct shell_result ran = run(options);
    ck_assert_msg(ran.status == 2, "exited with %d:\n%.1500s%.1500s", ran.status, ran.out, ran.err);
    return ran.err;
}

const char *result(const char *name)
{
    return contents_of(keepf("%s/out/%s", scratch_folder(), name));
}

const char *marks(void)
{
    struct text cells = {0};
    struct list rows = list_split(result("gradebook.csv"), "\n");
    const char *gap = "";
    for (size_t i = 1; i < rows.count; i++) {
        if (text_starts_with(rows.items[i], "Points Possible"))
            continue;
        text_add(&cells, "%s%s", gap, strrchr(rows.items[i], ',') + 1);
        gap = "|";
    }
    return keep_text(&cells);
}

size_t question_count(void)
{
    return list_split(result("questions.csv"), "\n").count - 1;
}

void answer(const char *file, const char *words, const char *answers)
{
    GString *copy = g_string_new("");
    unsigned answered = 0;
    FOR_EACH(const char, row, list_split(result("questions.csv"), "\n")) {
        GString *line = g_string_new(row);
        if (strstr(row, words))
            answered += g_string_replace(line, ",,,,,,,,v1-", keepf(",%s,v1-", answers), 1);
        g_string_append_printf(copy, "%s\n", keep_string(g_string_free(line, false)));
    }
    ck_assert_msg(answered == 1, "%u rows hold \"%s\":\n%s", answered, words, copy->str);
    scratch_write(file, keep_string(g_string_free(copy, false)));
}

static enum walk_next collect(const struct walk_entry *entry, void *listing)
{
    struct text contents = {0};
    ck_assert(walk_read(entry, 1 << 20, &contents, &(struct error){0}));
    text_add(listing, "[%s]", entry->path);
    if (walk_archive_ending(entry->path))
        ck_assert(walk_bytes(&contents, collect, listing, &(struct error){0}));
    else
        text_add(listing, "%s", text_string(&contents));
    text_free(&contents);
    return WALK_ON;
}

const char *uploads(void)
{
    struct text listing = {0};
    struct error error = {0};
    ck_assert_msg(
        walk_path(keepf("%s/out/feedback.zip", scratch_folder()), collect, &listing, &error), "%s",
        error.message);
    return keep_text(&listing);
}
