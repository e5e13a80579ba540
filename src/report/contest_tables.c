/* The table of problems and that of solutions. */
#include <stdio.h>

#include "report/page.h"
#include "report/summaries.h"
#include "support/base/clock.h"

enum { NAME, SOLUTIONS, TESTS, LIMIT, SLOWEST, RESULT, VERDICT, EXPECTED, COLUMNS };

static struct cell time_cell(struct summary_table *table, bool is_known, uint64_t ns) {
    return (struct cell){.text =
                             is_known ? arena_printf(&table->texts, "%.2f s", seconds_of(ns)) : ""};
}

/* --- Problems --- */

static const struct table_column problem_columns[] = {
    [NAME] = {.heading.text = "problem"},
    [SOLUTIONS] = {.heading.text = "solutions", .is_number = true, .width = 9},
    [TESTS] = {.heading.text = "tests", .is_number = true, .width = 5},
    [LIMIT] = {{.text = "time limit"}, "limit ", .is_number = true, .width = 8},
    [SLOWEST] =
        {{.text = "slowest accepted"}, "slowest", .is_number = true, .width = 8, .is_close = true},
    [RESULT] = {.heading.text = "result"}};

/* Where a time limit comes from. A terminal has room only for a sign, which a footnote explains. */
enum { STATED, DERIVED, ASSUMED, ORIGINS };
static const struct {
    const char *word;
    const char *sign;
    const char *footnote;
} origins[ORIGINS] = {
    {"", " ", ""},
    {" (derived)", "*", "* derived from the slowest accepted solution\n"},
    {" (assumed)", "?", "? assumed, with no accepted solution to derive it from\n"}};

static struct cell count_cell(struct summary_table *table, size_t count) {
    return (struct cell){.text = table->medium == MEDIUM_TERMINAL
                                     ? arena_printf(&table->texts, "%s", grouped(count).text)
                                     : arena_printf(&table->texts, "%zu", count)};
}

static void add_problem_table(struct buffer *out, enum medium medium, const struct contest *contest,
                              const struct cell *results, const int *shown_on_page) {
    static const int all[] = {NAME, SOLUTIONS, TESTS, LIMIT, SLOWEST, RESULT, END_OF_COLUMNS};
    struct summary_table table =
        table_start(medium, problem_columns, medium == MEDIUM_PAGE ? shown_on_page : all);
    bool is_terminal = medium == MEDIUM_TERMINAL;
    size_t dropped = is_terminal ? shared_folders(contest).of_problems : 0;
    bool has_origin[ORIGINS] = {0};
    for (size_t i = 0; i < judged_count(contest); i++) {
        const struct judged_problem *problem = judged_at(contest, i);
        const struct jury *jury = &problem->jury;
        bool is_unread = problem->package && problem->package->has_fault;
        size_t origin = jury->has_derived_limit                ? DERIVED
                        : jury->lacks_time_limit && !is_unread ? ASSUMED
                                                               : STATED;
        uint64_t slowest_ns = slowest_accepted_ns(problem);
        struct cell row[COLUMNS] = {
            [NAME] = {judged_name(problem) + dropped, CELL_NAME, .section = i + 1},
            [SOLUTIONS] = count_cell(&table, standings_of(problem).solutions),
            [TESTS] = count_cell(&table, test_count(problem)),
            [SLOWEST] = time_cell(&table, slowest_ns > 0, slowest_ns),
            [RESULT] = results[i]};
        row[LIMIT].text =
            is_unread ? ""
                      : arena_printf(&table.texts, "%g s%s", seconds_of(jury->limits.cpu_ns),
                                     is_terminal ? origins[origin].sign : origins[origin].word);
        table_add_row(&table, row);
        has_origin[origin] = true;
    }
    table_draw(out, &table);
    for (size_t origin = 0; is_terminal && origin < ORIGINS; origin++)
        buffer_puts(out, has_origin[origin] ? origins[origin].footnote : "");
}

void add_judged_problems(struct buffer *out, enum medium medium,
                         const struct judgement *judgement) {
    static const int on_page[] = {NAME, SOLUTIONS, TESTS, LIMIT, RESULT, END_OF_COLUMNS};
    add_problem_table(out, medium, judgement->contest, judgement->results, on_page);
}

/* A phone has room for only the first two columns of the page. */
void add_verified_problems(struct buffer *out, enum medium medium,
                           const struct verification *verification) {
    static const int on_page[] = {NAME, RESULT, SOLUTIONS, TESTS, LIMIT, SLOWEST, END_OF_COLUMNS};
    add_problem_table(out, medium, &verification->contest, verification->results, on_page);
}

/* --- Solutions --- */

enum { MOST_LETTERS = 50 }; /* with more tests, one letter stands for several */

char verdict_letter(struct test_verdict result) {
    static const char letters[VERDICT_COUNT] = {
        [VERDICT_OK] = '.',           [VERDICT_WRONG_ANSWER] = 'W', [VERDICT_TIME_LIMIT] = 'T',
        [VERDICT_MEMORY_LIMIT] = 'M', [VERDICT_OUTPUT_LIMIT] = 'O', [VERDICT_RUNTIME_ERROR] = 'R',
        [VERDICT_NO_ANSWER] = '?',    [VERDICT_BAD_INPUT] = '?',    [VERDICT_JURY_ERROR] = 'J'};
    return (char)(result.is_set ? letters[result.verdict] : '-');
}

static size_t tests_per_letter(const struct judged_problem *problem) {
    return larger((test_count(problem) + MOST_LETTERS - 1) / MOST_LETTERS, 1);
}

/* A letter for several tests is that of the first which did not pass. */
static void add_letters(struct buffer *out, const struct judged_problem *problem,
                        const struct test_verdict *by_test) {
    size_t step = tests_per_letter(problem);
    for (size_t first = 0; first < test_count(problem); first += step) {
        struct test_verdict shown = by_test[first];
        size_t end = smaller(first + step, test_count(problem));
        for (size_t i = first; i < end && shown.verdict == VERDICT_OK; i++)
            shown = by_test[i].is_set ? by_test[i] : shown;
        buffer_putc(out, verdict_letter(shown));
    }
}

/* `test` is its name, or NULL in the key. */
static void add_square(struct buffer *out, struct test_verdict result, const struct span *test) {
    char letter = verdict_letter(result);
    buffer_puts(out, letter == '-' || letter == '?' ? "<i class=none"
                     : letter == 'J'                ? "<i class=jury"
                     : letter == 'T'                ? "<i class=slow"
                     : letter == '.'                ? "<i class=pass"
                                                    : "<i");
    if (test) {
        buffer_puts(out, " title=\"");
        page_text(out, *test);
        if (result.is_set)
            buffer_printf(out, ": %s, %u ms\"", verdict_name(result.verdict), result.cpu_ms);
        else
            buffer_puts(out, ": not run\"");
    }
    buffer_printf(out, ">%.*s</i>", letter != '.', &letter);
}

static const struct test_group *group_of(const struct judged_problem *problem, size_t test) {
    const struct package_test *stored =
        part_at(problem, test_at(problem, test)->first_part)->test.settings;
    return stored ? stored->group : NULL;
}

static void add_group_start(struct buffer *out, const struct judged_problem *problem, size_t test) {
    const struct test_group *group = problem->is_graded ? group_of(problem, test) : NULL;
    if (!group || (test > 0 && group == group_of(problem, test - 1)))
        return;
    buffer_puts(out, "<s>");
    page_text(out, span_of(short_group_name(group)));
    buffer_puts(out, "</s>");
}

static struct cell tests_cell(struct summary_table *table, const struct judged_problem *problem,
                              const struct solution *solution) {
    struct buffer text = {0};
    bool is_page = table->medium == MEDIUM_PAGE;
    if (has_run(solution) && !is_page)
        add_letters(&text, problem, solution->by_test);
    for (size_t test = 0; has_run(solution) && is_page && test < test_count(problem); test++) {
        add_group_start(&text, problem, test);
        add_square(&text, solution->by_test[test], &test_at(problem, test)->name);
    }
    return (struct cell){arena_take(&table->texts, &text).data,
                         .kind = is_page ? CELL_HTML : CELL_WORDS};
}

static void add_solution_row(struct summary_table *table, const struct judged_problem *problem,
                             const struct solution *solution, struct span folder) {
    static const struct cell answers[] = {[AS_EXPECTED] = {"yes", .tone = TONE_GOOD},
                                          [NOT_AS_EXPECTED] = {"no", CELL_BOLD, .tone = TONE_BAD},
                                          [UNDECIDED] = {"not known", .tone = TONE_DOUBTFUL}};
    enum standing standing = standing_of(solution);
    /* A test that --strengthen has found counts like a stored one. */
    enum verdict verdict =
        solution->broken.verdict != VERDICT_OK ? solution->broken.verdict : verdict_of(solution);
    if (solution->scores && !has_scores(problem) && solution->broken.verdict == VERDICT_OK)
        verdict = solution->scores->verdict;
    struct cell row[COLUMNS] = {
        [NAME] = {without_folder(solution_name(solution), folder), .kind = CELL_NAME},
        [VERDICT] = {.text = verdict_name(verdict)},
        [EXPECTED] = answers[standing],
        [SLOWEST] = time_cell(table, has_run(solution), solution->slowest_ns),
        [TESTS] = tests_cell(table, problem, solution)};
    if (table->medium == MEDIUM_TERMINAL) {
        row[VERDICT].tone = row[EXPECTED].tone;
        if (standing != AS_EXPECTED)
            row[EXPECTED].text = standing == UNDECIDED ? "?" : wanted_of(solution);
    }
    table_add_row(table, row);
}

void add_solution_table(struct buffer *out, enum medium medium,
                        const struct judged_problem *problem, struct span folder) {
    static const int shown[][6] = {
        [MEDIUM_TERMINAL] = {NAME, VERDICT, EXPECTED, SLOWEST, TESTS, END_OF_COLUMNS},
        [MEDIUM_MARKDOWN] = {NAME, VERDICT, EXPECTED, SLOWEST, END_OF_COLUMNS},
        [MEDIUM_PAGE] = {NAME, VERDICT, EXPECTED, TESTS, END_OF_COLUMNS}};
    char tests[48] = "tests";
    if (tests_per_letter(problem) > 1)
        (void)snprintf(tests, sizeof tests, "tests, %zu to a mark", tests_per_letter(problem));
    const struct table_column columns[] = {
        [NAME] = {.heading.text = "solution"},
        [VERDICT] = {.heading.text = "verdict", .width = 13, .style = "nowrap"},
        [EXPECTED] = {.heading.text = "expected", .style = "nowrap"},
        [SLOWEST] = {.heading.text = "slowest", .is_number = true, .width = 8, .is_close = true},
        [TESTS] = {.heading.text = "tests", .terminal_heading = tests, .style = "squares"}};
    struct summary_table table = table_start(medium, columns, shown[medium]);
    for (size_t i = 0; i < solution_count(problem); i++)
        if (solution_at(problem, i)->is_reported)
            add_solution_row(&table, problem, solution_at(problem, i), folder);
    table_draw(out, &table);
    if (medium != MEDIUM_PAGE)
        return;
    buffer_puts(out, "<p class=key>");
    for (unsigned verdict = VERDICT_OK; verdict <= VERDICT_JURY_ERROR; verdict++) {
        if (verdict > VERDICT_RUNTIME_ERROR && verdict < VERDICT_JURY_ERROR)
            continue;
        buffer_puts(out, "<span>");
        add_square(out, (struct test_verdict){.is_set = true, .verdict = (uint8_t)verdict}, NULL);
        buffer_printf(out, " %s</span> ", verdict_name(verdict));
    }
    buffer_puts(out, "<br>Point at a square for its test and its time.</p>\n");
}
