#include "grader/sandbox/symbols.h"

#include <elf.h>

enum {
    NAMES_LIMIT_BYTES = 16 << 20,
};

struct table {
    Elf64_Shdr symbols, names;
    size_t names_header_offset;
    size_t count;
};

static bool holds(const struct text *object, uint64_t offset, uint64_t size)
{
    return offset <= object->length && size <= object->length - offset;
}

static bool copy_out(const struct text *object, uint64_t offset, void *to, size_t size)
{
    if (!holds(object, offset, size))
        return false;
    memcpy(to, object->data + offset, size);
    return true;
}

static bool find_table(const struct text *object, struct table *table)
{
    Elf64_Ehdr file;
    if (!copy_out(object, 0, &file, sizeof file) || memcmp(file.e_ident, ELFMAG, SELFMAG) != 0 ||
        file.e_ident[EI_CLASS] != ELFCLASS64)
        return false;
    for (size_t i = 0; i < file.e_shnum; i++) {
        Elf64_Shdr *symbols = &table->symbols, *names = &table->names;
        if (!copy_out(object, file.e_shoff + i * sizeof *symbols, symbols, sizeof *symbols))
            return false;
        if (symbols->sh_type != SHT_SYMTAB)
            continue;
        table->count = symbols->sh_size / sizeof(Elf64_Sym);
        table->names_header_offset = file.e_shoff + symbols->sh_link * sizeof *names;
        return holds(object, symbols->sh_offset, symbols->sh_size) &&
               copy_out(object, table->names_header_offset, names, sizeof *names) &&
               holds(object, names->sh_offset, names->sh_size) && names->sh_size > 0 &&
               object->data[names->sh_offset + names->sh_size - 1] == '\0';
    }
    return false;
}

/* The symbol's name if other objects can see it, or NULL. */
static const char *shared_name(const struct text *object, const struct table *table, size_t index,
                               Elf64_Sym *symbol)
{
    memcpy(symbol, object->data + table->symbols.sh_offset + index * sizeof *symbol,
           sizeof *symbol);
    if (ELF64_ST_BIND(symbol->st_info) == STB_LOCAL || symbol->st_name >= table->names.sh_size)
        return NULL;
    return object->data + table->names.sh_offset + symbol->st_name;
}

void symbols_list_functions(const struct text *object, struct text *list)
{
    struct table table;
    text_add(list, " ");
    if (!find_table(object, &table))
        return;
    for (size_t i = 0; i < table.count && list->length <= NAMES_LIMIT_BYTES; i++) {
        Elf64_Sym symbol;
        const char *name = shared_name(object, &table, i, &symbol);
        if (name && symbol.st_shndx != SHN_UNDEF && ELF64_ST_TYPE(symbol.st_info) != STT_OBJECT)
            text_add(list, "%s ", name);
    }
}

bool symbols_listed(const char *list, const char *prefix, const char *name)
{
    SCOPED_STRING word = text_format(" %s%s ", prefix, name);
    return strstr(list, word) != NULL;
}

/* The new names go into a longer copy of the table of names, which is added to the object's end. */
bool symbols_rename(struct text *object, const char *kept, const char *drivers)
{
    struct table table;
    if (!find_table(object, &table))
        return false;
    SCOPED_TEXT names = {0};
    text_add_bytes(&names, object->data + table.names.sh_offset, table.names.sh_size);
    for (size_t i = 0; i < table.count && names.length <= NAMES_LIMIT_BYTES; i++) {
        Elf64_Sym symbol;
        const char *name = shared_name(object, &table, i, &symbol);
        bool defined = symbol.st_shndx != SHN_UNDEF;
        if (!name || (defined && symbols_listed(kept, "", name)) ||
            (!defined && !symbols_listed(drivers, "__student_", name)))
            continue;
        symbol.st_name = (Elf64_Word)names.length;
        /* No C identifier has a dot, so nothing else can have or want the first of these. */
        text_add(&names, defined ? "%s.private" : "__student_%s", name);
        text_add_bytes(&names, "", 1);
        memcpy(object->data + table.symbols.sh_offset + i * sizeof symbol, &symbol, sizeof symbol);
    }
    table.names.sh_offset = object->length;
    table.names.sh_size = names.length;
    memcpy(object->data + table.names_header_offset, &table.names, sizeof table.names);
    text_add_bytes(object, names.data, names.length);
    return table.names.sh_size <= NAMES_LIMIT_BYTES;
}
