/* benchlings audit. audit.h has the idea. */
#include "grader/commands/analyst/audit/audit.h"
#include "grader/commands/cli/command.h"
#include "grader/engine/kit.h"
#include "harness/running/child.h"
#include "harness/running/measure.h"

#include <inttypes.h>

enum {
    DEFAULT_LIMIT_S = 300,
    LEAST_LIMIT_S = 10,
    MOST_LIMIT_S = 86400,
    FILE_LIMIT = 200,
    SIGNAL_STATUS = 128,
};

static bool take_steps(struct audit *audit, struct error *error)
{
    if (!audited_build(audit, PLAIN, error) || !runs_record(audit, error))
        return false;
    sites_find_kinds(audit);
    tracing_move_origin(audit);
    tracing_find_feeds(audit);
    runs_unchanged(audit); /* a number such as the load average may only now have changed */
    if (!figures_find(audit, error))
        return false;
    statistic_find_all(audit);
    checks_audit(audit);
    return true;
}

static int audit_and_report(struct audit *audit, bool as_json, struct error *error)
{
    fprintf(stderr,
            "This runs the program about a dozen times, outside the sandbox and with your rights.\n"
            "Audit only code that you trust. It stops after %" PRIu64 " s at most.\n",
            audit->limit_s);
    char *folder = file_temporary_folder(error);
    if (!folder)
        return EXIT_TROUBLE;
    audit->folder = arena_take(&lasting_arena, folder);
    bl_catch_signals();
    bool is_audited = take_steps(audit, error);
    file_remove_tree(audit->folder);
    int signal_number = bl_release_signals();
    if (signal_number)
        return SIGNAL_STATUS + signal_number;
    SCOPED_TEXT report = {0};
    if (!is_audited)
        findings_skip(audit, "always", "Everything, since the audit could not be made.");
    if (as_json)
        findings_write_json(audit, is_audited ? NULL : error->message, &report);
    else if (is_audited)
        findings_write_text(audit, &report);
    fputs(text_string(&report), stdout);
    if (!is_audited)
        return EXIT_TROUBLE;
    return findings_count(audit, FAULT) > 0 ? EXIT_SHORT : EXIT_DONE;
}

static int run_audit(const struct arguments *arguments, struct error *error)
{
    /* The process ends with the command, so what the audit gathers is never freed. */
    static struct audit audit;
    const char *given = arguments_value(arguments, "args");
    audit = (struct audit){.files = arguments->operands,
                           .file_count = arguments->operand_count,
                           .flags = arguments->passed_on,
                           .compiler = kit_compiler(arguments_value(arguments, "cc")),
                           .arguments = given ? given : "",
                           .limit_s = DEFAULT_LIMIT_S,
                           .start_ns = bl_monotonic_ns(NULL)};
    bool ok =
        arguments_whole(arguments, "limit-s", &audit.limit_s, error) &&
        ((audit.limit_s >= LEAST_LIMIT_S && audit.limit_s <= MOST_LIMIT_S) ||
         error_set(error, "--limit-s takes from %d to %d seconds", LEAST_LIMIT_S, MOST_LIMIT_S));
    return ok ? audit_and_report(&audit, arguments_value(arguments, "json"), error) : EXIT_TROUBLE;
}

COMMAND(audit_command) = {
    .name = "audit",
    .operands = "FILE...",
    .fewest_operands = 1,
    .most_operands = FILE_LIMIT,
    .passes_on = true,
    .summary = "Check a C or C++ benchmark of your own; flags for its compiler follow --",
    .audience = FOR_EVERYONE,
    .options =
        {
            {"args", "'...'", "the program's arguments, as sh reads them"},
            {"json", NULL, "write the report as JSON"},
            {"limit-s", "N", "seconds for the whole audit; one run gets a tenth (default 300)"},
            {"cc", "CC", "gcc or clang, for both C and C++; the default is $CC, else the kit's"},
        },
    .run = run_audit,
};
