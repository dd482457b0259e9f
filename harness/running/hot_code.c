#include "harness/running/hot_code.h"

#include "harness/running/sampler.h"

#include <dlfcn.h>
#include <link.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum {
    TICK_LIMIT = 4096,
    /* Linux's number for the clock of this thread's time in user mode. libc has no name for it. */
    CLOCK_USER_TIME = -3,
};

/* The compiler's run-time library looks up an address in the unwinding table. No header says so. */
struct unwind_entry {
    uint32_t length, common_part, start, function_bytes;
};

struct unwind_bases {
    void *text, *data, *function;
};

const struct unwind_entry *_Unwind_Find_FDE(void *address, struct unwind_bases *bases);

static volatile uintptr_t addresses[TICK_LIMIT]; /* the latest ticks */
static volatile size_t tick_count;

static uintptr_t interrupted_address(const ucontext_t *context)
{
#if defined __x86_64__
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#elif defined __aarch64__
    return (uintptr_t)context->uc_mcontext.pc;
#else
    (void)context;
    return 0;
#endif
}

static void on_tick(int signal_number, siginfo_t *information, void *context)
{
    (void)signal_number;
    (void)information;
    if (bl_is_timing)
        addresses[tick_count++ % TICK_LIMIT] = interrupted_address(context);
}

void bl_hot_code_start(void)
{
    /* The timer runs out at every tick. This signal is one that programs leave alone, and that is
     * ignored if a case resets its handlers. */
    const struct itimerspec shortest = {.it_value.tv_nsec = 1, .it_interval.tv_nsec = 1};
    const struct sigaction action = {.sa_sigaction = on_tick, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGURG, ._sigev_un._tid = gettid()};
    struct sigaction earlier;
    timer_t timer;
    sigaction(SIGURG, NULL, &earlier);
    if (earlier.sa_handler != SIG_DFL || timer_create(CLOCK_USER_TIME, &event, &timer) != 0)
        return;
    sigaction(SIGURG, &action, NULL);
    timer_settime(timer, 0, &shortest, NULL);
}

bool bl_is_system_library(const char *path)
{
    static const char *const starts[] = {"/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/", "linux-"};
    for (size_t i = 0; i < BL_COUNT_OF(starts); i++)
        if (strncmp(path, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

static struct bl_function function_at(uintptr_t start, uint32_t bytes, bool built_aligned)
{
    uint32_t offset = start % BL_LINE_BYTES;
    return (struct bl_function){
        .offset = offset, .bytes = bytes, .aligned = built_aligned && offset == 0, .share = 1};
}

struct bl_hot_code bl_hot_code_seen(void (*run)(struct bl_state *state), bool built_aligned)
{
    struct bl_hot_code hot = {.ticks = tick_count < TICK_LIMIT ? tick_count : TICK_LIMIT,
                              .stand_in = function_at((uintptr_t)run, 0, built_aligned)};
    for (size_t i = 0; i < hot.ticks; i++) {
        void *address = (void *)addresses[i];
        Dl_info symbol;
        struct link_map *object;
        if (dladdr1(address, &symbol, (void **)&object, RTLD_DL_LINKMAP) &&
            bl_is_system_library(object->l_name))
            continue;
        struct unwind_bases bases;
        const struct unwind_entry *entry = _Unwind_Find_FDE(address, &bases);
        struct bl_function function = hot.stand_in;
        if (entry)
            function = function_at((uintptr_t)bases.function, entry->function_bytes, built_aligned);
        bl_layout_add(&hot.layout, function);
    }
    return hot;
}

void bl_layout_add(struct bl_layout *layout, struct bl_function function)
{
    struct bl_function *least = layout->functions;
    for (size_t i = 0; i < layout->count; i++) {
        struct bl_function *known = &layout->functions[i];
        if (known->offset == function.offset && known->bytes == function.bytes) {
            known->share += function.share;
            return;
        }
        if (known->share < least->share)
            least = known;
    }
    if (layout->count < BL_FUNCTION_LIMIT)
        layout->functions[layout->count++] = function;
    else if (least->share <= function.share)
        *least = function;
}
