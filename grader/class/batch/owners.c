/* Decisions that say whose a hand-in is. */
#include "grader/class/batch/marking.h"
#include "grader/class/sheet/words.h"

#include <stdlib.h>
#include <string.h>

static bool names_handin(const struct decision *decision, const struct student *handin)
{
    const char *id = decision->cells[DECISION_ID];
    return *decision->cells[DECISION_BELONGS_TO] &&
           words_same_key(decision->cells[DECISION_STUDENT], handin->name) &&
           (!*id || words_same_key(id, handin->id));
}

bool marking_find_owners(const struct cohort *cohort, const struct decision *decision,
                         struct positions *owners, struct error *error)
{
    char *list = text_copy(decision->cells[DECISION_BELONGS_TO]), *rest = list;
    bool ok = true;
    for (char *item; ok && !words_same_key(list, "nobody") && (item = strsep(&rest, ";"));) {
        struct positions found;
        struct error problem = {0};
        ok = cohort_look_up(cohort, item + strspn(item, " "), "", &found, &problem) &&
             (found.count > 0 || error_set(&problem, "nobody in the class is \"%s\"", item));
        if (!ok)
            decision_error(decision, error, "%s", problem.message);
        for (size_t k = 0; ok && k < found.count; k++) {
            const char *group = cohort->students[found.items[k]].group;
            positions_add(owners, found.items[k]);
            for (size_t i = 0; *group && i < cohort->count; i++)
                if (words_same_key(cohort->students[i].group, group))
                    positions_add(owners, i);
        }
        free(found.items);
    }
    free(list);
    return ok;
}

const struct decision *marking_owner_decision(struct marking *marking, const struct student *handin,
                                              const char **doubt)
{
    struct decisions *decisions = &marking->decisions;
    struct decision *current = NULL, *stale = NULL;
    *doubt = NULL;
    for (size_t i = 0; i < decisions->count; i++) {
        struct decision *decision = &decisions->items[i];
        if (!names_handin(decision, handin))
            continue;
        decision->found_handin = true;
        if (remembered_version(&marking->remembered, decision, handin->version) !=
            handin->version) {
            stale = decision;
            continue;
        }
        if (current && !words_same_key(current->cells[DECISION_BELONGS_TO],
                                       decision->cells[DECISION_BELONGS_TO]))
            *doubt = "it is given to different owners in two rows, so delete one";
        decision->gave_handin = true;
        current = decision;
    }
    if (!current && stale)
        *doubt = "it has changed since its owner was decided";
    return current ? current : stale;
}
