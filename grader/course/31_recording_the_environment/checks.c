/* Exercise 31. Six machines' files, each beside the record that they should give. */
#include "grader/checks/exercise.h"
#include "protocol.h"

enum {
    READ_KEYS = 5,
    SHOWN_BYTES = 60,
};

static const char two_cores[] =
    "processor\t: 0\nmodel\t\t: 142\nmodel name\t: Example i7 CPU @ 1.80GHz\n\nprocessor\t: 1\n"
    "model name\t: Another core\n";

static const struct {
    const char *name;
    const char *files[FILE_COUNT];
    const char *values[READ_KEYS];
} examples[HOST_COUNT] = {
    {"a laptop",
     {two_cores, "6.1.0-13-amd64\n", "powersave\n", "1\n", "0\n", NULL},
     {"Example i7 CPU @ 1.80GHz", "6.1.0-13-amd64", "powersave", "on", "on"}},
    {"a server",
     {"note\t: the model name follows\nmodel name\t: Example: 64-Core", "5.15.0", "performance",
      "0", NULL, "0"},
     {"Example: 64-Core", "5.15.0", "performance", "off", "off"}},
    {"a machine with both turbo files",
     {"model name : A\n", "6.8\nsecond line\n", "schedutil\n", "0\n", "1\n", "1\n"},
     {"A", "6.8", "schedutil", "off", "off"}},
    {"a virtual machine",
     {"processor\t: 0\nBogoMIPS\t: 50.00\n", "6.8.0-cloud\n", NULL, NULL, NULL, NULL},
     {"unknown", "6.8.0-cloud", "unknown", "unknown", "unknown"}},
    {"a machine with empty and odd files",
     {"model name\t:\nflags\t: fpu\n", "", "\n", "notsupported\n", "\n", "1\n"},
     {"unknown", "unknown", "unknown", "unknown", "on"}},
    {"a container without /proc or /sys",
     {NULL},
     {"unknown", "unknown", "unknown", "unknown", "unknown"}},
};

static const struct {
    const char *key, *check, *mistake, *lesson;
} keys[] = {
    {"cpu", "cpu", "wrong_line", "Use the first line that starts with \"model name\"."},
    {"kernel", "lines", "wrong_text", "It is the file's first line."},
    {"governor", "lines", "wrong_text", "It is the file's first line."},
    {"smt", "switches", "wrong_way", "1 means on."},
    {"turbo", "switches", "wrong_way",
     "no_turbo asks the question backwards, and boost is the fallback."},
    {"flags", "rerun", "flags_wrong", "Without every flag, nobody can build the same program."},
    {"seed", "rerun", "seed_wrong", "Without every digit, nobody can make the same input."},
};

static void describe_hosts(struct bl_random *random, struct host *hosts)
{
    for (size_t h = 0; h < HOST_COUNT; h++) {
        for (size_t f = 0; f < FILE_COUNT; f++)
            if ((hosts[h].files[f].exists = examples[h].files[f] != NULL))
                snprintf(hosts[h].files[f].text, TEXT_LIMIT, "%s", examples[h].files[f]);
        snprintf(hosts[h].flags, TEXT_LIMIT, "-O2 -DSHARE=\"100%%s\" -DPAD=%0*d", h == 2 ? 900 : 1,
                 7);
        hosts[h].seed = h == 0 ? 42 : bl_random_next(random) | UINT64_C(1) << 63;
    }
}

static char *trimmed(char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t\r", text[length - 1]))
        text[--length] = '\0';
    return text;
}

/* Returns how many lines have the key, and stores the last one's value. */
static size_t find_value(const char *record, const char *key, struct text *value)
{
    char *lines = text_format("%.*s", RECORD_LIMIT, record), *rest = lines;
    size_t count = 0;
    for (char *line; (line = strtok_r(rest, "\n", &rest));) {
        char *name = strsep(&line, ":");
        if (line && strcmp(trimmed(name), key) == 0) {
            count++;
            text_free(value);
            text_add(value, "%s", trimmed(line));
        }
    }
    free(lines);
    return count;
}

static void judge_key(struct judge *judge, const char *record, size_t host, size_t key,
                      const char *right)
{
    struct text value = {0};
    size_t count = find_value(record, keys[key].key, &value);
    bool unknown = strcmp(right, "unknown") == 0;
    const char *id = unknown ? "unknown" : keys[key].check;
    if (count != 1)
        judge_fail(judge, id, count == 0 ? "missing" : "repeated",
                   "The record of %s has %s for \"%s\"; it needs one. %s", examples[host].name,
                   units_of(count, "line").text, keys[key].key,
                   unknown ? "Say \"unknown\", so that a reader knows you looked."
                           : keys[key].lesson);
    else if (strcmp(text_string(&value), right) != 0)
        judge_fail(judge, id, unknown ? "default_invented" : keys[key].mistake,
                   "On %s, %s is \"%.*s\", but you wrote \"%.*s\". %s", examples[host].name,
                   keys[key].key, SHOWN_BYTES, right, SHOWN_BYTES, text_string(&value),
                   unknown ? "A reader cannot tell a guess from a fact, and will trust both."
                           : keys[key].lesson);
    text_free(&value);
}

static void judge_records(struct judge *judge)
{
    struct host *hosts = memory_new(HOST_COUNT, sizeof *hosts);
    describe_hosts(judge_random(judge), hosts);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "record_environment()",
                                         .checks = "cpu lines switches unknown rerun",
                                         .input = hosts,
                                         .input_size = HOST_COUNT * sizeof *hosts});
    for (size_t h = 0; run && h < HOST_COUNT; h++) {
        const char *record = RUN_OUTPUT(run, char) + h * RECORD_LIMIT;
        char seed[32];
        snprintf(seed, sizeof seed, "%" PRIu64, hosts[h].seed);
        for (size_t key = 0; key < READ_KEYS; key++)
            judge_key(judge, record, h, key, examples[h].values[key]);
        judge_key(judge, record, h, READ_KEYS, hosts[h].flags);
        judge_key(judge, record, h, READ_KEYS + 1, seed);
    }
    free(hosts);
    judge_pass(judge, "cpu", "the processor's name is right");
    judge_pass(judge, "lines", "the kernel and the governor are right");
    judge_pass(judge, "switches", "SMT and turbo are the right way round");
    judge_pass(judge, "unknown", "what could not be read is recorded as unknown");
    judge_pass(judge, "rerun", "the flags and the seed are there in full");
}

const struct grading grading = {
    .functions = {"record_environment"},
    .checks = {{"cpu", .points = 20},
               {"lines", .points = 10},
               {"switches", .points = 20},
               {"unknown", .points = 30},
               {"rerun", .points = 20}},
    .judge = judge_records,
};
