#include "grader/commands/instructor/package/assignment.h"

#include "grader/engine/grade.h"

uint64_t assignment_seed(const struct assignment *assignment, const struct exercise *exercise)
{
    return exercise->contest ? assignment->ranking_seed : assignment->seed;
}

bool assignment_read(const struct arguments *arguments, bool to_grade,
                     struct assignment *assignment, struct error *error)
{
    const char *list = arguments_value(arguments, "ex"),
               *course = arguments_value(arguments, "course");
    *assignment = (struct assignment){.seed = GRADE_DEFAULT_SEED,
                                      .leaderboard = arguments_value(arguments, "leaderboard")};
    if (!arguments_whole(arguments, "seed", &assignment->seed, error) || !catalog_load(error) ||
        (course && !syllabus_load(course, &assignment->syllabus, error)))
        return false;
    assignment->ranking_seed = assignment->seed;
    assignment->selection = assignment->syllabus.selection;
    bool chosen = assignment->selection.count > 0;
    if (!list && !chosen && to_grade)
        list = "24";
    if ((list || !chosen) && !selection_parse(list, &assignment->selection, error))
        return false;
    for (size_t i = 0; i < assignment->selection.count; i++) {
        const struct exercise *exercise = assignment->selection.exercises[i];
        assignment->has_contest |= exercise->contest;
        if (to_grade && exercise->withheld)
            return error_set(error, "%s is the students' edition, which has no checks",
                             exercise->path);
    }
    return !assignment->leaderboard || assignment->has_contest ||
           error_set(error,
                     "--leaderboard ranks the contest, so the exercises must include lab 68");
}

double assignment_worth(const struct assignment *assignment, const struct exercise *exercise)
{
    return SYLLABUS_FULL_MARKS * syllabus_weight(&assignment->syllabus, exercise->number);
}

bool assignment_counts(const struct assignment *assignment, const double *points, size_t index)
{
    size_t ahead = 0;
    for (size_t i = 0; i < assignment->selection.count; i++)
        ahead += points[i] > points[index] || (points[i] == points[index] && i < index);
    return assignment->syllabus.best == 0 || ahead < (size_t)assignment->syllabus.best;
}

double assignment_total(const struct assignment *assignment)
{
    double worths[EXERCISE_NUMBER_LIMIT] = {0}, total = 0;
    for (size_t i = 0; i < assignment->selection.count; i++)
        worths[i] = assignment_worth(assignment, assignment->selection.exercises[i]);
    for (size_t i = 0; i < assignment->selection.count; i++)
        total += assignment_counts(assignment, worths, i) ? worths[i] : 0;
    return total;
}

bool assignment_grade_starter(const struct assignment *assignment, const struct exercise *exercise,
                              struct report *starter, struct error *error)
{
    return source_grade_starter(exercise, &(struct sandbox_options){0},
                                assignment_seed(assignment, exercise), starter, error) &&
           scoring_check_rules(&assignment->syllabus, starter, error);
}
