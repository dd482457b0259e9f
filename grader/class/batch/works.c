/* Which exercises count, and which file is each student's work on each. */
#include "grader/class/batch/marking.h"
#include "grader/engine/grade.h"

void marking_select(struct marking *marking, struct selection *selection)
{
    /* For each exercise: 4 if anyone changed it, 2 if anyone sent it, and 1 less for a lab. */
    int claims[EXERCISE_NUMBER_LIMIT] = {0}, best = 0;
    FOR_EACH(const struct submission, submission, marking->submissions) {
        FOR_EACH(const struct handin_file, file, submission->handin.files) {
            const struct exercise *exercise = catalog_by_number(file->exercise);
            if (file->kind != HANDIN_SOURCE || file->place == PLACE_KIT ||
                (exercise && exercise->only_if_named))
                continue;
            if (!exercise) {
                const char *note = "was handed in, but the kit has no such exercise; try --pack";
                list_add_once(&marking->cohort.passed_over,
                              keepf("ex%02d.c %s", file->exercise, note));
                continue;
            }
            int claim = file->version.tokens == handin_kit_files(exercise)->starter_tokens ? 2 : 4;
            claims[file->exercise] = MAX(claims[file->exercise], exercise->lab ? claim - 1 : claim);
            best = MAX(best, claims[file->exercise]);
        }
    }
    for (int number = 1; best > 0 && number < EXERCISE_NUMBER_LIMIT; number++)
        if (claims[number] == best)
            selection->exercises[selection->count++] = catalog_by_number(number);
    marking->cohort.selection_doubt = "nobody named them";
}

static void use_file(const char *path, const struct spooled *contents, struct work *work)
{
    const struct kit_files *kit = handin_kit_files(work->column->exercise);
    work->state = WORK_FAULT;
    work->file = path;
    work->source = contents;
    work->source_digest = contents->digest;
    work->is_starter = contents->version.tokens == kit->starter_tokens;
    work->is_solution = contents->version.tokens == kit->solution_tokens;
}

static void choose_for(const struct marking *marking, struct student *student, struct work *work)
{
    struct list handins = {0};
    FOR_EACH(const struct submission, submission, student->submissions)
        list_add(&handins, &submission->handin);
    struct handin_choice choice = handin_choose(handins, work->column->exercise);
    const struct handin_file *found = list_first(choice.files);
    work->state = choice.verdict == HANDIN_MISSING ? WORK_MISSING : WORK_FLAGGED;
    work->note = choice.note;
    work->files = choice.files;
    if (choice.verdict == HANDIN_FOUND)
        use_file(found->path, found->contents, work);
    /* A loose ex16.c may be what anyone who lacks one meant to send. */
    FOR_EACH(const struct submission, loose, marking->loose)
        FOR_EACH(const struct handin_file, file, loose->handin.files)
            if (work->state == WORK_MISSING && file->exercise == work->number)
                student->waits_for = loose->origin.name;
}

void marking_choose(struct marking *marking)
{
    FOR_EACH(struct student, student, marking->cohort.students)
        FOR_EACH(struct work, work, student->handed_in ? student->works : (struct list){0})
            choose_for(marking, student, work);
}

/* A person may write a file's path in the hand-in (3), the end of that path (2), or the name of
 * its copy (1). */
static int likeness(const struct handin_file *file, const char *wanted)
{
    if (strcmp(words_tidy(file->path), wanted) == 0)
        return 3;
    if (text_ends_with(words_exact(file->path), keepf("/%s", words_exact(wanted))))
        return names_has_kit_layout(file->path) ? 0 : 2;
    return strcmp(questions_copy_name(file), names_last_part(wanted)) == 0 ? 1 : 0;
}

/* A file of their own, such as a converted one, or NULL. It lies below their spreadsheet's folder
 * or the results folder, since a row may come from anyone. */
static const char *path_on_disk(const struct decision *decision, const char *out,
                                const char *wanted)
{
    const char *folders[] = {keep_string(g_path_get_dirname(decision->from_file)), out};
    for (size_t i = 0; i < COUNT_OF(folders) && !words_fit("/.*|(.*/)?\\.\\.(/.*)?", wanted); i++)
        if (file_exists(keep_join(folders[i], "/", wanted)))
            return keep_join(folders[i], "/", wanted);
    return NULL;
}

bool marking_use_file(struct marking *marking, const struct decision *decision,
                      const struct student *student, struct error *problem)
{
    const char *wanted = keep_string(g_strdelimit(g_strdup(decision->use_file), "\\", '/'));
    const struct handin_file *found = NULL;
    int best = 0;
    FOR_EACH(const struct handin_file, file, questions_files(student, NULL))
        best = MAX(best, likeness(file, wanted));
    FOR_EACH(const struct handin_file, file, questions_files(student, NULL)) {
        if (best == 0 || likeness(file, wanted) != best)
            continue;
        if (found && found->contents != file->contents)
            return error_set(problem, "\"%s\" could be two files; copy one from the files column",
                             wanted);
        found = file;
    }
    /* A copy on disk comes before what was handed in, as it may have been mended there. */
    const char *path = best <= 1 ? path_on_disk(decision, marking->out, wanted) : NULL;
    if (!path && !found)
        return error_set(problem, "%s handed in no \"%s\"; copy a name from the files column",
                         student->name, wanted);
    if (!path && (!found->contents || found->contents->length > GRADE_SOURCE_LIMIT_BYTES))
        return error_set(problem, "%s %s", wanted,
                         found->refusal ? found->refusal : "is too large");
    list_add_all(&marking->private_paths, list_of(path));
    wanted = found ? found->path : wanted;
    SCOPED_TEXT source = {0};
    bool ok = path ? file_read(path, GRADE_SOURCE_LIMIT_BYTES, &source, problem)
                   : spool_get(found->contents, &source, problem);
    if (ok && source_refusal(&source))
        ok = error_set(problem, "%s %s. Mend its copy in questions/ and name that, or give a mark",
                       wanted, source_refusal(&source));
    const struct spooled *contents = ok ? spool_put(&source, problem) : NULL;
    if (!contents)
        return false;
    struct work *work = student_work(student, decision->exercise);
    use_file(wanted, contents, work);
    work->note = keepf("graded %s, as the instructor chose", wanted);
    return true;
}
