/* The benchlings harness, for C and C++ under gcc or clang on Linux. This is its only public
 * header; link with libbenchlings.a, -lcjson and -lm. book/manual_harness.md is the guide.
 *
 *     BL_CASE(parse, strtol)
 *     {
 *         long number = 0;                 // set-up: once in each process, not timed
 *         BL_LOOP(state)
 *             bl_sink(number = strtol(bl_opaque("2718"), NULL, 10));
 *         bl_answer(state, (uint64_t)number);
 *     }
 *     BL_MAIN()
 *
 * Cases of one group are rivals. The first is the baseline: the others must give its answers, and
 * are compared with it in interleaved rounds of fresh processes. */
#ifndef HARNESS_BENCHLINGS_H
#define HARNESS_BENCHLINGS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct bl_state {
    int64_t parameter;          /* one of BL_SWEEP's values, or 0 */
    uint64_t seed;              /* for making inputs: new in each round, shared by all rivals */
    const void *context;        /* as given to bl_add */
    struct bl_sampler *sampler; /* the harness's own */
};

/* Opens the definition of a case, whose body can use `state`. Both arguments are bare words. */
#define BL_CASE(group, candidate)                                                                  \
    static void bl_case_##group##_##candidate(struct bl_state *state);                             \
    BL_BEFORE_MAIN(bl_add_##group##_##candidate)                                                   \
    {                                                                                              \
        bl_add(#group, #candidate, bl_case_##group##_##candidate, NULL, NULL, 0);                  \
    }                                                                                              \
    static void bl_case_##group##_##candidate(struct bl_state *state)

/* The same, once for each of the whole numbers that follow. Rivals meet at equal parameters. */
#define BL_SWEEP(group, candidate, ...)                                                            \
    static void bl_case_##group##_##candidate(struct bl_state *state);                             \
    BL_BEFORE_MAIN(bl_add_##group##_##candidate)                                                   \
    {                                                                                              \
        const int64_t values[] = {__VA_ARGS__};                                                    \
        bl_add(#group, #candidate, bl_case_##group##_##candidate, NULL, values,                    \
               sizeof values / sizeof values[0]);                                                  \
    }                                                                                              \
    static void bl_case_##group##_##candidate(struct bl_state *state)

/* Times the statement that follows, as often as the harness needs. A case has exactly one such
 * loop; leaving it with break or return fails the case. */
#define BL_LOOP(state)                                                                             \
    for (uint64_t bl_left = 0; (bl_left = bl_next_batch(state, bl_left)) != 0;)                    \
        for (; bl_left != 0; bl_left--)

/* Makes the compiler compute a value of any type, and finish every store that it points to. A large
 * object is not copied. */
#define bl_sink(...) BL_SINK((__VA_ARGS__))

/* The value, about which the compiler then knows nothing. Use it inside the loop. Only a plain
 * value of up to 64 bytes is copied. Any other object is given back in place, so in C it must be
 * one that has an address, and not a function's result. */
#define bl_opaque(...) BL_OPAQUE((__VA_ARGS__))

/* Defines main. A main of your own ends with `return bl_main(argc, argv)` instead; whatever it
 * does before that, it does again in every process. */
#define BL_MAIN()                                                                                  \
    int main(int argc, char **argv)                                                                \
    {                                                                                              \
        return bl_main(argc, argv);                                                                \
    }

/* Adds a case for each parameter, or a single case if there are none. The names are copied. */
void bl_add(const char *group, const char *candidate, void (*run)(struct bl_state *state),
            const void *context, const int64_t *parameters, size_t parameter_count);

/* The next number of the sequence that state->seed starts. */
uint64_t bl_draw(struct bl_state *state);

/* Stop and restart the clock inside the loop, around set-up that every iteration needs. */
void bl_pause(struct bl_state *state);
void bl_resume(struct bl_state *state);

/* State what the work produced, after the loop and as often as needed. Before any timing, each
 * rival runs one iteration on each of three seeds, and these answers must match. */
void bl_answer(struct bl_state *state, uint64_t value);
void bl_answer_bytes(struct bl_state *state, const void *bytes, size_t length);

/* Reports a figure beside the times, such as bytes per entry. At most 8, named in 31 bytes. */
void bl_counter(struct bl_state *state, const char *name, double value);

/* State how much one iteration handles. The report gives the rate, and warns if rivals differ. */
void bl_bytes(struct bl_state *state, uint64_t per_iteration);
void bl_items(struct bl_state *state, uint64_t per_iteration);

/* Fails the case with a reason. Return from the case afterwards. */
void bl_fail(struct bl_state *state, const char *reason);

/* What follows serves the macros above. */

struct bl_build {
    const char *compiler, *flags; /* flags is NULL if unknown */
    int optimised;
    int function_alignment; /* 64, or 0 if it is less */
};

uint64_t bl_next_batch(struct bl_state *state, uint64_t left);
int bl_run_program(int argc, char **argv, const struct bl_build *build);

#ifdef __cplusplus
}
#endif

/* Opens a function that runs before main. Under -flto gcc runs constructors last first, which would
 * change the baseline, but it keeps these entries in the order of the source. */
#ifdef __clang__
#define BL_IN_ORDER used
#else
#define BL_IN_ORDER used, no_reorder
#endif
#define BL_BEFORE_MAIN(name)                                                                       \
    static void name(void);                                                                        \
    __attribute__((BL_IN_ORDER, section(".init_array"))) static void (*name##_entry)(void) = name; \
    static void name(void)

/* A program cannot see its own flags, so the build passes them: -DBL_FLAGS='"-O2"'. */
#ifndef BL_FLAGS
#define BL_FLAGS NULL
#endif
#ifdef __clang__
#define BL_COMPILER "clang " __clang_version__
#else
#define BL_COMPILER "gcc " __VERSION__
#endif
#ifdef __OPTIMIZE__
#define BL_OPTIMISED 1
#else
#define BL_OPTIMISED 0
#endif

/* These two are far shorter than 64 bytes. If both start at a multiple of that, the compiler was
 * told to align functions. */
static inline int bl_first_mark(void)
{
    return 1;
}

static inline int bl_second_mark(void)
{
    return 2;
}

/* Returns 0, or 1 if a case failed, or 2 for wrong usage or a file that cannot be written. With
 * --fail-on-regression, 1 is a slower rival and a failed case is 2. */
static inline int bl_main(int argc, char **argv)
{
    const int aligned = (uintptr_t)bl_first_mark % 64 == 0 && (uintptr_t)bl_second_mark % 64 == 0;
    const struct bl_build build = {BL_COMPILER, BL_FLAGS, BL_OPTIMISED, aligned ? 64 : 0};
    return bl_run_program(argc, argv, &build);
}

/* A value that fits a register stays in one, so that neither helper costs a store. */
__attribute__((always_inline)) static inline void bl_sink_bytes(const void *bytes, size_t size)
{
    uintptr_t word = 0;
    if (size <= sizeof word)
        __builtin_memcpy(&word, bytes, size <= sizeof word ? size : 0);
    else
        word = (uintptr_t)bytes;
    __asm__ volatile("" : : "r"(word) : "memory");
}

__attribute__((always_inline)) static inline void bl_hide_bytes(void *bytes, size_t size)
{
    uintptr_t word = 0;
    if (size > sizeof word) {
        __asm__ volatile("" : : "r"(bytes) : "memory");
        return;
    }
    __builtin_memcpy(&word, bytes, size <= sizeof word ? size : 0);
    __asm__ volatile("" : "+r"(word));
    __builtin_memcpy(bytes, &word, size <= sizeof word ? size : 0);
}

#ifdef __cplusplus
extern "C++" {
#include <type_traits>

template <class T>
using bl_is_small =
    std::integral_constant<bool, std::is_trivially_copyable<T>::value && sizeof(T) <= 64>;

template <class T, typename std::enable_if<bl_is_small<T>::value, int>::type = 0>
__attribute__((always_inline)) inline T bl_hide(T value)
{
    bl_hide_bytes(__builtin_addressof(value), sizeof value);
    return value;
}

/* T is a reference for a named object. A temporary is moved. */
template <class T,
          typename std::enable_if<!bl_is_small<typename std::decay<T>::type>::value, int>::type = 0>
__attribute__((always_inline)) inline T bl_hide(T &&value)
{
    auto *address = __builtin_addressof(value);
    __asm__ volatile("" : "+r"(address) : : "memory");
    return static_cast<T &&>(*address);
}
}

#define BL_OPAQUE(value) bl_hide(value)
#define BL_SINK(value)                                                                             \
    __extension__({                                                                                \
        const auto &bl_sunk = value;                                                               \
        bl_sink_bytes(&bl_sunk, sizeof(__typeof__(bl_sunk)));                                      \
    })

#else

/* The type of a value, with an array as a pointer. */
#define BL_TYPE_OF(value) __typeof__((void)0, value)

/* Whether it is a struct or a union (classes 12 and 13) of over so many bytes. */
#define BL_IS_OVER(bytes, value)                                                                   \
    (__builtin_classify_type(value) / 2 == 6 && sizeof(BL_TYPE_OF(value)) > (bytes))

__attribute__((always_inline)) static inline void *bl_hide_address(const volatile void *object)
{
    void *address;
    __asm__ volatile("" : "=r"(address) : "0"(object) : "memory");
    return address;
}

/* Both arms of the choice must compile, so a small value lends the first arm a byte to point to.
 * The compiler quotes the second line when it refuses a large value that has no address. */
#define BL_ADDRESS_IF_LARGE(value)                                                                 \
    &/* store a large result in a variable, and pass that to bl_opaque */ __builtin_choose_expr(   \
        BL_IS_OVER(64, value), value, ""[0])

#define BL_OPAQUE(value)                                                                           \
    __extension__ __builtin_choose_expr(                                                           \
        BL_IS_OVER(64, value), *(BL_TYPE_OF(value) *)bl_hide_address(BL_ADDRESS_IF_LARGE(value)),  \
        ({                                                                                         \
            __auto_type bl_hidden = value;                                                         \
            bl_hide_bytes(&bl_hidden, sizeof(__typeof__(bl_hidden)));                              \
            bl_hidden;                                                                             \
        }))

/* C cannot take the address of every value, so a large one goes to the asm statement as it is. gcc
 * leaves it in place only as a memory operand, and accepts a function's result as one only from an
 * arm of a conditional. */
#ifdef __clang__
#define BL_IN_PLACE(value) "g"(value)
#else
#define BL_IN_PLACE(value) "m"(bl_always ? value : *(BL_TYPE_OF(value) *)0)
#endif
#define BL_SINK(value)                                                                             \
    __extension__ __builtin_choose_expr(                                                           \
        BL_IS_OVER(16, value), ({                                                                  \
            __attribute__((unused)) int bl_always = 1;                                             \
            __asm__ volatile("" : : BL_IN_PLACE(value) : "memory");                                \
        }),                                                                                        \
        ({                                                                                         \
            __auto_type bl_sunk = value;                                                           \
            bl_sink_bytes(&bl_sunk, sizeof(__typeof__(bl_sunk)));                                  \
        }))

#endif

#endif
