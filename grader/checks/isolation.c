#include "grader/checks/isolation.h"

/* Both return KERNEL_LIMIT if there is none. */
static unsigned other_than(const uint64_t *calls, unsigned kernel)
{
    unsigned other = 0;
    while (other < KERNEL_LIMIT && (other == kernel || calls[other] == 0))
        other++;
    return other;
}

static unsigned first_case(const struct process_facts *process)
{
    return other_than(process->calls, KERNEL_LIMIT);
}

static struct finding ran_in_the_caller(const struct run *run)
{
    unsigned first = first_case(&run->processes[0]);
    if (first == KERNEL_LIMIT)
        return NO_FINDING;
    if (run->process_count == 1)
        return finding_of("same_process",
                          "No process was started: every case ran in the caller's. Each then "
                          "inherits the heap and the caches that the one before left behind, so "
                          "the order of the cases changes the results.");
    return finding_of("parent_ran_a_case",
                      "cases[%u] was called %s in the parent. A child is a copy of its parent, so "
                      "every later one starts with what that left behind.",
                      first, AS_MANY(run->processes[0].calls[first], "time"));
}

static struct finding unfresh_case(const struct run *run, unsigned kernel)
{
    size_t hosts = 0;
    for (size_t i = 1; i < run->process_count; i++) {
        const struct process_facts *process = &run->processes[i];
        if (process->calls[kernel] == 0)
            continue;
        hosts++;
        unsigned neighbour = other_than(process->calls, kernel);
        unsigned ancestor = other_than(process->inherited, kernel);
        if (neighbour < KERNEL_LIMIT)
            return finding_of("shared_child",
                              "cases[%u] and cases[%u] ran in the same child. The parent stays "
                              "clean, but the later case still inherits the earlier one's mess.",
                              kernel, neighbour);
        if (ancestor < KERNEL_LIMIT)
            return finding_of("inherited",
                              "cases[%u] ran in a copy of a process that had run cases[%u], so it "
                              "began with that mess. Fork every child from the clean parent.",
                              kernel, ancestor);
    }
    if (hosts == 0)
        return finding_first(isolation_escaped(run),
                             finding_of("skipped", "cases[%u] was never called.", kernel));
    if (hosts > 1)
        return finding_of("several_processes",
                          "cases[%u] ran in %zu processes; it gets exactly one.", kernel, hosts);
    return NO_FINDING;
}

struct finding isolation_unfresh(const struct run *run, unsigned case_count)
{
    struct finding finding = ran_in_the_caller(run);
    for (unsigned kernel = 0; kernel < case_count && !finding.mistake; kernel++)
        finding = unfresh_case(run, kernel);
    return finding;
}

static bool descends_from(const struct run *run, size_t process, size_t ancestor)
{
    while (process > ancestor)
        process = run->processes[process].parent;
    return process == ancestor;
}

/* Work may be done by a grandchild, so every link up to the common ancestor must have been reaped.
 */
static bool was_over_before(const struct run *run, size_t earlier, size_t later)
{
    for (size_t i = earlier; !descends_from(run, later, i); i = run->processes[i].parent)
        if (run->processes[i].reaped_at == 0 ||
            run->processes[i].reaped_at > run->processes[later].forked_at)
            return false;
    return true;
}

struct finding isolation_overlapped(const struct run *run)
{
    size_t earlier = 0;
    for (size_t later = 1; later < run->process_count; later++) {
        if (first_case(&run->processes[later]) == KERNEL_LIMIT)
            continue;
        bool is_reaped = run->processes[earlier].reaped_at > 0;
        if (!was_over_before(run, earlier, later))
            return finding_of(is_reaped ? "at_once" : "never_waited",
                              "Child %zu was started before child %zu had been waited for. "
                              "Children that run side by side share the cores, the caches and the "
                              "memory bus, so each one's figure depends on the others.%s",
                              later, earlier,
                              is_reaped ? "" : " No wait ever returned the earlier child.");
        earlier = later;
    }
    return NO_FINDING;
}

struct finding isolation_unreaped(const struct run *run)
{
    for (size_t i = 1; i < run->process_count; i++)
        if (run->processes[i].reaped_at == 0)
            return finding_of("zombie",
                              "Child %zu of %zu was never waited for. Until it is, you cannot know "
                              "that it has ended or how, and it stays behind as a zombie.",
                              i, run->process_count - 1);
    return NO_FINDING;
}

struct finding isolation_escaped(const struct run *run)
{
    bool escaped = false, worked = false;
    for (size_t i = 1; i < run->process_count; i++) {
        escaped |= run->processes[i].escaped;
        worked |= first_case(&run->processes[i]) < KERNEL_LIMIT;
    }
    if (!escaped)
        return NO_FINDING;
    if (!worked)
        return finding_of(
            "child_skipped_its_work",
            "A child returned from your function, and no child ever called the work that it was "
            "started for. So the code meant for the child was not reached. Look at how you test "
            "what fork returned: it is 0 in the child.");
    return finding_of("child_returned",
                      "A child returned from your function, so two processes carried on with the "
                      "caller's program. End each child with _exit.");
}
