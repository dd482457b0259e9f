/* Lab 67: A study of your own. The comments are the rules you are graded on.
 *
 * A server keeps sets of session ids, and spends its day asking whether an id is in one. The sets
 * are sorted arrays. From what size would a hash set be faster?
 *
 *   - A set holds from 4 to 65,536 keys, which may be any different 64-bit numbers. It is built
 *     once, and only look-ups matter.
 *   - Three look-ups in four find their key. Any key is as likely as another, and they come in no
 *     order.
 *
 * Write cases for the harness, and draw_claim. `make run EX=67` runs them for real. The grader
 * times nothing. It watches what your cases do, and then hands draw_claim the results that they
 * could give on many different machines. Its checks are these:
 *
 *   cases       Each size has one group of two cases. The first times only sorted_contains, and the
 *               second only hashed_contains. Every iteration of the two makes the same number of
 *               look-ups, and they survive -O2. There are at most 16 sizes, of 1 to 262,144 keys.
 *   sizes       Wherever from 4 to 65,536 the answer lies, you have a size at or below it and one
 *               at or above it, and the larger is at most 4 times the smaller.
 *   setup       While the clock runs, no set is built or freed, and there is no call of bl_draw,
 *               rand or random. At least 100 look-ups share the cost of each bl_pause.
 *   inputs      The two rivals get the same keys, of which at most 1% are repeats. Their first
 *               4,096 timed look-ups are the same too. Of those, 60% to 90% succeed, and the
 *               failures come neither in long runs nor in a pattern shorter than 100. The look-ups
 *               do not repeat a pattern shorter than 2,000, and they find at least half of the
 *               keys, or 500. In a set of 1,000 keys or more they are in no order and try at least
 *               100 absent keys, and the present and the absent keys both fall in every quarter of
 *               the sorted array.
 *   answers     At every size the two cases give the same answer. Suppose that the hash set got two
 *               look-ups right, and then found every key, or none. The harness's check of answers,
 *               which runs one iteration, would refuse it.
 *   conclusion  from_size is what the results support; see struct claim.
 *   parts       The rest of the claim is true of your cases and those results.
 *
 * A study that concludes the same from any results earns no points, however good its cases are.
 * Groups whose names start with "explore" are yours: they are run for real, and never graded.
 *
 * Your code may not open files, use the network, run programs or start threads. A memory error,
 * such as an overrun or a read of an uninitialised variable, fails the checks of that run. All the
 * cases share 6 s of CPU time, and have 256 MiB of memory. */
#ifndef EX67_H
#define EX67_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The rivals. Each copies the keys, which may be in any order. The array is searched by halving.
 * The hash set uses SipHash, so that no visitor can choose ids that collide. */

struct sorted_set *sorted_new(const uint64_t *keys, size_t count);
__attribute__((pure)) bool sorted_contains(const struct sorted_set *set, uint64_t key);
void sorted_free(struct sorted_set *set);

struct hashed_set *hashed_new(const uint64_t *keys, size_t count);
__attribute__((pure)) bool hashed_contains(const struct hashed_set *set, uint64_t key);
void hashed_free(struct hashed_set *set);

/* What the harness found. */

enum verdict {
    NOT_SHOWN,
    FASTER,
    SLOWER,
};

/* One group: its second case, the rival, against its first, the baseline. */
struct comparison {
    const char *group;            /* as you named it, without the parameter */
    int64_t parameter;            /* from BL_SWEEP, or 0 */
    const char *baseline, *rival; /* the cases' names, without the group */
    double baseline_ns, rival_ns; /* the median time of one iteration of BL_LOOP */
    double speedup, low, high;    /* the baseline's time / the rival's, with its 95% interval */
    enum verdict verdict;         /* on the rival, allowing for the number of comparisons */
};

struct results {
    const struct comparison *comparisons; /* in the order in which you added the groups */
    size_t count;                         /* at least 1 */
    const char *processor, *compiler;     /* each under 100 bytes */
};

/* "In sets of from_size keys and at every larger size that I measured, where hit_share of look-ups
 * succeed, the hash set is at least min_speedup times as fast as baseline, under conditions." */
struct claim {
    /* The work. A size supports the claim if its verdict is FASTER and its speed-up is at least
     * min_speedup. If you like, ask that of the whole interval. from_size is the smallest of your
     * sizes for which the sentence is supported, or 0 if there is none. */
    int64_t from_size;
    double hit_share; /* a fraction, to within 0.1 of what your cases do at any size */

    /* The unit: the median time of one look-up at from_size, within 1%. Ignored if that is 0. */
    double baseline_ns, rival_ns;

    /* The baseline: the name of the case that stands for what is in use today. */
    const char *baseline;

    /* The threshold: yours to choose, from 1.05 to 1.5, but the same whatever the results are. */
    double min_speedup;

    /* The conditions: any text that holds the processor and the compiler. */
    char conditions[256];
};

struct claim draw_claim(const struct results *results);

/* The rest is the harness's interface, which book/manual_harness.md explains. Include no other
 * header for it. Cases must be added before main, as these macros do: no main of yours is run. */
#ifndef HARNESS_BENCHLINGS_H

struct bl_state {
    int64_t parameter;
    uint64_t seed;
    const void *context;
    struct bl_sampler *sampler;
};

#define BL_CASE(group, candidate) BL_ADDED(group, candidate, NULL, 0)
#define BL_SWEEP(group, candidate, ...)                                                            \
    BL_ADDED(group, candidate, ((const int64_t[]){__VA_ARGS__}),                                   \
             sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))
#define BL_ADDED(group, candidate, parameters, count)                                              \
    static void bl_case_##group##_##candidate(struct bl_state *state);                             \
    __attribute__((constructor)) static void bl_add_##group##_##candidate(void)                    \
    {                                                                                              \
        bl_add(#group, #candidate, bl_case_##group##_##candidate, NULL, parameters, count);        \
    }                                                                                              \
    static void bl_case_##group##_##candidate(struct bl_state *state)

#define BL_LOOP(state)                                                                             \
    for (uint64_t bl_left = 0; (bl_left = bl_next_batch(state, bl_left)) != 0;)                    \
        for (; bl_left != 0; bl_left--)

#define bl_sink(...)                                                                               \
    __extension__({                                                                                \
        __auto_type bl_sunk = (__VA_ARGS__);                                                       \
        __asm__ volatile("" : : "g"(bl_sunk) : "memory");                                          \
    })

#define bl_opaque(...)                                                                             \
    __extension__({                                                                                \
        __auto_type bl_hidden = (__VA_ARGS__);                                                     \
        __asm__ volatile("" : "+rm"(bl_hidden));                                                   \
        bl_hidden;                                                                                 \
    })

#define BL_MAIN()

#endif

void bl_add(const char *group, const char *candidate, void (*run)(struct bl_state *state),
            const void *context, const int64_t *parameters, size_t parameter_count);
uint64_t bl_draw(struct bl_state *state);
void bl_pause(struct bl_state *state);
void bl_resume(struct bl_state *state);
void bl_answer(struct bl_state *state, uint64_t value);
void bl_answer_bytes(struct bl_state *state, const void *bytes, size_t length);
void bl_counter(struct bl_state *state, const char *name, double value);
void bl_bytes(struct bl_state *state, uint64_t per_iteration);
void bl_items(struct bl_state *state, uint64_t per_iteration);
void bl_fail(struct bl_state *state, const char *reason);
uint64_t bl_next_batch(struct bl_state *state, uint64_t left);

#endif
