#include "grader/class/batch/cohort.h"

#include "grader/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct student cohort_new_student(struct cohort *cohort)
{
    const struct decided nothing = {.mark = NAN, .reason = "", .comment = ""};
    struct student student = {
        .name = "",
        .id = "",
        .slug = "",
        .upload_name = "",
        .group = "",
        .section = "",
        .remarks = "",
        .waits_for = "",
        .aliases = "",
        .time_doubt = "",
        .decided = nothing,
        .total = NAN,
        .works =
            arena_extend(&cohort->arena, NULL, 0, cohort->selection.count, sizeof(struct work)),
    };
    for (size_t i = 0; i < cohort->selection.count; i++)
        student.works[i] =
            (struct work){.file = "", .note = "", .decided = nothing, .earned = NAN, .score = NAN};
    return student;
}

struct student *cohort_add(struct cohort *cohort, struct student student)
{
    cohort->students = memory_grow(cohort->students, cohort->count, sizeof *cohort->students);
    cohort->students[cohort->count] = student;
    return &cohort->students[cohort->count++];
}

void cohort_add_stray(struct cohort *cohort, const char *sentence)
{
    cohort->strays = memory_grow(cohort->strays, cohort->stray_count, sizeof *cohort->strays);
    cohort->strays[cohort->stray_count++] = sentence;
}

void cohort_keep_shard(struct cohort *cohort)
{
    size_t kept = 0;
    for (size_t i = 0; i < cohort->count; i++)
        if (i % cohort->shard_count + 1 == cohort->shard)
            cohort->students[kept++] = cohort->students[i];
    cohort->count = kept;
    cohort_name_students(cohort);
}

void cohort_free(struct cohort *cohort)
{
    free(cohort->students);
    free(cohort->by_slug);
    free(cohort->questions);
    free(cohort->strays);
    arena_free(&cohort->arena);
    *cohort = (struct cohort){0};
}

size_t cohort_column(const struct cohort *cohort, int exercise)
{
    for (size_t i = 0; i < cohort->selection.count; i++)
        if (cohort->selection.exercises[i]->number == exercise)
            return i;
    return SIZE_MAX;
}

double cohort_max_total(const struct cohort *cohort)
{
    double total = 0;
    for (size_t i = 0; i < cohort->selection.count; i++) {
        size_t heavier = 0;
        for (size_t k = 0; cohort->best && k < cohort->selection.count; k++)
            heavier += cohort->weights[k] > cohort->weights[i] ||
                       (cohort->weights[k] == cohort->weights[i] && k < i);
        if (!cohort->best || heavier < cohort->best)
            total += cohort->weights[i] * SYLLABUS_FULL_MARKS;
    }
    return total;
}

size_t cohort_count_in_state(const struct cohort *cohort, enum work_state state)
{
    size_t count = 0;
    for (size_t i = 0; i < cohort->count; i++)
        for (size_t k = 0; k < cohort->selection.count; k++)
            count += cohort->students[i].works[k].state == state;
    return count;
}

char *cohort_exercise_list(const struct cohort *cohort)
{
    const struct exercise *const *exercises = cohort->selection.exercises;
    struct text list = {0};
    for (size_t first = 0, last; first < cohort->selection.count; first = last + 1) {
        for (last = first; last + 1 < cohort->selection.count &&
                           exercises[last + 1]->number == exercises[last]->number + 1;)
            last++;
        text_add(&list, "%s%d", first ? "," : "", exercises[first]->number);
        if (last > first)
            text_add(&list, "%c%d", last > first + 1 ? '-' : ',', exercises[last]->number);
    }
    return text_take(&list);
}

void student_remark(struct cohort *cohort, struct student *student, const char *format, ...)
{
    struct text remark = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&remark, format, arguments);
    va_end(arguments);
    student->remarks = arena_join(&cohort->arena, student->remarks, "; ", remark.data);
    text_free(&remark);
}

/* Begins the next note. */
static struct text *next(struct text *notes)
{
    text_add(notes, "%s", notes->length ? "; " : "");
    return notes;
}

static void add_decided(struct text *notes, const char *what, const struct decided *decided)
{
    if (!isnan(decided->mark))
        text_add(next(notes), "%s set to %s%s%s", what, score_text(decided->mark).text,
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
    char name[16];
    snprintf(name, sizeof name, "ex%02d", number);
    bool settled = work->state == WORK_FLAGGED && !work_is_pending(work);
    if (*work->note && !settled)
        text_add(next(notes), "%s%s: %s", name, openings[work->state], work->note);
    if (work->is_starter)
        text_add(next(notes), "%s is the untouched starter", name);
    add_decided(notes, name, &work->decided);
}

int question_doubt_length(const struct question *question)
{
    const char *advice = strstr(question->text, ". To ");
    return (int)(advice ? (size_t)(advice - question->text) : strlen(question->text));
}

char *student_notes(const struct cohort *cohort, const struct student *student)
{
    struct text notes = {0};
    if (!student->handed_in)
        text_add(&notes, "nothing was handed in");
    for (size_t i = 0; i < cohort->selection.count; i++)
        add_work_notes(&notes, cohort->selection.exercises[i]->number, &student->works[i]);
    if (*student->remarks)
        text_add(next(&notes), "%s", student->remarks);
    add_decided(&notes, "total", &student->decided);
    for (size_t i = 0; i < student->question_count; i++) {
        const struct question *question = &student->questions[i];
        /* A flag has been noted above. */
        if (question->topic != TOPIC_FILE || question->exercise == 0)
            text_add(next(&notes), "open question: %.*s", question_doubt_length(question),
                     question->text);
    }
    if (*student->waits_for)
        text_add(next(&notes), "waits for the question about %s", student->waits_for);
    return text_take(&notes);
}

bool student_is_held(const struct student *student)
{
    return student->question_count > 0 || *student->waits_for;
}

char *student_label(const struct student *student)
{
    if (!*student->id || strcmp(student->id, student->name) == 0)
        return text_copy(student->name);
    return text_format("%s (%s)", student->name, student->id);
}

struct long_phrase student_upload_name(const struct student *student)
{
    struct long_phrase name = {""};
    if (*student->upload_name)
        snprintf(name.text, sizeof name.text, "%s", student->upload_name);
    else if (student->platform != PLATFORM_CANVAS && student->platform != PLATFORM_MOODLE)
        snprintf(name.text, sizeof name.text, "%s.html", student->slug);
    return name;
}

bool work_has_source(const struct work *work)
{
    return work->state == WORK_GRADED || work->state == WORK_FAULT;
}

bool work_is_pending(const struct work *work)
{
    return (work->state == WORK_FLAGGED || work->state == WORK_FAULT) &&
           isnan(work->decided.mark) && !work->decided.excused;
}

struct phrase score_text(double score)
{
    struct phrase phrase = {""};
    /* Adding 0 turns -0 into 0. */
    if (!isnan(score))
        snprintf(phrase.text, sizeof phrase.text, "%.12g", round(score * 100) / 100 + 0.0);
    return phrase;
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
