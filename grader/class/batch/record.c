/* A row of questions.csv says which assignment it is for. A row that someone typed does not, and
 * next week's results folder knows nothing of this week's. So the first use of such a row is noted
 * in a hidden file beside the file that holds it, and any other assignment asks about it. */
#include "grader/class/batch/record.h"

#include "grader/base/file.h"

#include <inttypes.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#define FIRST_USES ".benchlings-decisions.json"

enum {
    FORMAT = 1,
    LIMIT_BYTES = 64 << 20,
};

/* An object with only the format if there is no such file. The caller deletes it. */
static cJSON *load_or_start(const char *path, struct error *error)
{
    cJSON *json =
        file_exists(path) ? json_load(path, LIMIT_BYTES, error) : cJSON_Parse("{\"format\": 1}");
    if (json_number(json, "format", 0) == FORMAT)
        return json;
    error_set(error, "%s is damaged, or was written by a later version", path);
    cJSON_Delete(json);
    return NULL;
}

bool record_load(const char *out, const struct cohort *before, struct record *record,
                 struct error *error)
{
    cJSON *json = load_or_start(keep_format("%s/state/assignment.json", out), error);
    const char *graded = before ? cohort_exercise_list(&before->selection) : "";
    *record = (struct record){
        .name = words_shown(json_string(json, "assignment", "")),
        .exercises = words_shown(json_string(json, "exercises", graded)),
        .column = words_shown(json_string(json, "column", "")),
        .is_provisional = !cJSON_IsFalse(cJSON_GetObjectItem(json, "provisional")),
        .had_rulings = cJSON_IsTrue(cJSON_GetObjectItem(json, "had_rulings")),
        .had_times = cJSON_IsTrue(cJSON_GetObjectItem(json, "had_times")),
    };
    units_parse_whole(json_string(json, "private_seed", ""), &record->private_seed);
    bool ok = json != NULL;
    cJSON_Delete(json);
    return ok;
}

bool record_save(const char *out, const struct record *record, struct error *error)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", FORMAT);
    cJSON_AddStringToObject(json, "assignment", record->name);
    cJSON_AddStringToObject(json, "exercises", record->exercises);
    cJSON_AddStringToObject(json, "column", record->column);
    cJSON_AddBoolToObject(json, "provisional", record->is_provisional);
    cJSON_AddBoolToObject(json, "had_rulings", record->had_rulings);
    cJSON_AddBoolToObject(json, "had_times", record->had_times);
    cJSON_AddStringToObject(json, "private_seed", keep_format("%" PRIu64, record->private_seed));
    bool ok = json_save(keep_format("%s/state/assignment.json", out), json, error);
    cJSON_Delete(json);
    return ok;
}

/* A name such as ex15#901 ends in the gradebook's column, which a run without one leaves out. */
static bool is_same_assignment(const char *a, const char *b)
{
    size_t a_length = strcspn(a, "#"), b_length = strcspn(b, "#");
    if (a[a_length] && b[b_length])
        return strcasecmp(a, b) == 0;
    return a_length == b_length && strncasecmp(a, b, a_length) == 0;
}

static bool has_the_same_exercises(const struct marking *marking, const struct record *record)
{
    const struct cohort *cohort = &marking->cohort;
    struct selection earlier;
    size_t shared = 0;
    if (!selection_parse(record->exercises, &marking->catalog, &earlier, &(struct error){0}))
        return false;
    for (size_t k = 0; k < earlier.count; k++)
        if (cohort_column(cohort, earlier.exercises[k]->number) != WHOLE_HANDIN)
            shared++;
    if (record->is_provisional || *cohort->selection_doubt)
        return shared == MIN(earlier.count, cohort->selection.count);
    return shared == MAX(earlier.count, cohort->selection.count);
}

bool record_settle_assignment(struct marking *marking, const char *name, struct record *record,
                              struct error *error)
{
    struct cohort *cohort = &marking->cohort;
    const char *exercises = cohort_exercise_list(&cohort->selection);
    const char *column = marking->roster.gradebook ? marking->roster.gradebook->number : "";
    const char *own = name ? name : keep_join(keep_format("ex%s", exercises), "#", column);
    bool same_column = !*column || !*record->column || strcmp(column, record->column) == 0;
    bool fits =
        name && *record->name
            ? is_same_assignment(name, record->name)
            : !*record->exercises || (same_column && has_the_same_exercises(marking, record));
    if (!*own)
        return error_set(error, "the assignment's name is empty");
    if (!fits)
        return error_set(
            error,
            "%s belongs to the assignment %s, and this is %s. Give each assignment an "
            "--out of its own%s",
            marking->out, *record->name ? record->name : keep_format("ex%s", record->exercises),
            own,
            *record->name
                ? keep_format(", or say that they are one with --assignment '%s'", record->name)
                : "");
    cohort->assignment = record->name = *record->name ? record->name : own;
    record->is_provisional = *cohort->selection_doubt != '\0';
    record->exercises = exercises;
    record->column = *column ? column : record->column;
    return true;
}

const char *record_subject_of(const struct decision *decision)
{
    const char *id = decision->cells[DECISION_ID];
    return keep_format("%s\n%s\n%d\n%d", words_exact(decision->cells[DECISION_STUDENT]),
                       words_exact(id + strspn(id, "0")), decision->exercise, decision->topic);
}

/* The same however a spreadsheet saved the row again, and wherever it was moved. */
static const char *identity_of(const struct decision *decision)
{
    const char *all = keep_format(
        "%s\n%s\n%g\n%" PRIu64 "\n%s\n%d", record_subject_of(decision), decision_summary(decision),
        decision->adjust, decision->topic == TOPIC_NONE ? 0 : decision->version,
        decision->topic == TOPIC_CONFLICT ? decision->cells[DECISION_QUESTION] : "",
        decision_is_from_course(decision));
    return keep_format("%s", digest_of(all, strlen(all)).hex);
}

/* Beside the results folder, if the row's own folder cannot be written to. */
static const char *first_uses_path(const struct marking *marking, const char *from_file)
{
    const char *folder = keep_string(g_path_get_dirname(from_file));
    return access(folder, W_OK) == 0 ? keep_format("%s/" FIRST_USES, folder)
                                     : keep_format("%s/../" FIRST_USES, marking->out);
}

/* Looks up the rows of one file that name no assignment, or notes them as this one's. */
static bool visit_first_uses(const struct marking *marking, struct list rows, bool notes,
                             struct error *error)
{
    const struct decision *first = list_first(rows);
    const char *path = first_uses_path(marking, first->cells[DECISION_FROM_FILE]);
    const char *own = marking->cohort.assignment;
    cJSON *json = load_or_start(path, error);
    bool ok = json != NULL, is_changed = false;
    FOR_EACH(struct decision, row, rows) {
        const char *used_for = json_string(json, identity_of(row), NULL);
        if (!notes && used_for)
            row->first_for = is_same_assignment(used_for, own) ? NULL : words_shown(used_for);
        if (notes && ok && !used_for)
            is_changed = cJSON_AddStringToObject(json, identity_of(row), own) != NULL;
    }
    if (is_changed)
        ok = json_save(path, json, error) && chmod(path, 0600) == 0;
    cJSON_Delete(json);
    return ok;
}

/* A list for each file, in the order in which they first come. */
static struct list by_file(struct list decisions)
{
    struct list files = {0}, lists = {0};
    struct index rows = {0};
    FOR_EACH(struct decision, decision, decisions) {
        const char *path = keep_format("%s", decision->cells[DECISION_FROM_FILE]);
        list_add_once(&files, path);
        index_add(&rows, path, decision);
    }
    FOR_EACH(const char, path, files) {
        struct list *list = keep_new(1, sizeof *list);
        *list = index_find(rows, path);
        list_add(&lists, list);
    }
    return lists;
}

/* Of one file's rows, the new ones for this assignment. Those that are kept are marked as given. */
static bool sift(struct marking *marking, struct list rows, struct index *known, struct list *new,
                 struct error *error)
{
    const char *other = NULL;
    bool has_own = false;
    struct list unnamed = {0};
    FOR_EACH(struct decision, row, rows) {
        const char *name = row->cells[DECISION_ASSIGNMENT];
        struct decision *same = list_first(index_find(*known, identity_of(row)));
        if (*name && !is_same_assignment(name, marking->cohort.assignment)) {
            other = name;
            continue;
        }
        has_own |= *name != '\0';
        if (same && !same->is_given) {
            same->cells[DECISION_FROM_FILE] = row->cells[DECISION_FROM_FILE];
            same->cells[DECISION_FROM_ROW] = row->cells[DECISION_FROM_ROW];
        } else if (!same) {
            same = row;
            index_add(known, identity_of(row), row);
            list_add(new, row);
        }
        same->is_given = true;
        if (same == row && !*name)
            list_add(&unnamed, row);
    }
    FOR_EACH(struct decision, row, unnamed)
        row->first_for = has_own ? NULL : other;
    if (other)
        list_add(&marking->cohort.passed_over,
                 keep_format("%s has rows for %s, which are not used, as this assignment is %s",
                             words_shown(names_last_part(
                                 ((struct decision *)list_first(rows))->cells[DECISION_FROM_FILE])),
                             other, marking->cohort.assignment));
    return unnamed.count == 0 || visit_first_uses(marking, unnamed, false, error);
}

/* A kept row is no longer in its file, and that file now has this row on the same subject. So
 * someone has changed their answer: all of it if the question is the same, and else the cells that
 * the new row fills. Returns whether anything is left of the old one. */
static bool survives_edit(struct decision *old, const struct decision *new)
{
    bool is_edited = decision_is_only_comment(old) && *new->cells[DECISION_COMMENT];
    if (old->topic != TOPIC_NONE && old->topic != TOPIC_CONFLICT && old->version == new->version)
        return false;
    for (size_t i = DECISION_FIRST_ANSWER; i < DECISION_COMMENT; i++) {
        bool is_mark = i == DECISION_MARK || i == DECISION_EXCUSED;
        if (*old->cells[i] && (*new->cells[i] || (is_mark && *decision_says(new, DECISION_MARK)))) {
            old->cells[i] = "";
            is_edited = true;
        }
    }
    bool has_more = false;
    for (size_t i = DECISION_FIRST_ANSWER; i < DECISION_COMMENT; i++)
        has_more |= *old->cells[i] != '\0';
    return has_more || !is_edited;
}

static bool overrules(const struct list *rows)
{
    FOR_EACH(const struct decision, row, *rows)
        if (row->topic == TOPIC_CONFLICT || strstr(decision_summary(row), " " DECISION_WITHDRAW))
            return true;
    return false;
}

bool record_load_decisions(const struct marking *marking, const char *out, struct list *decisions,
                           struct error *error)
{
    const char *path = keep_format("%s/" RECORD_DECISIONS, out);
    struct decision_rules rules = marking_decision_rules(marking);
    rules.encoding = NULL;
    return !file_exists(path) || decisions_load(path, rules, decisions, error);
}

bool record_admit_decisions(struct marking *marking, struct list given, struct error *error)
{
    struct list kept = {0}, new = {0};
    struct index known = {0}, edits = {0};
    if (!record_load_decisions(marking, marking->out, &kept, error))
        return false;
    FOR_EACH(struct decision, decision, kept)
        index_add(&known, identity_of(decision), decision);
    /* A file that withdraws or overrules comes last, in whatever order they were given. */
    for (int pass = 0; pass < 2; pass++)
        FOR_EACH(const struct list, rows, by_file(given))
            if (overrules(rows) == (pass == 1) && !sift(marking, *rows, &known, &new, error))
                return false;
    FOR_EACH(struct decision, row, new)
        if (!row->first_for)
            index_add(&edits,
                      keep_join(row->cells[DECISION_FROM_FILE], "\n", record_subject_of(row)), row);
    FOR_EACH(struct decision, old, kept) {
        /* The course file says all that it has to say on each run. */
        bool stays = old->is_given || !decision_is_from_course(old);
        const char *key = keep_join(old->cells[DECISION_FROM_FILE], "\n", record_subject_of(old));
        FOR_EACH(const struct decision, row, index_find(edits, key))
            stays = stays && (old->is_given || survives_edit(old, row));
        if (stays && !decision_understand(old, marking_decision_rules(marking), error))
            return false;
        if (stays)
            list_add(&marking->decisions, old);
    }
    FOR_EACH(struct decision, row, new)
        list_add(&marking->decisions, row);
    return true;
}

bool record_save_decisions(const struct marking *marking, struct error *error)
{
    struct text csv = {0};
    struct list unnamed = {0};
    decisions_write_row(NULL, DECISION_COLUMN_COUNT, &csv);
    FOR_EACH(struct decision, decision, marking->decisions) {
        if (decision->first_for)
            continue;
        decisions_write_row(decision->cells, DECISION_COLUMN_COUNT, &csv);
        if (decision->is_given && !*decision->cells[DECISION_ASSIGNMENT])
            list_add(&unnamed, decision);
    }
    bool ok =
        file_write(keep_format("%s/" RECORD_DECISIONS, marking->out), csv.data, csv.length, error);
    text_free(&csv);
    FOR_EACH(const struct list, rows, by_file(unnamed))
        ok = ok && visit_first_uses(marking, *rows, true, error);
    return ok;
}
