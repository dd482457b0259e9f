#include "grader/base/plot/page.h"

#include "grader/base/digest.h"
#include "grader/base/embed.h"

#include <nettle/base64.h>

static const char head[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\"\n"
    "  content=\"default-src 'none'; style-src 'unsafe-inline'";

EMBED(common_style, "grader/base/plot/page.css");

/* The page's policy names the script by its digest, so that no other could run in it. */
static void allow_script(struct text *out, const char *script)
{
    struct digest digest = digest_of(script, strlen(script));
    uint8_t sum[sizeof digest.hex / 2];
    for (size_t i = 0; i < sizeof sum; i++)
        sum[i] = (uint8_t)strtoul((char[]){digest.hex[2 * i], digest.hex[2 * i + 1], 0}, NULL, 16);
    char encoded[BASE64_ENCODE_RAW_LENGTH(sizeof sum) + 1] = "";
    base64_encode_raw(encoded, sizeof sum, sum);
    text_add(out, "; script-src 'sha256-%s'", encoded);
}

void page_begin_with(struct text *out, const char *title, const char *style, const char *script)
{
    text_add(out, "%s", head);
    if (script)
        allow_script(out, script);
    text_add(out, "\">\n<style>\n%s%s</style>\n", common_style, style);
    if (script)
        text_add(out, "<script type=\"module\">%s</script>\n", script);
    SCOPED_TEXT safe = {0};
    text_add_html(&safe, title);
    text_add(out, "<title>%s</title>\n<h1>%s</h1>\n", text_string(&safe), text_string(&safe));
}

void page_add_plot(struct text *out, struct plot *plot)
{
    plot_write_svg(plot, out);
    plot_free(plot);
}
