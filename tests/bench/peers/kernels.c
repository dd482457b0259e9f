#include "tests/bench/peers/kernels.h"

#include <stddef.h>

/* Only the edited copy defines these. */
#ifndef TABLE
#define TABLE original_kernels
#define PADDING_BYTES 0
#define MORE_PER_MILLE 0
#endif

#define QUOTED(value) #value
#define SKIP(bytes) ".fill " QUOTED(bytes)

/* The edit that only moves the code, as a function that nobody calls would. Compilers put this
 * before the file's functions, whose order they may change. */
__asm__(".text\n" SKIP(PADDING_BYTES));

enum {
    ROOM = 4400
};

/* Read from memory, so that more work takes the same instructions. */
static volatile size_t length = 4 * (1000 + MORE_PER_MILLE);
static unsigned char text[ROOM] = "Some words, and then zeros", copied[ROOM];
static uint32_t numbers[ROOM] = {1, 2, 3};

static uint64_t count(void)
{
    uint64_t commas = 0;
    for (size_t i = 0, end = length; i < end; i++)
        commas += text[i] == ',';
    return commas;
}

static uint64_t sum(void)
{
    uint64_t total = 0;
    for (size_t i = 0, end = length; i < end; i++)
        total += numbers[i];
    return total;
}

static uint64_t copy(void)
{
    for (size_t i = 0, end = length; i < end; i++)
        copied[i] = (unsigned char)(text[i] + 1);
    return copied[0];
}

static uint64_t capitals(void)
{
    for (size_t i = 0, end = length; i < end; i++)
        if (text[i] >= 'a' && text[i] <= 'z')
            text[i] = (unsigned char)(text[i] - 'a' + 'A');
    return text[1];
}

/* Each step waits for the last, so this is the steady one. */
static uint64_t checksum(void)
{
    static uint32_t table[256];
    for (uint32_t byte = 1; table[255] == 0; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 8; bit++)
            remainder = remainder >> 1 ^ (remainder & 1 ? 0xedb88320 : 0);
        table[byte] = remainder;
    }
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0, end = length; i < end; i++)
        crc = table[(crc ^ text[i]) & 0xff] ^ crc >> 8;
    return ~crc;
}

static uint64_t call(void)
{
    return 1;
}

const struct kernel TABLE[KERNEL_COUNT] = {{"count", count},       {"sum", sum},
                                           {"copy", copy},         {"capitals", capitals},
                                           {"checksum", checksum}, {"call", call}};
