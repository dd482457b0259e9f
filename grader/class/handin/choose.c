/* Decides which of the gathered files is the exercise, or why none is.
 *
 * A file is ruled out only by something known: a later upload of the same name replaced it, it is
 * the untouched starter and another is not, or it is a test and another is not. If what remains
 * differs, a person is asked. So they are if no changed source remains while some other file might
 * be the work. */
#include "grader/class/handin/handin.h"

#include "grader/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHOWN_REFUSALS = 3,
};

struct choosing {
    const struct handin *handin;
    int exercise;
    uint64_t starter_hash;
    const char *name; /* "ex15.c" */
    struct handin_choice *choice;
    struct text note;
};

static const struct handin_file *end_of(const struct handin *handin)
{
    return handin->file_count ? handin->files + handin->file_count : handin->files;
}

static void list(struct handin_choice *choice, const struct handin_file *file)
{
    choice->files =
        memory_grow(choice->files, choice->file_count, sizeof(const struct handin_file *));
    choice->files[choice->file_count++] = file;
}

static bool is_current(const struct handin *handin, const struct handin_file *file)
{
    return !handin->whole_attempts || file->upload.attempt == handin->last_attempt;
}

static bool is_source(const struct choosing *choosing, const struct handin_file *file)
{
    return file->kind == HANDIN_SOURCE && file->exercise == choosing->exercise;
}

static bool is_replaced(const struct choosing *choosing, const struct handin_file *file)
{
    for (const struct handin_file *later = choosing->handin->files;
         later != end_of(choosing->handin); later++)
        if (is_source(choosing, later) && later->standing <= file->standing &&
            later->upload.attempt > file->upload.attempt &&
            later->upload.name_hash == file->upload.name_hash &&
            later->upload.revision >= file->upload.revision)
            return true;
    return !is_current(choosing->handin, file);
}

static bool is_in_the_running(const struct choosing *choosing, const struct handin_file *file)
{
    return is_source(choosing, file) && file->standing != STANDING_KIT &&
           !is_replaced(choosing, file);
}

static bool is_starter(const struct choosing *choosing, const struct handin_file *file)
{
    return file->text_hash == choosing->starter_hash;
}

static const struct handin_file *likeliest(const struct choosing *choosing)
{
    const struct handin_file *best = NULL;
    for (const struct handin_file *file = choosing->handin->files; file != end_of(choosing->handin);
         file++)
        if (is_in_the_running(choosing, file) &&
            (!best || (file->standing == best->standing && is_starter(choosing, best) &&
                       !is_starter(choosing, file))))
            best = file;
    return best;
}

/* In more than white space and line ends. */
static bool differ(const struct handin_file *a, const struct handin_file *b)
{
    return a != b && (!a->text_hash || a->text_hash != b->text_hash);
}

/* Whether a file casts doubt on best, which is NULL if there is no source. */
static bool casts_doubt(const struct choosing *choosing, const struct handin_file *file,
                        const struct handin_file *best)
{
    bool has_work = best && !is_starter(choosing, best);
    bool later = best && file->upload.attempt > best->upload.attempt;
    switch (file->kind) {
    case HANDIN_SOURCE:
        if (!best)
            return is_source(choosing, file);
        if (file->standing == STANDING_KIT)
            return is_source(choosing, file) && !has_work && !is_starter(choosing, file) &&
                   !names_has_kit_layout(file->path) && !names_has_kit_layout(best->path);
        return is_in_the_running(choosing, file) && !is_starter(choosing, file) &&
               differ(file, best) && (!has_work || file->standing == best->standing);
    case HANDIN_UNREAD:
        return is_current(choosing->handin, file) && (!has_work || later);
    case HANDIN_UNPLACED:
        if (has_work)
            return later && file->exercise == choosing->exercise && file->upload.revision > 0;
        return is_current(choosing->handin, file) && !is_starter(choosing, file) &&
               (file->exercise == choosing->exercise || file->exercise == 0);
    case HANDIN_OTHER:
        break;
    }
    return false;
}

static void explain_doubt(struct choosing *choosing, const struct handin_file *best,
                          const struct handin_file *other)
{
    struct text *note = &choosing->note;
    const struct handin_file *refused = best && best->refusal ? best : other;
    if (refused->refusal)
        text_add(note, "%s %s", refused->path, refused->refusal);
    else if (best && is_starter(choosing, best))
        text_add(note, "%s is the untouched starter, but there is also %s", best->path,
                 other->path);
    else if (best)
        text_add(note, "ambiguous: %s and %s differ, and nothing says which is meant", best->path,
                 other->path);
    else if (other->kind == HANDIN_UNPLACED)
        text_add(note, "there is no %s, but there is %s", choosing->name, other->path);
    else if (other->standing == STANDING_KIT && !names_has_kit_layout(other->path))
        text_add(note, "the only %s is %s, which may be the kit's own", choosing->name,
                 other->path);
    else if (other->standing == STANDING_KIT)
        text_add(note, "the only %s is the kit's own %s, which is never graded", choosing->name,
                 other->path);
    else
        text_add(note, "the latest attempt has no %s, though an earlier one has", choosing->name);
}

static void explain_choice(struct choosing *choosing, const struct handin_file *best)
{
    bool replaces = false, beside_starter = false;
    for (const struct handin_file *file = choosing->handin->files; file != end_of(choosing->handin);
         file++) {
        if (!is_source(choosing, file) || file->standing != best->standing || !differ(file, best))
            continue;
        *(is_replaced(choosing, file) ? &replaces : &beside_starter) = true;
    }
    if (replaces)
        text_add(&choosing->note, "graded %s, the latest of several attempts", best->path);
    else if (beside_starter || strcasecmp(names_last_part(best->path), choosing->name) != 0)
        text_add(&choosing->note, "graded %s", best->path);
}

static enum handin_verdict decide(struct choosing *choosing)
{
    const struct handin *handin = choosing->handin;
    const struct handin_file *best = likeliest(choosing), *other = NULL;
    if (best)
        list(choosing->choice, best);
    for (const struct handin_file *file = handin->files; file != end_of(handin); file++) {
        if (!casts_doubt(choosing, file, best))
            continue;
        list(choosing->choice, file);
        if (!other || (!other->exercise && file->exercise == choosing->exercise))
            other = file;
    }
    if (handin->obstacle) {
        text_add(&choosing->note, "%s", handin->obstacle);
        return HANDIN_FLAGGED;
    }
    if (other || (best && best->refusal)) {
        explain_doubt(choosing, best, other ? other : best);
        return HANDIN_FLAGGED;
    }
    if (best) {
        explain_choice(choosing, best);
        return HANDIN_FOUND;
    }
    text_add(&choosing->note, "no %s was handed in", choosing->name);
    if (handin->source_count == 0 && handin->file_count > 0)
        text_add(&choosing->note, ", only other files such as %s", handin->files[0].path);
    return HANDIN_MISSING;
}

void handin_choose(const struct handin *handin, int exercise, uint64_t starter_hash,
                   struct handin_choice *choice)
{
    char *name = text_format("ex%02d.c", exercise);
    *choice = (struct handin_choice){0};
    struct choosing choosing = {.handin = handin,
                                .exercise = exercise,
                                .starter_hash = starter_hash,
                                .name = name,
                                .choice = choice};
    choice->verdict = decide(&choosing);
    choice->note = text_take(&choosing.note);
    free(name);
}

void handin_choice_free(struct handin_choice *choice)
{
    free(choice->files);
    free(choice->note);
    *choice = (struct handin_choice){0};
}

char *handin_refusals(const struct handin *handin)
{
    struct text list = {0};
    size_t count = 0;
    for (const struct handin_file *file = handin->files; file != end_of(handin); file++)
        if (file->kind == HANDIN_UNREAD && is_current(handin, file) && count++ < SHOWN_REFUSALS)
            text_add(&list, "%s%s %s", list.length ? ", " : "not read: ", file->path,
                     file->refusal);
    if (count > SHOWN_REFUSALS)
        text_add(&list, ", and %zu more", count - SHOWN_REFUSALS);
    return text_take(&list);
}
