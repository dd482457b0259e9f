/* From what was handed in to what will be graded. */
#include "grader/base/memory.h"
#include "grader/class/batch/marking.h"
#include "grader/class/handin/starter.h"

#include <stdlib.h>
#include <string.h>

struct turnout {
    size_t sent, changed; /* sources of any kind, and those that are not the starter */
    size_t tried;         /* changed, or sent some other file that is named for the exercise */
};

static struct turnout turnout_of(const struct download *download, const struct exercise *exercise)
{
    struct turnout turnout = {0};
    uint64_t starter = starter_hash(exercise);
    for (size_t i = 0; i < download->count; i++) {
        const struct handin *handin = &download->submissions[i].handin;
        bool sent = false, changed = false, tried = false;
        for (size_t k = 0; k < handin->file_count; k++) {
            const struct handin_file *file = &handin->files[k];
            if (file->exercise != exercise->number || file->standing == STANDING_KIT)
                continue;
            sent |= file->kind == HANDIN_SOURCE;
            changed |= file->kind == HANDIN_SOURCE && file->text_hash != starter;
            tried |= file->text_hash != starter;
        }
        turnout.sent += sent;
        turnout.changed += changed;
        turnout.tried += tried;
    }
    return turnout;
}

static size_t count_senders(const struct download *download)
{
    size_t count = 0;
    for (size_t i = 0; i < download->count; i++) {
        const struct submission *submission = &download->submissions[i];
        count += submission->is_loose ? submission->handin.source_count > 0
                                      : submission->handin.file_count > 0;
    }
    return count;
}

void marking_select(struct cohort *cohort, const struct download *download,
                    const struct catalog *catalog)
{
    static const struct {
        bool labs, starters;
    } passes[] = {{0}, {.labs = true}, {.starters = true}, {.labs = true, .starters = true}};
    struct selection *selection = &cohort->selection;
    size_t senders = count_senders(download);
    struct text doubt = {0};
    for (size_t pass = 0; pass < COUNT_OF(passes) && selection->count == 0; pass++) {
        for (int number = 1; number < EXERCISE_NUMBER_LIMIT; number++) {
            const struct exercise *exercise = catalog_by_number(catalog, number);
            if (!exercise || exercise->lab != passes[pass].labs)
                continue;
            struct turnout turnout = turnout_of(download, exercise);
            if ((passes[pass].starters ? turnout.sent : turnout.changed) == 0)
                continue;
            selection->exercises[selection->count++] = exercise;
            if (2 * turnout.tried <= senders)
                text_add(&doubt, "%s%s was changed by %zu", doubt.length ? ", " : "",
                         exercise->source_name, turnout.tried);
        }
    }
    if (doubt.length > 0)
        text_add(&doubt, " of the %zu who handed in", senders);
    cohort->selection_doubt = arena_take(&cohort->arena, text_take(&doubt));
}

static uint64_t version_of(const struct handin_file *file)
{
    return file->text_hash
               ? file->text_hash
               : starter_hash_of(&(struct text){.data = file->path, .length = strlen(file->path)});
}

struct kit_hashes {
    uint64_t starter, solution;
};

static struct kit_hashes hashes_of(const struct exercise *exercise)
{
    return (struct kit_hashes){starter_hash(exercise), starter_solution_hash(exercise)};
}

static void use_file(struct cohort *cohort, const struct handin_file *file, struct kit_hashes kit,
                     struct work *work)
{
    work->state = WORK_FAULT;
    work->file = arena_format(&cohort->arena, "%s", file->path);
    work->source = file->contents;
    work->is_starter = file->text_hash == kit.starter;
    work->is_solution = file->text_hash == kit.solution;
}

void marking_use_file(struct cohort *cohort, size_t column, const struct handin_file *file,
                      struct work *work)
{
    use_file(cohort, file, hashes_of(cohort->selection.exercises[column]), work);
}

static void choose_work(struct cohort *cohort, const struct handin *handin, size_t column,
                        struct kit_hashes kit, struct work *work)
{
    struct handin_choice choice;
    handin_choose(handin, cohort->selection.exercises[column]->number, kit.starter, &choice);
    work->state = choice.verdict == HANDIN_MISSING ? WORK_MISSING : WORK_FLAGGED;
    work->note = arena_format(&cohort->arena, "%s", choice.note);
    work->files = arena_extend(&cohort->arena, choice.files, choice.file_count, 0,
                               sizeof(const struct handin_file *));
    work->file_count = choice.file_count;
    for (size_t i = 0; i < choice.file_count; i++)
        work->version += version_of(choice.files[i]);
    if (choice.verdict == HANDIN_FOUND)
        use_file(cohort, choice.files[0], kit, work);
    handin_choice_free(&choice);
}

static struct student student_of(struct cohort *cohort, const struct submission *submission)
{
    const struct origin *origin = &submission->origin;
    const struct handin *handin = &submission->handin;
    struct arena *arena = &cohort->arena;
    struct student student = cohort_new_student(cohort);
    student.platform = origin->platform;
    student.name = arena_take(arena, names_for_people(origin->name));
    student.id = arena_take(arena, names_for_people(origin->id));
    student.slug = arena_take(arena, cohort_slug_of(student.name, student.id));
    student.upload_name = arena_take(arena, names_for_people(origin->upload_name));
    student.handed_in = true;
    student.is_loose = submission->is_loose;
    student.submitted = (struct time_span){origin->submitted_s, origin->submitted_s};
    if (origin->platform == PLATFORM_CANVAS)
        student.late = origin->late ? LATENESS_YES : LATENESS_NO;
    student.remarks = arena_take(arena, handin_refusals(handin));
    student.needs_a_look = *student.remarks != '\0';
    student.handins = arena_extend(arena, &handin, 1, 0, sizeof(const struct handin *));
    student.handin_count = 1;
    for (size_t i = 0; i < handin->file_count; i++)
        student.version += version_of(&handin->files[i]);
    return student;
}

void marking_enrol(struct cohort *cohort, const struct download *download)
{
    for (size_t i = 0; i < download->count; i++)
        cohort_add(cohort, student_of(cohort, &download->submissions[i]));
    for (size_t column = 0; column < cohort->selection.count; column++) {
        struct kit_hashes kit = hashes_of(cohort->selection.exercises[column]);
        for (size_t i = 0; i < download->count; i++)
            choose_work(cohort, &download->submissions[i].handin, column, kit,
                        &cohort->students[i].works[column]);
    }
}
