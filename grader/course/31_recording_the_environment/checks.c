/* Exercise 31: each key of each machine's record. A wrong value is shown beside the file that it
 * should have come from. */
#include "checks.h"

enum {
    SHOWN_BYTES = 60,
};

static const struct {
    const char *key, *check, *mistake;
    enum file file; /* FILE_COUNT for none */
} keys[KEY_COUNT] = {
    [KEY_CPU] = {.key = "cpu", .check = "cpu", .mistake = "wrong_line", .file = FILE_CPUINFO},
    [KEY_KERNEL] = {.key = "kernel",
                    .check = "lines",
                    .mistake = "wrong_text",
                    .file = FILE_KERNEL},
    [KEY_GOVERNOR] = {.key = "governor",
                      .check = "lines",
                      .mistake = "wrong_text",
                      .file = FILE_GOVERNOR},
    [KEY_SMT] = {.key = "smt", .check = "switches", .mistake = "wrong_way", .file = FILE_SMT},
    [KEY_TURBO] = {.key = "turbo",
                   .check = "switches",
                   .mistake = "wrong_way",
                   .file = FILE_NO_TURBO},
    [KEY_FLAGS] = {.key = "flags", .check = "rerun", .mistake = "flags_wrong", .file = FILE_COUNT},
    [KEY_SEED] = {.key = "seed", .check = "rerun", .mistake = "seed_wrong", .file = FILE_COUNT},
};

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
    struct text quoted = {0};
    for (size_t i = 0; text[i] && i < SHOWN_BYTES; i++)
        text_add(&quoted, text[i] == '\n' ? "\\n" : text[i] == '\t' ? "\\t" : "%c", text[i]);
    struct long_phrase phrase = strlen(text) > SHOWN_BYTES
                                    ? finding_phrase("\"%s...\" (%s)", text_string(&quoted),
                                                     units_of(strlen(text), "byte").text)
                                    : finding_phrase("\"%s\"", text_string(&quoted));
    text_free(&quoted);
    return phrase;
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
    static const char narrow[] =
        "That is its lowest 32 bits. Without every digit, nobody can make the same input.";
    const char *no_turbo = host->files[FILE_NO_TURBO].text;
    bool has_no_turbo =
        strchr("01", no_turbo[0]) && no_turbo[0] && (no_turbo[1] == '\n' || !no_turbo[1]);
    bool is_right = strcmp(given, right) == 0,
         is_opposite = strcmp(given, strcmp(right, "on") == 0 ? "off" : "on") == 0;
    DIAGNOSIS_WEIGH(
        diagnosis,
        {.fits = key == KEY_TURBO && (!has_no_turbo || is_opposite),
         .explanation = "no_turbo asks the question backwards."},
        {.fits = key == KEY_TURBO && (has_no_turbo ? is_right : strcmp(given, "unknown") == 0),
         .explanation = "Where no_turbo gives no answer, boost does."},
        {.fits = key == KEY_SEED &&
                 strcmp(given, finding_phrase("%" PRIu32, (uint32_t)host->seed).text) == 0,
         .explanation = narrow},
        {.fits = key == KEY_SEED &&
                 strcmp(given, finding_phrase("%" PRId32, (int32_t)host->seed).text) == 0,
         .explanation = narrow},
        {.fits = key == KEY_SEED &&
                 strcmp(given, finding_phrase("%" PRId64, (int64_t)host->seed).text) == 0,
         .explanation = "It was printed as a signed number."},
        {.fits = key != KEY_SEED &&
                 (is_right || (strlen(given) > 15 && text_starts_with(right, given))),
         .explanation = cut_short});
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
        struct finding seen = NO_FINDING;
        if (count != 1)
            seen = finding_of(
                count == 0 ? "missing" : "repeated",
                "The record of %s has %s for \"%s\"; it needs one, with the value %s.",
                truths[h].name, units_of(count, "line").text, keys[key].key, quote(right).text);
        else if (strcmp(given, right) != 0)
            seen =
                finding_of(is_known ? keys[key].mistake
                           : *given ? "default_invented"
                                    : "left_empty",
                           "On %s, %s is %s, but you wrote %s.%s%s", truths[h].name, keys[key].key,
                           quote(right).text, quote(given).text, show_files(&hosts[h], key).text,
                           is_known || !*given
                               ? ""
                               : " A reader cannot tell a guess from a fact, and will trust both.");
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
    struct host *hosts = memory_new(HOST_COUNT, sizeof *hosts);
    struct truth *truths = memory_new(HOST_COUNT, sizeof *truths);
    draw_hosts(judge, hosts, truths);
    struct trial trial = {.function = "record_environment()",
                          .checks = "cpu lines switches unknown rerun",
                          .input = hosts,
                          .input_size = HOST_COUNT * sizeof *hosts};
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
    free(truths);
    free(hosts);
    judge_pass(judge, "cpu", "the processor's name is right");
    judge_pass(judge, "lines", "the version of Linux and the governor are right");
    judge_pass(judge, "switches", "SMT and turbo are the right way round");
    judge_pass(judge, "unknown", "what could not be read is recorded as unknown");
    judge_pass(judge, "rerun", "the flags and the seed are there in full");
}

const struct grading grading = {
    .functions = {"record_environment"},
    .wrapped = {"fclose"},
    .checks = {{"cpu", .points = 20},
               {"lines", .points = 10},
               {"switches", .points = 20},
               {"unknown", .points = 30},
               {"rerun", .points = 20}},
    .judge = judge_records,
};
