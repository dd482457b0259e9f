/* When each student's work was due, when it came, and the penalty. A time may be known only
 * roughly, so the penalty is worked out for the earliest and for the latest that it could be. If
 * they differ, a person is asked. */
#include "grader/class/batch/marking.h"
#include "grader/class/batch/questions.h"

#include <math.h>

#define MOMENT_TITLES                                                                              \
    "submitted|submittedat|submittedon|submissiontime|submissiontimestamp|lastmodifiedsubmission|" \
    "timestamp|datetime|time|at|when|submissiondate|date"

/* A student's work came when its last part did. */
static void note_time(const struct syllabus *syllabus, const char *moment, struct student *student)
{
    struct time_span span = timestamp_read(moment, syllabus->zone);
    if (span.latest_s == 0)
        student->time_doubt = keep_format("the time \"%s\" cannot be read", words_shown(moment));
    student->submitted.earliest_s = MAX(student->submitted.earliest_s, span.earliest_s);
    student->submitted.latest_s = MAX(student->submitted.latest_s, span.latest_s);
}

static bool is_times_header(const struct sheet *sheet, const void *context)
{
    (void)context;
    struct columns columns = columns_find(sheet);
    return columns_name_anyone(&columns) && sheet_has(sheet, MOMENT_TITLES);
}

/* The date and the time of day may be in two columns. */
static const char *moment_of(const struct sheet *sheet, size_t row)
{
    const char *moment = sheet_text(sheet, row, sheet_column(sheet, MOMENT_TITLES));
    const char *date = sheet_text(sheet, row, sheet_column(sheet, "submissiondate|date"));
    if (strcmp(moment, "-") == 0)
        return "";
    return words_fit("[0-9]?([0-9]):*", moment) ? keep_join(date, " ", moment) : moment;
}

/* A repository's login is never taken for a campus login, unless the roster has none. */
static bool find_timed(struct marking *marking, const struct person *record, struct list *students,
                       struct error *error)
{
    const char *id = record->id, *repository = record->cells[COLUMN_REPOSITORY];
    if (*repository && marking->roster.keys[KEY_REPOSITORY].table) {
        struct list people = roster_find_record(&marking->roster, record);
        const struct person *person = list_first(people);
        if (people.count == 1 && person->student)
            list_add(students, person->student);
        return true;
    }
    if (words_fit("participant +([0-9])", id))
        id = strchr(id, ' ') + 1;
    return marking_look_up(marking, record->name, id, students, error);
}

static bool read_time(struct marking *marking, const struct columns *columns, size_t row,
                      const char **stranger, struct error *error)
{
    const struct person *record = roster_read_record(&marking->roster, columns, row, error);
    const char *moment = moment_of(columns->sheet, row);
    struct list students = {0};
    struct error problem = {0};
    if (!record || !*moment)
        return record != NULL;
    if (!find_timed(marking, record, &students, &problem))
        return sheet_error(columns->sheet, row, error, problem.message);
    FOR_EACH(struct student, student, students) {
        note_time(&marking->syllabus, moment, student);
        for (size_t i = 0; student->team && i < student->team->members.count; i++)
            note_time(&marking->syllabus, moment,
                      ((struct person *)student->team->members.items[i])->student);
    }
    if (students.count == 0) {
        *stranger = person_label(record->name, record->id);
        list_add(&marking->cohort.passed_over,
                 keep_format("there is a time for \"%s\", who is not in the class", *stranger));
    }
    return true;
}

/* *stranger is set to a row's name if it is nobody's. */
static bool read_times(struct marking *marking, const char *path, const char **stranger,
                       struct error *error)
{
    struct sheet_kind kind = {.encoding = marking->roster.encoding,
                              .is_header = is_times_header,
                              .complaint = "no row has a title for the student (student, id, login "
                                           "or email) and one for the time (submitted or time)"};
    const struct sheet *sheet = sheet_load(path, kind, error);
    if (!sheet)
        return false;
    struct columns columns = columns_find(sheet);
    size_t moments = sheet_column(sheet, MOMENT_TITLES);
    bool lists_anyone = false, ok = sheet_check_shape(sheet, columns.at, COLUMN_COUNT, error) &&
                                    sheet_check_shape(sheet, &moments, 1, error);
    for (size_t row = sheet->header; ok && sheet_next_row(sheet, &row); lists_anyone = true)
        ok = read_time(marking, &columns, row, stranger, error);
    return ok && (lists_anyone || error_set(error, "%s lists nobody", path));
}

static bool set_section_deadline(struct cohort *cohort, const struct section_deadline *deadline,
                                 struct error *error)
{
    const char *wanted = words_exact(deadline->section);
    bool anyone = false;
    FOR_EACH(struct student, student, cohort->students) {
        const char *sections = words_exact(student->section);
        if (strcmp(sections, wanted) != 0 && !list_has(cohort_sections_in(sections), wanted))
            continue;
        anyone = true;
        student->due_s = MAX(student->due_s, deadline->due_s);
    }
    return anyone || error_set(error,
                               "nobody is in section \"%s\"; sections come from the Section column "
                               "of --gradebook or --roster",
                               deadline->section);
}

static bool grant_extension(struct marking *marking, const struct ruling *ruling,
                            struct error *error)
{
    struct list students;
    if (!marking_look_up(marking, ruling->student, "", &students, error))
        return false;
    FOR_EACH(struct student, student, students) {
        if (student->has_extension)
            return error_set(error, "\"%s\" has two extensions", ruling->student);
        student->has_extension = true;
        student->due_s = ruling->time_s;
        student_remark(student,
                       keep_join(keep_format("extension to %s", timestamp_text(ruling->time_s)),
                                 ": ", ruling->reason));
    }
    return students.count > 0 || marking_pass_over(marking, ruling->student, "extension", error);
}

static bool set_deadlines(struct marking *marking, struct error *error)
{
    const struct syllabus *syllabus = &marking->syllabus;
    if (syllabus->zone_name && !syllabus->zone)
        return error_set(error,
                         "\"time_zone\" takes a name such as \"Europe/Berlin\" that the package "
                         "tzdata has, not \"%s\"",
                         syllabus->zone_name);
    FOR_EACH(const struct section_deadline, deadline, syllabus->sections)
        if (!set_section_deadline(&marking->cohort, deadline, error))
            return false;
    FOR_EACH(struct student, student, marking->cohort.students)
        student->due_s = student->due_s ? student->due_s : syllabus->due_s;
    FOR_EACH(const struct ruling, ruling, syllabus->rulings)
        if (ruling->kind == RULING_EXTENSION && !grant_extension(marking, ruling, error))
            return false;
    return true;
}

static bool status_says(const struct marking *marking, const struct student *student,
                        const char *word)
{
    const char *status = words_folded(marking_worksheet(marking, student, WORKSHEET_STATUS));
    return list_has(list_split(status, " "), keep_format("%s", word));
}

bool marking_schedule(struct marking *marking, struct list times, struct error *error)
{
    struct error problem = {0};
    const char *stranger = NULL;
    if (!set_deadlines(marking, &problem))
        return error_set(error, "%s: %s", marking->syllabus.path, problem.message);
    FOR_EACH(const char, path, times)
        if (!read_times(marking, path, &stranger, error))
            return false;
    FOR_EACH(struct student, student, marking->cohort.students) {
        const char *moment = marking_worksheet(marking, student, WORKSHEET_SUBMITTED);
        bool has_time = student->submitted.latest_s != 0;
        if (!student->handed_in)
            continue;
        if (status_says(marking, student, "late"))
            student->late = LATENESS_YES;
        /* --times is the way round a worksheet in a language that cannot be read. */
        if (*moment && (!has_time || timestamp_read(moment, NULL).latest_s))
            note_time(&marking->syllabus, moment, student);
        /* A row that is nobody's may be a slip for anyone who has none. */
        else if (stranger && !has_time && student->late != LATENESS_NO && !*student->time_doubt)
            student->time_doubt =
                keep_format("they have no time, and the one for \"%s\" is nobody's", stranger);
    }
    return true;
}

static int64_t days_late(const struct late_penalty *penalty, int64_t due_s, int64_t time_s)
{
    bool in_time = (double)(time_s - due_s) <= penalty->grace_minutes * 60;
    return in_time ? 0 : (time_s - due_s + DAY_S - 1) / DAY_S;
}

static double percent_for(const struct late_penalty *penalty, int64_t due_s, int64_t time_s)
{
    int64_t days = days_late(penalty, due_s, time_s);
    if (days == 0)
        return 0;
    return penalty->percent_per_day > 0
               ? fmin((double)days * penalty->percent_per_day, penalty->most_percent)
               : penalty->flat_percent;
}

static double ask(struct cohort *cohort, struct student *student, const char *doubt)
{
    if (cohort->penalises && !student->answered[TOPIC_LATE] && !decided_is_final(&student->decided))
        questions_ask(cohort, student, WHOLE_HANDIN, TOPIC_LATE,
                      keep_format("%s, so there is no penalty yet", doubt),
                      "give the time under submitted, or the points under adjust, which may be 0");
    return 0;
}

/* Why Moodle may have another deadline for them than the course file has, or "". */
static const char *deadline_doubt(const struct marking *marking, const struct student *student,
                                  double percent)
{
    const struct late_penalty *penalty = &marking->syllabus.penalty;
    const char *due = marking_worksheet(marking, student, WORKSHEET_DUE);
    struct time_span span = timestamp_read(due, NULL);
    int64_t time_s = student->submitted.latest_s;
    if (student->has_extension)
        return "";
    if (*due && (!span.latest_s || percent_for(penalty, span.earliest_s, time_s) != percent ||
                 percent_for(penalty, span.latest_s, time_s) != percent))
        return keep_format("Moodle gives them the due date %s, which the course file lacks", due);
    if (percent > 0 && status_says(marking, student, "extension"))
        return "Moodle shows an extension that the course file lacks";
    if (percent > 0 && student->person->row && marking->roster.gradebook->is_translated &&
        !student->time_is_decided)
        return "they seem late, but the worksheet may hold an extension in its own language";
    return "";
}

static double judge_by_time(struct marking *marking, struct student *student)
{
    const struct late_penalty *penalty = &marking->syllabus.penalty;
    struct time_span span = student->submitted;
    int64_t fewest = days_late(penalty, student->due_s, span.earliest_s);
    int64_t most = days_late(penalty, student->due_s, span.latest_s);
    double percent = percent_for(penalty, student->due_s, span.earliest_s);
    const char *doubt = student->time_doubt;
    if (percent != percent_for(penalty, student->due_s, span.latest_s))
        doubt = keep_format("the time could be from %s to %s%s", timestamp_text(span.earliest_s),
                            timestamp_text(span.latest_s),
                            marking->syllabus.zone ? ""
                                                   : " (a time with an offset is exact only if "
                                                     "the course file has a \"time_zone\")");
    if (!*doubt)
        doubt = deadline_doubt(marking, student, percent);
    if (*doubt)
        return ask(&marking->cohort, student, doubt);
    if (fewest > 0 || most == 0)
        student->late = fewest > 0 ? LATENESS_YES : LATENESS_NO;
    if (fewest > 0)
        student_remark(student, keep_format("%s%s late, %s%% off", most > fewest ? "at least " : "",
                                            units_of((uint64_t)fewest, "day").text,
                                            score_text(percent).text));
    return percent;
}

static bool has_later_deadline(const struct syllabus *syllabus, const struct student *student)
{
    bool later = student->has_extension || (syllabus->due_s && student->due_s > syllabus->due_s);
    FOR_EACH(const struct section_deadline, deadline, syllabus->sections)
        later |= !syllabus->due_s && student->due_s > deadline->due_s;
    return later;
}

double marking_late_percent(struct marking *marking, struct student *student)
{
    const struct syllabus *syllabus = &marking->syllabus;
    const struct late_penalty *penalty = &syllabus->penalty;
    struct cohort *cohort = &marking->cohort;
    if (student->submitted.latest_s && student->due_s)
        return judge_by_time(marking, student);
    if (*student->time_doubt)
        return ask(cohort, student, student->time_doubt);
    if (student->submitted.latest_s && syllabus->sections.count > 0)
        return ask(cohort, student, "the course file has no deadline for their section");
    if (student->late != LATENESS_YES)
        return 0;
    /* The platform knows nothing of the course file's extensions, sections or grace. */
    if (penalty->flat_percent == 0 || has_later_deadline(syllabus, student) ||
        penalty->grace_minutes > 0)
        return ask(cohort, student, "marked late by the platform, but the time is unknown");
    student_remark(student, keep_format("marked late by the platform, %s%% off",
                                        score_text(penalty->flat_percent).text));
    return penalty->flat_percent;
}
