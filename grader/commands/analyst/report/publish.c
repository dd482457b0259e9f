#include "grader/commands/analyst/report/publish.h"

#include "grader/base/file.h"
#include "grader/base/json.h"
#include "harness/reporting/save.h"

#include <libgen.h>
#include <sys/stat.h>

bool analyst_accept(char *problem, struct error *error)
{
    bool ok = !problem || error_set(error, "%s", problem);
    free(problem);
    return ok;
}

bool analyst_check_output(const struct arguments *arguments, struct error *error)
{
    if (arguments_value(arguments, "json") && arguments_value(arguments, "markdown"))
        return error_set(error, "--json and --markdown both write to the output; choose one");
    const char *path = arguments_value(arguments, "html");
    struct stat page, operand;
    for (size_t i = 0; path && i < arguments->operand_count; i++)
        if (stat(path, &page) == 0 && stat(arguments->operands[i], &operand) == 0 &&
            page.st_dev == operand.st_dev && page.st_ino == operand.st_ino)
            return error_set(error, "--html would overwrite %s", arguments->operands[i]);
    SCOPED_STRING copy = text_copy(path ? path : "");
    return file_make_folders(dirname(copy), error) &&
           analyst_accept(bl_check_writable(path), error);
}

static bool save_page(const struct bl_report *report, const struct arguments *arguments,
                      struct error *error)
{
    const char *path = arguments_value(arguments, "html");
    if (!path)
        return true;
    SCOPED char *page = NULL;
    size_t length;
    FILE *out = open_memstream(&page, &length);
    if (!out)
        memory_exhausted();
    analyst_write_page(report, bl_say("benchlings %s", arguments->command->name).text, out);
    if (fclose(out) != 0)
        memory_exhausted();
    return analyst_accept(bl_save(path, page), error);
}

int analyst_status(const struct bl_report *report, const struct arguments *arguments,
                   struct error *error)
{
    bool strict = arguments_value(arguments, "fail-on-undecided");
    if (!strict && !arguments_value(arguments, "fail-on-regression")) {
        if (bl_count_compared(report) > 0)
            return EXIT_DONE;
        error_set(error, "nothing could be compared");
        return EXIT_TROUBLE;
    }
    SCOPED char *why = NULL;
    enum bl_exit_status status = bl_gate(report, strict, &why);
    if (status == BL_EXIT_NO)
        fprintf(stderr, "benchlings: %s\n", why);
    if (status == BL_EXIT_TROUBLE)
        error_set(error, "%s", why);
    return (int)status;
}

bool analyst_publish(const struct bl_report *report, cJSON *json, const struct arguments *arguments,
                     struct error *error)
{
    bool saved = save_page(report, arguments, error);
    SCOPED_TEXT printed = {0};
    if (json)
        json_add_to_text(&printed, json);
    else if (arguments_value(arguments, "markdown"))
        bl_write_markdown(report, stdout);
    else
        bl_write_text(report, stdout);
    fputs(text_string(&printed), stdout);
    fflush(stdout);
    cJSON_Delete(json);
    return saved;
}
