#include "grader/class/batch/questions.h"

#include "grader/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    COPY_LIMIT = 12, /* for one question */
    COPY_NAME_LIMIT_BYTES = 90,
};

char *questions_copy_name(const struct handin_file *file)
{
    /* The end of a long path says most, and holds the ending that opens it. */
    const char *end = file->path;
    while (strlen(end) > COPY_NAME_LIMIT_BYTES || (*end & 0xc0) == 0x80)
        end++;
    char *plain = cohort_slug_of(end, "");
    char *name = text_format("%.*s-%s", QUESTIONS_DIGEST_DIGITS, file->contents.digest.hex, plain);
    free(plain);
    return name;
}

static void attach(struct cohort *cohort, struct question *question, const struct handin_file *file)
{
    if (!*file->contents.digest.hex || question->file_count == COPY_LIMIT)
        return;
    char *folder = cohort_slug_of(question->student, question->id);
    char *name = questions_copy_name(file);
    question->files = arena_extend(&cohort->arena, question->files, question->file_count, 1,
                                   sizeof *question->files);
    question->files[question->file_count++] = (struct file_copy){
        .name = arena_format(&cohort->arena, "questions/%s/%s", folder, name),
        .contents = file->contents,
    };
    free(folder);
    free(name);
}

void questions_ask(struct cohort *cohort, struct student *student, size_t column, enum topic topic,
                   const char *format, ...)
{
    const struct work *work = column == SIZE_MAX ? NULL : &student->works[column];
    bool shared = *student->group && (topic == TOPIC_FILE || topic == TOPIC_OWNER ||
                                      (topic == TOPIC_LATE && !student->has_extension));
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&text, format, arguments);
    va_end(arguments);
    struct question question = {
        .topic = topic,
        .exercise = work ? cohort->selection.exercises[column]->number : 0,
        .version = work ? work->version : student->version,
        .student = shared ? student->group : student->name,
        .id = shared ? "group" : student->id,
        .text = arena_take(&cohort->arena, text_take(&text)),
    };
    for (size_t i = 0; work && i < work->file_count; i++)
        attach(cohort, &question, work->files[i]);
    for (size_t i = 0; !work && topic != TOPIC_LATE && i < student->handin_count; i++)
        for (size_t k = 0; k < student->handins[i]->file_count; k++)
            attach(cohort, &question, &student->handins[i]->files[k]);
    student->questions = arena_extend(&cohort->arena, student->questions, student->question_count,
                                      1, sizeof question);
    student->questions[student->question_count++] = question;
}

/* NULL if anything that they sent is named as a source. */
static const struct handin_file *only_other_file(const struct student *student)
{
    const struct handin_file *other = NULL;
    for (size_t i = 0; i < student->handin_count; i++) {
        if (student->handins[i]->source_count > 0)
            return NULL;
        if (!other && student->handins[i]->file_count > 0)
            other = &student->handins[i]->files[0];
    }
    return other;
}

/* Blackboard writes a receipt for each attempt, even one that was typed into its box. */
static bool left_only_traces(const struct student *student)
{
    bool traces = student->submitted_by_platform;
    for (size_t i = 0; i < student->handin_count; i++) {
        if (student->handins[i]->file_count > 0)
            return false;
        traces |= student->handins[i]->whole_attempts;
    }
    return traces && (!student->handed_in || student->handin_count > 0);
}

void questions_ask_about_files(struct cohort *cohort, struct student *student)
{
    if (student->decided.excused || !isnan(student->decided.mark))
        return;
    bool all_missing = true;
    for (size_t k = 0; k < cohort->selection.count; k++) {
        const struct work *work = &student->works[k];
        all_missing &=
            work->state == WORK_MISSING && isnan(work->decided.mark) && !work->decided.excused;
        if (work->state == WORK_FLAGGED && work_is_pending(work) && cohort->weights[k] > 0)
            questions_ask(cohort, student, k, TOPIC_FILE,
                          "%s. To answer, name a file under use_file, or give a mark.", work->note);
    }
    if (left_only_traces(student) && !*student->waits_for && all_missing)
        questions_ask(cohort, student, SIZE_MAX, TOPIC_FILE,
                      "%s says that they handed in, but the download has %s of theirs. To "
                      "answer, download it again, or give the total under mark.",
                      student->platform == PLATFORM_BLACKBOARD ? "Blackboard" : "Moodle",
                      student->handed_in ? "no file" : "nothing");
    if (all_missing && only_other_file(student))
        questions_ask(cohort, student, SIZE_MAX, TOPIC_FILE,
                      "the hand-in has no source, only files such as %s. To answer, give the total "
                      "under mark.",
                      only_other_file(student)->path);
}

char *questions_line(const struct question *question)
{
    char *label = student_label(&(struct student){.name = question->student, .id = question->id});
    struct text line = {0};
    text_add(&line, "%s", label);
    if (question->exercise)
        text_add(&line, ", ex%02d", question->exercise);
    text_add(&line, ": %.*s", question_doubt_length(question), question->text);
    free(label);
    return text_take(&line);
}

static bool is_listed(const struct question **list, size_t count, const struct question *question)
{
    for (size_t i = 0; strcmp(question->id, "group") == 0 && i < count; i++)
        if (list[i]->exercise == question->exercise && list[i]->topic == question->topic &&
            strcmp(list[i]->student, question->student) == 0 &&
            strcmp(list[i]->id, question->id) == 0)
            return true;
    return false;
}

const struct question **questions_list(const struct cohort *cohort, size_t *count)
{
    const struct question **list = NULL;
    *count = 0;
    for (size_t i = 0; i <= cohort->count; i++) {
        bool is_student = i < cohort->count;
        const struct question *own = is_student ? cohort->students[i].questions : cohort->questions;
        size_t own_count = is_student ? cohort->students[i].question_count : cohort->question_count;
        for (size_t k = 0; k < own_count; k++) {
            if (is_listed(list, *count, &own[k]))
                continue;
            list = memory_grow(list, *count, sizeof(const struct question *));
            list[(*count)++] = &own[k];
        }
    }
    return list;
}
