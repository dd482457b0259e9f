#include "harness/running/profile.h"

#include "harness/statistics/summary.h"
#include "harness/support.h"

enum {
    WIDEST_WINDOW = 9,
};

static const double level_tolerance = 0.02, least_stall_share = 0.05;

/* The first batch from which a window's median is at the level. Asking for the first, and not for
 * one after which it stays there, keeps later noise from passing for warm-up. */
static size_t first_at_level(const double *per_call_ns, size_t count, size_t window,
                             double level_ns)
{
    double first_gap_ns = bl_median(per_call_ns, window) - level_ns;
    for (size_t at = 0; at + window <= count; at += 1 + at / 16) {
        double gap_ns = bl_median(per_call_ns + at, window) - level_ns;
        if (fabs(gap_ns) <= level_ns * level_tolerance || gap_ns * first_gap_ns < 0)
            return at ? at + window / 2 : 0;
    }
    return count - 1;
}

static size_t count_cold(const double *per_call_ns, size_t count, double level_ns)
{
    size_t window = count / 8 < WIDEST_WINDOW ? count / 8 : WIDEST_WINDOW;
    if (window % 2 == 0)
        window++;
    size_t cold = first_at_level(per_call_ns, count, window, level_ns);
    /* A median hides a warm-up of under half its window, and a short process times just those. */
    return cold ? cold : first_at_level(per_call_ns, window / 2 + 1, 1, level_ns);
}

/* By how much a batch overran, if it took more than three times its due. */
static double stall_ns(const struct bl_batch *batch, double level_ns)
{
    double due_ns = level_ns * (double)batch->calls, over_ns = (double)batch->timed_ns - due_ns;
    return over_ns > 2 * due_ns ? over_ns : 0;
}

static struct bl_moment first_long_stall(const struct bl_batch *batches, size_t count,
                                         double level_ns)
{
    double longest_ns = 0;
    for (size_t i = 0; i < count; i++)
        longest_ns = fmax(longest_ns, stall_ns(&batches[i], level_ns));
    while (stall_ns(batches, level_ns) < longest_ns / 2)
        batches++;
    return (struct bl_moment){.ns = batches->began.ns +
                                    (uint64_t)(level_ns * (double)batches->calls) + 1,
                              .calls = batches->began.calls + batches->calls};
}

/* The level is that of the last fifth, and of three batches or more, as one may have stalled. */
static size_t count_for_level(size_t count)
{
    if (count < 3)
        return 1;
    return count / 5 > 3 ? count / 5 : 3;
}

struct bl_profile bl_profile_of(const struct bl_batch *batches, size_t count,
                                size_t comparable_count, double waiting_share)
{
    BL_TEMPORARY double *per_call_ns = bl_allocate(comparable_count, sizeof *per_call_ns);
    for (size_t i = 0; i < comparable_count; i++)
        per_call_ns[i] = (double)batches[i].timed_ns / (double)batches[i].calls;
    size_t last = count_for_level(comparable_count);
    double level_ns = bl_median(per_call_ns + comparable_count - last, last);
    size_t warm = count_cold(per_call_ns, comparable_count, level_ns);

    double total_ns = 0, stalled_ns = 0, calls = 0;
    for (size_t i = warm; i < count; i++) {
        total_ns += (double)batches[i].timed_ns;
        stalled_ns += stall_ns(&batches[i], level_ns);
        calls += (double)batches[i].calls;
    }
    struct bl_profile profile = {.warm = warm ? batches[warm].began : (struct bl_moment){0},
                                 .level_calls =
                                     batches[comparable_count - 1 - last / 2].began.calls,
                                 .calls = batches[count - 1].began.calls + batches[count - 1].calls,
                                 .warm_mean_ns = fmax(1, total_ns) / calls};
    /* A neighbour also costs time that is not spent waiting, by emptying the caches. */
    if (stalled_ns > total_ns * (least_stall_share + waiting_share / 2))
        profile.stall = first_long_stall(batches + warm, count - warm, level_ns);
    return profile;
}
