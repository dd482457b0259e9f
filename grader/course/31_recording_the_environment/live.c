#include "grader/live/live.h"

#include "ex31.h"

enum {
    FILE_COUNT = 6,
    TEXT_LIMIT = 1 << 16,
};

static const char *const paths[FILE_COUNT] = {CPUINFO_PATH, KERNEL_PATH,   GOVERNOR_PATH,
                                              SMT_PATH,     NO_TURBO_PATH, BOOST_PATH};

static const char *read_file(const char *path)
{
    static char texts[FILE_COUNT][TEXT_LIMIT];
    for (size_t i = 0; i < FILE_COUNT; i++) {
        FILE *file = strcmp(path, paths[i]) == 0 ? fopen(path, "r") : NULL;
        if (!file)
            continue;
        texts[i][fread(texts[i], 1, TEXT_LIMIT - 1, file)] = '\0';
        fclose(file);
        return texts[i];
    }
    return NULL;
}

/* True if the record has a line with that key, whose value starts like that. */
static bool records(const char *record, const char *key, const char *value)
{
    for (const char *at = record; (at = strstr(at, key)); at++) {
        const char *rest = at + strlen(key);
        if ((at == record || at[-1] == '\n') && *rest == ':')
            return strncmp(rest + 1 + strspn(rest + 1, " \t"), value, strlen(value)) == 0;
    }
    return false;
}

int main(void)
{
    for (size_t i = 0; i < FILE_COUNT; i++)
        printf("  %-8s %s\n", read_file(paths[i]) ? "found" : "missing", paths[i]);
    char *record = NULL;
    FILE *out = open_memstream(&record, &(size_t){0});
    if (!out)
        abort();
    record_environment(read_file, "-std=gnu17 -O2", 12345678901234567890U, out);
    fclose(out);
    printf("\nYour record:\n%s", record);
    live_expect((read_file(GOVERNOR_PATH) || records(record, "governor", "unknown")) &&
                    (read_file(SMT_PATH) || records(record, "smt", "unknown")) &&
                    (read_file(NO_TURBO_PATH) || read_file(BOOST_PATH) ||
                     records(record, "turbo", "unknown")),
                "The governor, SMT and turbo are unknown if this machine has no file for them.");
    live_expect(records(record, "flags", "-std=gnu17 -O2") &&
                    records(record, "seed", "12345678901234567890"),
                "The flags are -std=gnu17 -O2, and the seed is 12345678901234567890.");
    free(record);
}
