#include "harness/running/hot_code.h"

#include "harness/running/sampler.h"

#include <link.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    TICK_LIMIT = 4096,
    /* Linux's number for the clock of this thread's time in user mode. libc has no name for it. */
    CLOCK_USER_TIME = -3,
    /* DWARF's code for "32 bits, counted from the table", the form that linkers write. */
    OFFSETS_FROM_TABLE = 0x3b,
};

/* The section .eh_frame_hdr. Its entries are in the order of their addresses. */
struct unwind_table {
    uint8_t version, frames_form, count_form, entry_form;
    int32_t frames;
    uint32_t count;
    struct {
        int32_t start, description;
    } entries[];
};

struct unwind_description {
    uint32_t length, common_part, start, function_bytes;
};

static const struct bl_state *volatile watched;
static volatile uintptr_t addresses[TICK_LIMIT]; /* the latest ticks */
static volatile size_t tick_count;
static timer_t timer;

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
    const struct bl_state *state = watched;
    if (state && bl_is_timing(state))
        addresses[tick_count++ % TICK_LIMIT] = interrupted_address(context);
}

void bl_hot_code_start(const struct bl_state *state)
{
    /* The timer runs out at every tick. This signal is one that programs leave alone, and that is
     * ignored if a case resets its handlers. */
    const struct itimerspec shortest = {.it_value.tv_nsec = 1, .it_interval.tv_nsec = 1};
    const struct sigaction action = {.sa_sigaction = on_tick, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGURG, ._sigev_un._tid = gettid()};
    struct sigaction earlier;
    sigaction(SIGURG, NULL, &earlier);
    if (earlier.sa_handler != SIG_DFL || timer_create(CLOCK_USER_TIME, &event, &timer) != 0)
        return;
    watched = state;
    sigaction(SIGURG, &action, NULL);
    timer_settime(timer, 0, &shortest, NULL);
}

struct search {
    uintptr_t address;
    bool in_system;              /* whose libraries lie the same wherever they are used */
    struct bl_function function; /* its size is 0 until it is found */
};

static void search_table(const struct unwind_table *table, struct search *search)
{
    const char *base = (const char *)table;
    if (table->entry_form != OFFSETS_FROM_TABLE || table->count == 0)
        return;
    size_t low = 0, high = table->count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)(base + table->entries[middle].start) <= search->address)
            low = middle;
        else
            high = middle;
    }
    uintptr_t start = (uintptr_t)(base + table->entries[low].start);
    struct unwind_description description;
    memcpy(&description, base + table->entries[low].description, sizeof description);
    if (start <= search->address && search->address < start + description.function_bytes)
        search->function = (struct bl_function){.offset = start % BL_LINE_BYTES,
                                                .bytes = description.function_bytes};
}

static bool is_system_library(const char *path)
{
    static const char *const starts[] = {"/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/", "linux-"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (strncmp(path, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

static int search_object(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    struct search *search = context;
    uintptr_t table = 0;
    bool holds_address = false;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        uintptr_t start = object->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_GNU_EH_FRAME)
            table = start;
        if (start <= search->address && search->address < start + segment->p_memsz)
            holds_address = true;
    }
    if (!holds_address)
        return 0;
    search->in_system = is_system_library(object->dlpi_name);
    if (table)
        search_table((const struct unwind_table *)table, search);
    return 1;
}

struct bl_hot_code bl_hot_code_stop(void (*run)(struct bl_state *state), bool built_aligned)
{
    if (watched)
        timer_delete(timer);
    watched = NULL;
    size_t ticks = tick_count;
    struct bl_hot_code hot = {.ticks = ticks < TICK_LIMIT ? ticks : TICK_LIMIT,
                              .stand_in = {.offset = (uintptr_t)run % BL_LINE_BYTES}};
    hot.stand_in.aligned = built_aligned && hot.stand_in.offset == 0;
    for (size_t i = 0; i < hot.ticks; i++) {
        struct search search = {.address = addresses[i]};
        dl_iterate_phdr(search_object, &search);
        struct bl_function function = search.function.bytes ? search.function : hot.stand_in;
        function.aligned = built_aligned && function.offset == 0;
        function.share = 1;
        if (!search.in_system)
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
