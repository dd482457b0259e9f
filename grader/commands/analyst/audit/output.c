/* What a run printed, as lines and the numbers on them. */
#include "grader/commands/analyst/audit/audit.h"

#include <ctype.h>

enum {
    NUMBER_LIMIT_BYTES = 400, /* %f can print this many digits */
    QUOTE_LIMIT_BYTES = 160,
    SEARCHED_LINES = 50,
};

static const double least_change = 0.005;

static size_t digits_at(const char *at)
{
    return strspn(at, "0123456789");
}

/* The length of an address such as 0x7ffe or a time of day such as 12:30:45, or else 0. */
static size_t length_to_skip(const char *at)
{
    if (text_starts_with(at, "0x"))
        return 2 + strspn(at + 2, "0123456789abcdefABCDEF");
    bool is_time_of_day = digits_at(at) == 2 && at[2] == ':' && digits_at(at + 3) == 2 &&
                          at[5] == ':' && digits_at(at + 6) == 2;
    return is_time_of_day ? 8 : 0;
}

/* Reads a number such as -1,234.50e+03, or the inf or nan that a rate becomes when its time is 0.
 * Returns its length, which is 0 if there is none. */
static size_t read_number(const char *start, bool follows_word, bool commas_group,
                          struct value *value)
{
    const char *at = start + (*start == '-' && !follows_word);
    bool is_infinite = !follows_word &&
                       (text_starts_with(at, "inf") || text_starts_with(at, "nan")) &&
                       !isalpha((unsigned char)at[3]);
    if (!is_infinite && digits_at(at) == 0)
        return 0;
    at += is_infinite ? 3 : digits_at(at);
    while (commas_group && at[0] == ',' && digits_at(at + 1) == 3)
        at += 4;
    size_t decimals = at[0] == '.' ? digits_at(at + 1) : 0;
    at += decimals > 0 ? 1 + decimals : 0;
    double exponent = 0;
    if (tolower((unsigned char)at[0]) == 'e' && (at[1] == '+' || at[1] == '-') &&
        digits_at(at + 2)) {
        exponent = (double)strtol(at + 1, NULL, 10);
        at += 2 + digits_at(at + 2);
    }
    char plain[NUMBER_LIMIT_BYTES] = "";
    for (size_t from = 0, to = 0; start + from < at && to + 1 < sizeof plain; from++)
        if (start[from] != ',')
            plain[to++] = start[from];
    *value = (struct value){strtod(plain, NULL), pow(10, exponent - (double)decimals)};
    return (size_t)(at - start);
}

static void find_numbers(struct output *output, struct line *line)
{
    const char *text = output->text.data, *start = text + line->offset;
    bool commas_group = memchr(start, ' ', line->length); /* or else it is a row of CSV */
    for (const char *at = start; at < start + line->length;) {
        struct number number = {.line = output->line_count, .offset = (size_t)(at - text)};
        bool follows_word = at > start && isalnum((unsigned char)at[-1]);
        size_t skipped = length_to_skip(at);
        number.length = skipped ? 0 : read_number(at, follows_word, commas_group, &number.value);
        if (number.length == 0) {
            at += skipped ? skipped : 1;
            continue;
        }
        output->numbers = memory_grow(output->numbers, output->number_count, sizeof number);
        output->numbers[output->number_count++] = number;
        line->number_count++;
        at += number.length;
    }
}

struct output output_parse(struct text text)
{
    struct output output = {.text = text};
    for (size_t offset = 0; offset < text.length;) {
        size_t length = strcspn(text.data + offset, "\n");
        struct line line = {offset, length, .first_number = output.number_count};
        find_numbers(&output, &line);
        output.lines = memory_grow(output.lines, output.line_count, sizeof line);
        output.lines[output.line_count++] = line;
        offset += length + 1;
    }
    return output;
}

void output_free(struct output *output)
{
    text_free(&output->text);
    free(output->lines);
    free(output->numbers);
}

/* The next line of the other output that has numbers and begins with the same words as this one. */
static struct line find_line(const char *line, const struct output *other, size_t *from)
{
    size_t length = strcspn(line, "0123456789\n");
    while (length > 0 && line[length - 1] == ' ')
        length--;
    for (size_t i = *from; i < other->line_count && i < *from + SEARCHED_LINES; i++)
        if (other->lines[i].number_count > 0 &&
            strncmp(line, other->text.data + other->lines[i].offset, length) == 0) {
            *from = i + 1;
            return other->lines[i];
        }
    return (struct line){0};
}

/* With as many lines in both, they pair off in order, even if a unit or a word has changed.
 * Otherwise a line such as a warning has come, gone or moved. */
void output_match(struct audit *audit, const struct output *other, enum slot slot)
{
    const struct output *first = &audit->output;
    for (size_t i = 0, from = 0; i < first->line_count; i++) {
        const struct line *line = &first->lines[i];
        struct line match = {0};
        if (first->line_count == other->line_count && line->number_count > 0 &&
            other->lines[i].number_count > 0) {
            match = other->lines[i];
            from = i + 1;
        } else if (line->number_count > 0)
            match = find_line(first->text.data + line->offset, other, &from);
        for (size_t j = 0; j < line->number_count; j++)
            audit->traces[line->first_number + j].values[slot] =
                j < match.number_count ? other->numbers[match.first_number + j].value
                                       : (struct value){0};
    }
}

bool output_moved(const struct trace *trace, enum slot from, enum slot to)
{
    struct value a = trace->values[from], b = trace->values[to];
    if (a.last_digit == 0 || b.last_digit == 0)
        return false;
    if (!isfinite(a.amount) || !isfinite(b.amount))
        return isfinite(a.amount) || isfinite(b.amount) || !isnan(a.amount) != !isnan(b.amount);
    double change = fabs(a.amount - b.amount);
    return change > 1.5 * fmin(a.last_digit, b.last_digit) &&
           change > least_change * fmax(fabs(a.amount), fabs(b.amount));
}

const char *output_number(struct audit *audit, size_t number)
{
    const struct number *printed = &audit->output.numbers[number];
    return LASTING("%.*s", (int)printed->length, audit->output.text.data + printed->offset);
}

const char *output_line(struct audit *audit, size_t number)
{
    const struct line *line = &audit->output.lines[audit->output.numbers[number].line];
    const char *start = audit->output.text.data + line->offset;
    size_t indent = strspn(start, " \t"), length = line->length - indent;
    struct text quote = {0};
    text_add_clean(&quote, start + indent, length < QUOTE_LIMIT_BYTES ? length : QUOTE_LIMIT_BYTES);
    text_add(&quote, "%s", length > QUOTE_LIMIT_BYTES ? "..." : "");
    return lasting_text(&quote);
}
