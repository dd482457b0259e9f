/* Reads decisions from copies of questions.csv, and from the course file. */
#include "grader/class/policy/policy.h"

enum {
    COMMENT_LIMIT_BYTES = 10000,
    ROW_LIMIT = 100000,
    TOTAL_LIMIT = 10000, /* only for telling 1.250 from 1,250 */
};

/* What each column may be called. */
static const char *const titles[DECISION_COLUMN_COUNT] = {"student|name",
                                                          "id",
                                                          "exercise|ex",
                                                          "question",
                                                          "files",
                                                          "usefile|use|file",
                                                          "belongsto|owner",
                                                          "mark|score|grade",
                                                          "adjust|adjustment",
                                                          "excused|excuse",
                                                          "submitted",
                                                          "comment|comments",
                                                          "source",
                                                          "suggestion",
                                                          "assignment",
                                                          "fromfile",
                                                          "fromrow"};

const char *decisions_source(enum topic topic, uint64_t version)
{
    static const char *const topics[] = {"note",    "file",    "owner",   "late",
                                         "confirm", "changed", "conflict"};
    return keepf("v1-%s-%016" PRIx64, topics[topic], version);
}

static bool read_source(struct decision *decision)
{
    const char *digits = strrchr(decision->source, '-');
    decision->version = digits ? strtoull(digits + 1, NULL, 16) : 0;
    for (decision->topic = 0; *decision->source && decision->topic < TOPIC_COUNT; decision->topic++)
        if (strcasecmp(decision->source, decisions_source(decision->topic, decision->version)) == 0)
            return true;
    return !*decision->source;
}

void decision_bind(struct decision *decision, uint64_t version)
{
    if (*decision->source)
        return;
    decision->version = version;
    decision->source = decisions_source(TOPIC_NONE, version);
}

const char *decision_place(const struct decision *decision)
{
    const char *name = keep_string(g_path_get_basename(decision->from_file));
    return keep_join(words_shown(name), ", row ", decision->from_row);
}

bool decision_error(const struct decision *decision, struct error *error, const char *message)
{
    return error_set(error, "%s: %s", decision_place(decision), message);
}

static bool withdraws(const char *cell)
{
    return words_fit(DECISION_WITHDRAW "n?", cell);
}

const char *decision_says(const struct decision *decision, enum matter matter)
{
    /* On most questions' rows, an adjustment of 0 only says that all is well. */
    bool agrees = decision->topic != TOPIC_NONE && decision->topic != TOPIC_CONFLICT;
    if (matter == MATTER_EXCUSED || (matter == MATTER_ADJUST && agrees && decision->adjust == 0))
        return "";
    if (withdraws(decision->cells[matter]) ||
        (matter == MATTER_MARK && withdraws(decision->excused_cell)))
        return DECISION_WITHDRAW;
    if (matter == MATTER_MARK && decision->excused)
        return "excused";
    if (matter == MATTER_MARK)
        return keepf("%s%s", score_text(decision->mark), decision->mark_is_percent ? "%" : "");
    if (matter == MATTER_TIME)
        return timestamp_text(decision->submitted.latest_s);
    return matter == MATTER_ADJUST ? score_text(decision->adjust) : decision->cells[matter];
}

const char *decision_summary(const struct decision *decision, enum matter last)
{
    const char *summary = "";
    struct list names = list_split(QUESTIONS_TITLES, ",");
    for (enum matter matter = MATTER_FILE; matter <= last; matter++) {
        const char *said = decision_says(decision, matter);
        bool is_plain = !*said || (matter == MATTER_MARK && decision->excused);
        summary =
            keep_join(summary, ", ", keep_join(is_plain ? "" : names.items[matter], " ", said));
    }
    return summary;
}

static bool read_number(const char *cell, double most, double *value)
{
    *value = NAN;
    return !*cell || withdraws(cell) || words_number(cell, most, value);
}

/* Why it is wrong, or NULL. */
static const char *read_cells(struct decision *decision, struct decision_rules rules)
{
    const char *const *mark = words_match("(.*?) ?(%?)", decision->mark_cell);
    const char *excused = decision->excused_cell, *damage = sheet_id_damage(decision->id);
    decision->id = *damage ? "" : decision->id;
    decision->mark_is_percent = *mark[2] != '\0';
    decision->excused = words_fit("yes|y|true|1|x|ex|excused|wahr|vrai|ja|oui", excused);
    decision->submitted = timestamp_read(decision->time_cell, rules.zone);
    double most = decision->exercise || *mark[2] ? SYLLABUS_FULL_MARKS : TOTAL_LIMIT;
    if (!*decision->student && !*decision->id)
        return *damage ? damage : "it names no student";
    if (*(damage =
              sheet_id_damage(*decision->belongs_to ? decision->belongs_to : decision->student)))
        return damage;
    if (!read_source(decision))
        return "its source is not as the grader wrote it; copy that again, or leave it empty";
    if (!read_number(mark[1], most, &decision->mark))
        return keepf("mark must be a plain number such as 85.5 or 1250, not \"%s\"", mark[1]);
    if (!read_number(decision->adjust_cell, SYLLABUS_FULL_MARKS, &decision->adjust))
        return keepf("adjust must be a plain number such as -2.5, not \"%s\"",
                     decision->adjust_cell);
    if (!decision->excused && !withdraws(excused) &&
        !words_fit("|no?|false|0|falsch|faux|nein|non", excused))
        return keepf("excused must be yes or empty, not \"%s\"", excused);
    if (decision->mark < 0 || (most == SYLLABUS_FULL_MARKS && decision->mark > most))
        return "an exercise's mark or a percentage is from 0 to 100, and no mark is negative";
    if (*decision->use_file && !decision->exercise)
        return "use_file needs an exercise";
    if (*decision->time_cell && (decision->exercise || !*decision_says(decision, MATTER_TIME)))
        return "submitted must be a time such as 2026-03-01 17:00, in a row with no exercise";
    if (decision->excused && !isnan(decision->mark))
        return "it gives a mark and also excuses";
    return strlen(decision->comment) > COMMENT_LIMIT_BYTES ? "the comment is past 10,000 bytes"
                                                           : NULL;
}

bool decision_understand(struct decision *decision, struct decision_rules rules)
{
    const char *cell = decision->exercise_cell;
    const char *const *number = words_match("(?:ex *)?(\\d+)(?:[.,]0+)?", cell);
    struct error problem = {0};
    const struct exercise *exercise = catalog_find(number ? number[1] : cell, &problem);
    bool is_whole = words_fit("|total|all", cell);
    decision->exercise = exercise && !is_whole ? exercise->number : 0;
    const char *fault = exercise || is_whole ? read_cells(decision, rules) : problem.message;
    return !fault || decision_error(decision, rules.error, fault);
}

struct decision *decision_new(const char *from_file)
{
    struct decision *decision = keep_new(1, sizeof *decision);
    for (size_t i = 0; i < DECISION_COLUMN_COUNT; i++)
        decision->cells[i] = "";
    /* The same wherever the command is run from. */
    const char *whole = keep_string(g_canonicalize_filename(from_file, NULL));
    decision->from_file = keep_string(g_utf8_make_valid(whole, -1));
    return decision;
}

/* Assistants may add columns of their own, but points in one must not be passed over. */
static bool check_no_other_points(const struct sheet *sheet, const size_t *at, size_t row)
{
    static const char points[] = "(new|final)?marks?|score|grade|points|pts|total|override|"
                                 "adjust(ment)?|bonus|extracredit|penalty|deduction";
    const char *advice = "is not read; put its value under mark or adjust, or retitle it";
    for (size_t k = 0; k < sheet->column_count; k++)
        if (k != at[MATTER_MARK] && k != at[MATTER_ADJUST] && *sheet_text(sheet, row, k) &&
            words_fit(points, sheet->titles[k]))
            return sheet_error(sheet, row, keepf("the column \"%s\" %s", sheet->titles[k], advice));
    return true;
}

/* Under belongs_to, yes accepts the row's suggestion, and all accepts each one in the file. */
static bool read_row(const struct sheet *sheet, const size_t *at, size_t row, bool accepts_all,
                     struct decision_rules rules, struct list *decisions)
{
    struct decision *decision = decision_new(sheet->path);
    decision->from_row = keepf("%zu", row + 1);
    for (size_t i = 0; i < DECISION_COLUMN_COUNT; i++)
        decision->cells[i] =
            at[i] == SHEET_NO_COLUMN ? decision->cells[i] : sheet_text(sheet, row, at[i]);
    if (sheet_has(sheet, "fromfile")) /* a path keeps every space */
        decision->from_file = keepf("%s", sheet_cell(sheet, row, sheet_column(sheet, "fromfile")));
    if (words_fit("yes", decision->belongs_to) && !*decision->suggestion)
        return sheet_error(sheet, row, "it suggests nobody, so write an id for yes");
    if (words_fit(accepts_all ? "yes|all|" : "yes", decision->belongs_to))
        decision->belongs_to = decision->suggestion;
    for (enum matter matter = MATTER_FILE; matter <= MATTER_COMMENT; matter++)
        if (*decision->cells[matter])
            return decision_understand(list_add(decisions, decision), rules);
    return true;
}

bool decisions_load(const char *path, struct decision_rules rules, struct list *decisions)
{
    const char *header = "student|name|id&";
    for (enum matter matter = MATTER_FILE; matter <= MATTER_COMMENT; matter++)
        header = keep_join(header, "|", titles[matter]);
    const char *complaint = "no row has the titles of questions.csv, such as id and mark";
    const struct sheet *sheet = sheet_load(path, rules.encoding, header, complaint, rules.error);
    if (!sheet)
        return false;
    size_t at[DECISION_COLUMN_COUNT], count = 0;
    for (size_t i = 0; i < DECISION_COLUMN_COUNT; i++)
        at[i] = sheet_column(sheet, titles[i]);
    bool accepts_all = false;
    for (size_t row = sheet->header; sheet_next_row(sheet, &row); count++)
        accepts_all |= words_fit("all", sheet_text(sheet, row, at[MATTER_OWNER]));
    bool ok = (count <= ROW_LIMIT || error_set(rules.error, "%s is past 100,000 rows", path)) &&
              sheet_check_shape(sheet, at, DECISION_COLUMN_COUNT);
    for (size_t row = sheet->header; ok && sheet_next_row(sheet, &row);)
        ok = check_no_other_points(sheet, at, row) &&
             read_row(sheet, at, row, accepts_all, rules, decisions);
    return ok;
}

bool decisions_add_rulings(const struct syllabus *syllabus, struct decision_rules rules,
                           struct list *decisions)
{
    struct list rulings = {0};
    list_add_all(&rulings, syllabus->times);
    list_add_all(&rulings, syllabus->overrides);
    FOR_EACH(const struct ruling, ruling, rulings) {
        struct decision *decision = list_add(decisions, decision_new(syllabus->path));
        decision->student = words_tidy(ruling->subject);
        decision->assignment = syllabus->assignment;
        decision->time_cell = timestamp_text(ruling->time_s);
        if (!ruling->time_s) {
            decision->exercise_cell = ruling->exercise;
            decision->mark_cell = score_text(ruling->points);
            decision->comment = words_tidy(ruling->reason);
        }
        if (!decision_understand(decision, rules))
            return false;
    }
    return true;
}
