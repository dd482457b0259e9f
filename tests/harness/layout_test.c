/* Whole studies on an invented processor whose speed depends on where a loop lies, so that the
 * logic is shown whatever the real one does. */
#include "grader/base/base.h"
#include "harness/findings/study.h"
#include "harness/statistics/random.h"
#include "tests/support/suite.h"

#include <math.h>

enum {
    STUDIES = 40,
    PLACES = 4, /* within a line, 16 bytes apart */
};

struct build {
    double work;
    uint32_t place, bytes; /* of the hot function in the first link */
    bool aligned;
};

enum links {
    SHIFTED,  /* each link is one place further on */
    COPIES,   /* all lie alike */
    SHUFFLED, /* each lies anywhere, and has luck of its own besides */
};

struct world {
    struct build builds[2];
    double hot_share;        /* of the time; the rest is in the system's libraries */
    double slowness[PLACES]; /* of the hot function at each place */
    size_t links, ticks;     /* the second in each process */
    enum links kind;
    bool ignore_layout;
    uint64_t seed;
    struct bl_random noise;
};

static struct bl_process launch(void *context, const struct bl_job *job)
{
    struct world *world = context;
    size_t side = (size_t)job->benchmark->parameter;
    const struct build *build = &world->builds[side];
    struct bl_random luck = {world->seed * 1000 + side * 100 + job->link};
    uint32_t shift = world->kind == SHIFTED ? (uint32_t)job->link : 0;
    if (world->kind == SHUFFLED)
        shift = (uint32_t)bl_random_below(&luck, PLACES);
    uint32_t place = (build->place + shift) % PLACES;
    double ns = 1e5 * build->work * (1 + world->hot_share * (world->slowness[place] - 1)) *
                exp(0.01 * bl_random_normal(&world->noise));
    if (world->kind == SHUFFLED)
        ns *= exp(0.05 * bl_random_normal(&luck));
    struct bl_process process = {.answered = true,
                                 .settled = true,
                                 .batch = 1,
                                 .mean_ns = ns,
                                 .cpu_share = 1,
                                 .profile.warm_mean_ns = ns,
                                 .sample_count = 1,
                                 .elapsed_ns = memory_new(1, sizeof(uint64_t))};
    process.elapsed_ns[0] = (uint64_t)ns;
    struct bl_function hot = {.offset = 16 * place, .aligned = build->aligned};
    process.hot_code = (struct bl_hot_code){.ticks = world->ticks, .stand_in = hot};
    hot.bytes = build->bytes;
    hot.share = world->hot_share * (double)world->ticks;
    if (hot.share > 0)
        bl_layout_add(&process.hot_code.layout, hot);
    return process;
}

/* Counts the rungs of many studies. In each, one place in four is slow, and the new build's hot
 * function has moved by 1 to 3 places, unless both are aligned or it is told to stay. */
static void run_studies(struct world world, bool stays, int counts[BL_RUNG_COUNT])
{
    static const struct bl_case cases[] = {{.group = "loop", .name = "loop/old"},
                                           {.group = "loop", .name = "loop/new", .parameter = 1}};
    for (world.seed = 1; world.seed <= STUDIES; world.seed++) {
        world.noise = (struct bl_random){world.seed};
        for (size_t place = 0; place < PLACES; place++)
            world.slowness[place] = 1;
        world.slowness[world.seed % PLACES] = bl_random_between(&world.noise, 1.1, 2);
        if (!stays && !world.builds[1].aligned)
            world.builds[1].place = (uint32_t)(1 + world.seed % 3);
        struct bl_options options = bl_fixed_options();
        options.processes = 48;
        options.links = world.links ? world.links : 1;
        options.ignore_layout = world.ignore_layout;
        options.seed = world.seed;
        struct bl_study study =
            bl_study_run(cases, 2, &options, &(struct bl_launcher){launch, &world, NULL});
        bl_study_analyse(&study);
        counts[study.results[1].comparison->rung]++;
        bl_study_free(&study);
    }
}

#define PLAIN(work)                                                                                \
    {                                                                                              \
        {1, 0, 40, false},                                                                         \
        {                                                                                          \
            work, 0, 40, false                                                                     \
        }                                                                                          \
    }
#define USUAL .hot_share = 1, .ticks = 20

static const struct {
    const char *name;
    struct world world;
    bool stays;
    int least_slower, most_verdicts, least_address;
} worlds[] = {
    {"moved code", {PLAIN(1), USUAL}, .least_address = 15},
    {"the same, judged where it lies",
     {PLAIN(1), USUAL, .ignore_layout = true},
     .least_slower = 5,
     .most_verdicts = STUDIES},
    {"moved code that no tick landed in", {PLAIN(1), .hot_share = 1}, .least_address = 15},
    {"5% more, and moved", {PLAIN(1.05), USUAL}, .least_address = STUDIES},
    {"5% more, in place",
     {PLAIN(1.05), USUAL},
     true,
     .least_slower = STUDIES,
     .most_verdicts = STUDIES},
    {"5% more, edited in place",
     {{{1, 0, 40, false}, {1.05, 0, 56, false}}, USUAL},
     true,
     .least_address = STUDIES},
    {"5% more, edited and aligned",
     {{{1, 0, 40, true}, {1.05, 0, 56, true}}, USUAL},
     .least_slower = STUDIES,
     .most_verdicts = STUDIES},
    {"only one side aligned", {{{1, 2, 40, false}, {1, 0, 56, true}}, USUAL}, .least_address = 15},
    {"too much for layout", {PLAIN(5), USUAL}, .least_slower = STUDIES, .most_verdicts = STUDIES},
    {"30% more, with little time in what moved",
     {PLAIN(1.3), .hot_share = 0.1, .ticks = 20},
     .least_slower = STUDIES,
     .most_verdicts = STUDIES},
    {"moved code in shifted links", {PLAIN(1), USUAL, .links = 4}, .most_verdicts = 0},
    {"5% more in shifted links",
     {PLAIN(1.05), USUAL, .links = 4},
     .least_slower = STUDIES,
     .most_verdicts = STUDIES},
    {"links that are only copies",
     {PLAIN(1), USUAL, .links = 4, .kind = COPIES},
     .least_address = 15},
    {"moved code in shuffled links",
     {PLAIN(1), USUAL, .links = 16, .kind = SHUFFLED},
     .most_verdicts = 4},
};

START_TEST(a_verdict_is_about_the_code_and_not_its_address)
{
    int counts[BL_RUNG_COUNT] = {0};
    run_studies(worlds[_i].world, worlds[_i].stays, counts);
    int slower = counts[BL_SLOWER] + counts[BL_SLOWER_IN_TOTAL], faster = counts[BL_FASTER];
    ck_assert_msg(slower >= worlds[_i].least_slower &&
                      slower + faster <= worlds[_i].most_verdicts &&
                      counts[BL_ADDRESS] >= worlds[_i].least_address,
                  "%s: %d slower, %d faster, %d put down to the address", worlds[_i].name, slower,
                  faster, counts[BL_ADDRESS]);
}
END_TEST

START_TEST(many_small_functions_explain_less_than_one_large_one)
{
    struct bl_layout one = {0}, many = {0}, none = {0};
    bl_layout_add(&one, (struct bl_function){.bytes = 40, .share = 1});
    for (uint32_t i = 0; i < BL_FUNCTION_LIMIT; i++)
        bl_layout_add(&many,
                      (struct bl_function){.bytes = 40 + i, .share = 1.0 / BL_FUNCTION_LIMIT});
    ck_assert_double_eq_tol(bl_layout_doubt(&one, &none).reach, 2.1, 1e-9);
    ck_assert_double_eq_tol(bl_layout_doubt(&none, &many).reach, 1.275, 1e-9);
    ck_assert_double_eq(bl_layout_doubt(&many, &many).reach, 1);
    bl_layout_add(&many, (struct bl_function){.bytes = 999, .share = 0.5});
    ck_assert_double_gt(bl_layout_doubt(&many, &none).reach, 1.55);
}
END_TEST

SUITE(harness_layout)
{
    tcase_add_loop_test(tests, a_verdict_is_about_the_code_and_not_its_address, 0,
                        COUNT_OF(worlds));
    tcase_add_test(tests, many_small_functions_explain_less_than_one_large_one);
}
