/* What students are told, as a page or as plain text: the marks and how they add up, and then each
 * exercise's report.
 *
 * Nothing is ever filtered out of a student's feedback. A file that several may see is written for
 * a student made up for it, who has only the reports that all of its readers have in common. */
#include "grader/base/archive/packer.h"
#include "grader/base/embed.h"
#include "grader/base/file.h"
#include "grader/base/plot/page.h"
#include "grader/class/batch/store.h"
#include "grader/class/results/results.h"
#include "grader/engine/grade.h"

#include <math.h>
#include <unistd.h>

EMBED(feedback_style, "grader/class/results/feedback.css");

enum {
    PACKED_LIMIT_BYTES = 256 << 20,
};

struct feedback {
    const char *out;
    const struct cohort *cohort;
    const struct student *student;
    bool is_shared;
    bool is_page; /* or else plain text */
    struct text *text;
    struct error *error;
};

struct phrase results_score_word(const struct work *work)
{
    static const struct phrase words[WORK_STATE_COUNT] = {
        [WORK_MISSING] = {"missing"},
        [WORK_FLAGGED] = {"waiting"},
        [WORK_FAULT] = {"fault"},
    };
    if (work->decided.excused)
        return (struct phrase){"excused"};
    return isnan(work->score) ? words[work->state] : score_text(work->score);
}

/* A paragraph, unless the sentence is empty. */
static void say(const struct feedback *feedback, const char *opening, const char *sentence)
{
    if (*sentence && feedback->is_page)
        page_add(feedback->text, keep_format("<p>%s", opening), sentence, "</p>\n");
    else if (*sentence)
        report_add_wrapped(feedback->text, keep_join(opening, "", sentence), 0);
}

static const char *total_sentence(const struct feedback *feedback)
{
    const struct student *student = feedback->student;
    if (feedback->is_shared)
        return "This is the report on the hand-in. Your own mark is in the gradebook.";
    if (student->decided.excused)
        return "You are excused from this assignment.";
    if (isnan(student->total) && !student->handed_in && !student_is_held(student))
        return "Nothing was found under your name.";
    if (isnan(student->total))
        return "There is no total yet.";
    return keep_format("Total: %s of %s%s", score_text(student->total).text,
                       score_text(cohort_max_total(feedback->cohort)).text,
                       student_is_held(student) ? ", until your instructor has looked at one thing"
                                                : "");
}

static void say_decided(const struct feedback *feedback, const struct decided *decided,
                        const char *what)
{
    const char *reason = strstr(decided->comment, decided->reason) ? "" : decided->reason;
    if (!isnan(decided->mark))
        say(feedback, "",
            keep_format("Your instructor set this %s to %s%s%s", what,
                        score_text(decided->mark).text, *reason ? ": " : ".", reason));
    if (decided->adjustment != 0)
        say(feedback, "",
            keep_format("Your instructor %s %s points.",
                        decided->adjustment > 0 ? "added" : "took off",
                        score_text(fabs(decided->adjustment)).text));
    say(feedback, "Comment: ", decided->comment);
}

static void say_about_work(const struct feedback *feedback, size_t column)
{
    const struct cohort *cohort = feedback->cohort;
    const struct work *work = &feedback->student->works[column];
    bool is_open = work_is_pending(work) && !decided_is_final(&feedback->student->decided);
    say_decided(feedback, &work->decided, "mark");
    if (work->decided.excused)
        say(feedback, "", "You are excused from this exercise.");
    else if (feedback->is_shared && work->state != WORK_GRADED)
        say(feedback, "", "There is no shared report on this exercise.");
    else if (work->state == WORK_MISSING && isnan(work->decided.mark))
        say(feedback, "", "Nothing was found for this exercise.");
    else if (is_open && work->state == WORK_FLAGGED)
        say(feedback, "", "This was not graded, because a person must look at it first.");
    else if (is_open)
        say(feedback, "",
            "The grader could not do its job. That is not your fault, and not a zero.");
    if (is_open || work->state == WORK_GRADED)
        say(feedback, "Note: ", work->note);
    if (work->state != WORK_GRADED)
        return;
    if (work->is_starter)
        say(feedback, "", "This is the starter, unchanged, so its points do not count.");
    else if (work->adds_nothing)
        say(feedback, "", "This passes no check that the starter fails, so it counts 0.");
    else if (cohort->rules[column] && *cohort->rules[column])
        say(feedback, "",
            keep_format("%s That makes %s.", cohort->rules[column], score_text(work->earned).text));
    /* Any other seed is private, and knowing it would let a student tailor to it. */
    const char *again = "";
    if (cohort_seed_for(cohort, column) == GRADE_DEFAULT_SEED)
        again = keep_format(" To get the same report, run: make check EX=%d",
                            cohort->selection.exercises[column]->number);
    say(feedback, "Graded file: ", keep_format("%s.%s", work->file, again));
}

static void add_report_to_page(const struct report *report, struct text *page)
{
    if (*report->message)
        page_add(page, "<p class=\"bad\">", report->message, "</p>\n");
    for (size_t i = 0; report->status != REPORT_COMPILE_ERROR && i < report->check_count; i++) {
        const struct report_check *check = &report->checks[i];
        text_add(page, "<div class=\"check\">");
        page_add(page, check->passed ? "<div class=\"good\">✓ " : "<div class=\"bad\">✗ ",
                 check->id, "</div>");
        text_add(page, "<div>%d/%d</div>", check->points, check->max_points);
        page_add(page, "<div>", check->message, "");
        if (!check->passed)
            page_add(page, " <span class=\"faint\">Read ", check->chapter, ".</span>");
        text_add(page, "</div></div>\n");
    }
    if (report->contest.ranked)
        text_add(page, "<p>Contest score: %.4f%%. Lower is better.</p>\n",
                 report->contest.score_percent);
    if (report->plot.count > 0) {
        struct plot *plot =
            plot_new("Your samples, in the order taken", (struct plot_axis){.label = "sample"},
                     (struct plot_axis){.label = "a call", .unit = PLOT_NS, .from_zero = true});
        plot_points(plot, NULL, NULL, report->plot.measured_ns, report->plot.count);
        plot_mark_y(plot, "true cost", report->plot.true_ns);
        text_add(page, "<p class=\"plots\">");
        page_add_plot(page, plot);
        text_add(page, "</p>\n");
    }
    if (*report->diagnostics)
        page_add(page, "<p>The compiler said:</p>\n<pre tabindex=\"0\">", report->diagnostics,
                 "</pre>\n");
    if (*report->output)
        page_add(page, "<p>Your code printed:</p>\n<pre tabindex=\"0\">", report->output,
                 "</pre>\n");
}

static bool add_work(const struct feedback *feedback, size_t column)
{
    const struct exercise *exercise = feedback->cohort->selection.exercises[column];
    const struct work *work = &feedback->student->works[column];
    const char *score =
        isnan(work->score) ? "" : keep_format(", %s/100", score_text(work->score).text);
    if (feedback->is_page)
        page_add(feedback->text, keep_format("<h2 id=\"ex%02d\">", exercise->number),
                 keep_format("Exercise %d: %s%s", exercise->number, exercise->title, score),
                 "</h2>\n");
    else
        text_add(feedback->text, "\n---- %s ----\n", exercise->source_name);
    say_about_work(feedback, column);
    if (work->state != WORK_GRADED)
        return true;
    struct report report;
    bool ok = store_load_report(feedback->out, &work->report_key, &report, feedback->error);
    /* What a contest's entry printed describes the machines that the class is ranked on. */
    if (ok && exercise->contest)
        report.output[0] = '\0';
    if (ok && feedback->is_page) {
        add_report_to_page(&report, feedback->text);
    } else if (ok) {
        text_add(feedback->text, "\n");
        report_write_text(&report, false, feedback->text);
    }
    report_free(&report);
    return ok;
}

static void add_sum(const struct feedback *feedback, const char *label, double points, bool is_sum)
{
    const char *figure =
        keep_format("%s%s", !is_sum && points >= 0 ? "+" : "", score_text(points).text);
    if (feedback->is_page)
        page_add(feedback->text,
                 is_sum ? "<tr class=\"sum\"><td colspan=\"3\">" : "<tr><td colspan=\"3\">", label,
                 keep_format("<td>%s\n", figure));
    else
        text_add(feedback->text, "  %8s  %s\n", figure, label);
}

static void add_marks(const struct feedback *feedback)
{
    const struct cohort *cohort = feedback->cohort;
    const struct student *student = feedback->student;
    struct text *text = feedback->text;
    double sum = 0;
    text_add(text, feedback->is_page
                       ? "<table class=\"marks\">\n<tr><th>Exercise<th>Mark<th>Weight<th>Points\n"
                       : "\n");
    for (size_t k = 0; k < cohort->selection.count; k++) {
        const struct exercise *exercise = cohort->selection.exercises[k];
        const struct work *work = &student->works[k];
        struct phrase points = score_text(student_points(cohort, student, k));
        sum += student_points(cohort, student, k);
        if (work->dropped)
            points = (struct phrase){"dropped"};
        else if (work->decided.excused || work_is_pending(work))
            points = (struct phrase){""};
        if (feedback->is_page)
            page_add(
                text,
                keep_format("<tr><td><a href=\"#ex%02d\">%d. ", exercise->number, exercise->number),
                exercise->title,
                keep_format("</a><td>%s<td>× %.12g<td>%s\n", results_score_word(work).text,
                            cohort->weights[k], points.text));
        else
            text_add(text, "  %8s  exercise %d: %s, weight %.12g\n", points.text, exercise->number,
                     results_score_word(work).text, cohort->weights[k]);
    }
    if (student->steps.count > 0 || (cohort->best && !isnan(student->total)))
        add_sum(feedback,
                cohort->best ? keep_format("Sum of your best %d", (int)cohort->best) : "Sum", sum,
                true);
    FOR_EACH(const struct step, step, student->steps)
        add_sum(feedback, step->label, step->points, false);
    if (!isnan(student->total))
        add_sum(feedback, "Total", student->total, true);
    text_add(text, "%s", feedback->is_page ? "</table>\n" : "");
}

static bool write_feedback(const struct feedback *feedback)
{
    const struct cohort *cohort = feedback->cohort;
    const char *title = keep_format("Feedback for %s", student_label(feedback->student));
    if (feedback->is_page) {
        page_begin_with(feedback->text, title, feedback_style, NULL);
        page_add(feedback->text, "<p class=\"total\">", total_sentence(feedback), "</p>\n");
    } else {
        text_add(feedback->text, "%s\n\n%s\n", title, total_sentence(feedback));
    }
    say_decided(feedback, &feedback->student->decided, "total");
    say(feedback, "Note: ", feedback->student->remarks);
    if (!feedback->is_shared)
        add_marks(feedback);
    for (size_t k = 0; k < cohort->selection.count; k++)
        if (!add_work(feedback, k))
            return false;
    bool is_public =
        cohort->seed == GRADE_DEFAULT_SEED && cohort->ranking_seed == GRADE_DEFAULT_SEED;
    if (feedback->is_page)
        page_add(feedback->text, "<p class=\"faint\">Graded with ", cohort->compiler,
                 is_public ? ".</p>\n"
                           : ", and in part on simulated machines that are private.</p>\n");
    return true;
}

static const struct student *in_common(const struct cohort *cohort, struct list readers)
{
    const struct student *first = list_first(readers);
    struct student *team = cohort_new_student(cohort);
    team->name = *first->shared_as ? first->shared_as : "your hand-in";
    for (size_t k = 0; k < cohort->selection.count; k++) {
        const struct work *work = &first->works[k];
        bool is_common = work->state == WORK_GRADED;
        FOR_EACH(const struct student, reader, readers)
            is_common &= strcmp(reader->works[k].report_key.hex, work->report_key.hex) == 0;
        if (!is_common)
            continue;
        team->works[k].state = WORK_GRADED;
        team->works[k].file = names_last_part(work->file);
        team->works[k].report_key = work->report_key;
        team->works[k].earned = team->works[k].score = work->earned;
        team->works[k].is_starter = work->is_starter;
        team->works[k].adds_nothing = work->adds_nothing;
    }
    return team;
}

/* Replaces the page with an archive that holds it. */
static bool pack_page(const struct feedback *feedback, const char *name)
{
    struct text *page = feedback->text;
    const char *path = keep_format("%s/state/feedback%s", feedback->out,
                                   name + strlen(name) - walk_archive_ending(name));
    struct packer *packer = packer_open(path, feedback->error);
    packer_add(packer, "feedback.html", page->data, page->length, false);
    text_free(page);
    bool ok = packer_close(packer) && file_read(path, PACKED_LIMIT_BYTES, page, feedback->error);
    unlink(path);
    return ok;
}

/* Canvas shows a file under the name of the one that it answers, so the contents must open under
 * that name: text for a source, and for an archive an archive of the same kind. A PDF gets none. */
static bool add_upload(struct feedback feedback, struct list readers, struct packer *packer)
{
    const char *name = feedback.student->upload_name;
    feedback.is_shared = readers.count > 1 || feedback.student->upload_is_shared;
    feedback.is_page = walk_archive_ending(name) || text_ends_with(name, ".html");
    /* A shard has only some of a team. */
    if ((!feedback.is_page && !words_fit("*.@(c|h|cc|cpp|txt|md)", name)) ||
        (feedback.is_shared && feedback.cohort->shard_count > 1))
        return true;
    if (feedback.is_shared)
        feedback.student = in_common(feedback.cohort, readers);
    bool ok =
        write_feedback(&feedback) && (!walk_archive_ending(name) || pack_page(&feedback, name));
    if (ok)
        packer_add(packer, name, feedback.text->data, feedback.text->length, false);
    text_free(feedback.text);
    return ok;
}

bool results_save_feedback(const char *out, const struct cohort *cohort, struct error *error)
{
    struct packer *packer = packer_open(keep_format("%s/feedback.zip", out), error);
    struct index by_upload = {0};
    struct text text = {0};
    bool ok = true;
    FOR_EACH(const struct student, student, cohort->students)
        index_add(&by_upload, student->upload_name, student);
    FOR_EACH(const struct student, student, cohort->students) {
        struct feedback feedback = {.out = out,
                                    .cohort = cohort,
                                    .student = student,
                                    .is_page = true,
                                    .text = &text,
                                    .error = error};
        struct list readers = index_find(by_upload, student->upload_name);
        ok = ok && write_feedback(&feedback) &&
             store_write(out, keep_format("feedback/%s.html", student->slug), &text, error) &&
             (list_first(readers) != student || add_upload(feedback, readers, packer));
    }
    text_free(&text);
    if (!ok)
        packer_abandon(packer);
    return packer_close(packer);
}
