/* Asking a person, and the questions that are left once the decisions have been applied. */
#include "grader/class/batch/marking.h"

/* How Moodle's status reads for work that was handed in. The course file may add to these. */
#define SUBMITTED "submitted.*|zur bewertung abgegeben|remis pour évaluation|enviado para calificar"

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
    return keepf("%.8s-%s", file->contents ? file->contents->digest : "", cohort_slug_of(end, ""));
}

struct list questions_files(const struct student *student, const struct work *work)
{
    struct list files = {0};
    FOR_EACH(const struct submission, submission, work ? files : student->submissions)
        FOR_EACH(const struct handin_file, file, submission->handin.files)
            list_add(&files, file);
    return work ? student_work(student, work->number)->files : files;
}

/* A team is not asked as one if a member has other files too, or a time of their own. */
static bool is_for_the_team(const struct student *student, const struct work *work,
                            enum topic topic)
{
    bool is_shared = student->team && (topic == TOPIC_FILE || topic == TOPIC_LATE);
    FOR_EACH(const struct person, member, is_shared ? student->team->members : (struct list){0}) {
        const struct student *other = member->student;
        bool has_own_time = other->due_s != student->due_s || other->time_is_decided ||
                            other->submitted.latest_s != student->submitted.latest_s;
        is_shared &= handin_version(questions_files(other, work)).tokens ==
                     handin_version(questions_files(student, work)).tokens;
        is_shared &= topic != TOPIC_LATE || !has_own_time;
    }
    return is_shared;
}

struct question *questions_ask(struct marking *marking, struct student *student,
                               const struct work *work, enum topic topic, const char *doubt,
                               const char *advice)
{
    const struct cohort *cohort = &marking->cohort;
    struct list files = questions_files(student, work);
    struct question *question = KEEP(struct question, work ? work->number : 0, student->name,
                                     student->id, .suggestion = "");
    /* An answer comes back on the scale that is stated here, which need not be the gradebook's. */
    const char *scale =
        work ? "out of 100"
             : keepf("for the total, which is out of %s; mark may also be a share, such as 90%%",
                     score_text(cohort->max_total));
    question->text = keepf("%s. To answer, %s. Here mark and adjust are %s.", doubt, advice, scale);
    question->source = decisions_source(topic, handin_version(files).tokens);
    if (is_for_the_team(student, work, topic)) {
        question->student = student->team->label;
        question->id = "group";
    } else if (index_find(cohort->by_label, student_label(student)).count > 1) {
        question->student = student->slug;
    }
    const char *folder = cohort_slug_of(question->student, question->id);
    FOR_EACH(const struct handin_file, file, files) {
        if (file->contents && topic != TOPIC_LATE && question->files.count < COPY_LIMIT) {
            list_add(&question->files, keepf("questions/%s/%s", folder, questions_copy_name(file)));
            list_add(&question->contents, file->contents);
        }
    }
    return list_add(&student->questions, question);
}

const char *question_doubt(const struct question *question)
{
    return words_match("(?|(.*)\\. To .*|(.*))", question->text)[1];
}

const char *question_line(const struct question *question)
{
    const char *exercise = question->exercise ? keepf(", ex%02d", question->exercise) : "";
    const char *label = person_label(question->student, question->id);
    return keepf("%s%s: %s", label, exercise, question_doubt(question));
}

struct list questions_list(const struct cohort *cohort)
{
    struct list all = {0};
    GHashTable *seen = NULL;
    FOR_EACH(const struct student, student, cohort->students) {
        FOR_EACH(const struct question, question, student->questions) {
            const char *key = keep_join(question->source, " ", question_line(question));
            *(struct question *)index_once(&seen, key, sizeof *question, &all) = *question;
        }
    }
    list_add_all(&all, cohort->questions);
    return all;
}

const char *marking_worksheet(const struct marking *marking, const struct student *student,
                              enum worksheet_column column)
{
    const struct person *person = student->person;
    return person->in_gradebook ? gradebook_text(marking->roster.gradebook, person->row, column)
                                : "";
}

/* Without the "- 2 days late" that Moodle may add. */
static const char *status_of(const struct marking *marking, const struct student *student)
{
    return words_match("(.*?)( - .*)?", marking_worksheet(marking, student, WORKSHEET_STATUS))[1];
}

static bool means_submitted(const struct marking *marking, const char *status)
{
    FOR_EACH(const char, known, marking->syllabus.submitted_statuses)
        if (words_exact(known) == words_exact(status))
            return true;
    return words_fit(SUBMITTED, words_exact(status));
}

static void ask_about_files(struct marking *marking, struct student *student)
{
    bool has_nothing = true;
    FOR_EACH(const struct work, work, student->works) {
        has_nothing &= work->state == WORK_MISSING && !decided_is_final(&work->decided);
        if (work->state == WORK_FLAGGED && work_is_pending(work) && work->column->weight > 0)
            questions_ask(marking, student, work, TOPIC_FILE, work->note,
                          "name a file under use_file, or give a mark");
    }
    /* A time of hand-in is one in any language. Blackboard writes a receipt for each attempt, even
     * one that was typed into its box. */
    const char *status = status_of(marking, student), *doubt = NULL;
    bool is_listed =
        means_submitted(marking, status) ||
        (*marking_worksheet(marking, student, WORKSHEET_SUBMITTED) &&
         !words_fit("no submission", status)) ||
        words_fit("needs grading.*", marking_worksheet(marking, student, WORKSHEET_GRADE));
    FOR_EACH(const struct submission, submission, student->submissions) {
        has_nothing &= submission->handin.counts[HANDIN_SOURCE] == 0;
        is_listed |= submission->handin.whole_attempts;
    }
    const struct handin_file *first = list_first(questions_files(student, NULL));
    if (first)
        doubt = keepf("the hand-in has no source, only files such as %s", first->path);
    else if (is_listed && !*student->waits_for)
        doubt = "the platform says that they handed in, but the download has no file of theirs";
    if (has_nothing && doubt)
        questions_ask(marking, student, NULL, TOPIC_FILE, doubt,
                      "add their work to the input, or give the total under mark");
}

/* A roster may mean one team by a name that it has in two sections, and then this student, who
 * seems to have sent nothing, has a share in the other's work. */
static const char *group_doubt(const struct marking *marking, const struct student *student)
{
    const struct group *own = student->person->group;
    if (!own || student->handed_in || !marking->syllabus.zero_if_absent)
        return "";
    FOR_EACH(const struct group, other, roster_find_groups(&marking->roster, own->name, true)) {
        const struct student *member = ((struct person *)list_first(other->members))->student;
        if (other->sheet == own->sheet && member && member->team == other)
            return "they sent nothing, but a group of their group's name in another section did; "
                   "if that is their team, set \"groups_span_sections\" in the course file";
    }
    return "";
}

static const char *status_doubt(const struct marking *marking, const struct student *student)
{
    const char *status = status_of(marking, student);
    /* Work that came another way has no status there. */
    if (!*status || means_submitted(marking, status) ||
        (student->owner_is_decided && words_fit("no submission", status)))
        return "";
    const char *advice =
        "; if that means handed in, add it to the course file's \"submitted_statuses\"";
    return keepf("there is work, but Moodle's status is \"%s\"%s", status,
                 marking->roster.gradebook->is_translated ? advice : "");
}

static void ask_to_confirm(struct marking *marking, struct student *student)
{
    const char *doubt = keep_join(group_doubt(marking, student), "; ", student->person->namesake);
    bool has_work = false;
    FOR_EACH(const struct work, work, student->works)
        has_work |= work->state != WORK_MISSING;
    if (has_work)
        doubt = keep_join(doubt, "; ", status_doubt(marking, student));
    if (has_work && !student->owner_is_decided &&
        words_fit("n/a", marking_worksheet(marking, student, WORKSHEET_GRADE)))
        doubt =
            keep_join(doubt, "; ",
                      "there is work, but the gradebook has N/A: not assigned, or not yet posted");
    /* A shard totalled them without the gradebook, which merge then got. */
    if (student->shard && marking->cohort.penalises && student->late == LATENESS_UNKNOWN &&
        *marking_worksheet(marking, student, WORKSHEET_SUBMITTED))
        doubt = keep_join(doubt, "; ", "the worksheet has a time, which the shards did not see");
    const char *advice = student->shard
                             ? "give the gradebook to each shard"
                             : "write 0 under adjust to take the result as it is, or give a mark";
    if (*doubt && !student->answered[TOPIC_CONFIRM])
        questions_ask(marking, student, NULL, TOPIC_CONFIRM, doubt, advice);
}

void questions_ask_the_rest(struct marking *marking)
{
    FOR_EACH(struct student, student, marking->cohort.students) {
        if (decided_is_final(&student->decided) ||
            (marking->cohort.has_roster && !student->on_roster))
            continue;
        if (!student->shard)
            ask_about_files(marking, student);
        ask_to_confirm(marking, student);
    }
}
