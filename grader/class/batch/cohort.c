#include "grader/class/batch/cohort.h"

#include <math.h>

enum {
    SLUG_LIMIT_BYTES = 100,
};

struct student *cohort_new_student(const struct cohort *cohort)
{
    const struct decided nothing = {.mark = NAN, .reason = "", .comment = ""};
    struct student *student = keep_new(1, sizeof *student);
    student->name = student->id = student->slug = student->group = student->section = "";
    student->sent_as = student->shared_as = student->upload_name = "";
    student->remarks = student->waits_for = student->time_doubt = "";
    student->decided = nothing;
    student->total = NAN;
    student->works = keep_new(cohort->selection.count, sizeof *student->works);
    for (size_t k = 0; k < cohort->selection.count; k++)
        student->works[k] =
            (struct work){.file = "", .note = "", .decided = nothing, .earned = NAN, .score = NAN};
    return student;
}

/* Accented letters stay. What a shell, a URL or Windows would take as special does not. */
const char *cohort_slug_of(const char *name, const char *id)
{
    const char *whole = keep_join(name, "_", text_ends_with(name, id) ? "" : id);
    size_t length = strnlen(whole, SLUG_LIMIT_BYTES);
    while ((whole[length] & 0xc0) == 0x80)
        length--;
    char *slug = g_strndup(whole, length);
    for (size_t i = 0; i < length; i++) {
        bool is_inside = i > 0 && i + 1 < length;
        if ((unsigned char)slug[i] < 0x80 && !g_ascii_isalnum(slug[i]) &&
            !(is_inside && strchr("-.", slug[i])))
            slug[i] = '_';
    }
    return keep_join(keep_string(slug), "", length ? "" : "_");
}

/* No other slug holds a plus sign. The digest does not depend on who else is in the class, and the
 * place is for two rows of a roster that nothing tells apart. */
static void part_equal_slugs(struct list students, bool by_place)
{
    struct index by_slug = {0};
    FOR_EACH(struct student, student, students)
        index_add(&by_slug, words_exact(student->slug), student);
    FOR_EACH(struct student, student, students) {
        struct list equal = index_find(by_slug, words_exact(student->slug));
        const char *whole = keep_format("%d/%s/%s", student->platform, student->name, student->id);
        for (size_t i = 0; equal.count > 1 && i < equal.count; i++)
            if (equal.items[i] == student)
                student->slug = by_place ? keep_format("%s+%zu", student->slug, i + 1)
                                         : keep_format("%s+%.12s", student->slug,
                                                       digest_of(whole, strlen(whole)).hex);
    }
}

static int by_name(const void *left, const void *right)
{
    const struct student *a = left, *b = right;
    int order = strcmp(words_folded(a->name), words_folded(b->name));
    return order ? order : strcmp(a->slug, b->slug);
}

void cohort_name_students(struct cohort *cohort)
{
    FOR_EACH(struct student, student, cohort->students)
        if (!*student->slug)
            student->slug = cohort_slug_of(student->name, student->id);
    part_equal_slugs(cohort->students, false);
    part_equal_slugs(cohort->students, true);
    list_sort(cohort->students, by_name);
    cohort->by_slug = cohort->by_label = (struct index){0};
    FOR_EACH(struct student, student, cohort->students) {
        index_add(&cohort->by_slug, student->slug, student);
        index_add(&cohort->by_label, student_label(student), student);
    }
}

void cohort_keep_shard(struct cohort *cohort)
{
    struct list kept = {0};
    for (size_t i = cohort->shard - 1; i < cohort->students.count; i += cohort->shard_count)
        list_add(&kept, cohort->students.items[i]);
    cohort->students = kept;
    cohort_name_students(cohort);
}

/* A student's slug changes when they first hand in, and their name when a roster is first given. */
struct student *cohort_find(const struct cohort *cohort, const struct student *wanted)
{
    struct list labelled = index_find(cohort->by_label, student_label(wanted));
    return list_first(labelled.count == 1 ? labelled : index_find(cohort->by_slug, wanted->slug));
}

size_t cohort_column(const struct cohort *cohort, int exercise)
{
    for (size_t k = 0; k < cohort->selection.count; k++)
        if (cohort->selection.exercises[k]->number == exercise)
            return k;
    return WHOLE_HANDIN;
}

double cohort_max_total(const struct cohort *cohort)
{
    const double *weights = cohort->weights;
    double total = 0;
    for (size_t i = 0; i < cohort->selection.count; i++) {
        size_t heavier = 0;
        for (size_t k = 0; cohort->best && k < cohort->selection.count; k++)
            if (weights[k] > weights[i] || (weights[k] == weights[i] && k < i))
                heavier++;
        if (!cohort->best || heavier < cohort->best)
            total += weights[i] * SYLLABUS_FULL_MARKS;
    }
    return total;
}

size_t cohort_count_in_state(const struct cohort *cohort, enum work_state state)
{
    size_t count = 0;
    FOR_EACH(const struct student, student, cohort->students)
        for (size_t k = 0; k < cohort->selection.count; k++)
            if (student->works[k].state == state)
                count++;
    return count;
}

uint64_t cohort_seed_for(const struct cohort *cohort, size_t column)
{
    return cohort->selection.exercises[column]->contest ? cohort->ranking_seed : cohort->seed;
}

struct list cohort_sections_in(const char *cell)
{
    GString *list = g_string_new(cell);
    g_string_replace(list, " and ", ",", 0);
    return list_split(keep_string(g_string_free(list, false)), ",;");
}

const char *cohort_exercise_list(const struct selection *selection)
{
    const struct exercise *const *exercises = selection->exercises;
    struct text list = {0};
    for (size_t first = 0, last; first < selection->count; first = last + 1) {
        last = first;
        while (last + 1 < selection->count &&
               exercises[last + 1]->number == exercises[last]->number + 1)
            last++;
        text_add(&list, "%s%d", first ? "," : "", exercises[first]->number);
        if (last > first)
            text_add(&list, "%c%d", last > first + 1 ? '-' : ',', exercises[last]->number);
    }
    return keep_text(&list);
}

void student_remark(struct student *student, const char *remark)
{
    student->remarks = keep_join(student->remarks, "; ", remark);
}

/* Begins the next note. */
static struct text *next(struct text *notes)
{
    text_add(notes, "%s", notes->length ? "; " : "");
    return notes;
}

static void add_decided(struct text *notes, const char *what, const struct decided *decided,
                        double most)
{
    if (!isnan(decided->mark))
        text_add(next(notes), "%s set to %s%s%s%s", what, score_text(decided->mark).text,
                 most == SYLLABUS_FULL_MARKS ? "" : keep_format(" of %s", score_text(most).text),
                 *decided->reason ? ": " : "", decided->reason);
    if (decided->adjustment != 0)
        text_add(next(notes), "%s adjusted by %s", what, score_text(decided->adjustment).text);
    if (decided->excused)
        text_add(next(notes), "%s excused", what);
}

static void add_work_notes(struct text *notes, int number, const struct work *work)
{
    static const char *const openings[WORK_STATE_COUNT] = {
        [WORK_MISSING] = " missing",
        [WORK_FLAGGED] = " flagged",
        [WORK_GRADED] = "",
        [WORK_FAULT] = " grader fault",
    };
    const char *name = keep_format("ex%02d", number);
    bool settled = work->state == WORK_FLAGGED && !work_is_pending(work);
    if (*work->note && !settled)
        text_add(next(notes), "%s%s: %s", name, openings[work->state], work->note);
    if (work->is_starter)
        text_add(next(notes), "%s is the untouched starter", name);
    else if (work->adds_nothing)
        text_add(next(notes), "%s passes no check that the starter fails", name);
    add_decided(notes, name, &work->decided, SYLLABUS_FULL_MARKS);
}

const char *question_doubt(const struct question *question)
{
    const char *advice = g_strrstr(question->text, ". To ");
    return advice ? keep_part(question->text, (size_t)(advice - question->text)) : question->text;
}

const char *student_notes(const struct cohort *cohort, const struct student *student)
{
    struct text notes = {0};
    if (!student->handed_in)
        text_add(&notes, "nothing was handed in");
    for (size_t k = 0; k < cohort->selection.count; k++)
        add_work_notes(&notes, cohort->selection.exercises[k]->number, &student->works[k]);
    if (*student->remarks)
        text_add(next(&notes), "%s", student->remarks);
    add_decided(&notes, "total", &student->decided, cohort_max_total(cohort));
    /* A flag has been noted above. */
    FOR_EACH(const struct question, question, student->questions)
        if (question->topic != TOPIC_FILE || question->exercise == 0)
            text_add(next(&notes), "open question: %s", question_doubt(question));
    if (*student->waits_for)
        text_add(next(&notes), "waits for the question about %s", student->waits_for);
    return keep_text(&notes);
}

const char *student_label(const struct student *student)
{
    return person_label(student->name, student->id);
}

bool student_is_held(const struct student *student)
{
    return student->questions.count > 0 || *student->waits_for;
}

double student_points(const struct cohort *cohort, const struct student *student, size_t column)
{
    const struct work *work = &student->works[column];
    if (isnan(work->score) || work->dropped)
        return 0;
    return round(cohort->weights[column] * work->score * 100) / 100;
}

bool decided_is_final(const struct decided *decided)
{
    return decided->excused || !isnan(decided->mark);
}

bool work_has_source(const struct work *work)
{
    return work->state == WORK_GRADED || work->state == WORK_FAULT;
}

bool work_is_pending(const struct work *work)
{
    return (work->state == WORK_FLAGGED || work->state == WORK_FAULT) &&
           !decided_is_final(&work->decided);
}

const char *work_state_name(enum work_state state)
{
    static const char *const names[WORK_STATE_COUNT] = {
        [WORK_MISSING] = "missing",
        [WORK_FLAGGED] = "flagged",
        [WORK_GRADED] = "graded",
        [WORK_FAULT] = "grader_error",
    };
    return names[state];
}

const char *lateness_name(enum lateness late)
{
    static const char *const names[LATENESS_COUNT] = {
        [LATENESS_UNKNOWN] = "",
        [LATENESS_NO] = "no",
        [LATENESS_YES] = "yes",
    };
    return names[late];
}
