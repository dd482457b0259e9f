#include "grader/class/handin/encoding.h"

#include "grader/base/memory.h"
#include "grader/sandbox/characters.h"

const char *encoding_refusal(const struct text *source)
{
    static const char *const documents[] = {"PK\3\4",           "%PDF-",   "{\\rtf",
                                            "\xd0\xcf\x11\xe0", "\177ELF", "\x1f\x8b"};
    for (size_t i = 0; i < COUNT_OF(documents); i++)
        if (text_starts_with(text_string(source), documents[i]))
            return "is a document, an archive or a program, and not plain text";
    return characters_encoding_problem(source)
               ? "is saved as UTF-16, which C compilers cannot read; save it as UTF-8"
               : NULL;
}
