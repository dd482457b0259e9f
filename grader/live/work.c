/* The real machine: its clock, its processes, and work for it to do. */
#include "grader/live/live.h"

#include <err.h>
#include <sys/mman.h>

static pid_t first_process;

__attribute__((constructor)) static void begin(void)
{
    first_process = getpid();
    setvbuf(stdout, NULL, _IOLBF, 0); /* or a child would inherit lines and print them again */
}

void live_stop_escapee(void)
{
    if (getpid() == first_process)
        return;
    printf("A child returned from your function. End it with _exit.\n");
    _exit(0);
}

uint64_t live_now(void)
{
    return bl_monotonic_ns(NULL);
}

double live_since_ns(uint64_t start_ns)
{
    return (double)(live_now() - start_ns);
}

double live_time_ns(uint64_t (*kernel)(void))
{
    uint64_t start_ns = live_now();
    live_sink = kernel();
    return live_since_ns(start_ns);
}

void live_stall(uint64_t length_ns)
{
    for (uint64_t start_ns = live_now(); live_now() - start_ns < length_ns;)
        continue;
}

void *live_shared(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        err(EXIT_FAILURE, "cannot share memory");
    return memory;
}

enum {
    TABLE_SIZE = 1 << 20,
    CACHE_SIZE = 1 << 16,
    MISS_STEPS = 1000,
    LOOKUPS = 100,
    SORTED_COUNT = 1000,
};

volatile uint64_t live_sink;

static uint64_t next(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state >> 33;
}

uint64_t live_hash(void)
{
    static unsigned char bytes[64];
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < sizeof bytes; i++)
        hash = (hash ^ bytes[i]) * 0x100000001b3U;
    bytes[0] = (unsigned char)hash;
    return hash;
}

uint64_t live_lazy_table(void)
{
    static uint64_t table[TABLE_SIZE];
    static bool built;
    for (size_t i = 0; !built && i < TABLE_SIZE; i++)
        table[i] = next();
    built = true;
    uint64_t sum = 0;
    for (size_t i = 0; i < LOOKUPS; i++)
        sum += table[next() % TABLE_SIZE];
    return sum;
}

uint64_t live_filling_cache(void)
{
    static uint64_t cache[CACHE_SIZE];
    uint64_t sum = 0;
    for (size_t i = 0; i < LOOKUPS; i++) {
        uint64_t *entry = &cache[next() % CACHE_SIZE];
        bool is_miss = *entry == 0;
        for (int step = 0; is_miss && step < MISS_STEPS; step++)
            *entry += next();
        sum += *entry;
    }
    return sum;
}

uint64_t live_spin(uint64_t steps)
{
    uint64_t state = live_sink;
    for (uint64_t i = 0; i < steps; i++)
        state = (state ^ i) * 0x9e3779b97f4a7c15U;
    return live_sink = state;
}

int live_compare(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

uint64_t live_sort(void)
{
    uint64_t numbers[SORTED_COUNT];
    for (size_t i = 0; i < SORTED_COUNT; i++)
        numbers[i] = next();
    qsort(numbers, SORTED_COUNT, sizeof *numbers, live_compare);
    return numbers[SORTED_COUNT / 2];
}
