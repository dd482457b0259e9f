/* From what was handed in to what will be graded. */
#include "grader/class/batch/cohort.h"
#include "grader/class/handin/names.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/engine/grade.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Frees the path. A kit may lack its solutions, and then nothing equals them. */
static struct digest digest_of_kit_file(char *path)
{
    struct text contents = {0};
    struct digest digest = {""};
    if (file_read(path, GRADE_SOURCE_LIMIT_BYTES, &contents, &(struct error){0}))
        digest = digest_of(contents.data, contents.length);
    text_free(&contents);
    free(path);
    return digest;
}

static struct digest digest_of_starter(const struct exercise *exercise)
{
    return digest_of_kit_file(exercise_original_path(exercise, exercise->source_name));
}

static bool anyone_handed_in(const struct roster *roster, int number, const char *other_than)
{
    for (size_t i = 0; i < roster->count; i++) {
        const struct handin *handin = &roster->students[i].handin;
        for (size_t k = 0; k < handin->file_count; k++) {
            const struct handin_file *file = &handin->files[k];
            if (file->exercise == number && file->standing != STANDING_KIT &&
                strcmp(file->source.digest.hex, other_than) != 0)
                return true;
        }
    }
    return false;
}

void cohort_select_handed_in(struct cohort *cohort, const struct roster *roster,
                             const struct catalog *catalog)
{
    struct selection *selection = &cohort->selection;
    for (int starters_count = 0; starters_count <= 1 && selection->count == 0; starters_count++) {
        for (size_t i = 0; i < catalog->count && selection->count < EXERCISE_NUMBER_LIMIT; i++) {
            const struct exercise *exercise = &catalog->exercises[i];
            struct digest ignored =
                starters_count ? (struct digest){"nothing"} : digest_of_starter(exercise);
            if (anyone_handed_in(roster, exercise->number, ignored.hex))
                selection->exercises[selection->count++] = exercise;
        }
    }
}

static void choose_works(struct cohort *cohort, struct roster *roster, size_t column)
{
    static const enum work_state states[] = {
        [HANDIN_MISSING] = WORK_MISSING,
        [HANDIN_FLAGGED] = WORK_FLAGGED,
        [HANDIN_FOUND] = WORK_FAULT,
    };
    const struct exercise *exercise = cohort->selection.exercises[column];
    struct digest starter = digest_of_starter(exercise);
    struct digest solution = digest_of_kit_file(exercise_solution_path(exercise));
    for (size_t i = 0; i < roster->count; i++) {
        struct handin_choice choice;
        handin_choose(&roster->students[i].handin, exercise->number, &choice);
        bool found = choice.verdict == HANDIN_FOUND;
        cohort->students[i].works[column] = (struct work){
            .state = states[choice.verdict],
            .file = choice.file,
            .note = choice.note,
            .override_reason = text_copy(""),
            .score = NAN,
            .source = choice.source,
            .is_starter = found && strcmp(choice.source.digest.hex, starter.hex) == 0,
            .is_solution = found && strcmp(choice.source.digest.hex, solution.hex) == 0,
        };
    }
}

static struct student student_from(struct enrolled *enrolled, size_t work_count)
{
    const struct origin *origin = &enrolled->origin;
    enum lateness on_time = origin->platform == PLATFORM_CANVAS ? LATENESS_NO : LATENESS_UNKNOWN;
    char *refusals = handin_refusals(&enrolled->handin);
    return (struct student){
        .platform = origin->platform,
        .name = names_for_people(origin->name),
        .id = names_for_people(origin->id),
        .slug = text_copy(enrolled->slug),
        .upload_name = *origin->upload_name ? names_for_people(origin->upload_name)
                                            : text_format("%s.html", enrolled->slug),
        .submitted_s = origin->submitted_s,
        .late = origin->late ? LATENESS_YES : on_time,
        .remarks = refusals,
        .needs_a_look = *refusals != '\0',
        .total = NAN,
        .works = memory_new(work_count, sizeof(struct work)),
    };
}

void cohort_enrol(struct cohort *cohort, struct roster *roster)
{
    cohort->count = roster->count;
    cohort->students = memory_new(roster->count, sizeof *cohort->students);
    for (size_t i = 0; i < roster->count; i++)
        cohort->students[i] = student_from(&roster->students[i], cohort->selection.count);
    for (size_t column = 0; column < cohort->selection.count; column++)
        choose_works(cohort, roster, column);
    cohort->stray_count = roster->stray_count;
    cohort->strays = memory_new(roster->stray_count, sizeof *cohort->strays);
    for (size_t i = 0; i < roster->stray_count; i++)
        cohort->strays[i] = text_copy(roster->strays[i]);
}
