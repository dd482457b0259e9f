/* Finds the program's memory errors, with the compiler's help.
 *
 * The student's file is compiled with the address checks that were made for the Linux kernel, which
 * need no library. The compiler leaves a gap round each local and global array, and calls a
 * function here before each load and store. For every 8 bytes of memory, one "shadow" byte says
 * how many of them may be used, or which kind of gap they are. The compiler writes the shadow of
 * its stack frames. This file writes the rest, and replaces malloc so that blocks get gaps too. The
 * functions have the prefix __student_, so that `make debug` can link the real ones in their place.
 *
 * Memory that has no value yet is filled with UNSET_BYTE. An optimised program may load such memory
 * innocently, so there that only raises a suspicion. The probe (see sandbox/sandbox.h) settles it:
 * it also flags the memory in the shadow, and each store clears the flag. A load is an error if it
 * meets both the flag and the fill, since the C library stores without telling us. */
#include "grader/runtime/guest/guest.h"

#include <poll.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/socket.h>

enum {
    GRANULE = 8,
    HALF = 4,
    UNSET_BYTE = 0xFE,       /* as gcc fills local variables */
    CLANG_UNSET_BYTE = 0xAA, /* as clang does */
    MARKED_LIMIT = 1 << 20,  /* of a larger block, so much is filled or marked as freed */
    NAMES_KEPT = 64,
    SIGNED_32_BITS = 5 * 2 + 1, /* as the compilers describe the type of an index */
};

/* A shadow byte is 0, or a count of usable bytes with these flags, or a kind of gap. */
enum shadow {
    USABLE_BITS = 0x07,
    LOW_HALF_UNSET = 0x10,
    HIGH_HALF_UNSET = 0x20,
    FIRST_GAP = 0x80,
    LOCAL_GAP = 0xF2, /* the compiler uses this one and its neighbours */
    OUT_OF_SCOPE = 0xF8,
    GLOBAL_GAP = 0xF9,
    BEFORE_BLOCK = 0xFA,
    AFTER_BLOCK = 0xFB,
    FREED_BLOCK = 0xFD,
};

/* The memory that has a shadow. It stays empty under the real sanitizers, which do the checking. */
static struct region {
    uintptr_t start, size;
} stack, data, mappings;

static enum mailbox_checks checks;

static uintptr_t round_up(uintptr_t number, uintptr_t unit)
{
    return (number + unit - 1) / unit * unit;
}

static inline bool holds(struct region region, uintptr_t address)
{
    return address - region.start < region.size;
}

static inline bool has_shadow(uintptr_t address)
{
    return holds(stack, address) || holds(data, address) || holds(mappings, address);
}

static inline uint8_t *shadow_of(uintptr_t address)
{
    return (uint8_t *)(address / GRANULE + MAILBOX_SHADOW_OFFSET);
}

/* start may lie inside a granule, whose first bytes then stay usable. The end is rounded up. */
static void mark(uintptr_t start, uintptr_t end, enum shadow code)
{
    if (!has_shadow(start) || !has_shadow(end))
        return;
    if (start % GRANULE != 0)
        *shadow_of(start) = code == 0 ? 0 : start % GRANULE;
    start = round_up(start, GRANULE);
    memset(shadow_of(start), (int)code, (round_up(end, GRANULE) - start) / GRANULE);
}

static struct region give_shadow(uintptr_t start, uintptr_t end)
{
    uintptr_t first = (uintptr_t)shadow_of(start), page = (uintptr_t)getpagesize();
    first -= first % page;
    if (mmap((void *)first, (uintptr_t)shadow_of(end) + page - first, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0) == MAP_FAILED)
        __builtin_trap();
    return (struct region){.start = start, .size = end - start};
}

/* The compiler puts a gap after each global. The link puts these before the student's first. */
__attribute__((section(".data.gap"), aligned(64))) static char before_data[64];
__attribute__((section(".bss.gap"), aligned(64))) static char before_bss[64];

void memory_checks_start(enum mailbox_checks wanted)
{
    const uintptr_t mebibyte = 1 << 20, gibibyte = 1 << 30;
    uintptr_t here = (uintptr_t)__builtin_frame_address(0), mapped = (uintptr_t)guest_memory();
    checks = wanted;
    stack = give_shadow(here - 9 * mebibyte, here + mebibyte);
    data = give_shadow(0, (uintptr_t)sbrk(0) + gibibyte);
    mappings = give_shadow(mapped - gibibyte, mapped + 64 * mebibyte);
    mark((uintptr_t)before_data, (uintptr_t)before_data + sizeof before_data, GLOBAL_GAP);
    mark((uintptr_t)before_bss, (uintptr_t)before_bss + sizeof before_bss, GLOBAL_GAP);
}

/* Memory without a value. */

static struct variable {
    struct region region;
    const char *name;
} variables[NAMES_KEPT];
static size_t variable_count;

static unsigned halves_within(uintptr_t granule, uintptr_t start, uintptr_t end)
{
    return (start < granule + HALF ? LOW_HALF_UNSET : 0U) |
           (end > granule + HALF ? HIGH_HALF_UNSET : 0U);
}

static void make_unset(void *memory, size_t size)
{
    uintptr_t start = (uintptr_t)memory, end = start + MIN(size, MARKED_LIMIT);
    memset(memory, UNSET_BYTE, end - start);
    if (checks != MAILBOX_CHECK_UNSET_TOO || !has_shadow(start) || !has_shadow(end))
        return;
    for (uintptr_t granule = start - start % GRANULE; granule < end; granule += GRANULE)
        *shadow_of(granule) |= (uint8_t)halves_within(granule, start, end);
}

/* The probe's source calls this for each variable that is declared without a value. */
GUEST_API void *__declared_unset(void *variable, size_t size, const char *name)
{
    variables[variable_count++ % NAMES_KEPT] = (struct variable){{(uintptr_t)variable, size}, name};
    make_unset(variable, size);
    return NULL;
}

static _Noreturn void report_unset(uintptr_t address)
{
    for (size_t age = 1; age <= MIN(variable_count, NAMES_KEPT); age++) {
        const struct variable *variable = &variables[(variable_count - age) % NAMES_KEPT];
        if (holds(variable->region, address))
            guest_fail("reads %s`%s`, which is uninitialised: it has not been given a value",
                       variable->region.size > GRANULE ? "a part of " : "", variable->name);
    }
    guest_fail("reads %s, which is uninitialised: it has not been given a value",
               holds(stack, address) ? "a local variable" : "a part of a block from malloc");
}

/* Loads and stores. */

enum access {
    ACCESS_LOAD, /* of one value */
    ACCESS_READ, /* of bytes that may be copied without having a value */
    ACCESS_WRITE,
};

static _Noreturn void report_gap(enum shadow gap, enum access access)
{
    static const char *const places[UINT8_MAX + 1] = {
        [OUT_OF_SCOPE] = "a local variable after the end of its block",
        [GLOBAL_GAP] = "outside a global or static array",
        [BEFORE_BLOCK] = "before the start of an array that it allocated or was given",
        [AFTER_BLOCK] = "past the end of an array that it allocated or was given",
        [FREED_BLOCK] = "memory that has already been freed",
    };
    guest_fail("%s %s", access == ACCESS_WRITE ? "writes" : "reads",
               places[gap] ? places[gap] : "outside a local array or variable");
}

static bool is_all(uintptr_t start, uintptr_t end, uint8_t byte)
{
    while (start < end && *(const uint8_t *)start == byte)
        start++;
    return start == end;
}

static void check_range(uintptr_t start, size_t size, enum access access)
{
    uintptr_t end = size < UINTPTR_MAX - start ? start + size : UINTPTR_MAX;
    for (uintptr_t at = start - start % GRANULE; size > 0 && at < end && has_shadow(at);
         at += GRANULE) {
        uint8_t code = *shadow_of(at);
        if (code == 0)
            continue;
        if (code >= FIRST_GAP)
            report_gap(code, access);
        uintptr_t usable_end = at + (code & USABLE_BITS ? code & USABLE_BITS : GRANULE);
        if (MIN(end, at + GRANULE) > usable_end)
            report_gap(*shadow_of(at + GRANULE), access);

        unsigned halves = halves_within(at, start, end);
        if (access == ACCESS_WRITE)
            *shadow_of(at) &= (uint8_t)~halves;
        if (access == ACCESS_LOAD && (code & halves) == halves &&
            is_all(start - start % HALF, MIN(round_up(end, HALF), usable_end), UNSET_BYTE))
            report_unset(start);
    }
}

static inline bool looks_unset(uintptr_t address, size_t size)
{
    uint32_t value = 0, ones = 0;
    memcpy(&value, (const void *)address, MIN(size, sizeof value));
    memset(&ones, 1, MIN(size, sizeof ones));
    return value == ones * UNSET_BYTE || value == ones * CLANG_UNSET_BYTE;
}

/* The usual case must be quick: one value, in a granule that is usable throughout. */
static inline void check_value(uintptr_t address, size_t size, enum access access)
{
    if (!has_shadow(address))
        return;
    if (*shadow_of(address) != 0 || address % GRANULE + size > GRANULE)
        check_range(address, size, access);
    if (access == ACCESS_LOAD && looks_unset(address, size))
        atomic_store_explicit(&guest_mailbox->suspect, true, memory_order_relaxed);
}

#define CHECK_SIZE(size, load)                                                                     \
    GUEST_API void __student___asan_load##size##_noabort(uintptr_t address)                        \
    {                                                                                              \
        check_value(address, size, load);                                                          \
    }                                                                                              \
    GUEST_API void __student___asan_store##size##_noabort(uintptr_t address)                       \
    {                                                                                              \
        check_value(address, size, ACCESS_WRITE);                                                  \
    }
CHECK_SIZE(1, ACCESS_LOAD)
CHECK_SIZE(2, ACCESS_LOAD)
CHECK_SIZE(4, ACCESS_LOAD)
CHECK_SIZE(8, ACCESS_LOAD)
CHECK_SIZE(16, ACCESS_READ)

GUEST_API void __student___asan_loadN_noabort(uintptr_t address, size_t size)
{
    check_range(address, size, ACCESS_READ);
}

GUEST_API void __student___asan_storeN_noabort(uintptr_t address, size_t size)
{
    check_range(address, size, ACCESS_WRITE);
}

/* An index is checked against its array's type too, which also guards an array inside a struct.
 * The layouts here and of a global are the compilers'. */
struct indexing {
    const char *file;
    uint32_t line, column;
    const struct {
        uint16_t kind, width_and_sign;
        char name[];
    } * array_type, *index_type;
};

GUEST_API void __student___ubsan_handle_out_of_bounds(const struct indexing *indexing,
                                                      int64_t index)
{
    if (indexing->index_type->width_and_sign == SIGNED_32_BITS)
        index = (int32_t)index;
    guest_fail("uses index %lld, which is outside an array of type %s", (long long)index,
               indexing->array_type->name);
}

/* Globals, arrays of variable length, and frames that are left without returning. */

struct global {
    uintptr_t start, size, size_with_gap, unused[5];
};

GUEST_API void __student___asan_register_globals(const struct global *globals, size_t count)
{
    for (const struct global *global = globals; global < globals + count; global++)
        mark(global->start + global->size, global->start + global->size_with_gap, GLOBAL_GAP);
}

GUEST_API void __student___asan_unregister_globals(void)
{
}

GUEST_API void __student___asan_alloca_poison(uintptr_t start, size_t size)
{
    const uintptr_t gap = 32;
    mark(start - gap, start, LOCAL_GAP);
    mark(start + size, round_up(start + size, gap) + gap, LOCAL_GAP);
}

GUEST_API void __student___asan_allocas_unpoison(uintptr_t start, uintptr_t end)
{
    if (start < end)
        mark(start, end, 0);
}

GUEST_API void __student___asan_poison_stack_memory(uintptr_t start, size_t size)
{
    mark(start, start + size, OUT_OF_SCOPE);
}

GUEST_API void __student___asan_unpoison_stack_memory(uintptr_t start, size_t size)
{
    mark(start, start + size, 0);
    mark(start + size, start + size, LOCAL_GAP);
}

GUEST_API void __student___asan_handle_no_return(void)
{
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    if (holds(stack, here))
        mark(here, stack.start + stack.size - GRANULE, 0);
}

/* A driver may jump out of the student's code, and the compiler does not know of that. */
#define CLEAR_FRAMES_BEFORE(jump)                                                                  \
    _Noreturn void __real_##jump(jmp_buf to, int value);                                           \
    GUEST_API void __wrap_##jump(jmp_buf to, int value)                                            \
    {                                                                                              \
        __student___asan_handle_no_return();                                                       \
        __real_##jump(to, value);                                                                  \
    }
CLEAR_FRAMES_BEFORE(longjmp)
CLEAR_FRAMES_BEFORE(siglongjmp)
CLEAR_FRAMES_BEFORE(__longjmp_chk)

/* The heap. Each block lies between two gaps inside one from the C library. A freed block is held
 * back for a while, so that a late use finds it still marked. */

enum {
    BLOCK_ALIGNMENT = 16,
    WIDEST_GAP = 1024,
    HELD_BLOCKS = 256,
    HELD_BYTES = 4 << 20,
    LIVE = 0x4556494c,
    FREED = 0x45455246,
};

/* The end of the gap before a block. */
struct header {
    char *outer;
    size_t size, room; /* realloc may grow the block up to its room */
    uint32_t gap, state;
};

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

/* NULL for what is not a block of ours, as are those that the C library made as it started. */
static struct header *header_of(void *block)
{
    struct header *header = block && checks ? (struct header *)block - 1 : NULL;
    if (header && header->state == FREED)
        guest_fail("frees or resizes memory that has already been freed");
    return header && header->state == LIVE ? header : NULL;
}

static void mark_end(const struct header *header, enum shadow code)
{
    uintptr_t end = (uintptr_t)(header + 1) + header->size;
    mark(end, end + header->gap, code);
}

static void *allocate(size_t size, size_t room, size_t alignment, bool zeroed)
{
    size_t gap = round_up(MAX(MIN(size, WIDEST_GAP), sizeof(struct header)), BLOCK_ALIGNMENT);
    size_t total = MIN(room, SIZE_MAX / 4) + 2 * gap + alignment;
    char *outer = zeroed ? __real_calloc(1, total) : __real_malloc(total);
    if (!outer)
        return NULL;
    uintptr_t start = round_up((uintptr_t)outer + gap, alignment);
    struct header *header = (struct header *)start - 1;
    *header = (struct header){outer, size, room, (uint32_t)gap, LIVE};
    mark((uintptr_t)outer, start, BEFORE_BLOCK);
    mark_end(header, AFTER_BLOCK);
    if (!zeroed)
        make_unset(header + 1, size);
    return header + 1;
}

static void mark_contents(const struct header *header, enum shadow code)
{
    uintptr_t start = (uintptr_t)(header + 1);
    mark(start, start + MIN(header->size, MARKED_LIMIT), code);
}

static void release(struct header *header)
{
    mark((uintptr_t)header->outer, (uintptr_t)(header + 1), 0);
    mark_contents(header, 0);
    mark_end(header, 0);
    __real_free(header->outer);
}

GUEST_API void __wrap_free(void *block)
{
    static struct header *held[HELD_BLOCKS];
    static size_t oldest, next, held_bytes;
    struct header *header = header_of(block);
    if (!header) {
        __real_free(block);
        return;
    }
    header->state = FREED;
    mark_contents(header, FREED_BLOCK);
    held[next++ % HELD_BLOCKS] = header;
    held_bytes += header->room;
    while (next - oldest == HELD_BLOCKS || held_bytes > HELD_BYTES) {
        struct header *old = held[oldest++ % HELD_BLOCKS];
        held_bytes -= old->room;
        release(old);
    }
}

GUEST_API void *__wrap_malloc(size_t size)
{
    return checks ? allocate(size, size, BLOCK_ALIGNMENT, false) : __real_malloc(size);
}

GUEST_API void *__wrap_calloc(size_t count, size_t size)
{
    size_t total;
    if (!checks || __builtin_mul_overflow(count, size, &total))
        return __real_calloc(count, size);
    return allocate(total, total, BLOCK_ALIGNMENT, true);
}

/* A block that moves gets room to spare, or growing it by one item at a time would take ages. */
GUEST_API void *__wrap_realloc(void *block, size_t size)
{
    struct header *header = header_of(block);
    if (!header)
        return block ? __real_realloc(block, size) : __wrap_malloc(size);
    size_t kept = MIN(size, header->size);
    if (size > kept && size <= header->room) {
        mark_end(header, 0);
        header->size = size;
        mark_end(header, AFTER_BLOCK);
        if (kept < MARKED_LIMIT)
            make_unset((char *)block + kept, MIN(size, MARKED_LIMIT) - kept);
        return block;
    }
    size_t room = size + MIN(size / 2, SIZE_MAX - size);
    void *moved = size > 0 ? allocate(size, room, BLOCK_ALIGNMENT, false) : NULL;
    if (moved)
        memcpy(moved, block, kept);
    if (moved || size == 0)
        __wrap_free(block);
    return moved;
}

GUEST_API void *__student_aligned_alloc(size_t alignment, size_t size)
{
    return allocate(size, size, MAX(MIN(alignment, SIZE_MAX / 4), BLOCK_ALIGNMENT), false);
}

GUEST_API size_t __student_malloc_usable_size(void *block)
{
    const struct header *header = header_of(block);
    return header ? header->size : 0;
}

/* The C library's own code is not checked, so the student's calls of these come here first. */

GUEST_API void *__student_memmove(void *to, const void *from, size_t size)
{
    check_range((uintptr_t)from, size, ACCESS_READ);
    check_range((uintptr_t)to, size, ACCESS_WRITE);
    return memmove(to, from, size);
}

GUEST_API void *__student_memcpy(void *to, const void *from, size_t size)
    __attribute__((alias("__student_memmove")));

GUEST_API void *__student_memset(void *to, int byte, size_t size)
{
    check_range((uintptr_t)to, size, ACCESS_WRITE);
    return memset(to, byte, size);
}

GUEST_API void __student_qsort(void *items, size_t count, size_t size,
                               int (*compare)(const void *, const void *))
{
    check_range((uintptr_t)items, count * size, ACCESS_READ);
    qsort(items, count, size, compare);
}

GUEST_API size_t __student_strlen(const char *string)
{
    size_t length = strlen(string);
    check_range((uintptr_t)string, length + 1, ACCESS_READ);
    return length;
}

GUEST_API char *__student_strcpy(char *to, const char *from)
{
    return __student_memmove(to, from, strlen(from) + 1);
}

GUEST_API char *__student_strcat(char *to, const char *from)
{
    __student_strcpy(to + strlen(to), from);
    return to;
}

GUEST_API int __student_sprintf(char *to, const char *format, ...)
{
    va_list values, again;
    va_start(values, format);
    va_copy(again, values);
    size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    check_range((uintptr_t)to, size, ACCESS_WRITE);
    int length = vsnprintf(to, size, format, again);
    va_end(again);
    va_end(values);
    return length;
}

GUEST_API ssize_t __student_write(int fd, const void *from, size_t size)
{
    check_range((uintptr_t)from, size, ACCESS_READ);
    return write(fd, from, size);
}

/* To ask for more than fits does no harm, unless more comes. */
GUEST_API ssize_t __student_read(int fd, void *to, size_t size)
{
    ssize_t got = read(fd, to, size);
    check_range((uintptr_t)to, got > 0 ? (size_t)got : 0, ACCESS_WRITE);
    return got;
}

/* What some calls compile to under _FORTIFY_SOURCE. The grader turns that off, but a source or a
 * compiler's wrapper can turn it on again. The C library's versions reach their work by private
 * names, and so would escape the machine and the drivers. */

GUEST_API ssize_t __student___read_chk(int fd, void *to, size_t size)
    __attribute__((alias("__student_read")));

GUEST_API ssize_t __student___recv_chk(int fd, void *to, size_t size, size_t room, int flags)
{
    (void)room;
    return recv(fd, to, size, flags);
}

GUEST_API size_t __student___fread_chk(void *to, size_t room, size_t size, size_t count,
                                       FILE *stream)
{
    (void)room;
    return fread(to, size, count, stream);
}

GUEST_API int __student___poll_chk(struct pollfd *fds, nfds_t count, int timeout_ms)
{
    return poll(fds, count, timeout_ms);
}

GUEST_API int __student___ppoll_chk(struct pollfd *fds, nfds_t count,
                                    const struct timespec *timeout, const sigset_t *mask)
{
    return ppoll(fds, count, timeout, mask);
}
