/* Builds messy downloads from a known roster, for each platform. Every cell of the filled gradebook
 * must be right, or empty with a question; and once the questions are answered, right. */
#include "grader/base/memory.h"
#include "grader/base/text.h"
#include "harness/statistics/random.h"
#include "tests/batch/class.h"

#include <stdlib.h>

enum {
    STUDENTS = 24,
    TEAM_SIZE = 3, /* the first few are a team */
    SEEDS = 2,
};

enum site {
    CANVAS,
    MOODLE,
    BLACKBOARD,
    FOLDERS,
    SITE_COUNT,
};

enum mess {
    PLAIN,
    ABSENT,
    STARTER_IN_CRLF,
    BESIDE_STARTER,
    RESUBMITTED,
    TWO_VERSIONS,
    FIRST_DOUBT = TWO_VERSIONS,
    WRONG_ENDING,
    IN_UTF16,
    WRONG_NAME,
    MESS_COUNT,
};

struct pupil {
    const char *first, *last;
    const char *sender, *login; /* the name that their files come under, and their own login */
    int id, mark;               /* the mark that is right, or -1 for none */
    enum mess mess;
};

struct world {
    enum site site;
    struct bl_random random;
    const char *good, *poor, *starter;
    struct pupil pupils[STUDENTS];
    int uploads;
    struct text answers;
};

#define format(...) kept(text_format(__VA_ARGS__))

static const char *in_crlf(const char *source)
{
    struct text saved = {0};
    for (; *source; source++)
        text_add(&saved, "%s%c", *source == '\n' ? "\r" : "", *source);
    return kept(text_take(&saved));
}

static void upload(struct world *world, const struct pupil *pupil, int day, const char *name,
                   const char *contents)
{
    int file = 9000 + world->uploads++;
    const char *paths[SITE_COUNT] = {
        [CANVAS] = format("in/%s_%d_%d_%s", pupil->sender, pupil->id, file, name),
        [MOODLE] = format("in/%s_%d_assignsubmission_file_/%s", pupil->sender, pupil->id, name),
        [BLACKBOARD] =
            format("in/Lab_2_%s_attempt_2026-03-0%d-10-00-00_%s", pupil->sender, day, name),
        [FOLDERS] = format("in/lab-2-%s/%s", pupil->sender, name),
    };
    scratch_write(paths[world->site], contents);
}

static void hand_in(struct world *world, struct pupil *pupil)
{
    const char *own = pupil->mark == 100 ? world->good : world->poor;
    const char *other = pupil->mark == 100 ? world->poor : world->good;
    bool keeps_attempts = world->site == CANVAS || world->site == BLACKBOARD;
    switch (pupil->mess) {
    case ABSENT:
        pupil->mark = -1;
        break;
    case STARTER_IN_CRLF:
        upload(world, pupil, 1, "ex02.c", in_crlf(world->starter));
        pupil->mark = 0;
        break;
    case BESIDE_STARTER:
        upload(world, pupil, 1, "ex02_romain.c", own);
        upload(world, pupil, 1, "ex02.c", world->starter);
        break;
    case RESUBMITTED:
        if (keeps_attempts)
            upload(world, pupil, 1, "ex02.c", other);
        upload(world, pupil, 2, "ex02-1.c", own);
        break;
    case TWO_VERSIONS:
        upload(world, pupil, 1, "ex02_final.c", own);
        upload(world, pupil, 1, "ex02_old.c", other);
        text_add(&world->answers, "%s,2,ex02_final.c,,\n", pupil->login);
        break;
    case WRONG_ENDING:
        upload(world, pupil, 1, "ex02.txt", own);
        text_add(&world->answers, "%s,2,ex02.txt,,\n", pupil->login);
        break;
    case IN_UTF16:
        upload(world, pupil, 1, "ex02.c", "\xff\xfe\x2f\x21\x2a\x21");
        text_add(&world->answers, "%s,2,,,%d\n", pupil->login, pupil->mark);
        break;
    case WRONG_NAME:
        pupil->sender = format("zed%c_%s", 'a' + pupil->id % 26,
                               world->site >= BLACKBOARD ? pupil->login : "x");
        upload(world, pupil, 1, "ex02.c", own);
        text_add(&world->answers, "%s%s,,,%s,\n", world->site == FOLDERS ? "lab-2-" : "",
                 pupil->sender, pupil->login);
        break;
    default:
        upload(world, pupil, 1, "EX02.C", own);
    }
}

/* Files carry names as macOS spells them, with the accent apart. Namesakes come up by chance. */
static struct pupil draw_pupil(struct world *world, int index)
{
    static const struct {
        const char *composed, *decomposed;
    } names[] = {
        {"Émile", "E\u0301mile"}, {"Zoë", "Zoe\u0308"}, {"Ann", "Ann"}, {"O'Neil", "O'Neil"}};
    size_t first = bl_random_below(&world->random, COUNT_OF(names));
    size_t last = bl_random_below(&world->random, COUNT_OF(names));
    struct pupil pupil = {
        .first = names[first].composed,
        .last = names[last].composed,
        .login = format("s_%d", 501 + index),
        .id = 101 + index,
        .mark = bl_random_below(&world->random, 2) ? 100 : 40,
        .mess = (enum mess)bl_random_below(&world->random, MESS_COUNT),
    };
    const char *senders[SITE_COUNT] = {
        [CANVAS] = format("%s%s", names[last].decomposed, names[first].decomposed),
        [MOODLE] = format("%s %s", names[first].decomposed, names[last].decomposed),
        [BLACKBOARD] = pupil.login,
        [FOLDERS] = pupil.login,
    };
    pupil.sender = senders[world->site];
    return pupil;
}

/* Moodle's number for the team is that of a stranger. */
static void hand_in_as_team(struct world *world)
{
    struct pupil team = world->pupils[1];
    const char *names[SITE_COUNT] = {"team_1", "Team 1", team.login, "team-1"};
    team.sender = names[world->site];
    team.id = world->site == MOODLE ? world->pupils[STUDENTS - 1].id : team.id;
    upload(world, &team, 1, "ex02.c", team.mark == 100 ? world->good : world->poor);
    for (int i = 0; i < TEAM_SIZE; i++) {
        world->pupils[i].mark = team.mark;
        world->pupils[i].mess = PLAIN;
    }
}

static void write_export(const struct world *world)
{
    static const char *const headers[SITE_COUNT] = {
        [CANVAS] = "LastName,FirstName,ID,SIS Login ID,Current Score (2026 Spring),Lab (7)\nPoints "
                   "Possible,,,,,100\n",
        [MOODLE] = "Identifier,Full name,Email address,Group,Maximum Grade,Grade\n",
        [BLACKBOARD] = "Last Name,First Name,Username,Student ID,Availability,Lab 2 [Total Pts: "
                       "100 Score] |7\n",
        [FOLDERS] =
            "Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)\nPoints Possible,,,,,100\n",
    };
    struct text export = {0}, groups = {0};
    text_add(&export, "%s", headers[world->site]);
    text_add(&groups, "login,group\n");
    for (int i = 0; i < STUDENTS; i++) {
        const struct pupil *p = &world->pupils[i];
        const char *group = i < TEAM_SIZE ? "Team 1" : "";
        const char *rows[SITE_COUNT] = {
            [CANVAS] = format("%s,%s,%d,%s,,", p->last, p->first, p->id, p->login),
            [MOODLE] = format("Participant %d,%s %s,%s@example.org,%s,100,", p->id, p->first,
                              p->last, p->login, group),
            [BLACKBOARD] = format("%s,%s,%s,%d,Yes,", p->last, p->first, p->login, p->id),
            [FOLDERS] = format("\"%s, %s\",%d,,%s,A,", p->last, p->first, p->id, p->login),
        };
        text_add(&export, "%s\n", rows[world->site]);
        text_add(&groups, "%s,%s\n", p->login, world->site == MOODLE ? "" : group);
    }
    scratch_write("export.csv", kept(text_take(&export)));
    scratch_write("groups.csv", kept(text_take(&groups)));
}

static void check_cells(const struct world *world, const char *options, bool answered)
{
    const char *cells = shell_ok(
        IN_CLASS
        "grade in --out out --ex 2 --gradebook export.csv --roster groups.csv %s >/dev/null\n"
        "tail -n %d out/gradebook.csv | sed 's/.*,//'",
        options, STUDENTS);
    const char *questions = contents_of(format("%s/out/questions.csv", scratch_folder()));
    for (int i = 0; i < STUDENTS; i++, cells = strchr(cells, '\n') + 1) {
        const struct pupil *pupil = &world->pupils[i];
        const char *cell = format("%.*s", (int)strcspn(cells, "\n"), cells);
        bool in_doubt = !answered && pupil->mess >= FIRST_DOUBT;
        ck_assert_msg(strcmp(cell, in_doubt || pupil->mark < 0 ? "" : format("%d", pupil->mark)) ==
                          0,
                      "%s, with mess %d and mark %d, got \"%s\"\n%s", pupil->login, pupil->mess,
                      pupil->mark, cell, questions);
        if (in_doubt)
            assert_contains(questions,
                            world->site == BLACKBOARD ? pupil->login : format("%d", pupil->id));
    }
    if (answered)
        ck_assert_str_eq(strchr(questions, '\n'), "\n");
}

START_TEST(every_cell_is_right_or_asked_about)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        shell_ok("cd \"$SCRATCH\"; rm -rf in out/state/decisions.json");
        struct world world = {
            .site = (enum site)_i,
            .random = {seed * SITE_COUNT + (uint64_t)_i},
            .good = contents_of("solutions/02_monotonic_clock/ex02.c"),
            .starter = contents_of("grader/course/02_monotonic_clock/original/ex02.c"),
        };
        world.poor = format("%sint touched;\n", world.starter);
        text_add(&world.answers, "student,exercise,use_file,belongs_to,mark\n");
        for (int i = 0; i < STUDENTS; i++)
            world.pupils[i] = draw_pupil(&world, i);
        hand_in_as_team(&world);
        for (int i = TEAM_SIZE; i < STUDENTS; i++)
            hand_in(&world, &world.pupils[i]);
        write_export(&world);
        scratch_write("answers.csv", kept(text_take(&world.answers)));
        check_cells(&world, "", false);
        check_cells(&world, "--decisions answers.csv", true);
    }
}
END_TEST

SUITE(batch_property)
{
    tcase_add_loop_test(tests, every_cell_is_right_or_asked_about, 0, SITE_COUNT);
}
