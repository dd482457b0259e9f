/* Exercise 31. Six machines' files, each beside the record that they should give. */
#include "grader/checks/exercise.h"
#include "protocol.h"

enum key {
    KEY_CPU,
    KEY_KERNEL,
    KEY_GOVERNOR,
    KEY_SMT,
    KEY_TURBO,
    KEY_FLAGS,
    KEY_SEED,
};

enum {
    READ_KEYS = KEY_FLAGS,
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
    {.name = "a laptop",
     .files = {[FILE_CPUINFO] = two_cores,
               [FILE_KERNEL] = "6.1.0-13-amd64\n",
               [FILE_GOVERNOR] = "powersave\n",
               [FILE_SMT] = "1\n",
               [FILE_NO_TURBO] = "0\n"},
     .values = {[KEY_CPU] = "Example i7 CPU @ 1.80GHz",
                [KEY_KERNEL] = "6.1.0-13-amd64",
                [KEY_GOVERNOR] = "powersave",
                [KEY_SMT] = "on",
                [KEY_TURBO] = "on"}},
    {.name = "a server",
     .files = {[FILE_CPUINFO] = "note\t: the model name follows\nmodel name\t: Example: 64-Core",
               [FILE_KERNEL] = "5.15.0",
               [FILE_GOVERNOR] = "performance",
               [FILE_SMT] = "0",
               [FILE_BOOST] = "0"},
     .values = {[KEY_CPU] = "Example: 64-Core",
                [KEY_KERNEL] = "5.15.0",
                [KEY_GOVERNOR] = "performance",
                [KEY_SMT] = "off",
                [KEY_TURBO] = "off"}},
    {.name = "a machine with both turbo files",
     .files = {[FILE_CPUINFO] = "model name : A\n",
               [FILE_KERNEL] = "6.8\nsecond line\n",
               [FILE_GOVERNOR] = "schedutil\n",
               [FILE_SMT] = "0\n",
               [FILE_NO_TURBO] = "1\n",
               [FILE_BOOST] = "1\n"},
     .values = {[KEY_CPU] = "A",
                [KEY_KERNEL] = "6.8",
                [KEY_GOVERNOR] = "schedutil",
                [KEY_SMT] = "off",
                [KEY_TURBO] = "off"}},
    {.name = "a virtual machine",
     .files =
         {[FILE_CPUINFO] = "processor\t: 0\nBogoMIPS\t: 50.00\n", [FILE_KERNEL] = "6.8.0-cloud\n"},
     .values = {[KEY_CPU] = "unknown",
                [KEY_KERNEL] = "6.8.0-cloud",
                [KEY_GOVERNOR] = "unknown",
                [KEY_SMT] = "unknown",
                [KEY_TURBO] = "unknown"}},
    {.name = "a machine with empty and odd files",
     .files = {[FILE_CPUINFO] = "model name\t:\nflags\t: fpu\n",
               [FILE_KERNEL] = "",
               [FILE_GOVERNOR] = "\n",
               [FILE_SMT] = "notsupported\n",
               [FILE_NO_TURBO] = "\n",
               [FILE_BOOST] = "1\n"},
     .values = {[KEY_CPU] = "unknown",
                [KEY_KERNEL] = "unknown",
                [KEY_GOVERNOR] = "unknown",
                [KEY_SMT] = "unknown",
                [KEY_TURBO] = "on"}},
    {.name = "a container without /proc or /sys",
     .values = {[KEY_CPU] = "unknown",
                [KEY_KERNEL] = "unknown",
                [KEY_GOVERNOR] = "unknown",
                [KEY_SMT] = "unknown",
                [KEY_TURBO] = "unknown"}},
};

static const struct {
    const char *key, *check, *mistake, *lesson;
} keys[] = {
    [KEY_CPU] = {.key = "cpu",
                 .check = "cpu",
                 .mistake = "wrong_line",
                 .lesson = "Use the first line that starts with \"model name\"."},
    [KEY_KERNEL] = {.key = "kernel",
                    .check = "lines",
                    .mistake = "wrong_text",
                    .lesson = "It is the file's first line."},
    [KEY_GOVERNOR] = {.key = "governor",
                      .check = "lines",
                      .mistake = "wrong_text",
                      .lesson = "It is the file's first line."},
    [KEY_SMT] = {.key = "smt",
                 .check = "switches",
                 .mistake = "wrong_way",
                 .lesson = "1 means on."},
    [KEY_TURBO] = {.key = "turbo",
                   .check = "switches",
                   .mistake = "wrong_way",
                   .lesson = "no_turbo asks the question backwards, and boost is the fallback."},
    [KEY_FLAGS] = {.key = "flags",
                   .check = "rerun",
                   .mistake = "flags_wrong",
                   .lesson = "Without every flag, nobody can build the same program."},
    [KEY_SEED] = {.key = "seed",
                  .check = "rerun",
                  .mistake = "seed_wrong",
                  .lesson = "Without every digit, nobody can make the same input."},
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
        const char *record = RUN_OUTPUTS(run, char, HOST_COUNT *RECORD_LIMIT) + h * RECORD_LIMIT;
        char seed[32];
        snprintf(seed, sizeof seed, "%" PRIu64, hosts[h].seed);
        for (size_t key = 0; key < READ_KEYS; key++)
            judge_key(judge, record, h, key, examples[h].values[key]);
        judge_key(judge, record, h, KEY_FLAGS, hosts[h].flags);
        judge_key(judge, record, h, KEY_SEED, seed);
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
