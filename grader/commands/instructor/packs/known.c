#include "grader/commands/instructor/packs/known.h"

#include "grader/base/c_tokens.h"
#include "grader/base/file.h"
#include "grader/engine/grade.h"
#include "grader/engine/judge.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

struct reader {
    const struct exercise *exercise;
    GPtrArray *all;
    struct known *current;
    const char *function; /* the one that the added lines replace, or NULL */
    struct text removed, added;
    struct error *error;
};

struct definition {
    const char *start, *name, *body, *end;
};

/* The file without a byte order mark or carriage returns, or NULL. Frees the path. */
static GString *read_lines(char *path, struct error *error)
{
    struct text text = {0};
    GString *lines = NULL;
    if (file_read(path, GRADE_SOURCE_LIMIT_BYTES, &text, error)) {
        lines = g_string_new(text_string(&text));
        g_string_replace(lines, "\xEF\xBB\xBF", "", 0);
        g_string_replace(lines, "\r\n", "\n", 0);
    }
    text_free(&text);
    free(path);
    return lines;
}

static void replace(GString *source, const char *start, const char *end, const char *with)
{
    gssize place = start - source->str;
    g_string_erase(source, place, end - start);
    g_string_insert(source, place, with);
}

/* It starts after the declaration, definition or preprocessor line before it. */
static bool find_function(const GString *source, const char *name, struct definition *found,
                          struct error *error)
{
    g_autofree struct c_token *tokens = c_tokens_of(source->str).items;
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

static bool empty_functions(const struct exercise *exercise, GString *source, struct error *error)
{
    g_autofree char *path = exercise_built_path(exercise, "checks.so");
    void *library = dlopen(path, RTLD_NOW);
    const struct grading *rules = library ? dlsym(library, "grading") : NULL;
    if (!rules)
        return error_set(error, "the checks do not load: %s", dlerror());
    for (const char *const *name = rules->functions; *name; name++) {
        struct definition found;
        if (!find_function(source, *name, &found, error))
            return false;
        g_autofree char *type =
            g_strchomp(g_strndup(found.start, (size_t)(found.name - found.start)));
        g_autofree char *body =
            strcmp(type, "void") == 0 ? text_copy("{}") : text_format("{ return (%s){0}; }", type);
        replace(source, found.body, found.end, body);
    }
    return true;
}

static bool finish_edit(struct reader *reader)
{
    GString *source = reader->current->source;
    struct definition found = {.start = source->str, .end = source->str};
    const char *old = text_string(&reader->removed);
    if (reader->function) {
        if (!find_function(source, reader->function, &found, reader->error))
            return false;
    } else if (*old) {
        found.start = strstr(source->str, old);
        if (!found.start || strstr(found.start + 1, old))
            return error_set(reader->error, "this must occur exactly once in %s: %s",
                             reader->current->name, old);
        found.end = found.start + strlen(old);
    } else if (reader->added.length > 0) {
        text_add(&reader->added, "\n");
    }
    replace(source, found.start, found.end, text_string(&reader->added));
    reader->function = NULL;
    text_free(&reader->removed);
    text_free(&reader->added);
    return true;
}

/* heading is "NAME" or "NAME: EXPECTED". */
static struct known *add_known(GPtrArray *all, bool right, const char *heading, const char *source)
{
    struct known *known = g_new(struct known, 1);
    size_t length = strcspn(heading, ":");
    *known = (struct known){.name = g_strstrip(g_strndup(heading, length)),
                            .right = right,
                            .expected = g_strsplit_set(heading + length, ": \t", -1),
                            .says = g_ptr_array_new_with_free_func(g_free),
                            .lacks = g_ptr_array_new_with_free_func(g_free),
                            .source = g_string_new(source)};
    g_ptr_array_add(all, known);
    return known;
}

static void free_known(void *item)
{
    struct known *known = item;
    g_free(known->name);
    g_strfreev(known->expected);
    g_ptr_array_unref(known->says);
    g_ptr_array_unref(known->lacks);
    g_string_free(known->source, true);
    g_free(known);
}

static bool start_from(struct reader *reader, const char *name)
{
    const struct exercise *exercise = reader->exercise;
    for (unsigned i = reader->all->len - 1; i-- > 0;) {
        const struct known *earlier = reader->all->pdata[i];
        if (strcmp(earlier->name, name) == 0)
            return g_string_assign(reader->current->source, earlier->source->str);
    }
    if (!strpbrk(name, "/."))
        return error_set(reader->error, "no earlier submission is called %s", name);
    const char *folder = text_starts_with(name, "original/") ? exercise->sources : exercise->path;
    g_autoptr(GString) file = read_lines(text_format("%s/%s", folder, name), reader->error);
    return file && g_string_assign(reader->current->source, file->str);
}

static void add_line(struct text *text, const char *line)
{
    text_add(text, "%s%s", text->length > 0 ? "\n" : "", line + (line[1] == ' ' ? 2 : 1));
}

static bool read_line(struct reader *reader, char *line)
{
    bool goes_on = *line == '+' || (*line == '-' && !reader->added.length && !reader->function);
    if (!goes_on && reader->current && !finish_edit(reader))
        return false;
    if (*line != '+' && *line != '-')
        g_strchomp(line);
    const struct known *solution = reader->all->pdata[KNOWN_SOLUTION];
    if (*line == '\0' || *line == '#')
        return true;
    if (text_starts_with(line, "right ") || text_starts_with(line, "wrong "))
        reader->current =
            add_known(reader->all, *line == 'r', line + strlen("right "), solution->source->str);
    else if (!reader->current)
        return error_set(reader->error, "begin with `right NAME` or `wrong NAME: ...`");
    else if (*line == '+' || *line == '-')
        add_line(*line == '+' ? &reader->added : &reader->removed, line);
    else if (text_starts_with(line, "@ "))
        reader->function = line + 2;
    else if (text_starts_with(line, "< "))
        return start_from(reader, line + 2);
    else if (text_starts_with(line, "says "))
        g_ptr_array_add(reader->current->says, g_strdup(line + strlen("says ")));
    else if (text_starts_with(line, "lacks "))
        g_ptr_array_add(reader->current->lacks, g_strdup(line + strlen("lacks ")));
    else
        return error_set(reader->error, "cannot read this line: %s", line);
    return true;
}

static bool add_listed(const struct exercise *exercise, GPtrArray *all, struct error *error)
{
    g_autofree char *path = text_format("%s/submissions.txt", exercise->path);
    if (!file_exists(path))
        return true;
    g_autoptr(GString) text = read_lines(text_copy(path), error);
    if (!text)
        return false;
    g_string_append_c(text, '\n'); /* an empty line ends the last edit */
    struct error problem = {0};
    struct reader reader = {.exercise = exercise, .all = all, .error = &problem};
    bool ok = true;
    char *rest = text->str;
    for (int number = 1; ok && rest; number++)
        ok = read_line(&reader, strsep(&rest, "\n")) ||
             error_set(error, "%s, by line %d: %s", path, number, problem.message);
    text_free(&reader.removed);
    text_free(&reader.added);
    return ok;
}

GPtrArray *known_load(const struct exercise *exercise, struct error *error)
{
    if (!exercise_has_solution(exercise)) {
        error_set(error, "%s has no solution.c%s", exercise->path,
                  exercise->varies < 0 ? "" : ", and this kit has no solution for it to inherit");
        return NULL;
    }
    g_autoptr(GString) solution = read_lines(exercise_solution_path(exercise), error);
    g_autoptr(GString) starter =
        read_lines(exercise_original_path(exercise, exercise->source_name), error);
    if (!solution || !starter)
        return NULL;
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(free_known);
    add_known(all, true, "solution", solution->str);
    add_known(all, false, "starter: status *?", starter->str);
    struct known *empty = add_known(all, false, "empty: status score=0 *", solution->str);
    bool ok = empty_functions(exercise, empty->source, error) && add_listed(exercise, all, error);
    return ok ? g_steal_pointer(&all) : NULL;
}

/* What follows the id in the expected word that is about it: "", "?" or "=VALUE". NULL if none is.
 */
static const char *expectation(const struct known *known, const char *id)
{
    for (char **word = known->expected; *word; word++)
        if (strcspn(*word, "=?") == strlen(id) && text_starts_with(*word, id))
            return *word + strlen(id);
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
    for (unsigned i = 0; ok && i < known->says->len; i++)
        ok = says(report, known->says->pdata[i]);
    for (unsigned i = 0; ok && i < known->lacks->len; i++)
        ok = !says(report, known->lacks->pdata[i]);
    return ok;
}
