/* From scores to totals. Each thing that moves a total away from the plain sum is kept as a step,
 * so that the student's page can add up in plain sight. */
#include "grader/class/batch/marking.h"

static double rounded(double points)
{
    return round(points * 100) / 100;
}

static int most_points_first(const void *left, const void *right)
{
    return (work_points(left) < work_points(right)) - (work_points(left) > work_points(right));
}

static void set_scores(const struct cohort *cohort, struct student *student)
{
    struct list counted = {0};
    FOR_EACH(struct work, work, student->works) {
        const struct decided *decided = &work->decided;
        double base = isnan(decided->mark) ? work->earned : decided->mark;
        if (work->state == WORK_MISSING && isnan(base) && decided->adjustment != 0)
            base = 0;
        work->score = decided->excused || isnan(base) ? NAN : fmax(0, base + decided->adjustment);
        if (!decided->excused)
            list_add(&counted, work);
    }
    list_sort(counted, most_points_first);
    int rank = 0;
    FOR_EACH(struct work, work, counted)
        work->dropped = cohort->best && ++rank > cohort->best;
}

static void step_to(struct student *student, double total, const char *label)
{
    total = rounded(fmax(0, total));
    list_add(&student->steps, KEEP(struct step, label, rounded(total - student->total)));
    student->total = total;
}

/* Missing work adds nothing. Work that nobody has judged yet leaves no total at all. */
static void add_up(struct marking *marking, struct student *student)
{
    struct decided *decided = &student->decided;
    set_scores(&marking->cohort, student);
    bool has_any = decided->adjustment != 0, is_pending = false;
    student->total = 0;
    FOR_EACH(const struct work, work, student->works) {
        has_any |= !isnan(work->score);
        is_pending |= work_is_pending(work) && work->column->weight > 0;
        student->total = rounded(student->total + work_points(work));
    }
    has_any |= marking->syllabus.zero_if_absent && !student_is_held(student);
    double possible = cohort_possible(&marking->cohort, student), most = marking->cohort.max_total;
    double percent = student->handed_in ? marking_late_percent(marking, student) : 0;
    decided->excused |= possible == 0 && isnan(decided->mark);
    if (!isnan(decided->mark)) {
        step_to(student, decided->mark, "Total set by your instructor");
    } else if (!has_any || is_pending || decided->excused) {
        student->total = NAN;
        return;
    } else {
        const char *scaled = keepf("Scaled from %s to %s, for what was excused",
                                   score_text(possible), score_text(most));
        if (possible < most)
            step_to(student, student->total * most / possible, scaled);
        if (percent > 0)
            step_to(student, student->total * (100 - percent) / 100,
                    keepf("Late, %s%% off", score_text(percent)));
    }
    if (decided->adjustment != 0)
        step_to(student, student->total + decided->adjustment, "Adjusted by your instructor");
}

void marking_add_up(struct marking *marking)
{
    FOR_EACH(struct student, student, marking->cohort.students)
        add_up(marking, student);
}
