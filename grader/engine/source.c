/* Whether a source can be graded at all, and whether it goes beyond the starter. */
#include "grader/base/file.h"
#include "grader/engine/grade.h"
#include "grader/sandbox/characters.h"

const char *source_refusal(const struct text *source)
{
    static const char *const documents[] = {"PK\3\4",           "%PDF-",   "{\\rtf",
                                            "\xd0\xcf\x11\xe0", "\177ELF", "\x1f\x8b"};
    for (size_t i = 0; i < COUNT_OF(documents); i++)
        if (text_starts_with(text_string(source), documents[i]))
            return "is a document, an archive or a program, and not plain text";
    return characters_are_utf16(source)
               ? "is saved as UTF-16, which C compilers cannot read; save it as UTF-8"
               : NULL;
}

bool source_grade_starter(const struct exercise *exercise, const struct sandbox_options *options,
                          uint64_t seed, struct report *report, struct error *error)
{
    SCOPED_TEXT starter = {0};
    if (!file_read(exercise->starter, GRADE_SOURCE_LIMIT_BYTES, &starter, error))
        return false;
    grade_source(exercise, &starter, options, seed, report);
    if (report->status != REPORT_GRADER_ERROR)
        return true;
    error_set(error, "cannot grade the starter of exercise %d: %s", exercise->number,
              report->message);
    report_free(report);
    return false;
}

static bool passes(const struct report *report, const char *id)
{
    for (size_t i = 0; i < report->check_count; i++)
        if (report->checks[i].passed && strcmp(report->checks[i].id, id) == 0)
            return true;
    return false;
}

bool source_goes_beyond_starter(const struct report *work, const struct report *starter)
{
    for (size_t i = 0; i < work->check_count; i++)
        if (work->checks[i].passed && !passes(starter, work->checks[i].id))
            return true;
    return false;
}
