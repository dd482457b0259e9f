/* Why an interval of exercise 26 is wrong. Each wrong bootstrap is run on the same timings, with
 * draw_index from the same seed, and is named only if it ends where the student's does. One who
 * draws in another way may get the evidence alone. */
#include "checks.h"

typedef double summary_fn(const double *values, size_t count);

static double upper_middle(const double *values, size_t count)
{
    double sorted[MAX_PROCESSES + MAX_ITERATIONS];
    bl_sort(memcpy(sorted, values, count * sizeof *values), count);
    return sorted[count / 2];
}

static double middle_as_it_came(const double *values, size_t count)
{
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static const char one_middle[] = "That is what the upper of the two middle values gives. The "
                                 "median of an even count is the mean of both.";

static const struct method {
    struct explained explained;
    summary_fn *of_a_process, *of_a_resample; /* NULL for the median */
    double tail;                              /* left out at each end */
} methods[] = {
    {{.id = "processes",
      .mistake = "mean_of_a_process",
      .explanation = "That is what the processes' means give, and one slow iteration drags a mean "
                     "along. Take each one's median."},
     .of_a_process = bl_mean,
     .tail = 0.025},
    {{.id = "processes", .mistake = "one_middle", .explanation = one_middle},
     .of_a_process = upper_middle,
     .tail = 0.025},
    {{.id = "processes",
      .mistake = "unsorted_iterations",
      .explanation = "That is what the middle of each process's iterations gives if they are not "
                     "sorted first."},
     .of_a_process = middle_as_it_came,
     .tail = 0.025},
    {{.id = "tails",
      .mistake = "mean_of_a_resample",
      .explanation =
          "That is what comes of summing up each resample by its mean. Take its median."},
     .of_a_resample = bl_mean,
     .tail = 0.025},
    {{.id = "tails", .mistake = "one_middle", .explanation = one_middle},
     .of_a_resample = upper_middle,
     .tail = 0.025},
    {{.id = "tails",
      .mistake = "too_narrow",
      .explanation =
          "That leaves out 5% of the resamples' medians at each end. The two ends share the 5%."},
     .tail = 0.05},
    {{.id = "tails",
      .mistake = "too_wide",
      .explanation =
          "Those are the most extreme of the resamples' medians. Leave out 2.5% at each end."},
     .tail = 0},
};

static void resample(const struct method *method, const struct timings *timings, struct call call,
                     double *reruns_ns)
{
    size_t n = timings->processes;
    double values_ns[MAX_PROCESSES], drawn_ns[MAX_PROCESSES];
    for (size_t p = 0; p < n; p++)
        values_ns[p] = (method->of_a_process ? method->of_a_process
                                             : bl_median)(timings->ns[p], timings->iterations);
    for (size_t r = 0; r < call.resamples; r++) {
        for (size_t i = 0; i < n; i++)
            drawn_ns[i] = values_ns[draw_index(&call.seed, n)];
        reruns_ns[r] = (method->of_a_resample ? method->of_a_resample : bl_median)(drawn_ns, n);
    }
    bl_sort(reruns_ns, call.resamples);
}

double first_resample_ns(const struct timings *timings, uint64_t seed)
{
    double median_ns;
    resample(&(struct method){0}, timings, (struct call){.resamples = 1, .seed = seed}, &median_ns);
    return median_ns;
}

/* Within a few places of that index, which allows for every way to round a rank. */
static bool lies_at(const double *sorted, size_t count, double index, double places, double value)
{
    double low = sorted[(size_t)fmax(index - places, 0)],
           high = sorted[(size_t)fmin(index + places, (double)count - 1)];
    return numbers_agree(value, low) || numbers_agree(value, high) || (low < value && value < high);
}

static bool reproduces(const struct method *method, const struct timings *timings, struct call call,
                       struct interval given)
{
    double *reruns_ns = memory_new(call.resamples, sizeof *reruns_ns),
           count = (double)call.resamples;
    resample(method, timings, call, reruns_ns);
    bool does =
        lies_at(reruns_ns, call.resamples, count * method->tail, 2, given.low_ns) &&
        lies_at(reruns_ns, call.resamples, count * (1 - method->tail) - 1, 2, given.high_ns);
    free(reruns_ns);
    return does;
}

/* By the textbook's formula, or by a bootstrap over the iterations. Whatever its generator, that
 * ends 0.98 sqrt(n) ranks to each side of their middle. */
static bool pools_the_iterations(const struct timings *timings, struct interval given)
{
    size_t count = timings->processes * timings->iterations;
    double *all_ns = memory_new(count, sizeof *all_ns), n = (double)count, squares = 0;
    for (size_t i = 0; i < count; i++)
        all_ns[i] = timings->ns[i / timings->iterations][i % timings->iterations];
    bl_sort(all_ns, count);
    double mean_ns = bl_mean(all_ns, count), median_ns = middle_as_it_came(all_ns, count),
           about_median = 0;
    for (size_t i = 0; i < count; i++) {
        squares += pow(all_ns[i] - mean_ns, 2);
        about_median += pow(all_ns[i] - median_ns, 2);
    }
    double margin_ns = (given.high_ns - given.low_ns) / 2;
    bool does = numbers_within(margin_ns, 1.96 * sqrt(squares) / n, 0.003) ||
                numbers_within(margin_ns, 1.96 * sqrt(about_median) / n, 0.003) ||
                (lies_at(all_ns, count, n / 2 - 0.98 * sqrt(n), 2, given.low_ns) &&
                 lies_at(all_ns, count, n / 2 + 0.98 * sqrt(n), 2, given.high_ns));
    free(all_ns);
    return does;
}

struct explained explain_interval(const struct timings *timings, struct call call,
                                  struct interval given)
{
    if (timings->processes * timings->iterations > 100 && pools_the_iterations(timings, given))
        return (struct explained){
            .id = "processes",
            .mistake = "iterations_as_evidence",
            .explanation = "That is the interval of all the iterations, pooled. They share their "
                           "process's luck, so counting each as evidence makes it far too narrow."};
    struct explained found = {0};
    for (const struct method *method = methods; method < methods + COUNT_OF(methods); method++) {
        if (!reproduces(method, timings, call, given))
            continue;
        if (found.id)
            return (struct explained){0};
        found = method->explained;
    }
    return found;
}
