/* Finds the file that a person chose. They may write its path in the hand-in, its name alone, or
 * the name of its copy. They may also name a file of their own, such as a converted one, by a path
 * from their spreadsheet or from the results folder. */
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/class/batch/marking.h"
#include "grader/class/batch/questions.h"
#include "grader/class/handin/starter.h"
#include "grader/class/sheet/words.h"
#include "grader/engine/grade.h"
#include "grader/engine/source.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

enum likeness {
    SAME_PATH,
    SAME_COPY,
    SAME_ENDING,
};

static bool is_named(const struct handin_file *file, const char *wanted, enum likeness likeness)
{
    char *name = likeness == SAME_COPY ? questions_copy_name(file) : words_tidy(file->path);
    size_t length = strlen(name), tail = strlen(wanted);
    bool named = likeness == SAME_ENDING
                     ? length > tail && name[length - tail - 1] == '/' &&
                           strcasecmp(name + length - tail, wanted) == 0
                     : strcmp(name, likeness == SAME_COPY ? names_last_part(wanted) : wanted) == 0;
    free(name);
    return named;
}

/* False if two different files have that name. *found stays NULL if none has. */
static bool find_handed_in(const struct student *student, const char *wanted,
                           enum likeness likeness, const struct handin_file **found,
                           struct error *error)
{
    for (size_t i = 0; i < student->handin_count; i++) {
        for (size_t k = 0; k < student->handins[i]->file_count; k++) {
            const struct handin_file *file = &student->handins[i]->files[k];
            bool is_the_kits = file->standing == STANDING_KIT && names_has_kit_layout(file->path);
            if (is_the_kits || !is_named(file, wanted, likeness))
                continue;
            if (*found && strcmp((*found)->contents.digest.hex, file->contents.digest.hex) != 0)
                return error_set(error, "\"%s\" could be two files; copy one from the files column",
                                 wanted);
            *found = file;
        }
    }
    return true;
}

/* NULL if there is none. It stays below those two folders, since a row may come from anyone. */
static char *path_on_disk(const struct decision *decision, const char *out, const char *wanted)
{
    char *own = text_copy(decision->path), *path = NULL;
    const char *folders[] = {dirname(own), out};
    for (size_t i = 0;
         i < COUNT_OF(folders) && !path && *wanted != '/' && !words_listed(wanted, '/', "..");
         i++) {
        path = text_format("%s/%s", folders[i], wanted);
        if (!file_exists(path)) {
            free(path);
            path = NULL;
        }
    }
    free(own);
    return path;
}

/* Fills in *file, whose path stays the caller's. */
static bool read_source(struct marking *marking, const struct decision *decision,
                        const struct student *student, const char *wanted, struct handin_file *file,
                        struct text *source, struct error *error)
{
    const struct handin_file *found = NULL;
    struct spool *spool = &marking->download.spool;
    char *path = NULL;
    bool ok = find_handed_in(student, wanted, SAME_PATH, &found, error) &&
              (found || find_handed_in(student, wanted, SAME_ENDING, &found, error));
    if (ok && !found) {
        path = path_on_disk(decision, marking->out, wanted);
        ok = find_handed_in(student, wanted, SAME_COPY, &found, error);
    }
    if (ok && !found && !path)
        ok = error_set(error, "%s handed in no \"%s\"; copy a name from the files column",
                       student->name, wanted);
    if (ok && found)
        *file = *found;
    /* A copy on disk comes first, as it may have been mended there. */
    if (ok && path)
        ok = file_read(path, GRADE_SOURCE_LIMIT_BYTES, source, error) &&
             spool_put(spool, source, &file->contents, error);
    else if (ok)
        ok = *file->contents.digest.hex ? spool_get(spool, &file->contents, source, error)
                                        : error_set(error, "%s %s", wanted,
                                                    file->refusal ? file->refusal : "is too large");
    free(path);
    return ok;
}

static void use_for_group(struct cohort *cohort, struct student *student, size_t column,
                          const struct handin_file *file)
{
    for (size_t i = 0; i < cohort->count; i++) {
        struct student *member = &cohort->students[i];
        if (member != student && (!*student->group || strcmp(member->group, student->group) != 0))
            continue;
        marking_use_file(cohort, column, file, &member->works[column]);
        member->works[column].note =
            arena_format(&cohort->arena, "graded %s, as the instructor chose", file->path);
    }
}

bool marking_use_named_file(struct cohort *cohort, struct marking *marking,
                            const struct decision *decision, struct student *student,
                            struct error *error)
{
    char *wanted = text_copy(decision->cells[DECISION_USE_FILE]);
    for (char *at = wanted; (at = strchr(at, '\\'));)
        *at = '/';
    struct handin_file file = {.path = wanted};
    struct text source = {0};
    struct error problem = {0};
    bool ok = read_source(marking, decision, student, wanted, &file, &source, &problem);
    const char *refusal =
        source.length > GRADE_SOURCE_LIMIT_BYTES ? "is larger than 1 MiB" : source_refusal(&source);
    if (ok && refusal)
        ok = error_set(&problem, "%s %s. Mend its copy in questions/ and name that, or give a mark",
                       file.path, refusal);
    file.text_hash = starter_hash_of(&source);
    if (ok)
        use_for_group(cohort, student, cohort_column(cohort, decision->exercise), &file);
    text_free(&source);
    free(wanted);
    return ok || decision_error(decision, error, "%s", problem.message);
}
