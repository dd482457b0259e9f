/* A group's name holds for the whole class, but sections often number their teams from 1. Teams
 * that truly mix sections leave someone alone in their section somewhere in the class. If nobody
 * is, each name that spans sections may stand for several teams, and a person is asked. */
#include "grader/base/memory.h"
#include "grader/class/batch/marking.h"
#include "grader/class/batch/questions.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int by_group_and_section(const void *left, const void *right)
{
    const struct student *a = *(struct student *const *)left, *b = *(struct student *const *)right;
    int order = strcmp(a->group, b->group);
    return order ? order : strcmp(a->section, b->section);
}

/* Whether someone has a teammate, but none in their own section. The members are sorted. */
static bool is_anyone_alone(struct student **members, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bool has_before = i > 0 && strcmp(members[i]->group, members[i - 1]->group) == 0;
        bool has_after = i + 1 < count && strcmp(members[i]->group, members[i + 1]->group) == 0;
        bool has_partner =
            (has_before && strcmp(members[i]->section, members[i - 1]->section) == 0) ||
            (has_after && strcmp(members[i]->section, members[i + 1]->section) == 0);
        if ((has_before || has_after) && !has_partner)
            return true;
    }
    return false;
}

static void ask_about_group(struct cohort *cohort, struct student **members, size_t count)
{
    const char *first = members[0]->section, *last = members[count - 1]->section;
    for (size_t i = 0; strcmp(first, last) != 0 && i < count; i++)
        if (members[i]->handed_in && !members[i]->answered[TOPIC_OWNER] &&
            isnan(members[i]->decided.mark))
            questions_ask(cohort, members[i], SIZE_MAX, TOPIC_OWNER,
                          "sections %s and %s may each have a group of this name. To answer, name "
                          "them apart in the roster, or write 0 under adjust if they are one.",
                          first, last);
}

void marking_ask_about_groups(struct cohort *cohort)
{
    struct student **members = memory_new(cohort->count + 1, sizeof(struct student *));
    size_t count = 0;
    for (size_t i = 0; i < cohort->count; i++)
        if (*cohort->students[i].group && *cohort->students[i].section)
            members[count++] = &cohort->students[i];
    qsort(members, count, sizeof(struct student *), by_group_and_section);
    bool are_mixed = is_anyone_alone(members, count);
    for (size_t first = 0, end = 0; !are_mixed && first < count; first = end) {
        while (end < count && strcmp(members[end]->group, members[first]->group) == 0)
            end++;
        ask_about_group(cohort, members + first, end - first);
    }
    free(members);
}
