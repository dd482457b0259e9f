/* Reads the known submissions of an exercise. */
#include "grader/base/c_tokens.h"
#include "grader/base/file.h"
#include "grader/commands/instructor/packs/verify.h"
#include "grader/engine/judge.h"
#include "grader/engine/kit.h"

#include <dlfcn.h>
#include <glib.h>

#define BOM "\xEF\xBB\xBF"

struct reader {
    const struct exercise *exercise;
    struct knowns *all;
    const char *folder;   /* where the paths in the file start */
    const char *function; /* the one that the added lines replace, or NULL */
    struct text removed, added;
    struct error *error;
};

struct definition {
    const char *start, *name, *body, *end;
};

/* Leaves out any byte order mark, and makes the end of every line a bare newline. */
static bool read_lines(const char *path, const char **lines, struct error *error)
{
    SCOPED_TEXT text = {0};
    bool ok = file_read(path, GRADE_SOURCE_LIMIT_BYTES, &text, error) &&
              (strlen(text_string(&text)) == text.length ||
               error_set(error, "%s is not text in UTF-8", path));
    const char *start =
        text_string(&text) + (text_starts_with(text_string(&text), BOM) ? strlen(BOM) : 0);
    g_autoptr(GRegex) ends = g_regex_new("[ \\t]*(\\r\\n?|\\n)", G_REGEX_RAW, 0, NULL);
    *lines = arena_take(&lasting_arena, g_regex_replace_literal(ends, start, -1, 0, "\n", 0, NULL));
    return ok;
}

static void replace(struct known *known, const char *start, const char *end, const char *with)
{
    known->source = LASTING("%.*s%s%s", (int)(start - known->source), known->source, with, end);
}

/* It starts after the declaration, definition or preprocessor line before it. */
static bool find_function(const char *source, const char *name, struct definition *found,
                          struct error *error)
{
    g_autofree struct c_token *tokens = c_tokens_of(source).items;
    const struct c_token *start = tokens;
    for (const struct c_token *token = tokens; token->kind != C_TOKEN_END; token++) {
        const struct c_token *last = c_token_closing(token + 1);
        if (c_token_is(token, name) && c_token_is(last, ")") && c_token_is(last + 1, "{")) {
            last++;
            const struct c_token *closing = c_token_closing(last);
            *found = (struct definition){start->start, token->start, last->start,
                                         closing->start + closing->length};
            return true;
        }
        if (token->directive || c_token_is_any(token, "; }"))
            start = token + 1;
    }
    error_set(error, "there is no function called %s", name);
    return false;
}

static bool empty_functions(const struct exercise *exercise, struct known *known,
                            struct error *error)
{
    void *library = dlopen(exercise->checks, RTLD_NOW);
    const struct grading *rules = library ? dlsym(library, "grading") : NULL;
    if (!rules)
        return error_set(error, "the checks do not load: %s", dlerror());
    for (const char *const *name = rules->functions; *name; name++) {
        struct definition found;
        if (!find_function(known->source, *name, &found, error))
            return false;
        const char *type = LASTING("%.*s", (int)(found.name - found.start), found.start);
        bool is_void = g_regex_match_simple("void\\s*$", type, 0, 0);
        replace(known, found.body, found.end,
                is_void ? "{}" : LASTING("{ return (%s){0}; }", type));
    }
    return true;
}

static bool finish_edit(struct reader *reader, struct known *known)
{
    struct definition found = {.start = known->source, .end = known->source};
    const char *old = text_string(&reader->removed);
    if (reader->function) {
        if (!find_function(known->source, reader->function, &found, reader->error))
            return false;
    } else if (*old) {
        found.start = strstr(known->source, old);
        if (!found.start || strstr(found.start + 1, old))
            return error_set(reader->error, "this must occur exactly once in %s: %s", known->name,
                             old);
        found.end = found.start + strlen(old);
    } else if (reader->added.length > 0) {
        text_add(&reader->added, "\n");
    }
    replace(known, found.start, found.end, text_string(&reader->added));
    reader->function = NULL;
    text_free(&reader->removed);
    text_free(&reader->added);
    return true;
}

/* heading is "right NAME" or "wrong NAME: EXPECTED". It starts as the solution. */
static struct known *add_known(struct knowns *all, const char *heading)
{
    const char *name = heading + strlen("right "), *colon = strchrnul(name, ':');
    all->items = arena_extend(&lasting_arena, all->items, all->count, 1, sizeof *all->items);
    all->items[all->count] = (struct known){.name = LASTING("%.*s", (int)(colon - name), name),
                                            .source = all->items[KNOWN_SOLUTION].source,
                                            .right = *heading == 'r',
                                            .expected = LASTING(" %s", *colon ? colon + 1 : ""),
                                            .quotes = ""};
    return &all->items[all->count++];
}

static bool start_from(const struct reader *reader, struct known *known, const char *name)
{
    for (size_t i = reader->all->count - 1; i-- > 0;) {
        if (strcmp(reader->all->items[i].name, name) == 0) {
            known->source = reader->all->items[i].source;
            return true;
        }
    }
    if (!strpbrk(name, "/."))
        return error_set(reader->error, "no earlier submission is called %s", name);
    const char *folder =
        text_starts_with(name, "original/") ? reader->exercise->sources : reader->folder;
    return read_lines(LASTING("%s/%s", folder, name), &known->source, reader->error);
}

static bool read_line(struct reader *reader, const char *line)
{
    struct known *known = &reader->all->items[reader->all->count - 1];
    bool goes_on = *line == '+' || (*line == '-' && !reader->added.length && !reader->function);
    if (!goes_on && !finish_edit(reader, known))
        return false;
    if (*line == '\0' || *line == '#')
        return true;
    struct text *edit = *line == '+' ? &reader->added : &reader->removed;
    const char *rest = line + (line[1] == ' ' ? 2 : 1);
    if (text_starts_with(line, "right ") || text_starts_with(line, "wrong "))
        add_known(reader->all, line);
    else if (reader->all->count == KNOWN_FIRST_LISTED)
        return error_set(reader->error, "begin with `right NAME` or `wrong NAME: ...`");
    else if (*line == '+' || *line == '-')
        text_add(edit, "%s%s", edit->length > 0 ? "\n" : "", rest);
    else if (*line == '@')
        reader->function = rest;
    else if (*line == '<')
        return start_from(reader, known, rest);
    else if (text_starts_with(line, "says ") || text_starts_with(line, "lacks "))
        known->quotes = LASTING("%s%s\n", known->quotes, line);
    else
        return error_set(reader->error, "cannot read this line: %s", line);
    return true;
}

bool known_load(const struct exercise *exercise, struct knowns *all, struct error *error)
{
    *all = (struct knowns){0};
    if (!file_exists(exercise->solution))
        return error_set(
            error, "%s has no solution.c%s", exercise->path,
            exercise->varies < 0 ? "" : ", and none to inherit; see `make install SOLUTIONS=1`");
    const char *folder = exercise->path, *path = LASTING("%s/submissions.txt", folder), *lines = "";
    if (!exercise->in_pack && !file_exists(path)) {
        folder = kit_root();
        path = LASTING("%s/tests/course/data/%s.txt", folder, exercise->folder);
    }
    if (!read_lines(exercise->solution, &add_known(all, "right solution")->source, error) ||
        !read_lines(exercise->starter, &add_known(all, "wrong starter: status *?")->source,
                    error) ||
        !empty_functions(exercise, add_known(all, "wrong empty: status score=0 *"), error) ||
        (file_exists(path) && !read_lines(path, &lines, error)))
        return false;
    struct error problem = {0};
    struct reader reader = {.exercise = exercise, .all = all, .folder = folder, .error = &problem};
    char *rest = (char *)LASTING("%s\n", lines); /* an empty line ends the last edit */
    bool ok = true;
    for (int number = 1; ok && rest; number++)
        ok = read_line(&reader, strsep(&rest, "\n")) ||
             error_set(error, "%s, by line %d: %s", path, number, problem.message);
    text_free(&reader.removed);
    text_free(&reader.added);
    return ok;
}

/* What follows the id in the expected word that is about it: "", "?" or "=VALUE". NULL if none is.
 */
static const char *expectation(const struct known *known, const char *id)
{
    for (const char *at = known->expected; (at = strstr(at, id)); at += strlen(id)) {
        const char *rest = at + strlen(id);
        if (at[-1] == ' ' && strchr("=? ", *rest))
            return LASTING("%.*s", (int)strcspn(rest, " "), rest);
    }
    return NULL;
}

static bool allows(const char *expected, const char *value)
{
    return *expected != '=' || strcmp(expected + 1, value) == 0;
}

static bool has_its_verdict(const struct known *known, const struct report *report)
{
    if (known->right || report->status == REPORT_PASSED || report->status == REPORT_GRADER_ERROR)
        return known->right && report->status == REPORT_PASSED;
    const char *status = expectation(known, "status"), *score = expectation(known, "score");
    bool ok = allows(status ? status : "=failed", report_status_name(report->status)) &&
              (!score || *score != '=' || strtol(score + 1, NULL, 10) == report->score);
    for (size_t i = 0; ok && i < report->check_count; i++) {
        const struct report_check *check = &report->checks[i];
        const char *expected = expectation(known, check->id);
        if (!expected)
            expected = expectation(known, "*");
        if (!expected)
            ok = check->passed;
        else if (*expected != '?')
            ok = !check->passed && allows(expected, check->mistake);
    }
    return ok;
}

static bool says(const struct report *report, const char *words)
{
    bool said = strstr(report->message, words) || strstr(report->output, words);
    for (size_t i = 0; !said && i < report->check_count; i++)
        said = strstr(report->checks[i].message, words);
    return said;
}

bool known_fits(const struct known *known, const struct report *report)
{
    bool ok = has_its_verdict(known, report);
    g_auto(GStrv) quotes = g_strsplit(known->quotes, "\n", -1);
    for (char **quote = quotes; ok && *quote && **quote; quote++)
        ok = says(report, strchr(*quote, ' ') + 1) == text_starts_with(*quote, "says ");
    return ok;
}
