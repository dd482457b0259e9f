#include "harness/running/exchange.h"

#include "harness/running/clocks.h"
#include "harness/statistics/random.h"

#include <alloca.h>
#include <link.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/shm.h>
#include <unistd.h>

enum {
    PAGE_BYTES = 4096,
    STEP_BYTES = 16, /* the alignment of the heap and of the stack */
    /* With malloc's 8 bytes of bookkeeping, this takes two pages from the top of the heap. */
    SPACER_BYTES = 2 * PAGE_BYTES - 8,
    LARGEST_COPY_BYTES = 4 << 20, /* the luck of so many pages evens out */
};

static struct bl_exchange *request; /* NULL unless this is a fresh process */

/* Where data lies within a page decides which cache lines it straddles, and which loads seem to
 * depend on which stores. Left alone, that would follow from such accidents as the length of the
 * program's name, and favour one side in every round. So the heap and the stack begin at offsets
 * that are drawn from the round's seed: new in each round, and the same for all rivals. */
enum drawn_offset {
    HEAP_BEFORE_MAIN,
    HEAP_OF_CASE,
    STACK_OF_CASE,
};

static uintptr_t offset_for(uint64_t seed, enum drawn_offset which)
{
    /* The case's own inputs come from the plain seed. */
    struct bl_random random = {~seed - which};
    return STEP_BYTES * bl_random_below(&random, PAGE_BYTES / STEP_BYTES);
}

static void move_heap(uint64_t seed, enum drawn_offset which)
{
    /* They are never freed. Keeping them here tells a leak checker so. */
    static void *volatile spacers[HEAP_OF_CASE + 1][2];
    spacers[which][0] = malloc(SPACER_BYTES);
    uintptr_t gap = (offset_for(seed, which) - (uintptr_t)spacers[which][0]) % PAGE_BYTES;
    spacers[which][1] = malloc(SPACER_BYTES + gap);
}

/* All processes of a program share the physical pages in which Linux caches its file. Their luck in
 * the processor's caches can set two copies of one file several per cent apart, in every round.
 * Writing to a page gives this process a copy of its own, with new luck. */
__attribute__((no_sanitize("address"))) static int copy_pages(struct dl_phdr_info *object,
                                                              size_t size, void *unused)
{
    (void)size;
    (void)unused;
    uintptr_t page_bytes = (uintptr_t)getpagesize();
    for (size_t i = 0; i < object->dlpi_phnum && !bl_is_system_library(object->dlpi_name); i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        uintptr_t start = object->dlpi_addr + segment->p_vaddr;
        char *pages = (char *)(start - start % page_bytes);
        size_t length = start % page_bytes + segment->p_filesz;
        int access = PROT_READ | (segment->p_flags & PF_W ? PROT_WRITE : 0) |
                     (segment->p_flags & PF_X ? PROT_EXEC : 0);
        if (segment->p_type != PT_LOAD || length > LARGEST_COPY_BYTES ||
            mprotect(pages, length, access | PROT_WRITE) != 0)
            continue;
        for (volatile char *byte = pages; byte < pages + length; byte += page_bytes)
            *byte = *byte;
        mprotect(pages, length, access);
    }
    return 0;
}

struct bl_process bl_sample_here(const struct bl_job *job, const struct bl_build *build)
{
    move_heap(job->seed, HEAP_OF_CASE);
    uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
    bl_sink(alloca(STEP_BYTES + (frame - offset_for(job->seed, STACK_OF_CASE)) % PAGE_BYTES));
    if (!job->answer_only && !job->iterations)
        bl_hot_code_start();
    const struct bl_clock clock = bl_real_clock(job->counting);
    struct bl_process process = bl_sample(job, &clock);
    process.hot_code =
        bl_hot_code_seen(job->benchmark->run, build->function_alignment == BL_LINE_BYTES);
    if (job->counting == BL_BY_HARDWARE && clock.cpu_ns(clock.context) == 0)
        bl_process_fail(&process, BL_FAILED, "the counter of instructions was not available");
    process.cpu = sched_getcpu();
    return process;
}

static void list_cases(const struct bl_build *build, struct bl_listing *listing)
{
    const struct bl_case *cases = bl_cases(&listing->count);
    for (size_t i = 0; i < listing->count; i++)
        bl_copy_printable(listing->names[i], BL_NAME_ROOM, cases[i].name);
    if (bl_cases_problem())
        bl_copy_printable(listing->problem, sizeof listing->problem, bl_cases_problem());
    bl_copy_printable(listing->compiler, sizeof listing->compiler, build->compiler);
    if (build->flags)
        bl_copy_printable(listing->flags, sizeof listing->flags, build->flags);
    listing->optimised = build->optimised;
}

/* Two CPUs seldom run at quite the same speed, so rivals take their turns on one. The process is
 * free to move again afterwards, and its threads may use every CPU. */
static void move_to_cpu(int cpu)
{
    cpu_set_t allowed;
    if (cpu == sched_getcpu() || sched_getaffinity(0, sizeof allowed, &allowed) != 0 ||
        !CPU_ISSET((size_t)cpu, &allowed))
        return;
    free(bl_pin((uint64_t)cpu));
    sched_setaffinity(0, sizeof allowed, &allowed);
}

static void run_case(struct bl_exchange *exchange, const struct bl_build *build)
{
    struct bl_job job = exchange->job;
    size_t count;
    const struct bl_case *cases = bl_cases(&count);
    job.benchmark = NULL;
    for (size_t i = 0; i < count; i++)
        if (strcmp(cases[i].name, exchange->name) == 0)
            job.benchmark = &cases[i];
    if (!job.benchmark) {
        bl_process_fail(&exchange->process, BL_FAILED, "every process must add the same cases");
        return;
    }
    if (job.has_cpu)
        move_to_cpu(job.cpu);
    exchange->process = bl_sample_here(&job, build);
    for (size_t i = 0; i < exchange->process.sample_count; i++)
        exchange->elapsed_ns[i] = exchange->process.elapsed_ns[i];
    free(exchange->process.elapsed_ns);
}

/* This runs before main and before C++ makes its global objects, so that what they allocate moves
 * too. */
__attribute__((constructor(102))) static void take_request(void)
{
    const char *segment = getenv(BL_EXCHANGE_VARIABLE);
    if (!segment)
        return;
    request = shmat((int)strtol(segment, NULL, 10), NULL, 0);
    if ((intptr_t)request == -1) {
        perror("benchlings: cannot reach the memory that " BL_EXCHANGE_VARIABLE " names");
        exit(EXIT_FAILURE);
    }
    if (request->version != BL_EXCHANGE_VERSION || request->size_bytes != sizeof *request)
        exit(EXIT_SUCCESS); /* without an answer, which the other side explains */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    move_heap(request->job.seed, HEAP_BEFORE_MAIN);
    if (request->job.timing.samples)
        dl_iterate_phdr(copy_pages, NULL);
}

void bl_serve(const struct bl_build *build)
{
    if (!request)
        return;
    /* A program that the case starts must not take the request for its own. */
    unsetenv(BL_EXCHANGE_VARIABLE);
    if (request->name[0])
        run_case(request, build);
    else
        list_cases(build, &request->listing);
    request->answering_version = BL_EXCHANGE_VERSION;
    exit(EXIT_SUCCESS);
}
