/* Puts a text file into the program, so that a page's style and script can be kept as what they
 * are. EMBED(page_style, "grader/base/plot/page.css") defines the string page_style. The path
 * starts at the kit's root. An object is rebuilt when a .css, .js, .html or .txt file beside its
 * source changes.
 */
#ifndef GRADER_BASE_EMBED_H
#define GRADER_BASE_EMBED_H

#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n.byte 0\n.popsection");       \
    extern const char name[] __attribute__((visibility("hidden"))) /* NOLINT: a declarator */

#endif
