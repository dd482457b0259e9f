/* Cuts down assembly code for `benchlings asm`. */
#include "grader/commands/student/unconfined.h"

enum {
    OPERATION_WIDTH = 7,
    OPERANDS_WIDTH = 28,
};

/* An instruction, or else a label, which has its name in operation and no operands. */
struct statement {
    const char *operation, *operands;
};

struct program {
    struct statement *items;
    size_t count;
};

/* Cuts up one line in place. Returns false for a blank line, a comment or a directive. */
static bool parse_line(char *line, struct statement *statement)
{
    /* On ARM a # with no space after it starts a number. */
    static const char *const comment_marks[] = {"# ", "//"};
    for (size_t i = 0; i < COUNT_OF(comment_marks); i++)
        if (strstr(line, comment_marks[i]))
            *strstr(line, comment_marks[i]) = '\0';
    size_t length = strlen(line);
    while (length > 0 && strchr(" \t", line[length - 1]))
        line[--length] = '\0';
    char *start = line + strspn(line, " \t"), *rest = start + strcspn(start, " \t");
    if (rest > start && rest[-1] == ':') {
        rest[-1] = '\0';
        *statement = (struct statement){.operation = start};
        return true;
    }
    *statement = (struct statement){.operation = start, .operands = rest + strspn(rest, " \t")};
    *rest = '\0';
    return *start && !strchr(".#", *start);
}

static bool is_local_label(const struct statement *statement)
{
    return !statement->operands && text_starts_with(statement->operation, ".L");
}

/* A jump names its target last. */
static bool jumps_to(const struct statement *jump, const struct statement *label)
{
    if (!jump->operands || !strchr("jbct", jump->operation[0]) || !is_local_label(label))
        return false;
    const char *space = strrchr(jump->operands, ' ');
    return strcmp(space ? space + 1 : jump->operands, label->operation) == 0;
}

/* A function's name or a jump's target matters. Labels of data and of debugging tables do not. */
static bool label_matters(const struct program *program, size_t index)
{
    if (is_local_label(&program->items[index])) {
        for (size_t i = 0; i < program->count; i++)
            if (jumps_to(&program->items[i], &program->items[index]))
                return true;
        return false;
    }
    size_t next = index + 1;
    while (next < program->count && is_local_label(&program->items[next]))
        next++;
    return next < program->count && program->items[next].operands;
}

static const char *note_on(const struct program *program, size_t index)
{
    const struct statement *statement = &program->items[index];
    bool is_call = text_starts_with(statement->operation, "call");
    if ((is_call && statement->operands[0] == '*') || strcmp(statement->operation, "blr") == 0)
        return "call through a pointer";
    if (is_call || strcmp(statement->operation, "bl") == 0)
        return "call";
    for (size_t i = 0; i < index; i++)
        if (jumps_to(statement, &program->items[i]))
            return "jump back";
    return NULL;
}

static void add_statement(struct text *out, const struct program *program, size_t index)
{
    const struct statement *statement = &program->items[index];
    if (!statement->operands) {
        if (label_matters(program, index))
            text_add(out, "%s%s:\n", is_local_label(statement) ? "" : "\n", statement->operation);
        return;
    }
    const char *note = note_on(program, index);
    text_add(out, "    %-*s", *statement->operands ? OPERATION_WIDTH : 0, statement->operation);
    if (note)
        text_add(out, " %-*s <- %s", OPERANDS_WIDTH, statement->operands, note);
    else if (*statement->operands)
        text_add(out, " %s", statement->operands);
    text_add(out, "\n");
}

void assembly_add_readable(struct text *out, const char *assembly)
{
    SCOPED_STRING copy = text_copy(assembly);
    struct program program = {0};
    for (char *rest = copy, *line; (line = strsep(&rest, "\n"));) {
        struct statement statement;
        if (!parse_line(line, &statement))
            continue;
        program.items = memory_grow(program.items, program.count, sizeof *program.items);
        program.items[program.count++] = statement;
    }
    for (size_t i = 0; i < program.count; i++)
        add_statement(out, &program, i);
    free(program.items);
}
