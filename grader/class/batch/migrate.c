#include "grader/class/batch/migrate.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    LIMIT_BYTES = 64 << 20,
    VERSION_OF_OTHER_WORK = 1,
};

static void set(cJSON *object, const char *name, cJSON *value)
{
    cJSON_DeleteItemFromObject(object, name);
    if (!cJSON_AddItemToObject(object, name, value))
        cJSON_Delete(value);
}

/* Version 1.0 kept only the scores and the total, so one step stands for all that moved it. */
static void student_from_1_0(cJSON *student, const cJSON *exercises)
{
    double sum = 0;
    int column = 0;
    cJSON *work;
    cJSON_ArrayForEach(work, cJSON_GetObjectItem(student, "exercises")) {
        double score = json_number(work, "score", NAN);
        sum += json_number(work, "score", 0) *
               json_number(cJSON_GetArrayItem(exercises, column++), "weight", 1);
        set(work, "earned", cJSON_CreateNumber(score));
        if (*json_string(work, "override_reason", ""))
            set(work, "override", cJSON_CreateNumber(score));
    }
    set(student, "handed_in", cJSON_CreateTrue());
    double moved = json_number(student, "total", sum) - sum;
    if (fabs(moved) >= 0.005)
        set(student, "steps",
            cJSON_Parse(keep_format("[{\"label\": \"Penalties and overrides\", \"points\": %s}]",
                                    score_text(moved).text)));
}

/* Version 1.1 shared every group's work, and could file feedback under another's or a group's id.
 */
static void student_from_1_1(cJSON *student)
{
    const char *group = json_string(student, "group", "");
    const char *upload = json_string(student, "upload_name", "");
    const char *platform = json_string(student, "platform", "");
    bool is_canvas = strcmp(platform, "canvas") == 0, is_moodle = strcmp(platform, "moodle") == 0;
    bool is_theirs = strstr(upload, keep_format("_%s_", json_string(student, "id", ""))) != NULL;
    set(student, "sent_as",
        cJSON_CreateString(is_canvas ? upload : json_string(student, "student", "")));
    set(student, "shared_as", cJSON_CreateString(group));
    set(student, "upload_is_shared", cJSON_CreateBool(is_canvas && *group));
    if (((is_canvas || is_moodle) && !is_theirs) || (is_moodle && *group))
        set(student, "upload_name", cJSON_CreateString(""));
}

void migrate_cohort(cJSON *json)
{
    if (json_number(json, "format", 0) != 1)
        return;
    bool is_from_1_0 = !cJSON_HasObjectItem(json, "has_roster");
    cJSON *student;
    cJSON_ArrayForEach(student, cJSON_GetObjectItem(json, "students")) {
        if (is_from_1_0)
            student_from_1_0(student, cJSON_GetObjectItem(json, "exercises"));
        student_from_1_1(student);
    }
    if (is_from_1_0)
        set(json, "has_late_penalty", cJSON_CreateTrue());
    set(json, "ranking_seed", cJSON_CreateString(json_string(json, "seed", "")));
    set(json, "format", cJSON_CreateNumber(COHORT_STATE_FORMAT));
}

/* How version 1.1 knew a row in state/decisions.json. */
static struct digest key_of(const struct decision *decision)
{
    static const enum decision_column worded[] = {DECISION_STUDENT, DECISION_ID, DECISION_USE_FILE,
                                                  DECISION_BELONGS_TO, DECISION_COMMENT};
    const char *all =
        keep_format("%d %g %g %d %" PRId64, decision->exercise, decision->mark, decision->adjust,
                    decision->excused, decision->submitted.latest_s);
    for (size_t i = 0; i < COUNT_OF(worded); i++) {
        const char *letters = words_letters(decision->cells[worded[i]]);
        all = keep_format("%s|%s", all,
                          letters + (words_all_digits(letters) ? strspn(letters, "0") : 0));
    }
    return digest_of(all, strlen(all));
}

void migrate_versions(struct marking *marking)
{
    cJSON *json = json_load(keep_format("%s/state/decisions.json", marking->out), LIMIT_BYTES,
                            &(struct error){0});
    FOR_EACH(struct decision, decision, marking->decisions) {
        const char *version =
            json_string(cJSON_GetObjectItem(json, "sources"), key_of(decision).hex, NULL);
        if (version)
            decision_bind(decision, strtoull(version, NULL, 16));
    }
    cJSON_Delete(json);
}

/* A student as they were and as they are, and one exercise of theirs or the whole. */
struct pairing {
    const struct cohort *before, *cohort;
    const struct student *then, *now;
    int exercise;
};

static bool has_changed(struct pairing pair)
{
    for (size_t k = 0; k < pair.before->selection.count; k++) {
        int number = pair.before->selection.exercises[k]->number;
        size_t column = cohort_column(pair.cohort, number);
        if (column != WHOLE_HANDIN && (!pair.exercise || pair.exercise == number) &&
            strcmp(pair.then->works[k].source_digest.hex,
                   pair.now->works[column].source_digest.hex) != 0)
            return true;
    }
    return false;
}

static bool keep_decided(struct marking *marking, struct pairing pair, struct list rows,
                         struct error *error)
{
    size_t column = cohort_column(pair.before, pair.exercise);
    const struct decided *decided =
        pair.exercise ? &pair.then->works[column].decided : &pair.then->decided;
    struct decision *kept = decision_new("the earlier results");
    const char **cells = kept->cells;
    cells[DECISION_FROM_ROW] = pair.then->slug;
    cells[DECISION_STUDENT] = *pair.now->id ? pair.now->name : pair.now->slug;
    cells[DECISION_ID] = pair.now->id;
    cells[DECISION_EXERCISE] = pair.exercise ? keep_format("%d", pair.exercise) : "";
    cells[DECISION_MARK] = keep_format("%s", score_text(decided->mark).text);
    cells[DECISION_ADJUST] =
        decided->adjustment != 0 ? keep_format("%s", score_text(decided->adjustment).text) : "";
    cells[DECISION_EXCUSED] = decided->excused ? "yes" : "";
    cells[DECISION_COMMENT] = rows.count > 0      ? ""
                              : *decided->comment ? decided->comment
                                                  : decided->reason;
    FOR_EACH(struct decision, row, rows) {
        /* Version 1.0 knew only the course file's overrides, and kept no versions. */
        double was = pair.exercise ? pair.then->works[column].score : pair.then->total;
        if (decision_is_from_course(row) && row->mark == was && has_changed(pair))
            decision_bind(row, VERSION_OF_OTHER_WORK);
        if (*decision_says(row, DECISION_MARK))
            cells[DECISION_MARK] = cells[DECISION_EXCUSED] = "";
        if (*decision_says(row, DECISION_ADJUST))
            cells[DECISION_ADJUST] = "";
    }
    if (!decision_understand(kept, marking_decision_rules(marking), error))
        return false;
    if (has_changed(pair))
        decision_bind(kept, VERSION_OF_OTHER_WORK);
    if (*decision_summary(kept))
        list_add(&marking->decisions, kept);
    return true;
}

bool migrate_decided(struct marking *marking, const struct cohort *before, struct error *error)
{
    struct index rows = {0};
    FOR_EACH(struct decision, decision, marking->decisions) {
        struct list students;
        if (!marking_subjects(marking, decision, &students, error))
            return false;
        FOR_EACH(const struct student, student, students)
            index_add(&rows, keep_format("%s/%d", student->slug, decision->exercise), decision);
    }
    FOR_EACH(const struct student, then, before->students) {
        struct pairing pair = {before, &marking->cohort, then, cohort_find(&marking->cohort, then),
                               0};
        for (size_t k = 0; pair.now && k <= before->selection.count; k++) {
            pair.exercise =
                k < before->selection.count ? before->selection.exercises[k]->number : 0;
            if (!keep_decided(marking, pair,
                              index_find(rows, keep_format("%s/%d", pair.now->slug, pair.exercise)),
                              error))
                return false;
        }
    }
    return true;
}
