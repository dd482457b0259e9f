/* What is said of one student: their feedback, as a page or as plain text, and their notes.
 *
 * Nothing is ever filtered out of a student's feedback. A file that several may see is written for
 * a student made up for it, who has only the reports that all of its readers have in common. */
#include "grader/base/archive/packer.h"
#include "grader/base/embed.h"
#include "grader/base/plot/page.h"
#include "grader/class/results/results.h"
#include "grader/engine/grade.h"

EMBED(feedback_style, "grader/class/results/feedback.css");
EMBED(feedback_template, "grader/class/results/feedback.html");
EMBED(notes_template, "grader/class/results/notes.html");

enum {
    PACKED_LIMIT_BYTES = 256 << 20,
};

const char *results_score_word(const struct work *work)
{
    static const char *const words[] = {
        [WORK_MISSING] = "missing", [WORK_FLAGGED] = "waiting", [WORK_FAULT] = "fault"};
    return work->decided.excused ? "excused"
           : isnan(work->score)  ? words[work->state]
                                 : score_text(work->score);
}

static cJSON *describe(const struct cohort *cohort, const struct student *student)
{
    cJSON *data = student_to_json(student), *item = cJSON_GetObjectItem(data, "exercises")->child;
    double sum = 0;
    FOR_EACH(const struct work, work, student->works) {
        const struct column *column = work->column;
        bool counts = !work->decided.excused && !work_is_pending(work);
        SET(item, "name", keepf("ex%02d", work->number), "title", column->exercise->title, "rules",
            column->rules);
        SET(item, "word", results_score_word(work), "points",
            counts ? score_text(work_points(work)) : "");
        cJSON_AddNumberToObject(item, "weight", column->weight);
        cJSON_AddBoolToObject(item, "open",
                              work_is_pending(work) && !decided_is_final(&student->decided));
        /* Any other seed is private, and knowing it would let a student tailor to it. */
        cJSON_AddBoolToObject(item, "public_seed",
                              cohort_seed_for(cohort, column) == GRADE_DEFAULT_SEED);
        sum += work_points(work);
        item = item->next;
    }
    bool shows_sum = student->steps.count > 0 || (cohort->best && !isnan(student->total));
    cJSON_AddBoolToObject(data, "held", student_is_held(student));
    cJSON_AddBoolToObject(data, "absent", !student->handed_in && !student_is_held(student));
    SET(data, "sum", shows_sum ? score_text(sum) : "", "best", keepf("%d", cohort->best));
    return SET(data, "max_total", score_text(cohort->max_total), "compiler", cohort->compiler);
}

const char *results_notes(const struct cohort *cohort, const struct student *student)
{
    cJSON *data = describe(cohort, student);
    struct text lines = {0};
    const char *notes = "";
    /* A flag is noted with its exercise. */
    FOR_EACH(const struct question, question, student->questions)
        if (!question->exercise || !strstr(question->source, "-file-"))
            SET(template_item(data, "doubts"), "doubt", question_doubt(question));
    template_fill(notes_template, data, false, &lines);
    FOR_EACH(const char, line, list_split(keep_text(&lines), "\n"))
        notes = keep_join(notes, "; ", line);
    return notes;
}

static bool add_report(const struct marking *marking, const struct work *work, bool is_page,
                       cJSON *item)
{
    struct report report;
    SCOPED_TEXT text = {0};
    if (!store_load_report(marking, work->report_key, &report, marking->error))
        return false;
    /* What a contest's entry printed describes the machines that the class is ranked on. */
    if (work->column->exercise->contest)
        report.output[0] = '\0';
    if (!is_page) {
        report_write_text(&report, false, &text);
    } else if (report.plot.count > 0) {
        struct plot_axis time = {.label = "a call", .unit = PLOT_NS, .from_zero = true};
        struct plot *plot = plot_new("Your samples, in the order taken",
                                     (struct plot_axis){.label = "sample"}, time);
        plot_points(plot, NULL, NULL, report.plot.measured_ns, report.plot.count);
        plot_mark_y(plot, "true cost", report.plot.true_ns);
        page_add_plot(&text, plot);
    }
    cJSON_AddItemToObject(SET(item, is_page ? "chart" : "text", text_string(&text)), "report",
                          report_to_json(&report));
    report_free(&report);
    return true;
}

static bool write_feedback(const struct marking *marking, const struct student *student,
                           bool is_page, struct text *text)
{
    cJSON *data = SET(describe(&marking->cohort, student), "label", student_label(student));
    cJSON *item = cJSON_GetObjectItem(data, "exercises")->child;
    bool ok = true;
    cJSON_AddBoolToObject(data, "page", is_page);
    cJSON_AddBoolToObject(data, "shared", !*student->slug);
    FOR_EACH(const struct work, work, student->works) {
        ok = ok && (work->state != WORK_GRADED || add_report(marking, work, is_page, item));
        item = item->next;
    }
    if (is_page)
        page_begin_with(text, keepf("Feedback for %s", student_label(student)), feedback_style,
                        NULL);
    template_fill(feedback_template, data, is_page, text);
    return ok;
}

/* Being no real student, it has no slug. */
static const struct student *in_common(const struct cohort *cohort, struct list readers)
{
    const struct student *first = list_first(readers);
    struct student *team = cohort_new_student(cohort);
    team->name = *first->shared_as ? first->shared_as : "your hand-in";
    FOR_EACH(struct work, common, team->works) {
        const struct work *work = student_work(first, common->number);
        bool is_common = work->state == WORK_GRADED;
        FOR_EACH(const struct student, reader, readers)
            is_common &=
                strcmp(student_work(reader, work->number)->report_key, work->report_key) == 0;
        if (!is_common)
            continue;
        common->state = WORK_GRADED;
        common->file = names_last_part(work->file);
        common->report_key = work->report_key;
        common->earned = common->score = work->earned;
        common->adds_nothing = work->adds_nothing;
    }
    return team;
}

/* Canvas shows a file under the name of the one that it answers, so the contents must open under
 * that name: text for a source, and for an archive an archive of the same kind. A PDF gets none. A
 * shard has only some of a team, so it leaves their file to merge. */
static bool add_upload(const struct marking *marking, struct list readers, struct packer *zip)
{
    const struct student *student = list_first(readers);
    const char *name = student->upload_name;
    const char *ending = name + strlen(name) - walk_archive_ending(name);
    bool is_shared = readers.count > 1 || student->upload_is_shared;
    bool is_page = *ending || text_ends_with(name, ".html");
    if ((!is_page && !words_fit(".*\\.(c|h|cc|cpp|txt|md)", name)) ||
        (is_shared && marking->cohort.shard_count > 1))
        return true;
    SCOPED_TEXT text = {0};
    bool ok = write_feedback(marking, is_shared ? in_common(&marking->cohort, readers) : student,
                             is_page, &text);
    if (ok && *ending) {
        const char *path = store_path(marking, keepf("state/feedback%s", ending));
        struct packer *packer = packer_open(path, marking->error);
        packer_add(packer, "feedback.html", text.data, text.length, false);
        text_free(&text);
        ok = packer_close(packer) && file_read(path, PACKED_LIMIT_BYTES, &text, marking->error);
        remove(path);
    }
    packer_add(zip, name, text.data, text.length, false);
    return ok;
}

bool results_save_feedback(const struct marking *marking)
{
    struct packer *zip = packer_open(store_path(marking, "feedback.zip"), marking->error);
    GHashTable *by_upload = NULL;
    struct list uploads = {0};
    SCOPED_TEXT page = {0};
    bool ok = true;
    FOR_EACH(const struct student, student, marking->cohort.students) {
        ok = ok && write_feedback(marking, student, true, &page) &&
             store_write(marking, keepf("feedback/%s.html", student->slug), &page);
        if (*student->upload_name)
            list_add(index_once(&by_upload, student->upload_name, sizeof(struct list), &uploads),
                     student);
    }
    FOR_EACH(const struct list, readers, uploads)
        ok = ok && add_upload(marking, *readers, zip);
    if (!ok)
        packer_abandon(zip);
    return packer_close(zip);
}
