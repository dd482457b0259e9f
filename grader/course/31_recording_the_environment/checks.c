/* Exercise 31: each key of each machine's record. A wrong value is shown beside the file that it
 * should have come from. */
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
    KEY_COUNT,
};

static const struct {
    const char *key, *check, *mistake;
    enum file file; /* FILE_COUNT for none */
} keys[KEY_COUNT] = {
    [KEY_CPU] = {"cpu", .check = "cpu", .mistake = "wrong_line", .file = FILE_CPUINFO},
    [KEY_KERNEL] = {"kernel", .check = "lines", .mistake = "wrong_text", .file = FILE_KERNEL},
    [KEY_GOVERNOR] = {"governor", .check = "lines", .mistake = "wrong_text", .file = FILE_GOVERNOR},
    [KEY_SMT] = {"smt", .check = "switches", .mistake = "wrong_way", .file = FILE_SMT},
    [KEY_TURBO] = {"turbo", .check = "switches", .mistake = "wrong_way", .file = FILE_NO_TURBO},
    [KEY_FLAGS] = {"flags", .check = "rerun", .mistake = "flags_wrong", .file = FILE_COUNT},
    [KEY_SEED] = {"seed", .check = "rerun", .mistake = "seed_wrong", .file = FILE_COUNT},
};

/* The record that a host should give. */
struct truth {
    const char *name; /* "a laptop" */
    char values[KEY_COUNT][TEXT_LIMIT];
};

/* The machines: their files, each beside the record that they should give. A value
 * that is left out of the table is unknown. */

enum {
    SHOWN_BYTES = 60,
    LONGEST_VALUE = 1980, /* with what comes before it, still under the header's 2,000 bytes */
};

static const char two_cores[] = "processor\t: 0\nmodel\t\t: 142\nmodel name\t: Example i7 CPU @ "
                                "1.80GHz\n\nprocessor\t: 1\nmodel name\t: Another core\n";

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
    {.name = "a container without /proc or /sys"},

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
    host->files[file].exists = text != NULL;
    if (text)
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
    for (size_t i = 0; i < length; i++) {
        bool is_end = i == 0 || i == length - 1;
        text[i] = characters[bl_random_below(random, is_end ? strcspn(characters, ":")
                                                            : strlen(characters))];
    }
    text[length] = '\0';
    return text;
}

static void write_drawn(struct bl_random *random, bool is_complete, struct host *host,
                        struct truth *truth)
{
    static const char *const digits[] = {"0", "1", NULL}, *const states[] = {"off", "on", NULL};

    truth->name =
        is_complete ? "a machine with lines of nearly 2,000 bytes" : "a machine with random files";
    const char *end = bl_random_below(random, 2) ? "\n" : "";
    char line[LONGEST_VALUE + 1];
    for (enum key key = KEY_CPU; key <= KEY_GOVERNOR; key++) {
        const char *before = key == KEY_CPU ? "processor\t: 0\nmodel\t\t: 85\nmodel name\t: " : "";
        const char *value =
            is_complete || bl_random_below(random, 3) ? draw_line(random, is_complete, line) : NULL;
        set_file(host, keys[key].file, before, value, end);
        set_value(truth, key, value);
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

/* The first drawn host has a value for every key. */
static void draw_hosts(struct judge *judge, struct host *hosts, struct truth *truths)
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

static const char cut_short[] = "It was cut short.";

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

/* As a C string, or its start and its length. */
static struct long_phrase quote(const char *text)
{
    struct long_phrase start = {""};
    for (size_t i = 0; text[i] && i < SHOWN_BYTES; i++) {
        if (text[i] == '\n' || text[i] == '\t')
            start = finding_phrase("%s\\%c", start.text, text[i] == '\n' ? 'n' : 't');
        else
            start = finding_phrase("%s%c", start.text, text[i]);
    }
    if (strlen(text) > SHOWN_BYTES)
        return finding_phrase("\"%s...\" (%s)", start.text, AS_MANY(strlen(text), "byte"));
    return finding_phrase("\"%s\"", start.text);
}

static struct long_phrase quote_file(const struct host *host, enum file file)
{
    return host->files[file].exists ? quote(host->files[file].text)
                                    : (struct long_phrase){"missing"};
}

/* A sentence with a space before it, or nothing. */
static struct long_phrase show_files(const struct host *host, enum key key)
{
    if (key == KEY_TURBO)
        return finding_phrase(" no_turbo is %s and boost is %s.",
                              quote_file(host, FILE_NO_TURBO).text,
                              quote_file(host, FILE_BOOST).text);
    if (keys[key].file == FILE_COUNT)
        return (struct long_phrase){""};
    return finding_phrase(" The file is %s.", quote_file(host, keys[key].file).text);
}

static void weigh_value(struct diagnosis *diagnosis, const struct host *host, enum key key,
                        const char *right, const char *given)
{
    const char *no_turbo = host->files[FILE_NO_TURBO].text;
    bool has_no_turbo =
        strchr("01", no_turbo[0]) && no_turbo[0] && (no_turbo[1] == '\n' || !no_turbo[1]);
    bool is_right = strcmp(given, right) == 0,
         is_opposite = strcmp(given, strcmp(right, "on") == 0 ? "off" : "on") == 0;
    DIAGNOSIS_WEIGH(
        diagnosis,
        CAUSE(NULL, "no_turbo asks the question backwards.",
              key == KEY_TURBO && (!has_no_turbo || is_opposite)),
        CAUSE(NULL, "Where no_turbo gives no answer, boost does.",
              key == KEY_TURBO && (has_no_turbo ? is_right : strcmp(given, "unknown") == 0)),
        CAUSE(NULL,
              "That is its lowest 32 bits. Without every digit, nobody can make the same input.",
              key == KEY_SEED &&
                  strcmp(given, finding_phrase("%" PRIu32, (uint32_t)host->seed).text) == 0,
              key == KEY_SEED &&
                  strcmp(given, finding_phrase("%" PRId32, (int32_t)host->seed).text) == 0),
        CAUSE(NULL, "It was printed as a signed number.",
              key == KEY_SEED &&
                  strcmp(given, finding_phrase("%" PRId64, (int64_t)host->seed).text) == 0),
        CAUSE(NULL, cut_short,
              key != KEY_SEED &&
                  (is_right || (strlen(given) > 15 && text_starts_with(right, given)))));
}

/* count is how many lines have the key, and given the last one's value. */
static struct finding wrong_line(const struct host *host, const struct truth *truth, enum key key,
                                 size_t count, const char *given)
{
    const char *right = truth->values[key];
    if (count != 1)
        return finding_of(count == 0 ? "missing" : "repeated",
                          "The record of %s has %s for \"%s\"; it needs one, with the value %s.",
                          truth->name, AS_MANY(count, "line"), keys[key].key, quote(right).text);
    if (strcmp(given, right) == 0)
        return NO_FINDING;
    bool is_known = strcmp(right, "unknown") != 0;
    struct finding seen =
        finding_of(is_known ? keys[key].mistake : "left_empty",
                   "On %s, %s is %s, but you wrote %s.%s", truth->name, keys[key].key,
                   quote(right).text, quote(given).text, show_files(host, key).text);
    if (is_known || !*given)
        return seen;
    return finding_because(seen, "default_invented",
                           "A reader cannot tell a guess from a fact, and will trust both.");
}

/* One helper usually writes every line, so its slip shows in every check. These are the checks that
 * have reported one, or NULL. */
struct told {
    const char *cut_short_in, *missing_in;
};

static void wait_if_told(struct judge *judge, const char *check, const char **told_in)
{
    if (!*told_in)
        *told_in = check;
    else if (strcmp(*told_in, check) != 0)
        judge_waits_on(judge, check, *told_in);
}

/* Returns false if the key has no value on the first drawn host, which has one for every key. */
static bool judge_key(struct judge *judge, const struct host *hosts, const struct truth *truths,
                      const struct answer *answers, enum key key, struct told *told)
{
    struct diagnosis diagnosis = {0};
    bool is_read = false;
    for (size_t h = 0; h < HOST_COUNT; h++) {
        struct text value = {0};
        size_t count = find_value(answers[h].record, keys[key].key, &value);
        const char *right = truths[h].values[key], *given = text_string(&value);
        bool is_known = strcmp(right, "unknown") != 0;
        is_read |= h == FIXED_HOSTS && strcmp(given, "unknown") != 0;
        struct finding seen = wrong_line(&hosts[h], &truths[h], key, count, given);
        if (is_known && count == 1) {
            weigh_value(&diagnosis, &hosts[h], key, right, given);
            diagnosis_note(&diagnosis, seen);
        } else if (is_known) {
            if (count == 0)
                wait_if_told(judge, keys[key].check, &told->missing_in);
            finding_judge(judge, keys[key].check, seen);
        } else if (count == 1 || !judge_waits_on(judge, "unknown", keys[key].check)) {
            finding_judge(judge, "unknown", seen);
        }
        text_free(&value);
    }
    struct finding finding = diagnosis_finding(&diagnosis);
    if (finding.mistake && diagnosis.cause.explanation == cut_short)
        wait_if_told(judge, keys[key].check, &told->cut_short_in);
    finding_judge(judge, keys[key].check, finding);
    return is_read;
}

static void judge_records(struct judge *judge)
{
    SCOPED struct host *hosts = memory_new(HOST_COUNT, sizeof *hosts);
    SCOPED struct truth *truths = memory_new(HOST_COUNT, sizeof *truths);
    draw_hosts(judge, hosts, truths);
    struct trial trial = {.function = "record_environment()",
                          .checks = "cpu lines switches unknown rerun",
                          TRIAL_INPUTS(hosts, HOST_COUNT)};
    const struct run *run = judge_try(judge, &trial);
    const struct answer *answers = RUN_OUTPUTS(run, struct answer, HOST_COUNT);
    if (!run->delivered)
        judge_lose(judge, &trial,
                   finding_phrase("on %s", truths[run->progress % HOST_COUNT].name).text);
    struct told told = {0};
    /* To write "unknown" for a key whatever the machine is no knowledge of what is unknown. */
    for (enum key key = 0; run->delivered && key < KEY_COUNT; key++)
        if (!judge_key(judge, hosts, truths, answers, key, &told))
            judge_waits_on(judge, "unknown", keys[key].check);
    if (answers[0].closed_out)
        judge_fail(judge, "lines", "out_closed",
                   "record_environment() closed out, which its caller still needs.");
}

const struct grading grading = {
    .functions = {"record_environment"},
    .checks = {{"cpu", .points = 20, .pass = "the processor's name is right"},
               {"lines", .points = 10, .pass = "the version of Linux and the governor are right"},
               {"switches", .points = 20, .pass = "SMT and turbo are the right way round"},
               {"unknown", .points = 30, .pass = "what could not be read is recorded as unknown"},
               {"rerun", .points = 20, .pass = "the flags and the seed are there in full"}},
    .judge = judge_records,
};
