/* All that knows of results folders from versions 1.0 and 1.1. Both wrote state/class.json in
 * format 1, and neither kept the rows of its decisions. */
#include "grader/class/batch/marking.h"
#include "grader/engine/grade.h"

enum {
    LIMIT_BYTES = 64 << 20,
};

/* Version 1.0 kept only the scores and the total, so one step stands for all that moved it. */
static void student_from_1_0(cJSON *student, const cJSON *exercise)
{
    double sum = 0;
    cJSON *work;
    cJSON_ArrayForEach(work, cJSON_GetObjectItem(student, "exercises")) {
        double score = json_number(work, "score", NAN);
        sum += json_number(work, "score", 0) * json_number(exercise, "weight", 1);
        exercise = exercise ? exercise->next : NULL;
        cJSON_AddNumberToObject(work, "earned", score);
        cJSON_AddNumberToObject(work, "override",
                                *json_string(work, "override_reason", "") ? score : NAN);
        cJSON_AddNumberToObject(work, "adjustment", 0);
    }
    cJSON_AddTrueToObject(student, "handed_in");
    cJSON_AddNumberToObject(student, "adjustment", 0);
    const char *moved = score_text(json_number(student, "total", sum) - sum);
    const char *steps = keepf("[{\"label\": \"Penalties and overrides\", \"points\": %s}]", moved);
    cJSON_AddItemToObject(student, "steps", cJSON_Parse(strcmp(moved, "0") == 0 ? "[]" : steps));
}

/* Version 1.1 shared every group's work, and could file feedback under another's or a group's id.
 */
static void student_from_1_1(cJSON *student)
{
    const char *group = json_string(student, "group", ""), *id = json_string(student, "id", "");
    const char *upload = json_string(student, "upload_name", "");
    bool is_canvas = words_fit("canvas", json_string(student, "platform", ""));
    bool is_moodle = words_fit("moodle", json_string(student, "platform", ""));
    cJSON_AddStringToObject(student, "sent_as",
                            is_canvas ? upload : json_string(student, "student", ""));
    cJSON_AddStringToObject(student, "shared_as", group);
    cJSON_AddBoolToObject(student, "upload_is_shared", is_canvas && *group);
    if (((is_canvas || is_moodle) && !strstr(upload, keepf("_%s_", id))) || (is_moodle && *group))
        cJSON_DeleteItemFromObject(student, "upload_name");
}

void migrate_cohort(cJSON *json)
{
    if (json_number(json, "format", 0) != 1)
        return;
    bool is_from_1_0 = !cJSON_HasObjectItem(json, "has_roster");
    cJSON *student;
    cJSON_ArrayForEach(student, cJSON_GetObjectItem(json, "students")) {
        if (is_from_1_0)
            student_from_1_0(student,
                             cJSON_GetArrayItem(cJSON_GetObjectItem(json, "exercises"), 0));
        student_from_1_1(student);
    }
    if (is_from_1_0)
        cJSON_AddTrueToObject(json, "has_late_penalty");
    cJSON_AddStringToObject(json, "ranking_seed", json_string(json, "seed", ""));
    cJSON_SetNumberHelper(cJSON_GetObjectItem(json, "format"), COHORT_STATE_FORMAT);
}

/* How version 1.1 knew a row in state/decisions.json. */
static const char *key_of(const struct decision *row)
{
    const char *worded[] = {row->student, row->id, row->use_file, row->belongs_to, row->comment};
    const char *all = keepf("%d %g %g %d %" PRId64, row->exercise, row->mark, row->adjust,
                            row->excused, row->submitted.latest_s);
    for (size_t i = 0; i < COUNT_OF(worded); i++)
        all = keepf("%s|%s", all, words_match("(?:0+(?=\\d+$))?(.*)", words_letters(worded[i]))[1]);
    return keep_digest(all);
}

/* The row is tied to the sources that were graded. If there was more to the hand-in, it is stale,
 * and is asked about unless the row that it stands for is given again. */
static struct decision *row_for(const struct marking *marking, const struct student *student,
                                const struct work *work)
{
    const struct decided *decided = work ? &work->decided : &student->decided;
    struct decision *row = decision_new(MIGRATED_ROWS);
    uint64_t version = 0;
    row->from_row = student->slug;
    row->student = *student->id ? student->name : student->slug;
    row->id = student->id;
    row->exercise_cell = work ? keepf("%d", work->number) : "";
    row->mark_cell = score_text(decided->mark);
    row->adjust_cell = decided->adjustment != 0 ? score_text(decided->adjustment) : "";
    row->excused_cell = decided->excused ? "yes" : "";
    row->comment = *decided->comment ? decided->comment : decided->reason;
    FOR_EACH(const struct work, graded, work ? list_of(work) : student->works) {
        SCOPED_TEXT source = {0};
        const char *path = store_path(marking, store_source_name(student->slug, graded));
        if (file_read(path, GRADE_SOURCE_LIMIT_BYTES, &source, &(struct error){0}))
            version += version_of(text_string(&source), source.length).tokens;
    }
    decision_bind(row, version);
    return row;
}

bool migrate_decisions(struct marking *marking)
{
    struct list rows = {0};
    FOR_EACH(const struct student, student, marking->before->students) {
        if (decided_is_final(&student->decided) || student->decided.adjustment != 0)
            list_add(&rows, row_for(marking, student, NULL));
        FOR_EACH(const struct work, work, student->works)
            if (decided_is_final(&work->decided) || work->decided.adjustment != 0)
                list_add(&rows, row_for(marking, student, work));
    }
    bool ok = true;
    FOR_EACH(struct decision, row, rows)
        ok = ok && decision_understand(row, marking->rules);
    SCOPED_JSON json =
        json_load(store_path(marking, "state/decisions.json"), LIMIT_BYTES, &(struct error){0});
    FOR_EACH(struct decision, given, marking->decisions) {
        const char *version =
            json_string(cJSON_GetObjectItem(json, "sources"), key_of(given), NULL);
        if (version)
            decision_bind(given, strtoull(version, NULL, 16));
        /* Version 1.0 had only the course file's overrides, and kept no versions. */
        FOR_EACH(const struct decision, row, rows)
            if (!*given->from_row && given->exercise == row->exercise && given->mark == row->mark &&
                (given->student == row->id || given->student == row->student) && row->version)
                decision_bind(given, row->version);
    }
    list_add_all(&rows, marking->decisions);
    marking->decisions = rows;
    return ok;
}
