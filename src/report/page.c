#include "report/page.h"

#include "support/text/escape.h"

/* "break-word" breaks only a word that is longer than a line; "anywhere" would let a table squeeze
 * its columns until ordinary words break. */
static const char common_style[] =
    ":root{--ink:#1c2430;--dim:#5b6675;--paper:#fff;--faint:#eceff3;--data:#1f63c6;--bad:#b42318;"
    "--good:#127a45}\n"
    "@media(prefers-color-scheme:dark){:root{--ink:#e6eaf0;--dim:#9aa5b4;--paper:#14181f;"
    "--faint:#252c37;--data:#6aa5ff;--bad:#ff8a7a;--good:#5fd39a}}\n"
    "body{font:15px/1.45 system-ui,sans-serif;color:var(--ink);background:var(--paper);"
    "max-width:62em;margin:2em auto;padding:0 1em;overflow-wrap:break-word}\n"
    "h1{font-size:1.6em;margin:0}h2{font-size:1.15em;margin:1.6em 0 .5em}"
    "h3{font-size:1em;margin:0 0 .4em}\n"
    "section+section{margin-top:3em}p,figcaption{color:var(--dim);margin:.3em 0}\n"
    "figcaption{font-size:.85em}figure{margin:0}code{font-size:.92em}\n"
    "table{border-collapse:collapse}th{font-weight:400;color:var(--dim)}\n"
    ".good{color:var(--good)}.bad{color:var(--bad)}.number{text-align:right}\n"
    ".wide,figure{overflow-x:auto}\n"
    ".row{display:flex;flex-wrap:wrap;gap:1.2em 3em;margin-top:1.2em}.row>*{flex:1 1 20em}\n"
    "td .name,th .name,td code{display:inline-block;vertical-align:top;max-width:min(24em,80vw)}\n"
    ".list{width:100%}.list th{text-align:left}"
    ".list td,.list th{padding:.25em 1em .25em 0;border-bottom:1px solid var(--faint)}\n"
    ".bars{width:100%;font-size:.85em;white-space:nowrap}"
    ".bars th{width:5em;text-align:right;padding:3px .6em}\n"
    ".bars i{display:inline-block;height:1.1em;min-width:2px;margin-right:.5em;"
    "vertical-align:middle;background:var(--data)}\n";

void page_open(struct buffer *out, const char *title, const char *style) {
    buffer_printf(out,
                  "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8>\n"
                  "<meta name=viewport content=\"width=device-width,initial-scale=1\">\n"
                  "<title>%s</title>\n<style>\n%s%s</style>\n",
                  title, common_style, style);
}

void page_close(struct buffer *out) {
    buffer_puts(out, "</html>\n");
}

const char *tone_class(enum tone tone) {
    static const char *const classes[TONES] = {"", "good", "warning", "bad"};
    return classes[tone];
}

void page_text(struct buffer *out, struct span text) {
    add_escaped(out, text, ESCAPE_MARKUP);
}

/* A browser does not break a path at its slashes unless it is told that it may. */
static void add_breakable(struct buffer *out, struct span text) {
    for (const char *slash; text.size > 0 && (slash = memchr(text.data, '/', text.size));) {
        page_text(out, span_between(text.data, slash));
        buffer_puts(out, "/<wbr>");
        text = span_between(slash + 1, text.data + text.size);
    }
    page_text(out, text);
}

void page_paragraphs(struct buffer *out, struct span lines) {
    while (lines.size > 0) {
        buffer_puts(out, "<p>");
        add_breakable(out, span_cut(&lines, '\n'));
        buffer_puts(out, "</p>\n");
    }
}

void page_code(struct buffer *out, struct span text) {
    buffer_puts(out, "<code>");
    add_breakable(out, text);
    buffer_puts(out, "</code>");
}

void page_name(struct buffer *out, struct span name) {
    buffer_puts(out, "<span class=name>");
    add_breakable(out, name);
    buffer_puts(out, "</span>");
}

void page_open_table(struct buffer *out, const char *headings) {
    buffer_puts(out, "<div class=wide><table class=list><tr>");
    for (struct span rest = span_of(headings); rest.size > 0;) {
        buffer_puts(out, "<th>");
        buffer_add(out, span_cut(&rest, ','));
    }
}

void page_close_table(struct buffer *out) {
    buffer_puts(out, "</table></div>\n");
}

void page_bar_chart(struct buffer *out, const char *title, const struct bar *bars, size_t count) {
    enum { LONGEST_PERCENT = 70 }; /* of the row; the rest is for the count */
    uint64_t most = 1;
    for (size_t i = 0; i < count; i++)
        most = larger(most, bars[i].count);
    buffer_printf(out, "<figure><h3>%s</h3><table class=bars>", title);
    for (const struct bar *bar = bars; bar < bars + count; bar++) {
        buffer_printf(out, "\n<tr><th scope=row>%s<td>", bar->label);
        if (bar->count > 0)
            buffer_printf(out, "<i style=\"width:%.1f%%\"></i>",
                          LONGEST_PERCENT * (double)bar->count / (double)most);
        buffer_puts(out, grouped(bar->count).text);
    }
    buffer_puts(out, "</table></figure>\n");
}
