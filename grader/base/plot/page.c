#include "grader/base/plot/page.h"

#include <nettle/base64.h>
#include <nettle/sha2.h>
#include <string.h>

static const char head[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\"\n"
    "  content=\"default-src 'none'; style-src 'unsafe-inline'";

static const char common_style[] =
    ":root { color-scheme: light dark; --good: #0b6b3a; --bad: #b3261e }\n"
    "@media (prefers-color-scheme: dark) { :root { --good: #6fd59a; --bad: #ff9d94 } }\n"
    "body { font: 16px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto;\n"
    "  padding: 0 1rem; overflow-wrap: anywhere }\n"
    "h2 { font-size: 1.15rem; margin: 2rem 0 .5rem }\n"
    ".scroll, pre { overflow-x: auto }\n"
    "table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .3rem .6rem; border-bottom: 1px solid #8886; text-align: right;\n"
    "  white-space: nowrap; vertical-align: top }\n"
    "th:first-child, td:first-child, .left { text-align: left; white-space: pre-line;\n"
    "  min-width: 9rem }\n"
    ".wraps { white-space: normal; min-width: 8rem }\n"
    ".good, .bad { font-weight: 600; color: var(--good) } .bad { color: var(--bad) }\n"
    ".faint { opacity: .75; font-size: .9em }\n"
    ".plots { display: flex; flex-wrap: wrap; gap: 1rem; align-items: flex-start }\n"
    ".plots > svg { width: 30rem; max-width: 100%; height: auto }\n";

/* The page's policy names the script by its digest, so that no other could run in it. */
static void allow_script(struct text *out, const char *script)
{
    struct sha256_ctx state;
    uint8_t sum[SHA256_DIGEST_SIZE];
    char encoded[BASE64_ENCODE_RAW_LENGTH(SHA256_DIGEST_SIZE) + 1] = "";
    sha256_init(&state);
    sha256_update(&state, strlen(script), (const uint8_t *)script);
    sha256_digest(&state, sizeof sum, sum);
    base64_encode_raw(encoded, sizeof sum, sum);
    text_add(out, "; script-src 'sha256-%s'", encoded);
}

void page_begin(struct text *out, const char *title)
{
    page_begin_with(out, title, "", NULL);
}

void page_begin_with(struct text *out, const char *title, const char *style, const char *script)
{
    text_add(out, "%s", head);
    if (script)
        allow_script(out, script);
    text_add(out, "\">\n<style>\n%s%s</style>\n", common_style, style);
    if (script)
        text_add(out, "<script type=\"module\">%s</script>\n", script);
    page_add(out, "<title>", title, "</title>\n");
    page_add(out, "<h1>", title, "</h1>\n");
}

void page_add(struct text *out, const char *before, const char *string, const char *after)
{
    text_add(out, "%s", before);
    text_add_html(out, string);
    text_add(out, "%s", after);
}

void page_add_plot(struct text *out, struct plot *plot)
{
    plot_write_svg(plot, out);
    plot_free(plot);
}
