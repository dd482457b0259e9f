/* Reads a list of exercises. */
#include "grader/engine/catalog.h"

#include <ctype.h>

static bool choose_range(char *item, char *dash, bool *chosen, struct error *error)
{
    *dash = '\0';
    const struct exercise *first = catalog_find(item, error);
    const struct exercise *last = catalog_find(dash + 1, error);
    if (!first || !last)
        return false;
    if (first->number > last->number)
        return error_set(error, "the range %s-%s runs backwards", item, dash + 1);
    for (int number = first->number; number <= last->number; number++)
        chosen[number] = true;
    return true;
}

static bool choose_item(char *item, bool *chosen, struct error *error)
{
    char *dash = strchr(item, '-');
    if (dash && dash > item && isdigit((unsigned char)dash[-1]) && isdigit((unsigned char)dash[1]))
        return choose_range(item, dash, chosen, error);
    const struct exercise *exercise = catalog_find(item, error);
    if (exercise)
        chosen[exercise->number] = true;
    return exercise != NULL;
}

bool selection_parse(const char *list, struct selection *selection, struct error *error)
{
    bool chosen[EXERCISE_NUMBER_LIMIT] = {0};
    SCOPED_STRING copy = text_copy(list ? list : "");
    selection->count = 0;
    for (char *rest = copy, *item; (item = strtok_r(rest, ", ", &rest));)
        if (!choose_item(item, chosen, error))
            return false;
    for (int number = 0; number < EXERCISE_NUMBER_LIMIT; number++)
        if ((!list || chosen[number]) && catalog_by_number(number))
            selection->exercises[selection->count++] = catalog_by_number(number);
    return !list || selection->count > 0 ||
           error_set(error, "\"%s\" names no exercise; write a list such as 1-10,24", list);
}
