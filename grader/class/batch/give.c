/* Puts a hand-in with a student, who may have one already: from another section's download, or from
 * another member of their group. */
#include "grader/class/batch/marking.h"
#include "grader/class/batch/questions.h"

#include <math.h>
#include <string.h>

static void *joined(struct arena *arena, const void *first, size_t first_count, const void *second,
                    size_t second_count, size_t size)
{
    char *both = arena_extend(arena, first, first_count, second_count, size);
    if (second_count > 0)
        memcpy(both + first_count * size, second, second_count * size);
    return both;
}

/* Missing work gives way to anything, and an untouched starter to any source. */
static int rank_of(const struct work *work)
{
    return work->state == WORK_MISSING ? 0 : work->is_starter ? 1 : 2;
}

/* Line ends make no difference, but after a merge of shards only the digests are left. */
static bool is_same_source(const struct work *a, const struct work *b)
{
    return a->file_count && b->file_count ? a->files[0]->text_hash == b->files[0]->text_hash
                                          : strcmp(a->source.digest.hex, b->source.digest.hex) == 0;
}

static void combine_works(struct cohort *cohort, const struct work *added, struct work *work)
{
    bool both_found = work_has_source(work) && work_has_source(added);
    bool same = both_found && is_same_source(work, added);
    if (rank_of(added) > rank_of(work))
        *work = *added;
    else if (same || rank_of(added) < 2)
        return;
    else
        *work = (struct work){
            .state = WORK_FLAGGED,
            .file = "",
            .note = both_found
                        ? arena_format(&cohort->arena,
                                       "ambiguous: two hand-ins hold %s and %s, which differ",
                                       work->file, added->file)
                        : (work->state == WORK_FLAGGED ? work : added)->note,
            .decided = work->decided,
            .earned = NAN,
            .score = NAN,
            .files = joined(&cohort->arena, work->files, work->file_count, added->files,
                            added->file_count, sizeof(const struct handin_file *)),
            .file_count = work->file_count + added->file_count,
            .version = work->version + added->version,
        };
}

static void take_first(struct cohort *cohort, const struct student *handin, struct student *student)
{
    memcpy(student->works, handin->works, cohort->selection.count * sizeof *student->works);
    student->platform = handin->platform;
    student->submitted = handin->submitted;
    student->late = handin->late;
    student->decided = handin->decided;
    student->steps = handin->steps;
    student->step_count = handin->step_count;
    student->total = handin->total;
    if (*handin->waits_for)
        student->waits_for = handin->waits_for;
}

static void take_further(struct cohort *cohort, const struct student *handin,
                         struct student *student)
{
    for (size_t k = 0; k < cohort->selection.count; k++)
        combine_works(cohort, &handin->works[k], &student->works[k]);
    if (handin->submitted.latest_s > student->submitted.latest_s)
        student->submitted = handin->submitted;
    if (handin->late > student->late)
        student->late = handin->late;
    if (handin->handin_count > 0)
        return;
    /* Each was totalled in a shard, which did not know that they are one person's. */
    student->total = NAN;
    questions_ask(
        cohort, student, SIZE_MAX, TOPIC_CONFLICT,
        "two hand-ins are theirs. To count them as one, give the gradebook to each shard.");
}

void marking_give(struct cohort *cohort, const struct student *handin, bool sole,
                  struct student *student)
{
    struct arena *arena = &cohort->arena;
    if (student->handed_in)
        take_further(cohort, handin, student);
    else
        take_first(cohort, handin, student);
    student->handed_in = true;
    student->remarks = arena_join(arena, student->remarks, "; ", handin->remarks);
    student->needs_a_look |= handin->needs_a_look;
    student->version += handin->version;
    student->handins = joined(arena, student->handins, student->handin_count, handin->handins,
                              handin->handin_count, sizeof(const struct handin *));
    student->handin_count += handin->handin_count;
    student->questions = joined(arena, student->questions, student->question_count,
                                handin->questions, handin->question_count, sizeof(struct question));
    student->question_count += handin->question_count;
    if (!sole || handin->is_loose)
        return;
    student->aliases = arena_join(arena, student->aliases, "\n", handin->aliases);
    student->slug = *student->slug ? student->slug : handin->slug;
    student->upload_name = *student->upload_name ? student->upload_name : handin->upload_name;
}
