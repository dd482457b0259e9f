/* Makes a program count its own work, by adding counters to the compiler's assembly code. Counts do
 * not depend on the machine's load, and need no hardware counter or debugger.
 *
 * The question is whether the optimised build could possibly have done what the unoptimised one
 * did. So the two builds count different things, and every doubt is settled in the program's
 * favour.
 *
 *                 unoptimised: what the source asks for     optimised: the most that was done
 *     steps       conditional branches                      instructions
 *     operations  multiplications, divisions, shifts        instructions that do more than count a
 *                 and calls such as strlen or sin           loop and update a fixed variable
 *
 * In the optimised build, a vector instruction or a call of memset counts once for each byte.
 *
 * The code, which is for x86-64, is cut into blocks that run from end to end. Each begins by adding
 * its totals to the counters. A call ends a block, since the clock may be read inside it. */
#include "grader/commands/analyst/audit/audit.h"

#include <ctype.h>

struct block {
    struct text code; /* from its first instruction on */
    unsigned steps, operations;
};

/* In a pattern, @(a|b) is either and ?(a) is optional. Both compilers put a tab
 * between an instruction and its operands. */
static bool matches(const char *line, const char *pattern)
{
    return fnmatch(pattern, line, FNM_EXTMATCH) == 0;
}

/* Leaves every register, the flags and the 128 bytes below the stack as they were. sum is an
 * address in which %r11 stands for the counter. */
static void add_to_counter(struct text *code, const char *counter, const char *sum)
{
    text_add(code,
             "\tleaq -128(%%rsp), %%rsp\n\tpushq %%r11\n"
             "\tmovq %%fs:recorder_%s@tpoff, %%r11\n\tleaq %s, %%r11\n"
             "\tmovq %%r11, %%fs:recorder_%s@tpoff\n"
             "\tpopq %%r11\n\tleaq 128(%%rsp), %%rsp\n",
             counter, sum, counter);
}

static void add_constant(struct text *code, const char *counter, unsigned amount)
{
    char sum[32];
    snprintf(sum, sizeof sum, "%u(%%r11)", amount);
    if (amount > 0)
        add_to_counter(code, counter, sum);
}

static void end_block(struct block *block, struct text *counted)
{
    if (block->code.length > 0) {
        add_constant(counted, "steps", block->steps);
        add_constant(counted, "operations", block->operations);
        text_add_bytes(counted, block->code.data, block->code.length);
    }
    text_free(&block->code);
    *block = (struct block){0};
}

static void count_unoptimised(const char *line, struct block *block)
{
    static const char library[] =
        "call*\t@(strlen|strcmp|strchr|strstr|memcmp|memchr|malloc|calloc|_Znwm|_Znam|atoi|sqrt|"
        "cbrt|pow|exp|log|log2|log10|sin|cos|tan|atan|atan2|hypot|fmod)?(f)@PLT*";
    if (line[0] == 'j' && !text_starts_with(line, "jmp"))
        block->steps++;
    /* Multiplying by a constant is how an array is indexed, and can be done by adding. */
    if ((matches(line, "?(v)@(mul|imul|div|idiv|sqrt|shr|sar|rol|ror)*") &&
         !matches(line, "imul*\t$*")) ||
        matches(line, library))
        block->operations++;
}

static unsigned bytes_at_once(const char *line)
{
    bool is_scalar = matches(line, "?(v)[!pv]*s[sd]\t*") || matches(line, "?(v)cvt?(t)s*");
    if (strstr(line, "%zmm") || strstr(line, "%ymm"))
        return strstr(line, "%zmm") ? 64 : 32;
    return strstr(line, "%xmm") && !is_scalar ? 16 : 1;
}

static void count_optimised(const char *line, struct block *block)
{
    unsigned weight = bytes_at_once(line);
    const char *address = strchr(line, '(');
    /* This is all that is left of a loop once its work has been hoisted. */
    bool is_bookkeeping = matches(line, "?(v)@(mov|add|sub|inc|dec|xor|cmp|j|nop)*") &&
                          weight == 1 && (!address || matches(address, "(%r[is]p)*"));
    block->steps += weight;
    block->operations += is_bookkeeping ? 0 : weight;
    /* The optimiser turns some loops into one of these. */
    bool calls_library = matches(line, "@(call|jmp)*\t?([*])?(__)mem@(set|cpy|move)*");
    if (calls_library || matches(line, "rep*@(movs|stos)*")) {
        const char *bytes = calls_library ? "(%r11,%rdx)" : "(%r11,%rcx,8)";
        add_to_counter(&block->code, "steps", bytes);
        add_to_counter(&block->code, "operations", bytes);
    }
}

static void add_instruction(const char *line, bool is_optimised, struct block *block,
                            struct text *counted)
{
    if (is_optimised)
        count_optimised(line, block);
    else
        count_unoptimised(line, block);
    text_add(&block->code, "\t%s\n", line);
    if (is_optimised && matches(line, "call*\t@(strlen|wcslen)*"))
        add_to_counter(&block->code, "steps", "(%r11,%rax)");
    if (matches(line, "@(j|call|ret|notrack)*"))
        end_block(block, counted);
}

/* The program's own asm statements are left as they are, and are the same in both builds. Nothing
 * jumps to the labels that are there for the debugger, so those do not end a block. */
void counting_add_counters(char *assembly, bool is_optimised, struct text *counted)
{
    struct block block = {0};
    bool in_asm_statement = false;
    for (char *line; (line = strsep(&assembly, "\n"));) {
        line += strspn(line, " \t");
        if (text_starts_with(line, "#APP") || text_starts_with(line, "#NO_APP"))
            in_asm_statement = line[1] == 'A';
        size_t word_length = strcspn(line, " \t");
        bool is_label = line[0] != '#' && word_length > 0 && line[word_length - 1] == ':';
        bool is_instruction = !is_label && isalpha((unsigned char)line[0]);
        if (is_instruction && !in_asm_statement) {
            add_instruction(line, is_optimised, &block, counted);
            continue;
        }
        if (is_optimised && in_asm_statement) {
            block.steps++; /* even an empty one stands for a turn of an unrolled loop */
            block.operations += is_instruction ? 1 : 0;
        }
        bool is_jumped_to = is_label && (line[0] != '.' || matches(line, ".L@([0-9]|BB*_)*"));
        if (is_jumped_to && !in_asm_statement)
            end_block(&block, counted);
        text_add(block.code.length > 0 ? &block.code : counted, "%s\n", line);
    }
    end_block(&block, counted);
}
