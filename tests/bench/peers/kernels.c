#include "tests/bench/peers/kernels.h"

/* A build with more rounds is slower by a known amount. */
#ifndef CHECKSUM_ROUNDS
#define CHECKSUM_ROUNDS 1000
#endif

enum {
    TABLE_SIZE = 1 << 18,
    BYTES_A_ROUND = 4,
};

uint64_t kernel_call(void)
{
    return 1;
}

uint64_t kernel_walk(void)
{
    static uint32_t table[TABLE_SIZE], at;
    if (table[0] == 0)
        for (uint32_t i = 0; i < TABLE_SIZE; i++)
            table[i] = (i * 69069 + 1) % TABLE_SIZE;
    for (int step = 0; step < 256; step++)
        at = table[at];
    return at;
}

uint64_t kernel_checksum(void)
{
    static uint32_t table[256];
    static unsigned char text[2000 * BYTES_A_ROUND];
    /* Read from memory, so that every build has the same instructions at the same addresses. */
    static volatile int rounds = CHECKSUM_ROUNDS;
    for (uint32_t byte = 1; table[255] == 0; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 8; bit++)
            remainder = remainder >> 1 ^ (remainder & 1 ? 0xedb88320 : 0);
        table[byte] = remainder;
        text[byte * 31] = (unsigned char)byte;
    }
    uint32_t sum = UINT32_MAX;
    for (int i = 0, end = rounds * BYTES_A_ROUND; i < end; i++)
        sum = table[(sum ^ text[i]) & 0xff] ^ sum >> 8;
    return ~sum;
}
