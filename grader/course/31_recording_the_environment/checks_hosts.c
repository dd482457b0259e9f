/* The machines of exercise 31: their files, each beside the record that they should give. A value
 * that is left out of the table is unknown. */
#include "checks.h"

enum {
    LONGEST_VALUE = 1980, /* with what comes before it, still under the header's 2,000 bytes */
};

static const char two_cores[] =
    "processor\t: 0\nmodel\t\t: 142\nmodel name\t: Example i7 CPU @ 1.80GHz\n\nprocessor\t: 1\n"
    "model name\t: Another core\n";

static const struct {
    const char *name;
    const char *files[FILE_COUNT];
    const char *values[KEY_FLAGS];
} examples[FIXED_HOSTS] = {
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
     .values = {[KEY_KERNEL] = "6.8.0-cloud"}},
    {.name = "a machine with empty and odd files",
     .files = {[FILE_CPUINFO] = "model name\t:\nflags\t: fpu\n",
               [FILE_KERNEL] = "",
               [FILE_GOVERNOR] = "\n",
               [FILE_SMT] = "notsupported\n",
               [FILE_NO_TURBO] = "\n",
               [FILE_BOOST] = "1\n"},
     .values = {[KEY_TURBO] = "on"}},
    {
        .name = "a container without /proc or /sys",
    },

    {.name = "a machine with a blank name and switches of 10",
     .files = {[FILE_CPUINFO] = "model name\t: \nflags\t: fpu\n",
               [FILE_SMT] = "10\n",
               [FILE_NO_TURBO] = "10\n",
               [FILE_BOOST] = "10\n"}},
    {.name = "a machine whose name has no colon, with switches of 2",
     .files = {[FILE_CPUINFO] = "model name\nflags\t: fpu\n",
               [FILE_SMT] = "2\n",
               [FILE_NO_TURBO] = "2\n",
               [FILE_BOOST] = "0\n"},
     .values = {[KEY_TURBO] = "off"}},
    {.name = "a machine whose switches have two lines",
     .files = {[FILE_CPUINFO] = "model name:B",
               [FILE_SMT] = "1\n0\n",
               [FILE_NO_TURBO] = "0\n1\n",
               [FILE_BOOST] = "0\n"},
     .values = {[KEY_CPU] = "B", [KEY_SMT] = "on", [KEY_TURBO] = "on"}},
    {.name = "a machine whose files hold only blanks",
     .files =
         {[FILE_CPUINFO] = "model name\t: \t \n", [FILE_KERNEL] = " \n", [FILE_GOVERNOR] = "\t\n"}},
};

static void set_value(struct truth *truth, enum key key, const char *value)
{
    snprintf(truth->values[key], TEXT_LIMIT, "%s", value ? value : "unknown");
}

static void set_file(struct host *host, enum file file, const char *before, const char *text,
                     const char *after)
{
    if ((host->files[file].exists = text != NULL))
        snprintf(host->files[file].text, TEXT_LIMIT, "%s%s%s", before, text, after);
}

static void write_fixed(struct bl_random *random, size_t index, struct host *host,
                        struct truth *truth)
{
    truth->name = examples[index].name;
    for (enum file file = 0; file < FILE_COUNT; file++)
        set_file(host, file, "", examples[index].files[file], "");
    for (enum key key = 0; key < KEY_FLAGS; key++)
        set_value(truth, key, examples[index].values[key]);
    snprintf(host->flags, TEXT_LIMIT, "-O2 -DSHARE=\"100%%s\" -DPAD=%0*d", index == 2 ? 900 : 1, 7);
    host->seed = index == 0 ? 42 : bl_random_next(random) | UINT64_C(1) << 63;
}

/* Fills text, which has room for a line, and returns it. No blank comes at either end. */
static const char *draw_line(struct bl_random *random, bool is_longest, char *text)
{
    static const char characters[] = "abcxyzABC0123456789-.@()%:  ";
    size_t length = is_longest ? LONGEST_VALUE : drawing_size(random, 2, 200);
    for (size_t i = 0; i < length; i++)
        text[i] = characters[bl_random_below(
            random, i == 0 || i == length - 1 ? strcspn(characters, ":") : strlen(characters))];
    text[length] = '\0';
    return text;
}

static void write_drawn(struct bl_random *random, bool is_complete, struct host *host,
                        struct truth *truth)
{
    static const char *const digits[] = {"0", "1", NULL}, *const states[] = {"off", "on", NULL};
    static const struct {
        enum file file;
        enum key key;
        const char *before;
    } texts[] = {{.file = FILE_CPUINFO,
                  .key = KEY_CPU,
                  .before = "processor\t: 0\nmodel\t\t: 85\nmodel name\t: "},
                 {.file = FILE_KERNEL, .key = KEY_KERNEL, .before = ""},
                 {.file = FILE_GOVERNOR, .key = KEY_GOVERNOR, .before = ""}};
    truth->name =
        is_complete ? "a machine with lines of nearly 2,000 bytes" : "a machine with random files";
    const char *end = bl_random_below(random, 2) ? "\n" : "";
    char line[LONGEST_VALUE + 1];
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *value =
            is_complete || bl_random_below(random, 3) ? draw_line(random, is_complete, line) : NULL;
        set_file(host, texts[i].file, texts[i].before, value, end);
        set_value(truth, texts[i].key, value);
    }
    size_t choices = is_complete ? 2 : 3, smt = bl_random_below(random, choices);
    size_t no_turbo = bl_random_below(random, choices), boost = bl_random_below(random, choices);
    set_file(host, FILE_SMT, "", digits[smt], end);
    set_file(host, FILE_NO_TURBO, "", digits[no_turbo], end);
    set_file(host, FILE_BOOST, "", digits[boost], end);
    set_value(truth, KEY_SMT, states[smt]);
    set_value(truth, KEY_TURBO, digits[no_turbo] ? states[!no_turbo] : states[boost]);
    draw_line(random, is_complete, host->flags);
    host->seed = bl_random_next(random);
    host->seed >>= bl_random_below(random, 64);
}

void draw_hosts(struct judge *judge, struct host *hosts, struct truth *truths)
{
    for (size_t h = 0; h < HOST_COUNT; h++) {
        if (h < FIXED_HOSTS)
            write_fixed(judge_random(judge), h, &hosts[h], &truths[h]);
        else
            write_drawn(judge_source_random(judge), h == FIXED_HOSTS, &hosts[h], &truths[h]);
        set_value(&truths[h], KEY_FLAGS, hosts[h].flags);
        snprintf(truths[h].values[KEY_SEED], TEXT_LIMIT, "%" PRIu64, hosts[h].seed);
    }
}
