/* Decides which of the gathered files is the exercise, or why none is.
 *
 * Only a source in the student's own place is ever chosen. Another file is ruled out only by
 * something known: a later upload replaced it, it has the same tokens as the chosen one or as the
 * kit's own, or it is a test beside changed work. If any other remains, a person is asked. So they
 * are if the starter lies where work is expected, and the changed file somewhere else. */
#include "grader/class/handin/handin.h"
#include "grader/engine/grade.h"

enum {
    /* What so many have to the byte among the kit's own files came with their copy of the kit. */
    COPIES_OF_A_KIT_FILE = 3,
};

struct choosing {
    const struct exercise *exercise;
    const struct kit_files *kit;
    struct list files;
    const struct handin_file *best; /* or NULL */
};

static const char *contents_of(const char *path)
{
    struct text contents = {0};
    file_read(path, GRADE_SOURCE_LIMIT_BYTES, &contents, &(struct error){0});
    return keep_text(&contents);
}

const struct kit_files *handin_kit_files(const struct exercise *exercise)
{
    static struct kit_files all[EXERCISE_NUMBER_LIMIT];
    struct kit_files *kit = &all[exercise->number];
    if (kit->starter)
        return kit;
    kit->starter = contents_of(exercise->starter);
    kit->solution = contents_of(exercise->solution);
    kit->starter_tokens = version_of(kit->starter, strlen(kit->starter)).tokens;
    kit->solution_tokens =
        *kit->solution ? version_of(kit->solution, strlen(kit->solution)).tokens : 0;
    return kit;
}

static bool is_source(const struct choosing *choosing, const struct handin_file *file)
{
    return file->kind == HANDIN_SOURCE && file->exercise == choosing->exercise->number;
}

static bool is_starter(const struct choosing *choosing, const struct handin_file *file)
{
    return file->version.tokens == choosing->kit->starter_tokens;
}

static bool differ(const struct handin_file *a, const struct handin_file *b)
{
    return a != b && (!a->contents || a->version.tokens != b->version.tokens);
}

/* The first that is changed, or else the first. */
static const struct handin_file *likeliest(const struct choosing *choosing)
{
    const struct handin_file *best = NULL;
    FOR_EACH(const struct handin_file, file, choosing->files)
        if (is_source(choosing, file) && file->place == PLACE_OWN && !file->is_replaced &&
            (!best || (is_starter(choosing, best) && !is_starter(choosing, file))))
            best = file;
    return best;
}

/* For a source that differs from the best, which is changed work. */
static bool may_be_the_real_work(const struct choosing *choosing, const struct handin_file *file)
{
    if (file->place == PLACE_OWN)
        return true;
    if (names_has_kit_layout(file->path) && file->contents)
        return *choosing->kit->solution && file->contents->copies < COPIES_OF_A_KIT_FILE;
    return strcasecmp(names_last_part(file->path), choosing->exercise->source_name) == 0 &&
           !words_fit("(.*/)?tests/.*", file->path);
}

/* How far a file lies from where work is expected: in the kit's exercises/, or else at the top. */
static size_t distance_of(const struct handin_file *file)
{
    return words_fit("(.*/)?exercises/\\d\\d_[^/]*/[^/]*", file->path)
               ? 0
               : list_split(file->path, "/").count;
}

static bool casts_doubt(const struct choosing *choosing, const struct handin_file *file)
{
    const struct handin_file *best = choosing->best;
    int number = choosing->exercise->number;
    bool has_work = best && !is_starter(choosing, best);
    bool is_later = best && file->upload.attempt > best->upload.attempt;
    if (file->is_replaced)
        return !best && is_source(choosing, file);
    if (file->kind == HANDIN_UNREAD)
        return !has_work || is_later;
    if (file->kind == HANDIN_OTHER)
        return false;
    if (is_starter(choosing, file))
        return has_work && is_source(choosing, file) && file->place == PLACE_OWN &&
               file->upload.attempt >= best->upload.attempt &&
               distance_of(file) < distance_of(best);
    if (file->kind == HANDIN_UNPLACED && has_work)
        return is_later && file->exercise == number && file->upload.revision > 0;
    if (file->kind == HANDIN_UNPLACED)
        return file->exercise == number || file->exercise == 0;
    bool is_the_solution = words_fit("(.*/)?solutions/\\d\\d_.*", file->path) &&
                           file->version.tokens == choosing->kit->solution_tokens;
    if (file->exercise != number || (best && (is_the_solution || !differ(file, best))))
        return false;
    return !has_work || may_be_the_real_work(choosing, file);
}

static const char *doubt_note(const struct choosing *choosing, const struct handin_file *other)
{
    const struct handin_file *best = choosing->best;
    const struct handin_file *refused = best && best->refusal ? best : other;
    const char *name = choosing->exercise->source_name, *path = other->path;
    if (refused->refusal)
        return keepf("%s %s", refused->path, refused->refusal);
    if (best && is_starter(choosing, best))
        return keepf("%s is the untouched starter, but there is also %s", best->path, path);
    if (best && is_starter(choosing, other))
        return keepf("%s is the untouched starter, but there is also %s", path, best->path);
    if (best)
        return keepf("ambiguous: %s and %s differ, and nothing says which is meant", best->path,
                     strcmp(best->path, path) == 0 ? "another hand-in's" : path);
    if (other->is_replaced)
        return keepf("the latest attempt has no %s, though an earlier one has", name);
    if (other->kind == HANDIN_UNPLACED)
        return keepf("there is no %s, but there is %s", name, path);
    return keepf("the only %s is %s, which may be a test or the kit's own", name, path);
}

static const char *choice_note(const struct choosing *choosing)
{
    const struct handin_file *best = choosing->best;
    bool is_plain = strcasecmp(names_last_part(best->path), choosing->exercise->source_name) == 0;
    FOR_EACH(const struct handin_file, file, choosing->files) {
        if (!is_source(choosing, file) || file->place != PLACE_OWN || !differ(file, best))
            continue;
        if (file->is_replaced)
            return keepf("graded %s, the latest of several attempts", best->path);
        is_plain = false;
    }
    return is_plain ? "" : keepf("graded %s", best->path);
}

struct handin_choice handin_choose(struct list handins, const struct exercise *exercise)
{
    struct choosing choosing = {.exercise = exercise, .kit = handin_kit_files(exercise)};
    struct handin_choice choice = {.verdict = HANDIN_FLAGGED};
    FOR_EACH(const struct handin, handin, handins) {
        choice.note = handin->obstacle ? handin->obstacle : choice.note;
        FOR_EACH(const struct handin_file, file, handin->files)
            if (file->exercise == exercise->number || file->exercise == 0)
                list_add(&choosing.files, file);
    }
    const struct handin_file *best = choosing.best = likeliest(&choosing), *other = NULL;
    choice.files = list_of(best);
    FOR_EACH(const struct handin_file, file, choosing.files) {
        if (!casts_doubt(&choosing, file))
            continue;
        list_add(&choice.files, file);
        if (!other || (!other->exercise && file->exercise))
            other = file;
    }
    if (!choice.note && (other || (best && best->refusal)))
        choice.note = doubt_note(&choosing, other ? other : best);
    if (choice.note)
        return choice;
    const char *note =
        best ? choice_note(&choosing) : keepf("no %s was handed in", exercise->source_name);
    return (struct handin_choice){best ? HANDIN_FOUND : HANDIN_MISSING, note, choice.files};
}
