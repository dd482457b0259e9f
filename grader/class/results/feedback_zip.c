/* Feedback for a platform's bulk upload. Canvas shows each file under the name of the one that it
 * answers, so the contents must open under that name: text for a source, and for an archive an
 * archive of the same kind that holds the page. */
#include "grader/base/archive/packer.h"
#include "grader/base/file.h"
#include "grader/class/batch/store.h"
#include "grader/class/results/results.h"
#include "grader/class/results/wording.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    PACKED_LIMIT_BYTES = 256 << 20,
};

/* Frees the lines. */
static void add_lines(struct text *text, char *lines)
{
    if (*lines) {
        lines[strlen(lines) - 1] = '\0';
        report_add_wrapped(text, lines, 0);
    }
    free(lines);
}

static void add_marks(const struct cohort *cohort, const struct student *student, struct text *text)
{
    char *label = student_label(student);
    text_add(text, "Feedback for %s\n\n%s\n", label, wording_total(cohort, student).text);
    free(label);
    add_lines(text, wording_of_handin(student));
    text_add(text, "\n");
    for (size_t k = 0; k < cohort->selection.count; k++)
        text_add(text, "  %8s  exercise %d: %s, weight %.12g%s\n",
                 score_text(wording_points(cohort, student, k)).text,
                 cohort->selection.exercises[k]->number, wording_score(&student->works[k]).text,
                 cohort->weights[k], student->works[k].dropped ? ", dropped" : "");
    for (size_t i = 0; i < student->step_count; i++)
        text_add(text, "  %8s  %s\n", score_text(student->steps[i].points).text,
                 student->steps[i].label);
}

bool results_write_feedback_text(const char *out, const struct cohort *cohort,
                                 const struct student *student, struct text *text,
                                 struct error *error)
{
    bool ok = true;
    add_marks(cohort, student, text);
    for (size_t k = 0; ok && k < cohort->selection.count; k++) {
        const struct work *work = &student->works[k];
        text_add(text, "\n---- %s ----\n", cohort->selection.exercises[k]->source_name);
        add_lines(text, wording_of_work(cohort, student, k));
        if (work->state != WORK_GRADED)
            continue;
        struct report report;
        ok = store_load_report(out, &work->report_key, &report, error);
        text_add(text, "\n");
        if (ok)
            report_write_text(&report, false, text);
        report_free(&report);
    }
    return ok;
}

static bool pack_page(const char *out, const char *name, const struct text *page,
                      struct text *packed, struct error *error)
{
    char *path =
        text_format("%s/state/feedback%s", out, name + strlen(name) - walk_archive_ending(name));
    struct packer *packer = packer_open(path, error);
    packer_add(packer, "feedback.html", page->data, page->length, false);
    bool ok = packer_close(packer) && file_read(path, PACKED_LIMIT_BYTES, packed, error);
    unlink(path);
    free(path);
    return ok;
}

/* Leaves *contents empty if nothing that we can write would open under the name, as for a PDF. */
static bool write_upload(const char *out, const struct cohort *cohort,
                         const struct student *student, const struct text *page,
                         struct text *contents, struct error *error)
{
    struct long_phrase name = student_upload_name(student);
    if (walk_archive_ending(name.text))
        return pack_page(out, name.text, page, contents, error);
    if (text_ends_with(name.text, ".html"))
        text_add_bytes(contents, page->data, page->length);
    else if (fnmatch("*.@(c|h|cc|cpp|txt|md)", name.text, FNM_EXTMATCH | FNM_CASEFOLD) == 0)
        return results_write_feedback_text(out, cohort, student, contents, error);
    return true;
}

bool results_save_feedback(const char *out, const struct cohort *cohort, struct error *error)
{
    char *zip = text_format("%s/feedback.zip", out);
    struct packer *packer = packer_open(zip, error);
    bool ok = true;
    for (size_t i = 0; ok && i < cohort->count; i++) {
        const struct student *student = &cohort->students[i];
        struct text page = {0}, upload = {0};
        char *name = text_format("feedback/%s.html", student->slug);
        /* A platform would hand it to whoever has the number, who may be someone else. */
        bool is_owned = student->on_roster || !cohort->has_roster;
        ok = results_write_feedback(out, cohort, student, &page, error) &&
             store_write(out, name, &page, error) &&
             (!is_owned || write_upload(out, cohort, student, &page, &upload, error));
        if (upload.length > 0)
            packer_add(packer, student_upload_name(student).text, upload.data, upload.length,
                       false);
        text_free(&page);
        text_free(&upload);
        free(name);
    }
    free(zip);
    if (!ok)
        packer_abandon(packer);
    return packer_close(packer);
}
