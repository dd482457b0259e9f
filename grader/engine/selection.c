#include "grader/engine/selection.h"

#include <ctype.h>

static bool choose_range(char *item, char *dash, const struct catalog *catalog, bool *chosen,
                         struct error *error)
{
    *dash = '\0';
    const struct exercise *first = catalog_find(catalog, item, error);
    const struct exercise *last = catalog_find(catalog, dash + 1, error);
    if (!first || !last)
        return false;
    if (first->number > last->number)
        return error_set(error, "the range %s-%s runs backwards", item, dash + 1);
    for (int number = first->number; number <= last->number; number++)
        chosen[number] = true;
    return true;
}

static bool choose_item(char *item, const struct catalog *catalog, bool *chosen,
                        struct error *error)
{
    char *dash = strchr(item, '-');
    if (dash && dash > item && isdigit((unsigned char)dash[-1]) && isdigit((unsigned char)dash[1]))
        return choose_range(item, dash, catalog, chosen, error);
    const struct exercise *exercise = catalog_find(catalog, item, error);
    if (exercise)
        chosen[exercise->number] = true;
    return exercise != NULL;
}

bool selection_parse(const char *list, const struct catalog *catalog, struct selection *selection,
                     struct error *error)
{
    bool chosen[EXERCISE_NUMBER_LIMIT] = {0}, ok = true;
    char *copy = text_copy(list ? list : ""), *rest = NULL;
    for (char *item = strtok_r(copy, ", ", &rest); ok && item; item = strtok_r(NULL, ", ", &rest))
        ok = choose_item(item, catalog, chosen, error);
    free(copy);
    selection->count = 0;
    for (int number = 0; ok && number < EXERCISE_NUMBER_LIMIT; number++)
        if ((!list || chosen[number]) && catalog_by_number(catalog, number))
            selection->exercises[selection->count++] = catalog_by_number(catalog, number);
    if (ok && list && selection->count == 0)
        return error_set(error, "\"%s\" names no exercise; write a list such as 1-10,24", list);
    return ok;
}
