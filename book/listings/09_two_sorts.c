/* Races insertion sort against qsort. With an argument, prints each round's two times instead. */
#include "book/listings/now.h"
#include "harness/statistics/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    COUNT = 5000,
};

static int items[COUNT];

static void fill_at_random(void)
{
    struct bl_random random = {1};
    for (int i = 0; i < COUNT; i++)
        items[i] = (int)bl_random_below(&random, 1000000);
}

static void insertion_sort(void)
{
    for (int i = 1; i < COUNT; i++) {
        int item = items[i], at = i;
        for (; at > 0 && items[at - 1] > item; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

static int compare(const void *left, const void *right)
{
    int a = *(const int *)left, b = *(const int *)right;
    return (a > b) - (a < b);
}

static void library_sort(void)
{
    qsort(items, COUNT, sizeof *items, compare);
}

static double mean_us(void (*sort)(void))
{
    fill_at_random();
    uint64_t start_ns = now_ns();
    for (int round = 0; round < 1000; round++)
        sort();
    return (double)(now_ns() - start_ns) / 1000 / 1e3;
}

static void print_rounds(void)
{
    void (*const sorts[])(void) = {insertion_sort, library_sort};
    uint64_t elapsed_ns[2][10];
    for (int which = 0; which < 2; which++) {
        fill_at_random();
        for (int round = 0; round < 10; round++) {
            uint64_t start_ns = now_ns();
            sorts[which]();
            elapsed_ns[which][round] = now_ns() - start_ns;
        }
    }
    for (int round = 0; round < 10; round++)
        printf("%" PRIu64 " %" PRIu64 "\n", elapsed_ns[0][round], elapsed_ns[1][round]);
}

int main(int argc, char **argv)
{
    (void)argv;
    if (argc > 1) {
        print_rounds();
        return 0;
    }
    printf("insertion sort: %6.1f µs\n", mean_us(insertion_sort));
    printf("qsort:          %6.1f µs\n", mean_us(library_sort));
}
