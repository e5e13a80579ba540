/* The page of a nightly job, which charts its history and lists its open changes. */
#include "report/history.h"
#include "report/page.h"
#include "support/text/csv_reader.h"
#include "support/text/escape.h"

enum {
    MOST_BARS = 90,   /* on a phone, each is then about four pixels wide */
    FEWEST_BARS = 14, /* a chart has room for these, so that the first bars are not huge */
    LISTED_CHANGES = 100,
    LISTED_NIGHTS = 14,
    DATE_SIZE = sizeof "2000-01-01" - 1,
};

static const char style[] =
    ":root{--warn:#d08700}.nights{display:flex;align-items:flex-end;height:6em;"
    "border-top:1px dashed var(--faint);border-bottom:1px solid var(--dim)}\n"
    ".nights i{flex:1;margin-right:1px;background:var(--data)}.nights.alarm "
    "i{background:var(--bad)}\n"
    ".nights.status{height:1.4em;border:0}\n"
    "figure .s0{color:var(--good)}figure .s1{color:var(--warn)}figure .s2{color:var(--bad)}"
    ".status i{background:currentColor}\n"
    ".ends{display:flex;justify-content:space-between;gap:1em;color:var(--dim);font-size:.85em}\n"
    "a{color:var(--data)}time,.recent td,.recent th{white-space:nowrap}.recent "
    ":is(td,th):nth-child(n+3){text-align:right}\n";

static const char *const status_names[] = {"no change", "needs a look", "failed"};

/* The nights, and how many of them make one bar. */
struct nights {
    const struct history_row *rows;
    size_t count;
    size_t per_bar;
};

static enum night_status status_of(double figure) {
    return figure < NIGHT_FAILED ? (enum night_status)figure : NIGHT_FAILED;
}

static double largest(const struct history_row *rows, size_t count, enum figure figure) {
    double most = UNKNOWN;
    for (size_t i = 0; i < count; i++)
        most = rows[i].figures[figure] > most ? rows[i].figures[figure] : most;
    return most;
}

static void add_figure(struct buffer *out, enum figure figure, double value) {
    if (value == UNKNOWN)
        buffer_puts(out, "&ndash;");
    else if (figure == FIGURE_STATUS)
        buffer_puts(out, status_names[status_of(value)]);
    else if (figure >= FIGURE_WALL_SECONDS)
        buffer_printf(out, "%.*f&nbsp;s", value < 1 ? 3 : 1, value);
    else
        buffer_puts(out, grouped((uint64_t)value).text);
}

static void add_date(struct buffer *out, const struct history_row *row) {
    page_text(out, (struct span){row->time, strnlen(row->time, DATE_SIZE)});
}

static void add_bars(struct buffer *out, struct nights nights, enum figure figure, double top) {
    size_t bars = 0;
    for (size_t first = 0; first < nights.count; first += nights.per_bar, bars++) {
        size_t count = smaller(nights.per_bar, nights.count - first);
        double value = largest(nights.rows + first, count, figure);
        if (figure == FIGURE_STATUS)
            buffer_printf(out, "<i class=s%d style=height:100%%", (int)status_of(value));
        else /* at least 2%, so that a value above 0 never looks like 0 */
            buffer_printf(out, "<i style=height:%d%%", value > 0 ? 2 + (int)(98 * value / top) : 0);
        buffer_puts(out, " title=\"");
        add_date(out, nights.rows + first);
        buffer_puts(out, count > 1 ? " and after: " : ": ");
        add_figure(out, figure, value);
        buffer_puts(out, "\"></i>");
    }
    if (bars < FEWEST_BARS)
        buffer_printf(out, "<b style=flex:%zu></b>", FEWEST_BARS - bars);
    buffer_puts(out, "</div><div class=ends><span>");
    add_date(out, nights.rows);
    if (nights.count > 1) {
        buffer_puts(out, bars < FEWEST_BARS ? " to " : "</span><span>");
        add_date(out, nights.rows + nights.count - 1);
    }
    buffer_puts(out, "</span></div></figure>\n");
}

static void add_chart(struct buffer *out, struct nights nights, enum figure figure,
                      const char *title) {
    double top = largest(nights.rows, nights.count, figure);
    buffer_printf(out, "<figure><h3>%s</h3><div class=ends><span>largest: ", title);
    add_figure(out, figure, top);
    buffer_puts(out, "</span><span>last night: ");
    add_figure(out, figure, nights.rows[nights.count - 1].figures[figure]);
    buffer_printf(out, "</span></div><div class=\"nights%s\">",
                  figure == FIGURE_FAILING || figure == FIGURE_CHANGES ? " alarm" : "");
    add_bars(out, nights, figure, top);
}

static void add_charts(struct buffer *out, struct nights nights) {
    static const struct {
        enum figure figure;
        const char *title;
    } pairs[][2] = {{{FIGURE_FAILING, "Failing files"}, {FIGURE_CHANGES, "Changes"}},
                    {{FIGURE_WALL_SECONDS, "Wall time"}, {FIGURE_CPU_SECONDS, "CPU time"}},
                    {{FIGURE_FILES, "Files"}, {FIGURE_CASES, "Cases"}}};
    buffer_printf(out, "<h2>%s night%s</h2>", grouped(nights.count).text, plural(nights.count));
    if (nights.per_bar > 1)
        buffer_printf(out, "<p>Each bar shows the worst or largest of %zu nights.", nights.per_bar);
    buffer_puts(out, "<figure><figcaption>");
    for (enum night_status status = 0; status <= NIGHT_FAILED; status++)
        buffer_printf(out, "<span class=s%d>&#9632;</span>&nbsp;%s &ensp;", (int)status,
                      status_names[status]);
    buffer_puts(out, "</figcaption><div class=\"nights status\">");
    add_bars(out, nights, FIGURE_STATUS, NIGHT_FAILED);
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        buffer_puts(out, "<div class=row>");
        add_chart(out, nights, pairs[i][0].figure, pairs[i][0].title);
        add_chart(out, nights, pairs[i][1].figure, pairs[i][1].title);
        buffer_puts(out, "</div>");
    }
}

static void add_recent(struct buffer *out, struct nights nights) {
    buffer_puts(out, "<h2>The latest nights</h2><div class=recent>");
    page_open_table(out, "start,result,files,cases,failing,changes,wall,CPU");
    for (size_t age = 0; age < smaller(nights.count, LISTED_NIGHTS); age++) {
        const struct history_row *row = &nights.rows[nights.count - 1 - age];
        buffer_printf(out, "\n<tr%s><td>", row->figures[FIGURE_STATUS] > 0 ? " class=bad" : "");
        page_text(out, span_of(row->time));
        for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
            buffer_puts(out, "<td>");
            add_figure(out, figure, row->figures[figure]);
        }
    }
    page_close_table(out);
    buffer_puts(out, "</div>");
}

/* `changes` may end inside a row, which is then left out. */
static void add_changes(struct buffer *out, struct span changes) {
    struct reader reader;
    reader_open_span(&reader, changes);
    AUTO_FREE(csv_reader) csv = csv_reader_over(&reader, ',');
    struct row row;
    struct error error;
    buffer_puts(out, "<h2>Open changes</h2><p>Up to a hundred are listed here, and all in "
                     "<a href=changes.csv>changes.csv</a>.");
    page_open_table(out, "");
    for (size_t count = 0; count <= LISTED_CHANGES; count++) {
        if (csv_reader_next(&csv, &row, &error) != ROW_READ || !row.has_line_ending)
            break;
        buffer_puts(out, count > 0 ? "\n<tr>" : "");
        for (size_t i = 0; i < row.count; i++) {
            buffer_puts(out, count > 0 ? "<td>" : "<th>");
            page_name(out, row.cells[i]);
        }
    }
    page_close_table(out);
}

void add_nightly_page(struct buffer *out, const struct history *history, struct span changes,
                      struct span news) {
    size_t count = BUFFER_COUNT(&history->rows, struct history_row);
    struct nights nights = {BUFFER_ITEMS(&history->rows, struct history_row), count,
                            (count + MOST_BARS - 1) / MOST_BARS};
    const struct history_row *last = &nights.rows[count - 1];
    double failing = last->figures[FIGURE_FAILING];
    struct span after_header = changes;
    span_cut(&after_header, '\n');
    bool has_changes = after_header.size > 0;
    page_open(out, NIGHTLY_PAGE_TITLE, style);
    if (last->figures[FIGURE_STATUS] >= NIGHT_FAILED)
        buffer_puts(out, "<h1 class=bad>The last night failed</h1>");
    else if (has_changes)
        buffer_puts(out, "<h1 class=bad>Results have changed</h1>");
    else if (failing > 0)
        buffer_printf(out, "<h1 class=bad>No open change, but %s failing file%s</h1>",
                      grouped((uint64_t)failing).text, plural((uint64_t)failing));
    else
        buffer_puts(out, "<h1 class=good>No open change, and nothing fails</h1>");
    buffer_puts(out, "<p>The last night started at <time>");
    page_text(out, span_of(last->time));
    buffer_puts(out, "</time>.\n");
    while (news.size > 0) {
        buffer_puts(out, "<div>");
        page_code(out, span_cut(&news, '\n'));
        buffer_puts(out, "</div>\n");
    }
    if (history->bad_rows > 0)
        buffer_printf(out, "<p class=bad>history.csv has %s row%s that cannot be read.",
                      grouped(history->bad_rows).text, plural(history->bad_rows));
    add_charts(out, nights);
    if (has_changes)
        add_changes(out, changes);
    add_recent(out, nights);
    page_close(out);
}
