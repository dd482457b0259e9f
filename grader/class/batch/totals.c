/* From scores to totals. Each thing that moves a total away from the plain sum is kept as a step,
 * so that the student's page can add up in plain sight. */
#include "grader/class/batch/marking.h"

#include <math.h>

static double rounded(double points)
{
    return round(points * 100) / 100;
}

static void set_score(struct work *work)
{
    const struct decided *decided = &work->decided;
    double base = isnan(decided->mark) ? work->earned : decided->mark;
    if (work->state == WORK_MISSING && isnan(base) && decided->adjustment != 0)
        base = 0;
    work->score = decided->excused || isnan(base) ? NAN : fmax(0, base + decided->adjustment);
}

static void drop_the_worst(const struct cohort *cohort, struct student *student)
{
    double points[EXERCISE_NUMBER_LIMIT];
    for (size_t k = 0; k < cohort->selection.count; k++)
        points[k] = student_points(cohort, student, k);
    for (size_t i = 0; i < cohort->selection.count; i++) {
        size_t better = 0;
        for (size_t k = 0; k < cohort->selection.count; k++)
            if (!student->works[k].decided.excused &&
                (points[k] > points[i] || (points[k] == points[i] && k < i)))
                better++;
        student->works[i].dropped = better >= cohort->best && !student->works[i].decided.excused;
    }
}

/* The most that the exercises from which they are not excused could give. */
static double possible_for(const struct cohort *cohort, const struct student *student)
{
    struct cohort theirs = {.selection.count = cohort->selection.count, .best = cohort->best};
    for (size_t k = 0; k < cohort->selection.count; k++)
        theirs.weights[k] = student->works[k].decided.excused ? 0 : cohort->weights[k];
    return cohort_max_total(&theirs);
}

static void step_to(struct student *student, double total, const char *label)
{
    struct step *step = keep_new(1, sizeof *step);
    total = rounded(fmax(0, total));
    *step = (struct step){label, rounded(total - student->total)};
    list_add(&student->steps, step);
    student->total = total;
}

static void add_up(struct marking *marking, struct student *student)
{
    const struct cohort *cohort = &marking->cohort;
    const struct decided *decided = &student->decided;
    for (size_t k = 0; k < cohort->selection.count; k++)
        set_score(&student->works[k]);
    if (cohort->best)
        drop_the_worst(cohort, student);
    /* Missing work adds nothing. Work that nobody has judged yet leaves no total at all. */
    bool any = decided->adjustment != 0, pending = false;
    student->total = 0;
    for (size_t k = 0; k < cohort->selection.count; k++) {
        const struct work *work = &student->works[k];
        any |= !isnan(work->score);
        pending |= work_is_pending(work) && cohort->weights[k] > 0;
        student->total += student_points(cohort, student, k);
    }
    any |= marking->syllabus.zero_if_absent && !student_is_held(student);
    double possible = possible_for(cohort, student), most = cohort_max_total(cohort);
    double percent = student->handed_in ? marking_late_percent(marking, student) : 0;
    student->decided.excused |= possible == 0 && isnan(decided->mark);
    if (!isnan(decided->mark)) {
        step_to(student, decided->mark, "Total set by your instructor");
    } else if (!any || pending || decided->excused) {
        student->total = NAN;
        return;
    } else {
        if (possible < most)
            step_to(student, student->total * most / possible,
                    keep_format("Scaled from %s to %s, for what was excused",
                                score_text(possible).text, score_text(most).text));
        if (percent > 0)
            step_to(student, student->total * (100 - percent) / 100,
                    keep_format("Late, %s%% off", score_text(percent).text));
    }
    if (decided->adjustment != 0)
        step_to(student, student->total + decided->adjustment, "Adjusted by your instructor");
    student->total = rounded(student->total);
}

void marking_add_up(struct marking *marking)
{
    FOR_EACH(struct student, student, marking->cohort.students)
        add_up(marking, student);
}
