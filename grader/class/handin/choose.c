/* Decides which of the gathered files is the exercise, or why none is. */
#include "grader/class/handin/handin.h"

#include "grader/class/handin/names.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHOWN_REFUSALS = 3,
};

/* The likeliest first: by standing, then the latest, then the plainest name. */
static int by_likelihood(const void *left, const void *right)
{
    const struct handin_file *a = left, *b = right;
    if (a->standing != b->standing)
        return a->standing - b->standing;
    if (a->attempt != b->attempt)
        return a->attempt > b->attempt ? -1 : 1;
    size_t a_length = strlen(a->path), b_length = strlen(b->path);
    return a_length != b_length ? (a_length < b_length ? -1 : 1) : strcmp(a->path, b->path);
}

static void sort_files(struct handin *handin)
{
    if (handin->file_count > 1)
        qsort(handin->files, handin->file_count, sizeof *handin->files, by_likelihood);
}

static bool is_current(const struct handin *handin, const struct handin_file *file)
{
    return !handin->whole_attempts || file->attempt == handin->last_attempt;
}

static const struct handin_file *likeliest(const struct handin *handin, int exercise)
{
    for (size_t i = 0; i < handin->file_count; i++)
        if (handin->files[i].exercise == exercise)
            return &handin->files[i];
    return NULL;
}

/* Something unread that may hide a later version of best, or any version if best is NULL. */
static const struct handin_file *unread_after(const struct handin *handin,
                                              const struct handin_file *best)
{
    for (size_t i = 0; i < handin->file_count; i++) {
        const struct handin_file *file = &handin->files[i];
        if (file->exercise == 0 && is_current(handin, file) &&
            (!best || file->attempt > best->attempt))
            return file;
    }
    return NULL;
}

static enum handin_verdict flag_refused(const struct handin_file *file, struct text *note)
{
    text_add(note, "%s %s", file->path, file->refusal);
    return HANDIN_FLAGGED;
}

static enum handin_verdict explain_absence(const struct handin *handin, const char *name,
                                           const struct handin_file *kit_copy, struct text *note)
{
    if (kit_copy) {
        text_add(note, "the only %s is the kit's own %s, which is never graded", name,
                 kit_copy->path);
        return HANDIN_FLAGGED;
    }
    if (handin->unplaced) {
        text_add(note, "there is no %s, but there is %s", name, handin->unplaced);
        return HANDIN_FLAGGED;
    }
    text_add(note, "no %s was handed in", name);
    if (handin->other && handin->file_count == 0)
        text_add(note, ", only other files such as %s", handin->other);
    return HANDIN_MISSING;
}

static enum handin_verdict weigh_rivals(const struct handin *handin, const struct handin_file *best,
                                        struct text *note)
{
    bool replaces = false;
    for (const struct handin_file *rival = best; rival < handin->files + handin->file_count;
         rival++) {
        if (rival->exercise != best->exercise || rival->standing != best->standing)
            continue;
        bool differs = strcmp(rival->source.digest.hex, best->source.digest.hex) != 0;
        if (rival->attempt != best->attempt) {
            replaces |= differs;
        } else if (rival->refusal) {
            return flag_refused(rival, note);
        } else if (differs) {
            text_add(note, "ambiguous: %s and %s differ, and nothing says which is meant",
                     best->path, rival->path);
            return HANDIN_FLAGGED;
        }
    }
    if (replaces)
        text_add(note, "graded %s, the latest of several attempts", best->path);
    return HANDIN_FOUND;
}

static enum handin_verdict decide(const struct handin *handin, const char *name,
                                  const struct handin_file *best, struct text *note)
{
    if (handin->obstacle) {
        text_add(note, "%s", handin->obstacle);
        return HANDIN_FLAGGED;
    }
    bool usable = best && best->standing != STANDING_KIT;
    const struct handin_file *unread = unread_after(handin, usable ? best : NULL);
    if (unread)
        return flag_refused(unread, note);
    if (!usable)
        return explain_absence(handin, name, best, note);
    if (!is_current(handin, best)) {
        text_add(note, "the latest attempt has no %s, though an earlier one has", name);
        return HANDIN_FLAGGED;
    }
    return weigh_rivals(handin, best, note);
}

void handin_choose(struct handin *handin, int exercise, struct handin_choice *choice)
{
    sort_files(handin);
    const struct handin_file *best = likeliest(handin, exercise);
    char *name = text_format("ex%02d.c", exercise);
    struct text note = {0};
    *choice = (struct handin_choice){.verdict = decide(handin, name, best, &note)};
    bool found = best && choice->verdict == HANDIN_FOUND;
    if (found)
        choice->source = best->source;
    if (found && note.length == 0 && strcasecmp(names_last_part(best->path), name) != 0)
        text_add(&note, "graded %s", best->path);
    choice->file = text_copy(found ? best->path : "");
    choice->note = text_take(&note);
    free(name);
}

void handin_choice_free(struct handin_choice *choice)
{
    free(choice->file);
    free(choice->note);
    *choice = (struct handin_choice){0};
}

char *handin_refusals(struct handin *handin)
{
    sort_files(handin);
    struct text list = {0};
    size_t count = 0;
    for (size_t i = 0; i < handin->file_count; i++) {
        const struct handin_file *file = &handin->files[i];
        if (file->exercise == 0 && is_current(handin, file) && count++ < SHOWN_REFUSALS)
            text_add(&list, "%s%s %s", list.length ? ", " : "not read: ", file->path,
                     file->refusal);
    }
    if (count > SHOWN_REFUSALS)
        text_add(&list, ", and %zu more", count - SHOWN_REFUSALS);
    return text_take(&list);
}
