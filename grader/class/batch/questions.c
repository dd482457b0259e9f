#include "grader/class/batch/questions.h"

#include <inttypes.h>

enum {
    COPY_LIMIT = 12, /* for one question */
    COPY_NAME_LIMIT_BYTES = 90,
};

const char *questions_copy_name(const struct handin_file *file)
{
    /* The end of a long path says most, and holds the ending that opens it. */
    const char *end = file->path;
    while (strlen(end) > COPY_NAME_LIMIT_BYTES)
        end = g_utf8_next_char(end);
    return keep_format("%.*s-%s", QUESTIONS_DIGEST_DIGITS,
                       file->contents ? file->contents->digest.hex : "", cohort_slug_of(end, ""));
}

struct list questions_files(const struct student *student, size_t column)
{
    if (column != WHOLE_HANDIN)
        return student->works[column].files;
    struct list files = {0};
    FOR_EACH(const struct submission, submission, student->submissions)
        FOR_EACH(const struct handin_file, file, submission->handin.files)
            list_add(&files, file);
    return files;
}

/* A team is not asked as one if a member has other files too, or a time of their own. */
static bool is_for_the_team(const struct student *student, enum topic topic, size_t column)
{
    if (!student->team || (topic != TOPIC_FILE && topic != TOPIC_LATE))
        return false;
    uint64_t version = handin_version(questions_files(student, column)).tokens;
    FOR_EACH(const struct person, member, student->team->members) {
        const struct student *other = member->student;
        bool has_own_time = other->due_s != student->due_s || other->time_is_decided ||
                            other->submitted.latest_s != student->submitted.latest_s;
        if (handin_version(questions_files(other, column)).tokens != version ||
            (topic == TOPIC_LATE && has_own_time))
            return false;
    }
    return true;
}

/* An answer comes back on the scale that the question states, which need not be the gradebook's. */
static const char *scale_of(const struct cohort *cohort, size_t column)
{
    if (column != WHOLE_HANDIN)
        return "Here mark and adjust are out of 100.";
    return keep_format("Here mark and adjust are for the total, which is out of %s; mark may also "
                       "be a share, such as 90%%.",
                       score_text(cohort_max_total(cohort)).text);
}

struct question *questions_ask(const struct cohort *cohort, struct student *student, size_t column,
                               enum topic topic, const char *doubt, const char *advice)
{
    struct list files = questions_files(student, column);
    struct question *question = keep_new(1, sizeof *question);
    *question = (struct question){
        .topic = topic,
        .exercise = column == WHOLE_HANDIN ? 0 : cohort->selection.exercises[column]->number,
        .version = handin_version(files).tokens,
        .student = student->name,
        .id = student->id,
        .text = keep_format("%s. To answer, %s. %s", doubt, advice, scale_of(cohort, column)),
        .suggestion = "",
    };
    if (is_for_the_team(student, topic, column)) {
        question->student = student->team->label;
        question->id = "group";
    } else if (topic != TOPIC_OWNER &&
               index_find(cohort->by_label, student_label(student)).count > 1) {
        question->student = student->slug;
    }
    FOR_EACH(const struct handin_file, file, files) {
        if (!file->contents || topic == TOPIC_LATE || question->files.count == COPY_LIMIT)
            continue;
        struct file_copy *copy = keep_new(1, sizeof *copy);
        copy->name = keep_format("questions/%s/%s", cohort_slug_of(question->student, question->id),
                                 questions_copy_name(file));
        copy->contents = file->contents;
        list_add(&question->files, copy);
    }
    list_add(&student->questions, question);
    return question;
}

const char *questions_line(const struct question *question)
{
    return keep_format("%s%s: %s", person_label(question->student, question->id),
                       question->exercise ? keep_format(", ex%02d", question->exercise) : "",
                       question_doubt(question));
}

struct list questions_list(const struct cohort *cohort)
{
    struct list all = {0};
    struct index seen = {0};
    FOR_EACH(const struct student, student, cohort->students) {
        FOR_EACH(const struct question, question, student->questions) {
            const char *key =
                keep_format("%" PRIu64 " %s", question->version, questions_line(question));
            if (index_find(seen, key).count == 0)
                list_add(&all, question);
            index_add(&seen, key, question);
        }
    }
    FOR_EACH(const struct question, question, cohort->questions)
        list_add(&all, question);
    return all;
}
