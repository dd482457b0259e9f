/* When each student's work was due, when it came, and the penalty. A time may be known only
 * roughly, so the penalty is worked out for the earliest and for the latest that it could be. If
 * they differ, a person is asked. */
#include "grader/class/batch/marking.h"

#define MOMENT_TITLES                                                                              \
    "submitted|submittedat|submittedon|submissiontime|submissiontimestamp|lastmodifiedsubmission|" \
    "timestamp|datetime|time|at|when|submissiondate|date"

/* A student's work came when its last part did. */
static void note_time(const struct marking *marking, const char *moment, struct student *student)
{
    struct time_span span = timestamp_read(moment, marking->syllabus.zone);
    if (span.latest_s == 0)
        student->time_doubt = keepf("the time \"%s\" cannot be read", words_shown(moment));
    student->submitted.earliest_s = MAX(student->submitted.earliest_s, span.earliest_s);
    student->submitted.latest_s = MAX(student->submitted.latest_s, span.latest_s);
}

/* *stranger is set to the record's name if it is nobody's. */
static bool read_time(struct marking *marking, const struct person *record, const char **stranger)
{
    const struct sheet *sheet = record->sheet;
    const char *moment = sheet_text(sheet, record->row, sheet_column(sheet, MOMENT_TITLES));
    const char *date = sheet_text(sheet, record->row, sheet_column(sheet, "submissiondate|date"));
    const char *id = words_match("(?:participant )?(.*)", record->id)[1], *doubt = NULL;
    if (words_fit("-?", moment))
        return true;
    /* The date and the time of day may be in two columns. */
    moment = words_fit("\\d\\d?:.*", moment) ? keep_join(date, " ", moment) : moment;
    /* A repository's login is never taken for a campus login, unless the roster has none. */
    struct list people = roster_find_record(&marking->roster, record);
    if (!*record->cells[COLUMN_REPOSITORY] || !marking->roster.keys[KEY_REPOSITORY])
        people = roster_look_up(&marking->roster, record->name, id, &doubt);
    else if (people.count > 1)
        doubt = keepf("it could be %s", people_listed(people));
    FOR_EACH(const struct person, person, people) {
        const struct group *team = person->student ? person->student->team : NULL;
        FOR_EACH(const struct person, member,
                 team ? team->members : list_of(person->student ? person : NULL))
            note_time(marking, moment, member->student);
    }
    if (people.count == 0) {
        *stranger = person_label(record->name, record->id);
        list_add(&marking->cohort.passed_over,
                 keepf("there is a time for \"%s\", who is not in the class", *stranger));
    }
    return !doubt || sheet_error(sheet, record->row, doubt);
}

static bool set_section_deadline(struct marking *marking, const struct ruling *deadline)
{
    const char *wanted = words_exact(deadline->subject);
    bool anyone = false;
    FOR_EACH(struct student, student, marking->cohort.students) {
        const char *sections = words_exact(student->section);
        if (sections == wanted || list_has(sections_in(sections), wanted)) {
            anyone = true;
            student->due_s = MAX(student->due_s, deadline->time_s);
        }
    }
    return anyone ||
           error_set(marking->error, "%s: no gradebook or roster has anyone in section \"%s\"",
                     marking->syllabus.path, deadline->subject);
}

static bool grant_extension(struct marking *marking, const struct ruling *ruling)
{
    const char *doubt, *due = keepf("extension to %s", timestamp_text(ruling->time_s));
    struct list students = marking_look_up(marking, ruling->subject, "", &doubt);
    FOR_EACH(struct student, student, students) {
        doubt = student->has_extension ? keepf("%s has two extensions", student->name) : doubt;
        student->has_extension = true;
        student->due_s = ruling->time_s;
        student_remark(student, keep_join(due, ": ", words_tidy(ruling->reason)));
    }
    if (doubt)
        return error_set(marking->error, "%s: %s", marking->syllabus.path, doubt);
    return students.count > 0 || marking_pass_over(marking, ruling->subject, "extension");
}

bool marking_schedule(struct marking *marking, struct list times)
{
    const struct syllabus *syllabus = &marking->syllabus;
    const char *stranger = NULL;
    bool ok = !syllabus->path || !*syllabus->zone_name || syllabus->zone ||
              error_set(marking->error,
                        "%s: \"time_zone\" takes a name from the package tzdata, such as "
                        "\"Europe/Berlin\", not \"%s\"",
                        syllabus->path, syllabus->zone_name);
    FOR_EACH(const struct ruling, deadline, syllabus->sections)
        ok = ok && set_section_deadline(marking, deadline);
    FOR_EACH(const struct ruling, extension, syllabus->extensions)
        ok = ok && grant_extension(marking, extension);
    FOR_EACH(const char, path, times) {
        struct list records = roster_read_records(&marking->roster, path, MOMENT_TITLES);
        ok &= records.count > 0;
        FOR_EACH(const struct person, record, records)
            ok = ok && read_time(marking, record, &stranger);
    }
    FOR_EACH(struct student, student, marking->cohort.students) {
        const char *moment = marking_worksheet(marking, student, WORKSHEET_SUBMITTED);
        bool has_time = student->submitted.latest_s != 0;
        student->due_s = student->due_s ? student->due_s : syllabus->due_s;
        if (!student->handed_in)
            continue;
        if (words_fit(".* late\\b.*", marking_worksheet(marking, student, WORKSHEET_STATUS)))
            student->late = LATENESS_YES;
        /* --times is the way round a worksheet in a language that cannot be read. And a row of it
         * that is nobody's may be a slip for anyone who has none. */
        if (*moment && (!has_time || timestamp_read(moment, NULL).latest_s))
            note_time(marking, moment, student);
        else if (stranger && !has_time && student->late != LATENESS_NO && !student->time_doubt)
            student->time_doubt =
                keepf("they have no time, and the one for \"%s\" is nobody's", stranger);
    }
    return ok;
}

static int64_t days_late(const struct late_penalty *penalty, int64_t late_s)
{
    return (double)late_s <= penalty->grace_minutes * 60 ? 0 : (late_s + DAY_S - 1) / DAY_S;
}

static double percent_for(const struct late_penalty *penalty, int64_t late_s)
{
    double days = (double)days_late(penalty, late_s);
    if (days > 0 && penalty->percent_per_day == 0)
        return penalty->flat_percent;
    return fmin(days * penalty->percent_per_day, penalty->most_percent);
}

/* Why the penalty may not be this one, or NULL. Moodle may have another deadline for them than the
 * course file has. */
static const char *doubt_about(const struct marking *marking, const struct student *student,
                               double percent)
{
    const struct late_penalty *penalty = &marking->syllabus.penalty;
    const char *due = marking_worksheet(marking, student, WORKSHEET_DUE);
    const char *status = marking_worksheet(marking, student, WORKSHEET_STATUS);
    const char *hint = " (an offset is exact only if the course file has a \"time_zone\")";
    struct time_span span = student->submitted, dues = timestamp_read(due, NULL);
    if (percent != percent_for(penalty, span.latest_s - student->due_s))
        return keepf("the time could be from %s to %s%s", timestamp_text(span.earliest_s),
                     timestamp_text(span.latest_s), marking->syllabus.zone ? "" : hint);
    if (student->time_doubt || student->has_extension)
        return student->time_doubt;
    if (*due &&
        (!dues.latest_s || percent_for(penalty, span.latest_s - dues.earliest_s) != percent ||
         percent_for(penalty, span.latest_s - dues.latest_s) != percent))
        return keepf("Moodle gives them the due date %s, which the course file lacks", due);
    bool is_translated = student->person->in_gradebook && marking->roster.gradebook->is_translated;
    bool may_be_extended =
        strcasestr(status, "extension") || (is_translated && !student->time_is_decided);
    return percent > 0 && may_be_extended
               ? "the worksheet may hold an extension that the course file lacks"
               : NULL;
}

/* The platform knows nothing of the course file's extensions, sections or grace. */
static bool flat_penalty_applies(const struct syllabus *syllabus, const struct student *student)
{
    bool has_longer =
        student->has_extension || (syllabus->due_s && student->due_s > syllabus->due_s);
    FOR_EACH(const struct ruling, deadline, syllabus->sections)
        has_longer |= !syllabus->due_s && student->due_s > deadline->time_s;
    return syllabus->penalty.flat_percent > 0 && syllabus->penalty.grace_minutes == 0 &&
           !has_longer;
}

double marking_late_percent(struct marking *marking, struct student *student)
{
    const struct syllabus *syllabus = &marking->syllabus;
    const struct late_penalty *penalty = &syllabus->penalty;
    struct time_span span = student->submitted;
    const char *doubt = student->time_doubt, *how = "marked late by the platform";
    double percent = penalty->flat_percent;
    if (span.latest_s && student->due_s) {
        int64_t fewest = days_late(penalty, span.earliest_s - student->due_s);
        int64_t most = days_late(penalty, span.latest_s - student->due_s);
        percent = percent_for(penalty, span.earliest_s - student->due_s);
        doubt = doubt_about(marking, student, percent);
        how = keepf("%s%s late", most > fewest ? "at least " : "",
                    units_of((uint64_t)fewest, "day").text);
        if (!doubt && (fewest > 0 || most == 0))
            student->late = fewest > 0 ? LATENESS_YES : LATENESS_NO;
    } else if (!doubt && span.latest_s && syllabus->sections.count > 0) {
        doubt = "the course file has no deadline for their section";
    } else if (!doubt && student->late == LATENESS_YES &&
               !flat_penalty_applies(syllabus, student)) {
        doubt = "marked late by the platform, but the time is unknown";
    }
    const char *advice =
        "give the time under submitted, or the points under adjust, which may be 0";
    if (doubt && marking->cohort.penalises && !student->answered[TOPIC_LATE] &&
        !decided_is_final(&student->decided))
        questions_ask(marking, student, NULL, TOPIC_LATE,
                      keepf("%s, so there is no penalty yet", doubt), advice);
    if (doubt || student->late != LATENESS_YES)
        return 0;
    student_remark(student, keepf("%s, %s%% off", how, score_text(percent)));
    return percent;
}
