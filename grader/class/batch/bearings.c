#include "grader/class/batch/bearings.h"

#include "grader/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool marking_pass_over(struct cohort *cohort, const char *name, const char *what,
                       struct error *error)
{
    if (cohort->has_roster)
        return error_set(
            error, "nobody on the roster is \"%s\"; write the student or id of grades.csv", name);
    cohort_add_stray(
        cohort, arena_take(&cohort->arena,
                           names_for_people(arena_format(
                               &cohort->arena, "nobody in the input is \"%s\", so their %s waits",
                               name, what))));
    return true;
}

/* Version 1.0 remembered nothing, but its results show which source an override was set over. */
static bool changed_since_1_0(const struct cohort *cohort, const struct cohort *before,
                              const struct bearing *bearing)
{
    const struct student *old =
        before && before->is_from_1_0 ? cohort_find(before, bearing->student->slug) : NULL;
    bool changed = false;
    for (size_t k = 0; old && bearing->decision->row == 0 && k < cohort->selection.count; k++) {
        size_t old_column = cohort_column(before, cohort->selection.exercises[k]->number);
        if (old_column == SIZE_MAX || (bearing->column != SIZE_MAX && bearing->column != k))
            continue;
        const struct work *then = &old->works[old_column], *now = &bearing->student->works[k];
        bool was_set = bearing->column == SIZE_MAX ? old->total == bearing->decision->mark
                                                   : then->score == bearing->decision->mark;
        changed |= was_set && strcmp(then->source.digest.hex, now->source.digest.hex) != 0;
    }
    return changed;
}

static void weigh(const struct cohort *cohort, struct marking *marking, struct bearing *bearing)
{
    const struct decision *decision = bearing->decision;
    const struct student *student = bearing->student;
    uint64_t version =
        bearing->column == SIZE_MAX ? student->version : student->works[bearing->column].version;
    uint64_t first_seen = version + changed_since_1_0(cohort, marking->remembered.before, bearing);
    if (!decision->gave_handin &&
        remembered_version(&marking->remembered, decision, first_seen) != version)
        bearing->weight =
            decision->row == 0 && !isnan(decision->mark) ? WEIGHT_STALE_OVERRIDE : WEIGHT_STALE;
    else if (decision->topic == TOPIC_CONFLICT)
        bearing->weight = WEIGHT_TIE_BREAK;
}

/* A row from an earlier questions.csv may outlive its hand-in. A row that someone typed may not. */
static bool pass_over(struct cohort *cohort, const struct decision *decision, struct error *error)
{
    const char *name =
        decision->cells[*decision->cells[DECISION_STUDENT] ? DECISION_STUDENT : DECISION_ID];
    if (decision->row == 0)
        return marking_pass_over(cohort, name, isnan(decision->mark) ? "time" : "override", error);
    if (!*decision->cells[DECISION_SOURCE])
        return error_set(error, "%s is \"%s\"%s; write the student or id of grades.csv",
                         *decision->cells[DECISION_BELONGS_TO] ? "no hand-in" : "nobody", name,
                         *decision->cells[DECISION_ID] ? " with that id" : "");
    const char *place = arena_take(&cohort->arena, decision_place(decision));
    cohort_add_stray(cohort, arena_format(&cohort->arena,
                                          "%s is about \"%s\", which is no longer in the class",
                                          place, name));
    return true;
}

static bool find_students(struct cohort *cohort, const struct decision *decision,
                          struct positions *found, struct error *error)
{
    const char *const *cells = decision->cells;
    struct error problem = {0};
    if (decision->gave_handin)
        return marking_find_owners(cohort, decision, found, error);
    if (*cells[DECISION_BELONGS_TO])
        return decision->found_handin || pass_over(cohort, decision, &problem) ||
               decision_error(decision, error, "%s", problem.message);
    return (cohort_look_up(cohort, cells[DECISION_STUDENT], cells[DECISION_ID], found, &problem) &&
            (found->count > 0 || pass_over(cohort, decision, &problem))) ||
           decision_error(decision, error, "%s", problem.message);
}

bool bearings_collect(struct cohort *cohort, struct marking *marking,
                      const struct decision *decision, struct bearings *bearings,
                      struct error *error)
{
    size_t column = cohort_column(cohort, decision->exercise);
    if (!decision->exercise && decision->mark > cohort_max_total(cohort))
        return decision_error(decision, error, "the total of %s is above the possible %s",
                              score_text(decision->mark).text,
                              score_text(cohort_max_total(cohort)).text);
    if (decision->exercise && column == SIZE_MAX) {
        const char *place = arena_take(&cohort->arena, decision_place(decision));
        cohort_add_stray(cohort, arena_format(&cohort->arena,
                                              "%s decides on exercise %d, which is not counted",
                                              place, decision->exercise));
        return true;
    }
    struct positions found = {0};
    bool ok = find_students(cohort, decision, &found, error);
    for (size_t i = 0; ok && i < found.count; i++) {
        bearings->items = memory_grow(bearings->items, bearings->count, sizeof *bearings->items);
        struct bearing *bearing = &bearings->items[bearings->count++];
        *bearing = (struct bearing){.decision = decision,
                                    .student = &cohort->students[found.items[i]],
                                    .column = column,
                                    .weight = found.count > 1 ? WEIGHT_GROUP : WEIGHT_STUDENT};
        weigh(cohort, marking, bearing);
    }
    free(found.items);
    return ok;
}
