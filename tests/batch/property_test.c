/* Builds downloads from a known roster, for each platform, and holds the results to three promises:
 *
 * - Every cell of the filled gradebook is right, or empty with a question. Once the questions are
 *   answered it is right, and stays so when the answers are left off.
 * - A clean download asks no question.
 * - No file of feedback holds a private word of anyone but its readers. */
#include "grader/class/keep.h"
#include "harness/statistics/random.h"
#include "tests/batch/class.h"

enum {
    STUDENTS = 30,
    TEAM_SIZE = 3, /* the first few hand in as a team, and the next few are in a tutorial group */
    SEEDS = 3,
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
    STARTER_WITH_A_NAME,
    BESIDE_STARTER,
    RESUBMITTED,
    TWO_VERSIONS,
    FIRST_DOUBT = TWO_VERSIONS,
    A_LINE_BREAK_APART,
    WRONG_ENDING,
    IN_UTF16,
    WRONG_PLACE,
    WRONG_NAME,
    LOGIN_AND_MORE,
    TWO_ADJUSTMENTS,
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
    bool has_team;
    struct bl_random random;
    const char *good, *poor, *starter;
    struct pupil pupils[STUDENTS];
    int uploads;
    struct text answers, remarks;
};

static void upload(struct world *world, const struct pupil *pupil, int day, const char *name,
                   const char *contents)
{
    int file = 9000 + world->uploads++;
    const char *paths[SITE_COUNT] = {
        [CANVAS] = keepf("in/%s_%d_%d_%s", pupil->sender, pupil->id, file, name),
        [MOODLE] = keepf("in/%s_%d_assignsubmission_file_/%s", pupil->sender, pupil->id, name),
        [BLACKBOARD] =
            keepf("in/Lab_2_%s_attempt_2026-03-0%d-10-00-00_%s", pupil->sender, day, name),
        [FOLDERS] = keepf("in/lab-2-%s/%s", pupil->sender, name),
    };
    scratch_write(paths[world->site], contents);
}

/* The platform's id is right, or where there is none, the name holds the login. */
static void hand_in_under(struct world *world, struct pupil *pupil, const char *sender,
                          const char *own)
{
    pupil->sender = sender;
    upload(world, pupil, 1, "ex15.c", own);
    text_add(&world->answers, "%s%s,,,%s,,\n", world->site == FOLDERS ? "lab-2-" : "", sender,
             pupil->login);
}

static void hand_in(struct world *world, struct pupil *pupil)
{
    const char *own = pupil->mark == 100 ? world->good : world->poor;
    const char *other = pupil->mark == 100 ? world->poor : world->good;
    bool is_flat = world->site == CANVAS || world->site == BLACKBOARD;
    bool is_numbered = world->site == CANVAS || world->site == MOODLE;
    const char *choice = NULL;
    switch (pupil->mess) {
    case ABSENT:
        pupil->mark = -1;
        break;
    case STARTER_WITH_A_NAME:
        upload(world, pupil, 1, "ex15.c", keepf("// A. Student\r\n%s", world->starter));
        pupil->mark = 0;
        break;
    case BESIDE_STARTER:
        upload(world, pupil, 1, "ex15_romain.c", own);
        upload(world, pupil, 1, "ex15.c", world->starter);
        break;
    case RESUBMITTED:
        if (is_flat)
            upload(world, pupil, 1, "ex15.c", other);
        upload(world, pupil, 2, "ex15-1.c", own);
        break;
    case TWO_VERSIONS:
        upload(world, pupil, 1, choice = "ex15_final.c", own);
        upload(world, pupil, 1, "ex15_old.c", other);
        break;
    case A_LINE_BREAK_APART:
        upload(world, pupil, 1, choice = "ex15_final.c", keepf("%s// x x", own));
        upload(world, pupil, 1, "ex15_broken.c", keepf("%s// x\nx", own));
        break;
    case WRONG_ENDING:
        upload(world, pupil, 1, choice = "ex15.txt", own);
        break;
    case IN_UTF16:
        upload(world, pupil, 1, "ex15.c", "\xff\xfe\x2f\x21\x2a\x21");
        text_add(&world->answers, "%s,15,,,%d,\n", pupil->login, pupil->mark);
        break;
    case WRONG_PLACE:
        upload(world, pupil, 1, "ex15.c", world->starter);
        upload(world, pupil, 1, choice = is_flat ? "ex15_main.c" : "solutions/ex15.c", own);
        break;
    case WRONG_NAME:
        hand_in_under(world, pupil, keepf("xq%c%cx", 'a' + pupil->id % 26, 'a' + pupil->id / 26),
                      own);
        break;
    case LOGIN_AND_MORE:
        hand_in_under(world, pupil, is_numbered ? pupil->login : keepf("%s-99", pupil->login), own);
        break;
    case TWO_ADJUSTMENTS:
        upload(world, pupil, 1, "ex15.c", own);
        text_add(&world->remarks, "%s,15,-5,\n%s,15,-10,\n", pupil->login, pupil->login);
        text_add(&world->answers, "%s,15,,,,withdraw\n", pupil->login);
        break;
    default:
        upload(world, pupil, 1, "EX15.C", own);
    }
    if (choice)
        text_add(&world->answers, "%s,15,%s,,,\n", pupil->login, choice);
}

/* Files carry names as macOS spells them, with the accent apart. Namesakes come up by chance. */
static struct pupil draw_pupil(struct world *world, int index, enum mess messes)
{
    static const struct {
        const char *composed, *decomposed;
    } names[] = {{"Émile", "E\u0301mile"}, {"Zoë", "Zoe\u0308"}, {"Ann", "Ann"},
                 {"O'Neil", "O'Neil"},     {"Łukasz", "Łukasz"}, {"王", "王"}};
    size_t first = bl_random_below(&world->random, COUNT_OF(names));
    size_t last = bl_random_below(&world->random, COUNT_OF(names));
    struct pupil pupil = {
        .first = names[first].composed,
        .last = names[last].composed,
        /* Neighbours' logins differ only in a dash. */
        .login = keepf("s%sx%d", index % 2 ? "-" : "", 501 + index / 2),
        .id = 101 + index,
        .mark = bl_random_below(&world->random, 2) ? 100 : 25,
        .mess = (enum mess)bl_random_below(&world->random, messes),
    };
    const char *senders[SITE_COUNT] = {
        [CANVAS] = keepf("%s%s", names[last].decomposed, names[first].decomposed),
        [MOODLE] = keepf("%s %s", names[first].decomposed, names[last].decomposed),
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
    team.sender = world->site == CANVAS ? "team_1" : "Team 1";
    team.id = world->site == MOODLE ? world->pupils[STUDENTS - 1].id : team.id;
    upload(world, &team, 1, "ex15.c", team.mark == 100 ? world->good : world->poor);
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
    struct text export = {0}, roster = {0};
    text_add(&export, "%s", headers[world->site]);
    text_add(&roster, "login,email,group\n");
    for (int i = 0; i < STUDENTS; i++) {
        const struct pupil *p = &world->pupils[i];
        const char *group = i < TEAM_SIZE ? "Team 1" : i < 2 * TEAM_SIZE ? "Tutorial 4" : "";
        const char *moodle_group = i < TEAM_SIZE ? group : "Not a member of any group.";
        const char *rows[SITE_COUNT] = {
            [CANVAS] = keepf("%s,%s,%d,%s,,", p->last, p->first, p->id, p->login),
            [MOODLE] = keepf("Participant %d,%s %s,%s@example.org,%s,100,", p->id, p->first,
                             p->last, p->login, world->has_team ? moodle_group : ""),
            [BLACKBOARD] = keepf("%s,%s,%s,%d,Yes,", p->last, p->first, p->login, p->id),
            [FOLDERS] = keepf("\"%s, %s\",%d,,%s,A,", p->last, p->first, p->id, p->login),
        };
        text_add(&export, "%s\n", rows[world->site]);
        text_add(&roster, "%s,%s@example.org,%s\n", p->login, p->login, group);
    }
    scratch_write("e.csv", keep_text(&export));
    scratch_write("r.csv", keep_text(&roster));
}

/* Each student's comment is a word that is theirs alone. */
static void build_world(struct world *world, enum site site, uint64_t seed, enum mess messes)
{
    sh("rm -rf in out; poor poor.c");
    *world = (struct world){
        .site = site,
        .has_team = seed % 2,
        .random = {seed * SITE_COUNT + site},
        .good = contents_of("solutions/15_median/ex15.c"),
        .poor = contents_of(keepf("%s/poor.c", scratch_folder())),
        .starter = contents_of("grader/course/15_median/original/ex15.c"),
    };
    text_add(&world->answers, "student,exercise,use_file,belongs_to,mark,adjust\n");
    text_add(&world->remarks, "student,exercise,adjust,comment\n");
    for (int i = 0; i < STUDENTS; i++)
        world->pupils[i] = draw_pupil(world, i, messes);
    if (world->has_team)
        hand_in_as_team(world);
    for (int i = world->has_team ? TEAM_SIZE : 0; i < STUDENTS; i++)
        hand_in(world, &world->pupils[i]);
    write_export(world);
    scratch_write("adjustments.csv", keep_text(&world->remarks));
    for (int i = 0; i < STUDENTS; i++)
        text_add(&world->remarks, "%s%s,secret%d\n", i ? "" : "student,comment\n",
                 world->pupils[i].login, world->pupils[i].id);
    scratch_write("comments.csv", keep_text(&world->remarks));
    scratch_write("answers.csv", keep_text(&world->answers));
}

/* Someone whose login is like that of a hand-in in doubt may wait too. */
static void check_cells(const struct world *world, const char *options, bool answered)
{
    graded(keepf("--roster r.csv %s", options));
    char **cells = g_strsplit(marks(), "|", -1);
    for (int i = 0; i < STUDENTS; i++) {
        const struct pupil *pupil = &world->pupils[i];
        bool in_doubt = !answered && pupil->mess >= FIRST_DOUBT;
        bool may_wait = !answered && world->pupils[i ^ 1].mess == LOGIN_AND_MORE;
        const char *right = in_doubt || pupil->mark < 0 ? "" : keepf("%d", pupil->mark);
        ck_assert_msg(strcmp(cells[i], right) == 0 || (may_wait && !*cells[i]),
                      "%s, with mess %d and mark %d, got \"%s\"\n%.2500s", pupil->login,
                      pupil->mess, pupil->mark, cells[i], result("questions.csv"));
        if (in_doubt)
            assert_contains(result("questions.csv"), pupil->mess == WRONG_NAME ? pupil->sender
                                                     : world->site == BLACKBOARD
                                                         ? pupil->login
                                                         : keepf("%d", pupil->id));
    }
    g_strfreev(cells);
    if (answered)
        assert_asks_nothing();
}

/* Whether the platform shows a file of this name to this student and to nobody else. */
static bool is_theirs_alone(const struct world *world, const char *name, int index)
{
    const struct pupil *pupil = &world->pupils[index];
    if (world->site == CANVAS || world->site == MOODLE)
        return strstr(name, keepf("_%d_", pupil->id)) && !strcasestr(name, "team") &&
               !(world->site == MOODLE && world->has_team);
    return text_ends_with(name, keepf("%s.html", pupil->login)) ||
           text_ends_with(name, keepf("_%d.html", pupil->id));
}

static void check_privacy(const struct world *world)
{
    size_t secrets = 0;
    char **files = g_regex_split_simple("\\[([^][]*\\.(?:c|C|txt|html))\\]", uploads(), 0, 0);
    for (char **file = files + 1; *files && *file; file += 2) {
        for (int i = 0; i < STUDENTS; i++) {
            if (!strstr(file[1], keepf("secret%d", world->pupils[i].id)))
                continue;
            ck_assert_msg(is_theirs_alone(world, file[0], i), "%s has %s's word", file[0],
                          world->pupils[i].login);
            secrets++;
        }
    }
    g_strfreev(files);
    ck_assert(secrets > STUDENTS / 3 || (world->site == MOODLE && world->has_team));
    ck_assert_str_eq(sh("for page in out/feedback/*; do grep -o 'secret[0-9]*' \"$page\"; done | "
                        "sort | uniq -d"),
                     "");
}

START_TEST(every_cell_is_right_or_asked_about_and_feedback_is_private)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct world world;
        build_world(&world, (enum site)_i, seed, MESS_COUNT);
        check_cells(&world, "--decisions adjustments.csv", false);
        check_cells(&world, "--decisions answers.csv", true);
        check_cells(&world, "--decisions comments.csv", true);
        check_privacy(&world);
    }
}
END_TEST

START_TEST(a_clean_download_asks_no_question)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct world world;
        build_world(&world, (enum site)_i, seed, FIRST_DOUBT);
        check_cells(&world, "", true);
    }
}
END_TEST

SUITE(batch_property)
{
    tcase_add_loop_test(tests, every_cell_is_right_or_asked_about_and_feedback_is_private, 0,
                        SITE_COUNT);
    tcase_add_loop_test(tests, a_clean_download_asks_no_question, 0, SITE_COUNT);
}
