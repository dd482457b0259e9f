/* The same benchmark twice, with an unrelated one in between. */
#include "harness/running/measure.h"
#include "harness/statistics/random.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    NODES = 400000,
};

struct node {
    struct node *next;
    uint64_t value;
};

static uint64_t walk(void *list, uint64_t times)
{
    uint64_t sum = 0;
    while (times-- > 0)
        for (const struct node *node = list; node; node = node->next)
            sum += node->value;
    return sum;
}

/* Builds a list, then warms up and takes samples as the earlier chapters taught. */
static double ns_per_node_of_a_new_list(void)
{
    struct node *list = NULL;
    for (uint64_t i = 0; i < NODES; i++) {
        struct node *node = malloc(sizeof *node);
        if (!node)
            abort();
        *node = (struct node){list, i};
        list = node;
    }
    struct bl_subject subject = {walk, bl_monotonic_ns, list};
    struct bl_plan plan = {300000000, 5, 10000000, 9};
    double samples_ns[9];
    return bl_measure(&subject, &plan, samples_ns).median_ns / NODES;
}

static void allocate_and_free_in_any_order(void)
{
    static void *blocks[NODES];
    for (size_t i = 0; i < NODES; i++)
        blocks[i] = malloc(sizeof(struct node));
    bl_random_shuffle(&(struct bl_random){1}, blocks, NODES, sizeof *blocks);
    for (size_t i = 0; i < NODES; i++)
        free(blocks[i]);
}

int main(void)
{
    printf("our list:   %5.1f ns a node\n", ns_per_node_of_a_new_list());
    allocate_and_free_in_any_order(); /* the next benchmark in the suite */
    printf("their list: %5.1f ns a node\n", ns_per_node_of_a_new_list());
}
