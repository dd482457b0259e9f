#include "grader/sandbox/mappings.h"

#include "grader/base/memory.h"
#include "grader/base/text.h"
#include "grader/sandbox/process.h"

#include <inttypes.h>
#include <stdlib.h>

static void add(struct mappings *mappings, struct mapping mapping)
{
    mappings->items = memory_grow(mappings->items, mappings->count, sizeof *mappings->items);
    mappings->items[mappings->count++] = mapping;
}

void mappings_note(struct mappings *mappings, pid_t pid, uid_t owner)
{
    FILE *maps = process_open_maps(pid, owner);
    if (!maps)
        return;
    for (char line[256]; fgets(line, sizeof line, maps);) {
        uint64_t start, end, offset, inode;
        if (text_ends_with(line, " /dev/zero (deleted)\n") &&
            sscanf(line, "%" SCNx64 "-%" SCNx64 " %*s %" SCNx64 " %*s %" SCNu64, &start, &end,
                   &offset, &inode) == 4)
            add(mappings,
                (struct mapping){.inode = inode, .bytes = offset + end - start, .seen = true});
    }
    fclose(maps);
}

static int by_inode(const void *left, const void *right)
{
    const struct mapping *a = left, *b = right;
    return (a->inode > b->inode) - (a->inode < b->inode);
}

uint64_t mappings_total_bytes(struct mappings *mappings)
{
    if (mappings->count == 0)
        return 0;
    struct mapping *items = mappings->items;
    qsort(items, mappings->count, sizeof *items, by_inode);
    uint64_t total = 0;
    size_t kept = 0;
    for (size_t i = 0; i < mappings->count;) {
        struct mapping merged = {.inode = items[i].inode};
        bool seen = false;
        for (; i < mappings->count && items[i].inode == merged.inode; i++) {
            seen |= items[i].seen;
            merged.bytes = items[i].bytes > merged.bytes ? items[i].bytes : merged.bytes;
        }
        if (seen) {
            items[kept++] = merged;
            total += merged.bytes;
        }
    }
    mappings->count = kept;
    return total;
}

void mappings_free(struct mappings *mappings)
{
    free(mappings->items);
    *mappings = (struct mappings){0};
}
