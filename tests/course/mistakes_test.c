/* Every mistake that the checks can name is expected of some known submission, so none is a
 * diagnosis that was never seen to be right. course_test.c holds each submission to that.
 *
 * The names are read from the checks' source. A name is a string in snake_case that is assigned to
 * something called `mistake`, passed for a parameter of that name or to one of
 * the macros of diagnosis.h, or first in a row of a table of
 * mistakes. */
#include "grader/base/base.h"
#include "grader/base/c_tokens.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <glob.h>

enum {
    FUNCTION_LIMIT = 256,
};

/* The functions that have a parameter called mistake, and its place. */
static struct {
    struct c_token name;
    size_t place;
} takers[FUNCTION_LIMIT];
static size_t taker_count;

static const struct c_token *end_of_value(const struct c_token *token)
{
    while (token->kind != C_TOKEN_END && !c_token_is_any(token, ", ; ) }"))
        token = c_token_closing(token) + 1;
    return token;
}

static void find_takers(const struct c_tokens *tokens)
{
    for (const struct c_token *token = tokens->items; token->kind != C_TOKEN_END; token++) {
        if (token->kind != C_TOKEN_NAME || !c_token_is(token + 1, "("))
            continue;
        const struct c_token *end = token + 1;
        for (size_t place = 0; place == 0 || c_token_is(end, ","); place++) {
            end = end_of_value(end + 1);
            if (c_token_is(end - 1, "mistake") && c_token_is(end - 2, "*") &&
                c_token_is(end - 3, "char")) {
                ck_assert_uint_lt(taker_count, FUNCTION_LIMIT);
                takers[taker_count].name = *token;
                takers[taker_count++].place = place;
            }
        }
    }
}

/* Where a value that is the name of a mistake starts, if this token introduces one. */
static const struct c_token *mistake_after(const struct c_token *token)
{
    if (c_token_is(token, "mistake") && c_token_is(token + 1, "="))
        return token + 2;
    if (c_token_is(token, "CAUSE") && c_token_is(token + 1, "("))
        return token + 2;
    if (c_token_is(token, "diagnosis_wrong") && c_token_is(token + 1, "("))
        return end_of_value(token + 2) + 1;
    for (size_t i = 0; i < taker_count; i++) {
        if (token->length != takers[i].name.length || !c_token_is(token + 1, "(") ||
            memcmp(token->start, takers[i].name.start, token->length) != 0)
            continue;
        const struct c_token *value = token + 2;
        for (size_t place = 0; place < takers[i].place && value; place++)
            value = c_token_is(end_of_value(value), ",") ? end_of_value(value) + 1 : NULL;
        return value;
    }
    return NULL;
}

static void add_names(const struct c_token *value, struct text *names)
{
    for (const struct c_token *end = end_of_value(value); value < end;
         value = c_token_closing(value) + 1)
        if (*value->start == '"' && value->length > 2 &&
            strspn(value->start + 1, "abcdefghijklmnopqrstuvwxyz0123456789_") == value->length - 2)
            text_add(names, "%.*s ", (int)value->length - 2, value->start + 1);
}

/* The opening brace, if this token is the name of a table of mistakes. */
static const struct c_token *table_after(const struct c_token *token)
{
    if (!c_token_is(token, "mistakes"))
        return NULL;
    const struct c_token *sign =
        c_token_is(token + 1, "[") ? c_token_closing(token + 1) + 1 : token + 1;
    return c_token_is(sign, "=") ? sign + 1 : NULL;
}

static char *names_in(const struct c_tokens *tokens)
{
    struct text names = {0};
    for (const struct c_token *token = tokens->items; token->kind != C_TOKEN_END; token++) {
        const struct c_token *value = mistake_after(token);
        if (value)
            add_names(value, &names);
        const struct c_token *table = table_after(token);
        if (!table)
            continue;
        for (const struct c_token *row = table + 1; row < c_token_closing(table);
             row = c_token_closing(row) + 1)
            if (c_token_is(row, "{"))
                add_names(row + 1, &names);
    }
    return text_take(&names);
}

/* Of one exercise if the path lies in its folder, else of all. */
static const char *expectations_for(const char *path)
{
    static const char course[] = "grader/course/";
    return shell_ok(
        "cat \"$KIT\"/grader/course/%.2s*/submissions.txt | grep '^wrong ' | tr '\\n' ' '",
        text_starts_with(path, course) ? path + strlen(course) : "");
}

START_TEST(every_named_mistake_is_made_by_a_known_submission)
{
    glob_t paths;
    ck_assert_int_eq(glob("grader/{engine/judge.h,checks/*.[ch],course/*/checks*.[ch]}", GLOB_BRACE,
                          NULL, &paths),
                     0);
    struct c_tokens *files = memory_new(paths.gl_pathc, sizeof *files);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        files[i] = c_tokens_of(contents_of(paths.gl_pathv[i]));
        find_takers(&files[i]);
    }
    size_t named = 0, unmade = 0;
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        char *names = names_in(&files[i]);
        const char *expected = expectations_for(paths.gl_pathv[i]);
        for (char *rest = names, *name; (name = strtok_r(rest, " ", &rest)); named++) {
            if (!strstr(expected, kept(text_format("=%s ", name)))) {
                fprintf(stderr, "%s: no known submission makes %s\n", paths.gl_pathv[i], name);
                unmade++;
            }
        }
        free(names);
        free(files[i].items);
    }
    free(files);
    globfree(&paths);
    ck_assert_msg(named >= 200, "only %zu names were found, so the search is broken", named);
    ck_assert_msg(unmade == 0, "%zu of %zu mistakes are never made", unmade, named);
}
END_TEST

SUITE(mistakes)
{
    tcase_add_test(tests, every_named_mistake_is_made_by_a_known_submission);
}
