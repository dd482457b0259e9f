#include "tests/course/variants.h"

#include "tests/support/suite.h"

struct variants variants_load(const struct exercise *exercise)
{
    struct error error = {0};
    GPtrArray *all = known_load(exercise, &error);
    ck_assert_msg(all, "%s", error.message);
    struct variants variants = {.items = g_new(struct variant, all->len), .known = all};
    for (unsigned i = KNOWN_FIRST_LISTED; i < all->len; i++) {
        const struct known *known = all->pdata[i];
        variants.items[variants.count++] =
            (struct variant){known->name, known->source->str, known->right};
    }
    return variants;
}

void variants_free(struct variants *variants)
{
    g_free(variants->items);
    g_ptr_array_unref(variants->known);
}
