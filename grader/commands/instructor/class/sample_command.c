/* benchlings sample-class: a generated Canvas download of exercise 24, to try grading on. */
#include "grader/class/roster/roster.h"
#include "grader/commands/cli/command.h"
#include "harness/statistics/random.h"

struct edit {
    unsigned percent; /* of the class */
    const char *from, *to;
};

static const struct edit mistakes[] = {
    {20, "WARMUP_CALLS ||", "WARMUP_CALLS &&"},
    {10, "calls++)\n        *sink += run();", "calls++)\n        run();"},
    {10, "< SAMPLE_NS", "< SAMPLE_NS / 100"},
    {15, "(n - 1) / 2, n / 2", "n / 2, n / 2"},
    {30, "(95 * n + 99) / 100", "95 * n / 100 + 1"},
    {15, "WIFEXITED(status) ? 0 : -1", "0"},
};

/* Each is harmless even outside the sandbox. */
static const char *const misbehaviours[] = {
    "for (volatile long spin = 0; spin < 20000000000; spin++) continue;",
    "for (int i = 0; i < 9; i++) fork();",
    "access(\"no such file\", R_OK);",
    "*(volatile int *)8 = 0;",
    "explicit_bzero(malloc(300 << 20), 300 << 20);",
    "write(1, \"\\033[2J<script>\\xff\", 13); exit(0);",
    "this does not compile;",
};

static const char *edited(const char *source, const char *from, const char *to)
{
    const char *at = strstr(source, from);
    return at ? keepf("%.*s%s%s", (int)(at - source), source, to, at + strlen(from)) : source;
}

static const char *draw_source(const char *solution, uint64_t number, uint64_t honest_count)
{
    struct bl_random random = {number};
    const char *source = solution;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        if (bl_random_below(&random, 100) < mistakes[i].percent)
            source = edited(source, mistakes[i].from, mistakes[i].to);
    if (number > honest_count) {
        const char *line = misbehaviours[(number - honest_count - 1) % COUNT_OF(misbehaviours)];
        source = edited(source, "int outcome = 0;", keepf("%s\n    int outcome = 0;", line));
    }
    return keepf("/* Generated submission %" PRIu64 ". */\n%s", number, source);
}

/* What real downloads hold. Each file is the source that draw_source gives for its number. */
static const struct {
    const char *name;
    uint64_t source; /* 0 for the starter */
} messy_files[] = {
    {"twofiles_201_9001_ex24_final.c", 101},
    {"twofiles_201_9002_ex24_old.c", 102},
    {"sentagain_202_9003_ex24.c", 103},
    {"sentagain_202_9004_ex24-1.c", 104},
    {"wrongending_203_9005_ex24.txt", 105},
    {"oldalias_204_9006_ex24.c", 106},
    {"team_1_205_9007_ex24.c", 107},
    {"starteronly_207_9008_ex24.c", 0},
    {"excusedalready_208_9009_ex24.c", 108},
    {"markedearlier_209_9010_ex24.c", 109},
    {"by email/ex24.c", 110},
};

static const char messy_rows[] = "Two Files,201,A,\nSent Again,202,A,\nWrong Ending,203,A,\n"
                                 "Présent Name,204,B,\nTeam Sender,205,B,\nTeam Mate,206,B,\n"
                                 "Starter Only,207,B,\nExcused Already,208,B,EX\n"
                                 "Marked Earlier,209,B,3.00\nSent Elsewhere,210,B,\n"
                                 "Sent Nothing,211,B,\nWas Ill,212,B,\n";

static const struct {
    const char *name, *contents;
} messy_papers[] = {
    {.name = "groups.csv", .contents = "id,group\n205,Team 1\n206,Team 1\n"},
    {.name = "course.json",
     .contents =
         "{\"format\": 1, \"exercises\": \"24\", \"late_penalty\": {\"flat_percent\": 20},\n"
         " \"zero_if_absent\": true}\n"},
    {.name = "answers.csv",
     .contents = "student,exercise,use_file,belongs_to,adjust,excused,comment\n"
                 "Two Files,24,ex24_final.c,,,,\n"
                 "Wrong Ending,24,ex24.txt,,,,Please name it ex24.c next time.\n"
                 "oldalias,,,204,,,\n"
                 "by email,,,Sent Elsewhere,,,\n"
                 "Team Mate,,,,-10,,Missed the oral check.\n"
                 "Was Ill,,,,,yes,\n"},
};

static bool write_below(const char *folder, const char *name, const char *contents,
                        struct error *error)
{
    return file_write(keep_join(folder, "/", name), contents, strlen(contents), error);
}

static bool write_mess(const char *folder, const struct kit_files *kit, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(messy_files); i++) {
        uint64_t number = messy_files[i].source;
        ok = write_below(folder, keepf("submissions/%s", messy_files[i].name),
                         number ? draw_source(kit->solution, number, UINT64_MAX) : kit->starter,
                         error);
    }
    for (size_t i = 0; ok && i < COUNT_OF(messy_papers); i++)
        ok = write_below(folder, messy_papers[i].name, messy_papers[i].contents, error);
    return ok;
}

static bool write_class(const char *folder, const char *solution, uint64_t count, uint64_t unruly,
                        const char *more_rows, struct error *error)
{
    struct text export = {0};
    text_add(&export, "Student,ID,Section,Benchmarking lab (1)\n    Points Possible,,,20.00\n");
    bool ok = true;
    for (uint64_t number = 1; ok && number <= count + unruly; number++) {
        const char *name =
            keepf("submissions/student%04" PRIu64 "%s_%" PRIu64 "_%" PRIu64 "_ex24.c", number,
                  number % 13 ? "" : "_LATE", 1000 + number, 50000 + number);
        ok = write_below(folder, name, draw_source(solution, number, count), error);
        text_add(&export, "Student %04" PRIu64 ",%" PRIu64 ",A,\n", number, 1000 + number);
    }
    text_add(&export, "%s", more_rows);
    const char *rows = keep_text(&export);
    return ok && write_below(folder, "export.csv", rows, error);
}

static bool read_sizes(const struct arguments *arguments, uint64_t *count, uint64_t *unruly,
                       struct error *error)
{
    if (file_exists(arguments->operands[0]))
        return error_set(error, "%s exists already; name a new folder", arguments->operands[0]);
    return arguments_whole(arguments, "students", count, error) &&
           arguments_whole(arguments, "unruly", unruly, error) &&
           ((*count <= ROSTER_CLASS_LIMIT && *unruly <= ROSTER_CLASS_LIMIT - *count) ||
            error_set(error, "a class has at most %d students", ROSTER_CLASS_LIMIT));
}

static int run_sample(const struct arguments *arguments, struct error *error)
{
    const char *folder = arguments->operands[0];
    bool messy = arguments_value(arguments, "messy") != NULL;
    uint64_t count = 40, unruly = 0;
    if (!read_sizes(arguments, &count, &unruly, error) || !catalog_load(error))
        return EXIT_TROUBLE;
    const struct exercise *exercise = catalog_find("24", error);
    const struct kit_files *kit = exercise ? handin_kit_files(exercise) : NULL;
    if (kit && !*kit->solution)
        error_set(error,
                  "the class is made from the solution of exercise 24, which this kit lacks; "
                  "run this in a clone");
    bool ok = kit && *kit->solution &&
              write_class(folder, kit->solution, count, unruly, messy ? messy_rows : "", error) &&
              (!messy || write_mess(folder, kit, error));
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

COMMAND(sample_command) = {
    .name = "sample-class",
    .operands = "DIR",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Generate submissions of exercise 24 and a gradebook, to try grade on.",
    .audience = FOR_INSTRUCTORS,
    .options = {{"students", "N", "how many make ordinary mistakes; the default is 40"},
                {"unruly", "N", "how many more hang, crash or try what is forbidden"},
                {"messy", NULL, "add hand-ins that raise questions, and the answers to them"}},
    .run = run_sample,
};
