/* Reads the course file. */
#include "grader/class/policy/policy.h"

enum {
    FILE_LIMIT_BYTES = 4 << 20,
    WEIGHT_LIMIT = 1000,
    TOTAL_LIMIT = WEIGHT_LIMIT * SYLLABUS_FULL_MARKS * EXERCISE_NUMBER_LIMIT,
    GRACE_LIMIT_MINUTES = 30 * 24 * 60,
};

#define SOME_WORDS .is_required = true, .pattern = ".*\\S.*"

static const struct field check_fields[] = {
    {FIELD("exercise", STRING, ruling, exercise), SOME_WORDS},
    {FIELD("check", STRING, ruling, subject), SOME_WORDS},
    {FIELD("points", NUMBER, ruling, points), .most = WEIGHT_LIMIT},
    {FIELD("waived", FLAG, ruling, is_waived)},
    {0},
};
static const struct field section_fields[] = {
    {FIELD("section", STRING, ruling, subject), SOME_WORDS},
    {FIELD("due", TIME, ruling, time_s), .is_required = true},
    {0},
};
static const struct field extension_fields[] = {
    {FIELD("student", STRING, ruling, subject), SOME_WORDS},
    {FIELD("due", TIME, ruling, time_s), .is_required = true},
    {FIELD("reason", STRING, ruling, reason)},
    {0},
};
static const struct field time_fields[] = {
    {FIELD("student", STRING, ruling, subject), SOME_WORDS},
    {FIELD("at", TIME, ruling, time_s), .is_required = true},
    {0},
};
static const struct field override_fields[] = {
    {FIELD("student", STRING, ruling, subject), SOME_WORDS},
    {FIELD("exercise", STRING, ruling, exercise)},
    {FIELD("score", NUMBER, ruling, points), .is_required = true, .most = TOTAL_LIMIT},
    {FIELD("reason", STRING, ruling, reason), SOME_WORDS},
    {0},
};
static const struct field penalty_fields[] = {
    {FIELD("percent_per_day", NUMBER, late_penalty, percent_per_day), .most = 100},
    {FIELD("most_percent", NUMBER, late_penalty, most_percent), .most = 100},
    {FIELD("flat_percent", NUMBER, late_penalty, flat_percent), .most = 100},
    {FIELD("grace_minutes", NUMBER, late_penalty, grace_minutes), .most = GRACE_LIMIT_MINUTES},
    {0},
};
static const struct field syllabus_fields[] = {
    {FIELD("format", COUNT, syllabus, format), .most = 1},
    {FIELD("assignment", STRING, syllabus, assignment)},
    {.name = "packs", .kind = FIELD_OTHER},
    {FIELD("exercises", STRING, syllabus, exercises), .pattern = ".+"},
    {.name = "weights", .kind = FIELD_OTHER},
    {FIELD("best", COUNT, syllabus, best), .most = EXERCISE_NUMBER_LIMIT},
    {FIELD("checks", LIST, syllabus, checks), FIELD_ITEMS(check_fields, ruling)},
    {FIELD("beyond_starter", FLAG, syllabus, beyond_starter)},
    {FIELD("zero_if_absent", FLAG, syllabus, zero_if_absent)},
    {FIELD("groups", FLAG, syllabus, in_groups)},
    {FIELD("groups_span_sections", FLAG, syllabus, groups_span_sections)},
    {FIELD("due", TIME, syllabus, due_s)},
    {FIELD("time_zone", STRING, syllabus, zone_name)},
    {FIELD("sections", LIST, syllabus, sections), FIELD_ITEMS(section_fields, ruling)},
    {FIELD("late_penalty", OBJECT, syllabus, penalty), .fields = penalty_fields},
    {FIELD("extensions", LIST, syllabus, extensions), FIELD_ITEMS(extension_fields, ruling)},
    {FIELD("submitted", LIST, syllabus, times), FIELD_ITEMS(time_fields, ruling)},
    {FIELD("submitted_statuses", LIST, syllabus, submitted_statuses)},
    {FIELD("overrides", LIST, syllabus, overrides), FIELD_ITEMS(override_fields, ruling)},
    {0},
};

static bool read_weights(const cJSON *weights, struct syllabus *syllabus, struct error *error)
{
    if (weights && !cJSON_IsObject(weights))
        return error_set(error, "\"weights\" must be an object such as {\"1-10\": 1, \"24\": 5}");
    for (const cJSON *item = weights ? weights->child : NULL; item; item = item->next) {
        struct selection selection;
        double weight = cJSON_GetNumberValue(item);
        if (!selection_parse(item->string, &selection, error) ||
            !(weight >= 0 && weight <= WEIGHT_LIMIT))
            return error_set(error, "a weight must be a number from 0 to %d", WEIGHT_LIMIT);
        for (size_t i = 0; i < selection.count; i++) {
            int number = selection.exercises[i]->number;
            if (syllabus->weighted[number])
                return error_set(error, "exercise %d has two weights", number);
            syllabus->weighted[number] = true;
            syllabus->weights[number] = weight;
        }
    }
    return true;
}

static bool check_lists(struct syllabus *syllabus, struct error *error)
{
    struct list names = {0};
    FOR_EACH(struct ruling, check, syllabus->checks) {
        const struct exercise *exercise = catalog_find(check->exercise, error);
        if (!exercise || check->is_waived == !isnan(check->points))
            return error_set(error, "a check needs either \"points\" or \"waived\": true");
        check->points = check->is_waived ? 0 : check->points;
        check->number = exercise->number;
        list_add(&names, keepf("the check \"%s\" of exercise %d", check->subject, check->number));
    }
    FOR_EACH(const struct ruling, section, syllabus->sections)
        list_add(&names, keepf("section \"%s\"", words_exact(section->subject)));
    for (size_t i = 0; i < names.count; i++)
        if (list_has((struct list){.items = names.items + i + 1}, names.items[i]))
            return error_set(error, "%s is given twice", (const char *)names.items[i]);
    return true;
}

/* Its figures are all 0 if the file has no penalty, and NAN where it leaves one out. */
static bool complete_penalty(struct syllabus *syllabus, struct error *error)
{
    struct late_penalty *penalty = &syllabus->penalty;
    if (isnan(penalty->percent_per_day) && isnan(penalty->flat_percent))
        return error_set(error, "\"late_penalty\" needs \"percent_per_day\" or \"flat_percent\"");
    *penalty =
        (struct late_penalty){fmax(penalty->percent_per_day, 0), fmin(penalty->most_percent, 100),
                              fmax(penalty->flat_percent, 0), fmax(penalty->grace_minutes, 0)};
    return penalty->percent_per_day == 0 || syllabus->due_s || syllabus->sections.count > 0 ||
           error_set(error, "\"late_penalty\" needs a \"due\" date");
}

bool syllabus_load(const char *path, struct syllabus *syllabus, struct error *error)
{
    *syllabus = (struct syllabus){.path = path};
    SCOPED_JSON root = json_load(path, FILE_LIMIT_BYTES, error);
    struct error problem = {0};
    bool ok = root && schema_read(root, "a course file", syllabus_fields, syllabus, &problem) &&
              (syllabus->format == 1 || error_set(&problem, "it needs \"format\": 1")) &&
              (!*syllabus->exercises ||
               selection_parse(syllabus->exercises, &syllabus->selection, &problem)) &&
              read_weights(cJSON_GetObjectItem(root, "weights"), syllabus, &problem) &&
              check_lists(syllabus, &problem) && complete_penalty(syllabus, &problem);
    syllabus->digest = ok ? keep_digest(keep_string(cJSON_PrintUnformatted(root))) : NULL;
    /* GLib would also take the likes of UTC+1, which it reads as POSIX does: an hour behind. */
    if (ok && words_fit("UTC|[a-z]+/.+", syllabus->zone_name))
        syllabus->zone = g_time_zone_new_identifier(syllabus->zone_name);
    return ok || error_set(error, "%s: %s", path, problem.message);
}

double syllabus_weight(const struct syllabus *syllabus, int exercise)
{
    return syllabus->weighted[exercise] ? syllabus->weights[exercise] : 1;
}
