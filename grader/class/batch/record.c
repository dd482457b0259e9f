/* What a results folder remembers between runs, besides marks.
 *
 * A row of questions.csv says which assignment it is for. A row that someone typed does not, and
 * next week's results folder knows nothing of this week's. So the first use of such a row is noted
 * in a hidden file beside the file that holds it, and any other assignment asks about it. */
#include "grader/class/batch/marking.h"

#include <sys/stat.h>
#include <unistd.h>

#define RECORD "state/assignment.json"
#define FIRST_USES ".benchlings-decisions.json"

enum {
    LIMIT_BYTES = 64 << 20,
};

static const struct field record_fields[] = {
    {FIELD("format", COUNT, record, format), .most = 1},
    {FIELD("assignment", STRING, record, name)},
    {FIELD("exercises", STRING, record, exercises)},
    {FIELD("column", STRING, record, column)},
    {FIELD("firm", FLAG, record, is_firm)},
    {FIELD("had_rulings", FLAG, record, had_rulings)},
    {FIELD("had_times", FLAG, record, had_times)},
    {FIELD("private_seed", SEED, record, private_seed)},
    {0},
};

/* An object with only the format if there is no such file. The caller deletes it. */
static cJSON *load_or_start(const char *path, struct error *error)
{
    cJSON *json =
        file_exists(path) ? json_load(path, LIMIT_BYTES, error) : cJSON_Parse("{\"format\": 1}");
    if (json_number(json, "format", 0) == 1)
        return json;
    error_set(error, "%s is damaged, or was written by a later version", path);
    cJSON_Delete(json);
    return NULL;
}

bool record_load(const struct marking *marking, const char *out, struct record *record,
                 struct list *decisions)
{
    const char *path = keep_join(out, "/", RECORD), *rows = keep_join(out, "/", STORE_DECISIONS);
    SCOPED_JSON json = load_or_start(path, marking->error);
    bool ok = json && schema_read(json, path, record_fields, record, marking->error);
    struct decision_rules rules = marking->rules;
    rules.encoding = NULL;
    return ok && (!file_exists(rows) || decisions_load(rows, rules, decisions));
}

bool record_save(const struct marking *marking)
{
    SCOPED_JSON json = schema_write(record_fields, &marking->record);
    return json_save(store_path(marking, RECORD), json, marking->error);
}

/* A name such as ex15#901 ends in the gradebook's column, which a run without one leaves out. */
static bool is_same_assignment(const char *a, const char *b)
{
    size_t length = MAX(strcspn(a, "#"), strcspn(b, "#"));
    return strchr(a, '#') && strchr(b, '#') ? strcasecmp(a, b) == 0
                                            : strncasecmp(a, b, length) == 0;
}

static bool has_the_same_exercises(const struct marking *marking, const char *list)
{
    const struct cohort *cohort = &marking->cohort;
    struct selection earlier = {0};
    size_t shared = 0, count = cohort->columns.count;
    bool is_known = selection_parse(list, &earlier, &(struct error){0});
    FOR_EACH(const struct column, column, cohort->columns)
        for (size_t k = 0; k < earlier.count; k++)
            shared += earlier.exercises[k] == column->exercise ? 1 : 0;
    bool may_differ = !marking->record.is_firm || *cohort->selection_doubt;
    return is_known &&
           shared == (may_differ ? MIN(earlier.count, count) : MAX(earlier.count, count));
}

bool record_settle_assignment(struct marking *marking, const char *name)
{
    struct record *record = &marking->record;
    const char *exercises = cohort_exercise_list(&marking->cohort), *earlier = record->exercises;
    const char *column = marking->roster.gradebook ? marking->roster.gradebook->number : "";
    const char *own = *name ? name : keep_join(keepf("ex%s", exercises), "#", column);
    if (!*earlier && marking->before)
        earlier = cohort_exercise_list(marking->before);
    bool same_column = !*column || !*record->column || strcmp(column, record->column) == 0;
    bool fits = !*earlier || (same_column && has_the_same_exercises(marking, earlier));
    const char *theirs = *record->name ? record->name : keepf("ex%s", earlier);
    if (*name && *earlier)
        fits = is_same_assignment(name, theirs) || (fits && !*record->name);
    if (!fits)
        return error_set(marking->error,
                         "%s belongs to the assignment %s, and this is %s. Give each assignment an "
                         "--out of its own, or say that they are one with --assignment '%s'",
                         marking->out, theirs, own, theirs);
    marking->cohort.assignment = record->name = *record->name ? record->name : own;
    record->is_firm = !*marking->cohort.selection_doubt;
    record->exercises = exercises;
    record->column = *column ? column : record->column;
    return true;
}

const char *record_subject_of(const struct decision *decision)
{
    const char *id = words_exact(decision->id + strspn(decision->id, "0"));
    return keepf("%s\n%s\n%d\n%d", words_exact(decision->student), id, decision->exercise,
                 decision->topic);
}

/* The same however a spreadsheet saved the row again, and wherever it was moved. */
static const char *identity_of(const struct decision *decision)
{
    const char *source = decision->topic == TOPIC_NONE ? "" : words_exact(decision->source);
    const char *question = decision->topic == TOPIC_CONFLICT ? decision->question : "";
    return keep_digest(keepf("%s\n%s\n%g\n%s\n%s\n%d", record_subject_of(decision),
                             decision_summary(decision, MATTER_COMMENT), decision->adjust, source,
                             question, !*decision->from_row));
}

/* Looks up the rows of one file that name no assignment, or notes them as this one's. The notes lie
 * beside the results folder if the file's own folder cannot be written to. */
static bool visit_first_uses(const struct marking *marking, struct list rows, bool notes)
{
    const struct decision *first = list_first(rows);
    const char *folder = keep_string(g_path_get_dirname(first->from_file));
    const char *path =
        access(folder, W_OK) == 0
            ? keep_join(folder, "/", FIRST_USES)
            : keep_string(g_canonicalize_filename(store_path(marking, "../" FIRST_USES), NULL));
    const char *own = marking->cohort.assignment;
    SCOPED_JSON json = load_or_start(path, marking->error);
    bool ok = json != NULL, is_changed = false;
    FOR_EACH(struct decision, row, rows) {
        const char *used_for = json_string(json, identity_of(row), NULL);
        if (*row->assignment || !ok)
            continue;
        if (!notes && used_for)
            row->first_for = is_same_assignment(used_for, own) ? NULL : words_shown(used_for);
        if (notes && !used_for && row->is_given && !row->first_for)
            is_changed = cJSON_AddStringToObject(json, identity_of(row), own) != NULL;
    }
    ok = ok && (!is_changed || (json_save(path, json, marking->error) && chmod(path, 0600) == 0));
    return ok;
}

/* A list for each file, in the order in which they first come. */
static struct list by_file(struct list decisions)
{
    struct list lists = {0};
    GHashTable *files = NULL;
    FOR_EACH(struct decision, decision, decisions)
        list_add(index_once(&files, decision->from_file, sizeof(struct list), &lists), decision);
    return lists;
}

/* Of one file's rows, adds the new ones for this assignment. Kept ones are marked as given. */
static bool sift(struct marking *marking, struct list rows, GHashTable **known, struct list *new)
{
    const char *own = marking->cohort.assignment;
    const struct decision *other = NULL;
    bool has_own = false;
    struct list added = {0};
    FOR_EACH(struct decision, row, rows) {
        if (*row->assignment && !is_same_assignment(row->assignment, own)) {
            other = row;
            continue;
        }
        has_own |= *row->assignment != '\0';
        struct decision *same = list_first(index_find(*known, identity_of(row)));
        if (!same)
            index_add(known, identity_of(row), same = list_add(&added, list_add(new, row)));
        same->from_file = same->is_given ? same->from_file : row->from_file;
        same->from_row = same->is_given ? same->from_row : row->from_row;
        same->is_given = true;
    }
    /* A row that was typed into another assignment's questions is that one's too. */
    FOR_EACH(struct decision, row, added)
        row->first_for = other && !has_own ? other->assignment : NULL;
    if (other)
        list_add(&marking->cohort.passed_over,
                 keepf("%s has rows for %s, which are not used for %s",
                       words_shown(names_last_part(other->from_file)), other->assignment, own));
    return added.count == 0 || visit_first_uses(marking, added, false);
}

/* A kept row is no longer in its file, and that file now has this row on the same subject. So
 * someone has changed their answer: all of it if the question is the same, and else the cells that
 * the new row fills. Returns whether anything is left of the old one. */
static bool survives_edit(struct decision *old, const struct decision *new)
{
    bool is_edited = !*decision_summary(old, MATTER_TIME) && *new->comment, has_more = false;
    if (old->topic != TOPIC_NONE && old->topic != TOPIC_CONFLICT && old->version == new->version)
        return false;
    for (enum matter i = MATTER_FILE; i < MATTER_COMMENT; i++) {
        bool is_mark = i == MATTER_MARK || i == MATTER_EXCUSED;
        if (*old->cells[i] && (*new->cells[i] || (is_mark && *decision_says(new, MATTER_MARK)))) {
            old->cells[i] = "";
            is_edited = true;
        }
        has_more |= *old->cells[i] != '\0';
    }
    return has_more || !is_edited;
}

static int overrules(const struct list *rows)
{
    FOR_EACH(const struct decision, row, *rows)
        if (row->topic == TOPIC_CONFLICT ||
            strstr(decision_summary(row, MATTER_COMMENT), DECISION_WITHDRAW))
            return 1;
    return 0;
}

static int overruling_last(const void *left, const void *right)
{
    return overrules(left) - overrules(right);
}

bool record_admit_decisions(struct marking *marking, struct list given)
{
    struct list kept = marking->decisions, new = {0}, files = by_file(given);
    GHashTable *known = NULL;
    bool ok = true;
    FOR_EACH(struct decision, decision, kept)
        index_add(&known, identity_of(decision), decision);
    list_sort(files, overruling_last);
    FOR_EACH(const struct list, rows, files)
        ok = ok && sift(marking, *rows, &known, &new);
    marking->decisions = (struct list){0};
    FOR_EACH(struct decision, old, kept) {
        /* The course file says all that it has to say on each run. */
        bool stays = old->is_given || *old->from_row;
        FOR_EACH(const struct decision, row, old->is_given ? (struct list){0} : new)
            if (!row->first_for && row->from_file == old->from_file &&
                record_subject_of(row) == record_subject_of(old))
                stays &= survives_edit(old, row);
        if (stays)
            ok = ok && decision_understand(list_add(&marking->decisions, old), marking->rules);
    }
    FOR_EACH(struct decision, row, new)
        list_add(&marking->decisions, row);
    return ok;
}

bool record_save_decisions(const struct marking *marking)
{
    struct text csv = {0};
    text_add(&csv, DECISIONS_TITLES "\n");
    FOR_EACH(struct decision, decision, marking->decisions)
        if (!decision->first_for && !decision->is_needless)
            sheet_add_row(&csv, decision->cells);
    bool ok = store_write(marking, STORE_DECISIONS, &csv);
    FOR_EACH(const struct list, rows, by_file(marking->decisions))
        ok = ok && visit_first_uses(marking, *rows, true);
    return ok;
}
