#include "grader/class/batch/cohort.h"

enum {
    SLUG_LIMIT_BYTES = 100,
};

/* These end up in paths, so nothing else is read in their place. */
#define A_DIGEST .pattern = "[0-9a-f]*"
#define A_SLUG .is_required = true, .pattern = "[^./][^/]*"
#define A_COPY .pattern = "questions/[^./][^/]*/[^./][^/]*"

// clang-format off
#define DECIDED_FIELDS(type)                                                                       \
    {FIELD("override", NUMBER, type, decided.mark)},                                               \
    {FIELD("override_reason", STRING, type, decided.reason)},                                      \
    {FIELD("adjustment", NUMBER, type, decided.adjustment)},                                       \
    {FIELD("excused", FLAG, type, decided.excused)},                                               \
    {FIELD("comment", STRING, type, decided.comment)}
// clang-format on

const char *const lateness_names[] = {"", "no", "yes", NULL};
static const char *const state_names[] = {"missing", "flagged", "graded", "grader_error", NULL};

static const struct field question_fields[] = {
    {FIELD("student", STRING, question, student)},
    {FIELD("id", STRING, question, id)},
    {FIELD("exercise", COUNT, question, exercise), .most = EXERCISE_NUMBER_LIMIT},
    {FIELD("question", STRING, question, text)},
    {FIELD("source", STRING, question, source)},
    {FIELD("suggestion", STRING, question, suggestion)},
    {FIELD("files", LIST, question, files), A_COPY},
    {0},
};
static const struct field step_fields[] = {
    {FIELD("label", STRING, step, label)}, {FIELD("points", NUMBER, step, points)}, {0}};
static const struct field work_fields[] = {
    {FIELD("exercise", COUNT, work, number), .most = EXERCISE_NUMBER_LIMIT},
    {FIELD("state", NAME, work, state), .names = state_names},
    {FIELD("score", NUMBER, work, score)},
    {FIELD("note", STRING, work, note)},
    {FIELD("dropped", FLAG, work, dropped)},
    DECIDED_FIELDS(work),
    {FIELD("earned", NUMBER, work, earned)},
    {FIELD("file", STRING, work, file)},
    {FIELD("source_sha256", STRING, work, source_digest)},
    {FIELD("is_starter", FLAG, work, is_starter)},
    {FIELD("is_solution", FLAG, work, is_solution)},
    {FIELD("adds_nothing", FLAG, work, adds_nothing)},
    {FIELD("report_key", STRING, work, report_key), A_DIGEST},
    {FIELD("copy_key", STRING, work, copy_key)},
    {0},
};
const struct field student_fields[] = {
    {FIELD("student", STRING, student, name)},
    {FIELD("id", STRING, student, id)},
    {FIELD("platform", NAME, student, platform), .names = platform_names},
    {FIELD("folder", STRING, student, slug), A_SLUG},
    {FIELD("sent_as", STRING, student, sent_as)},
    {FIELD("shared_as", STRING, student, shared_as)},
    {FIELD("upload_name", STRING, student, upload_name)},
    {FIELD("upload_is_shared", FLAG, student, upload_is_shared)},
    {FIELD("group", STRING, student, group)},
    {FIELD("section", STRING, student, section)},
    {FIELD("on_roster", FLAG, student, on_roster)},
    {FIELD("handed_in", FLAG, student, handed_in)},
    {FIELD("submitted", TIME, student, submitted.latest_s)},
    {FIELD("late", NAME, student, late), .names = lateness_names},
    {FIELD("total", NUMBER, student, total)},
    {FIELD("remarks", STRING, student, remarks)},
    {FIELD("needs_a_look", FLAG, student, needs_a_look)},
    {FIELD("waits_for", STRING, student, waits_for)},
    DECIDED_FIELDS(student),
    {FIELD("questions", LIST, student, questions), FIELD_ITEMS(question_fields, question)},
    {FIELD("steps", LIST, student, steps), FIELD_ITEMS(step_fields, step)},
    {FIELD("exercises", LIST, student, works), FIELD_ITEMS(work_fields, work)},
    {0},
};
static const struct field column_fields[] = {
    {FIELD("exercise", COUNT, column, number), .most = EXERCISE_NUMBER_LIMIT},
    {FIELD("weight", NUMBER, column, weight)},
    {FIELD("rules", STRING, column, rules)},
    {0},
};
static const struct field protection_fields[] = {
    {FIELD("seccomp", FLAG, sandbox_protections, seccomp)},
    {FIELD("landlock", FLAG, sandbox_protections, landlock)},
    {FIELD("separate_user", FLAG, sandbox_protections, separate_user)},
    {0},
};
const struct field cohort_fields[] = {
    {FIELD("format", COUNT, cohort, format), .most = COHORT_STATE_FORMAT},
    {FIELD("assignment", STRING, cohort, assignment)},
    {FIELD("seed", SEED, cohort, seed)},
    {FIELD("ranking_seed", SEED, cohort, ranking_seed)},
    {FIELD("grader_version", STRING, cohort, grader)},
    {FIELD("grader_sha256", STRING, cohort, build)},
    {FIELD("compiler", STRING, cohort, compiler)},
    {FIELD("protections", OBJECT, cohort, protections), .fields = protection_fields},
    {FIELD("class_sha256", STRING, cohort, plan)},
    {FIELD("shard", COUNT, cohort, shard), .most = ROSTER_CLASS_LIMIT},
    {FIELD("shard_count", COUNT, cohort, shard_count), .most = ROSTER_CLASS_LIMIT},
    {FIELD("exercises", LIST, cohort, columns), FIELD_ITEMS(column_fields, column)},
    {FIELD("best", COUNT, cohort, best), .most = EXERCISE_NUMBER_LIMIT},
    {FIELD("max_total", NUMBER, cohort, max_total)},
    {FIELD("has_roster", FLAG, cohort, has_roster)},
    {FIELD("has_late_penalty", FLAG, cohort, penalises)},
    {FIELD("exercises_in_doubt", STRING, cohort, selection_doubt)},
    {FIELD("strays", LIST, cohort, passed_over)},
    {FIELD("questions", LIST, cohort, questions), FIELD_ITEMS(question_fields, question)},
    {FIELD("students", LIST, cohort, students), FIELD_ITEMS(student_fields, student),
     .is_required = true},
    {0},
};

cJSON *student_to_json(const struct student *student)
{
    struct student shown = *student;
    shown.needs_a_look |= student_is_held(student);
    if (shown.submitted.earliest_s && shown.submitted.earliest_s < shown.submitted.latest_s)
        shown.submitted.latest_s = 0;
    return schema_write(student_fields, &shown);
}

struct student *cohort_new_student(const struct cohort *cohort)
{
    struct student *student = schema_clear(student_fields, keep_new(1, sizeof *student));
    student->decided.adjustment = 0;
    FOR_EACH(struct column, column, cohort->columns) {
        struct work *work = KEEP(struct work, column, .number = column->number);
        list_add(&student->works, schema_clear(work_fields, work));
        work->decided = student->decided;
    }
    return student;
}

/* Accented letters stay. What a shell, a URL or Windows would take as special does not. */
const char *cohort_slug_of(const char *name, const char *id)
{
    const char *whole = keep_join(name, "_", text_ends_with(name, id) ? "" : id);
    size_t length = strnlen(whole, SLUG_LIMIT_BYTES);
    while ((whole[length] & 0xc0) == 0x80)
        length--;
    char *slug = length ? g_strndup(whole, length) : g_strdup("_");
    for (size_t i = 0; i < length; i++) {
        bool is_joiner = i > 0 && i + 1 < length && strchr("-.", slug[i]);
        if ((unsigned char)slug[i] < 0x80 && !g_ascii_isalnum(slug[i]) && !is_joiner)
            slug[i] = '_';
    }
    return keep_string(slug);
}

static int by_name(const void *left, const void *right)
{
    const struct student *a = left, *b = right;
    int order = strcmp(words_folded(a->name), words_folded(b->name));
    return order ? order : strcmp(a->slug, b->slug);
}

/* Equal slugs get a digest, which does not depend on who else is in the class, and two rows of a
 * roster that nothing tells apart a further plus sign. No other slug holds one. */
void cohort_name_students(struct cohort *cohort)
{
    GHashTable *alike = NULL;
    cohort->by_slug = cohort->by_label = NULL;
    FOR_EACH(struct student, student, cohort->students) {
        student->slug = *student->slug ? student->slug : cohort_slug_of(student->name, student->id);
        index_add(&alike, words_exact(student->slug), student);
    }
    FOR_EACH(struct student, student, cohort->students) {
        const char *whole = keepf("%d/%s/%s", student->platform, student->name, student->id);
        if (index_find(alike, words_exact(student->slug)).count > 1)
            student->slug = keepf("%s+%.12s", student->slug, keep_digest(whole));
        while (index_find(cohort->by_slug, student->slug).count > 0)
            student->slug = keepf("%s+", student->slug);
        index_add(&cohort->by_slug, student->slug, student);
        index_add(&cohort->by_label, student_label(student), student);
    }
    list_sort(cohort->students, by_name);
}

/* A student's slug changes when they first hand in, and their name when a roster is first given. */
struct student *cohort_find(const struct cohort *cohort, const struct student *wanted)
{
    struct list labelled = index_find(cohort->by_label, student_label(wanted));
    return list_first(labelled.count == 1 ? labelled : index_find(cohort->by_slug, wanted->slug));
}

static int heaviest_first(const void *left, const void *right)
{
    const struct column *a = left, *b = right;
    return (a->weight < b->weight) - (a->weight > b->weight);
}

double cohort_possible(const struct cohort *cohort, const struct student *student)
{
    struct list columns = {0};
    double total = 0;
    FOR_EACH(const struct column, column, cohort->columns)
        if (!student || !student_work(student, column->number)->decided.excused)
            list_add(&columns, column);
    list_sort(columns, heaviest_first);
    for (size_t i = 0; i < columns.count && (!cohort->best || i < (size_t)cohort->best); i++)
        total += ((const struct column *)columns.items[i])->weight * SYLLABUS_FULL_MARKS;
    return total;
}

uint64_t cohort_seed_for(const struct cohort *cohort, const struct column *column)
{
    return column->exercise->contest ? cohort->ranking_seed : cohort->seed;
}

const char *cohort_exercise_list(const struct cohort *cohort)
{
    const char *list = "", *before_run = "";
    int first = 0, last = -1;
    FOR_EACH(const struct column, column, cohort->columns) {
        if (column->number != last + 1) {
            first = column->number;
            before_run = list;
        }
        last = column->number;
        list = last > first + 1 ? keep_join(before_run, ",", keepf("%d-%d", first, last))
                                : keep_join(list, ",", keepf("%d", last));
    }
    return list;
}

struct list sections_in(const char *cell)
{
    g_autoptr(GString) list = g_string_new(cell);
    g_string_replace(list, " and ", ",", 0);
    return list_split(list->str, ",;");
}

struct work *student_work(const struct student *student, int exercise)
{
    FOR_EACH(struct work, work, student->works)
        if (work->number == exercise)
            return work;
    return NULL;
}

const char *student_label(const struct student *student)
{
    return person_label(student->name, student->id);
}

void student_remark(struct student *student, const char *remark)
{
    student->remarks = keep_join(student->remarks, "; ", remark);
}

bool student_is_held(const struct student *student)
{
    return student->questions.count > 0 || *student->waits_for;
}

bool decided_is_final(const struct decided *decided)
{
    return decided->excused || !isnan(decided->mark);
}

bool work_has_source(const struct work *work)
{
    return work->state == WORK_GRADED || work->state == WORK_FAULT;
}

double work_points(const struct work *work)
{
    return isnan(work->score) || work->dropped
               ? 0
               : round(work->column->weight * work->score * 100) / 100;
}

bool work_is_pending(const struct work *work)
{
    bool is_unjudged = work->state == WORK_FLAGGED || work->state == WORK_FAULT;
    return is_unjudged && !decided_is_final(&work->decided);
}
