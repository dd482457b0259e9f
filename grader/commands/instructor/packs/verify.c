#include "grader/commands/instructor/packs/verify.h"

#include "grader/base/file.h"
#include "grader/commands/cli/command.h"
#include "grader/engine/kit.h"

#include <inttypes.h>

enum {
    THOROUGH_SEEDS = 10,    /* for the solution and the first other right submission */
    THOROUGH_LAB_SEEDS = 4, /* a lab tries many machines on each seed */
};

static void print_result(const struct known *known, const struct report *report, bool fits,
                         const struct verify_options *options)
{
    SCOPED_TEXT out = {0};
    text_add(&out, "  %s %s: %d/%d,", fits ? "✓" : "✗", known->name, report->score,
             report->max_score);
    text_add(&out, " status=%s", report_status_name(report->status));
    for (size_t i = 0; i < report->check_count; i++)
        if (!report->checks[i].passed)
            text_add(&out, " %s=%s", report->checks[i].id, report->checks[i].mistake);
    text_add(&out, "\n");
    if (!fits)
        text_add(&out, "That was with %s on seed %" PRIu64 ". Expected:%s\n%s", report->compiler,
                 report->seed, known->right ? " a pass" : known->expected + 1, known->quotes);
    bool in_full = !fits || (options->show && !known->right);
    if (in_full)
        report_write_text(report, false, &out);
    if (in_full || !options->quiet)
        fputs(out.data, options->out);
    fflush(options->out);
}

/* Leaves the last seed's report, or that of the first seed on which it does not fit. */
static bool try_known(const struct exercise *exercise, const struct known *known, uint64_t seeds,
                      const struct verify_options *options, struct report *report)
{
    struct program *program =
        program_build(exercise, &(struct text){(char *)known->source, strlen(known->source), 0},
                      &(struct sandbox_options){.compiler = options->compiler});
    bool fits = true, slow = false;
    for (uint64_t seed = 1; fits && !slow && seed <= seeds; seed++) {
        report_free(report);
        program_grade(program, seed, report);
        fits = known_fits(known, report);
        slow = report->status == REPORT_TIMED_OUT || report->status == REPORT_LIMIT_EXCEEDED;
    }
    program_free(program);
    print_result(known, report, fits, options);
    return fits;
}

/* The report of any submission lists the exercise's checks. */
static bool check_references(const struct exercise *exercise, const struct report *report,
                             struct error *error)
{
    for (size_t i = 0; i < report->check_count; i++) {
        const char *chapter = report->checks[i].chapter;
        bool is_own = exercise->has_own_chapter && strcmp(chapter, exercise->chapter) == 0;
        if (!is_own && !file_exists(LASTING("%s/%s", kit_root(), chapter)))
            return error_set(error, "there is no chapter %s", chapter);
    }
    for (size_t k = 0; k < exercise->hint_count; k++) {
        bool found = false;
        for (size_t i = 0; i < report->check_count; i++)
            found = found || strcmp(report->checks[i].id, exercise->hints[k].check) == 0;
        if (!found)
            return error_set(error, "hint %zu is for \"%s\", which is not one of its checks", k + 1,
                             exercise->hints[k].check);
    }
    return true;
}

bool verify_exercise(const struct exercise *exercise, const struct verify_options *options,
                     struct error *error)
{
    struct knowns all;
    if (!known_load(exercise, &all, error))
        return false;
    bool ok = true;
    unsigned rights = 0;
    for (size_t i = 0; i < all.count; i++) {
        const struct known *known = &all.items[i];
        rights += known->right;
        bool thorough = known->right && rights <= 2;
        if (!thorough && i >= KNOWN_FIRST_LISTED && options->every > 1 && i % options->every != 0)
            continue;
        uint64_t seeds = exercise->lab ? THOROUGH_LAB_SEEDS : THOROUGH_SEEDS;
        if (!thorough || exercise->contest)
            seeds = 1;
        SCOPED_REPORT report = {0};
        if (!try_known(exercise, known, options->seeds ? options->seeds : seeds, options, &report))
            ok = error_set(error, "%s did not get its verdict", known->name);
        if (i <= KNOWN_STARTER && *report.diagnostics)
            ok = error_set(error, "the %s compiles with warnings:\n%s", known->name,
                           report.diagnostics);
        if (i == KNOWN_SOLUTION && report.check_count > 0 &&
            !check_references(exercise, &report, error))
            ok = false;
    }
    return ok;
}

static int run(const struct arguments *arguments, struct error *error)
{
    struct selection selection;
    const char *list = arguments_value(arguments, "ex");
    struct verify_options options = {.compiler = arguments_value(arguments, "cc"),
                                     .show = arguments_value(arguments, "show"),
                                     .out = stdout};
    if (!arguments_whole(arguments, "seeds", &options.seeds, error) ||
        !pack_add(arguments->operands[0], error) || !catalog_load(error) ||
        !selection_parse(list, &selection, error))
        return EXIT_TROUBLE;
    size_t tried = 0, sound = 0;
    for (size_t i = 0; i < selection.count; i++) {
        if (!list && !selection.exercises[i]->in_pack)
            continue;
        struct error problem = {0};
        tried++;
        printf("%s\n", selection.exercises[i]->folder);
        if (verify_exercise(selection.exercises[i], &options, &problem))
            sound++;
        else
            printf("  Not verified: %s\n", problem.message);
    }
    printf("%zu of %zu verified.\n", sound, tried);
    return sound == tried ? EXIT_DONE : EXIT_SHORT;
}

COMMAND(verify_command) = {
    .name = "verify",
    .operands = "PACK",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Build a pack, and show that each known submission gets its verdict.",
    .audience = FOR_INSTRUCTORS,
    .options =
        {
            {"ex", "LIST", "only these exercises, such as 33,40-42"},
            {"seeds", "N", "try every submission on this many seeds"},
            {"show", NULL, "print the report of each wrong submission"},
            {"cc", "CC", "the compiler for the submissions"},
        },
    .run = run,
};
