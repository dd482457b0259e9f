/* Which exercises count, and which file is each student's work on each. */
#include "grader/base/file.h"
#include "grader/class/batch/marking.h"
#include "grader/class/batch/questions.h"
#include "grader/engine/source.h"

static bool was_sent(const struct marking *marking, const struct exercise *exercise, bool changed)
{
    uint64_t starter = handin_kit_files(exercise)->starter_tokens;
    FOR_EACH(const struct submission, submission, marking->submissions)
        FOR_EACH(const struct handin_file, file, submission->handin.files)
            if (file->kind == HANDIN_SOURCE && file->exercise == exercise->number &&
                file->place != PLACE_KIT && (!changed || file->version.tokens != starter))
                return true;
    return false;
}

void marking_select(struct marking *marking)
{
    static const struct {
        bool labs, changed;
    } passes[] = {{.changed = true}, {.labs = true, .changed = true}, {0}, {.labs = true}};
    struct selection *selection = &marking->cohort.selection;
    for (size_t pass = 0; pass < COUNT_OF(passes) && selection->count == 0; pass++) {
        for (int number = 1; number < EXERCISE_NUMBER_LIMIT; number++) {
            const struct exercise *exercise = catalog_by_number(&marking->catalog, number);
            if (exercise && !exercise->only_if_named && exercise->lab == passes[pass].labs &&
                was_sent(marking, exercise, passes[pass].changed))
                selection->exercises[selection->count++] = exercise;
        }
    }
    marking->cohort.selection_doubt = "nobody named them";
    FOR_EACH(const struct submission, submission, marking->submissions)
        FOR_EACH(const struct handin_file, file, submission->handin.files)
            if (file->kind == HANDIN_SOURCE &&
                !catalog_by_number(&marking->catalog, file->exercise))
                list_add_once(&marking->cohort.passed_over,
                              keep_format("ex%02d.c was handed in, but the kit has no such "
                                          "exercise; if it is in a pack, give --pack",
                                          file->exercise));
}

static void use_file(const struct exercise *exercise, const char *path,
                     const struct spooled *contents, struct work *work)
{
    const struct kit_files *kit = handin_kit_files(exercise);
    work->state = WORK_FAULT;
    work->file = path;
    work->source = contents;
    work->source_digest = contents->digest;
    work->is_starter = contents->version.tokens == kit->starter_tokens;
    work->is_solution = contents->version.tokens == kit->solution_tokens;
}

static void choose_for(const struct marking *marking, struct student *student, size_t column)
{
    const struct exercise *exercise = marking->cohort.selection.exercises[column];
    struct work *work = &student->works[column];
    struct list handins = {0};
    FOR_EACH(const struct submission, submission, student->submissions)
        list_add(&handins, &submission->handin);
    struct handin_choice choice = handin_choose(handins, exercise);
    const struct handin_file *found = list_first(choice.files);
    work->state = choice.verdict == HANDIN_MISSING ? WORK_MISSING : WORK_FLAGGED;
    work->note = choice.note;
    work->files = choice.files;
    if (choice.verdict == HANDIN_FOUND)
        use_file(exercise, found->path, found->contents, work);
    /* A loose ex16.c may be what anyone who lacks one meant to send. */
    FOR_EACH(const struct submission, loose, marking->loose)
        FOR_EACH(const struct handin_file, file, loose->handin.files)
            if (work->state == WORK_MISSING && file->exercise == exercise->number &&
                !*student->waits_for)
                student->waits_for = loose->origin.name;
}

void marking_choose(struct marking *marking)
{
    FOR_EACH(struct student, student, marking->cohort.students)
        for (size_t k = 0; student->handed_in && k < marking->cohort.selection.count; k++)
            choose_for(marking, student, k);
}

/* A person may write a file's path in the hand-in, the end of that path, or the name of its copy.
 */
enum likeness {
    SAME_PATH,
    SAME_ENDING,
    SAME_COPY,
};

static bool is_named(const struct handin_file *file, const char *wanted, enum likeness likeness)
{
    if (likeness == SAME_COPY)
        return strcmp(questions_copy_name(file), names_last_part(wanted)) == 0;
    if (likeness == SAME_PATH)
        return strcmp(words_tidy(file->path), wanted) == 0;
    return !names_has_kit_layout(file->path) &&
           text_ends_with(words_exact(keep_format("/%s", file->path)),
                          words_exact(keep_format("/%s", wanted)));
}

/* Those of different contents. */
static struct list files_named(const struct student *student, const char *wanted,
                               enum likeness likeness)
{
    struct list found = {0};
    FOR_EACH(const struct handin_file, file, questions_files(student, WHOLE_HANDIN)) {
        const struct handin_file *first = list_first(found);
        if (is_named(file, wanted, likeness) && (!first || first->contents != file->contents))
            list_add(&found, file);
    }
    return found;
}

/* A file of their own, such as a converted one, or NULL. It lies below their spreadsheet's folder
 * or the results folder, since a row may come from anyone. */
static const char *path_on_disk(const struct decision *decision, const char *out,
                                const char *wanted)
{
    const char *folders[] = {keep_string(g_path_get_dirname(decision->cells[DECISION_FROM_FILE])),
                             out};
    for (size_t i = 0; i < COUNT_OF(folders) && !words_fit("@(/*|?(*/)..?(/*))", wanted); i++)
        if (file_exists(keep_format("%s/%s", folders[i], wanted)))
            return keep_format("%s/%s", folders[i], wanted);
    return NULL;
}

/* *wanted becomes the file's path in the hand-in, if it has one. */
static bool read_named(struct marking *marking, const struct decision *decision,
                       const struct student *student, const char **wanted, struct text *source,
                       struct error *error)
{
    struct list found = files_named(student, *wanted, SAME_PATH);
    if (found.count == 0)
        found = files_named(student, *wanted, SAME_ENDING);
    /* A copy on disk comes before what was handed in, as it may have been mended there. */
    const char *path = found.count == 0 ? path_on_disk(decision, marking->out, *wanted) : NULL;
    if (found.count == 0)
        found = files_named(student, *wanted, SAME_COPY);
    if (found.count > 1)
        return error_set(error, "\"%s\" could be two files; copy one from the files column",
                         *wanted);
    const struct handin_file *file = list_first(found);
    *wanted = file ? file->path : *wanted;
    if (path) {
        list_add(&marking->private_paths, path);
        return file_read(path, GRADE_SOURCE_LIMIT_BYTES, source, error);
    }
    if (!file)
        return error_set(error, "%s handed in no \"%s\"; copy a name from the files column",
                         student->name, *wanted);
    if (!file->contents || file->contents->length > GRADE_SOURCE_LIMIT_BYTES)
        return error_set(error, "%s %s", *wanted, file->refusal ? file->refusal : "is too large");
    return spool_get(file->contents, source, error);
}

bool marking_use_file(struct marking *marking, const struct decision *decision,
                      struct student *student, struct error *error)
{
    size_t column = cohort_column(&marking->cohort, decision->exercise);
    const char *wanted =
        keep_string(g_strdelimit(g_strdup(decision->cells[DECISION_USE_FILE]), "\\", '/'));
    struct text source = {0};
    bool ok = read_named(marking, decision, student, &wanted, &source, error);
    if (ok && source_refusal(&source))
        ok = error_set(error, "%s %s. Mend its copy in questions/ and name that, or give a mark",
                       wanted, source_refusal(&source));
    const struct spooled *contents = ok ? spool_put(&source, error) : NULL;
    text_free(&source);
    if (!contents)
        return false;
    use_file(marking->cohort.selection.exercises[column], wanted, contents,
             &student->works[column]);
    student->works[column].note = keep_format("graded %s, as the instructor chose", wanted);
    return true;
}
