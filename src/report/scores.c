/* The scores of solutions: as a table against the groups, in a row's message, and as CSV. */
#include "report/summaries.h"
#include "support/text/escape.h"

enum { MOST_LINES = 24 }; /* of several tables on a terminal */

const char *short_group_name(const struct test_group *group) {
    return without_folder(group->name, span_of("secret/"));
}

void add_scores(struct buffer *out, const struct package *package, const struct score *scores) {
    const struct test_group *whole = group_at(package, 0);
    const char *separator = "; in ";
    buffer_printf(out, POINTS, scores->points);
    if (isfinite(best_score(package, whole)))
        buffer_printf(out, "%s " POINTS, package->minimizes ? ", and at best" : " of",
                      best_score(package, whole));
    for (size_t i = 0; i < group_count(package); i++)
        if (group_at(package, i)->is_shown) {
            escaped_printf(out, "%s%s: ", separator, group_at(package, i)->name);
            buffer_printf(out, POINTS, scores[i].points);
            separator = ", ";
        }
}

/* --- The table --- */

static struct cell score_cell(struct summary_table *table, const struct package *package,
                              const struct test_group *group, struct score score) {
    double best = best_score(package, group);
    char letter = verdict_letter((struct test_verdict){true, .verdict = (uint8_t)score.verdict});
    if (score.is_skipped || !is_known(score))
        return (struct cell){.text = score.is_skipped ? "-" : "?"};
    if (score.verdict != VERDICT_OK)
        return (struct cell){arena_printf(&table->texts, "%c " POINTS, letter, score.points),
                             .tone = TONE_BAD};
    return (struct cell){arena_printf(&table->texts, POINTS, score.points),
                         .tone = score.points == best ? TONE_GOOD
                                 : isfinite(best)     ? TONE_DOUBTFUL
                                                      : TONE_PLAIN};
}

/* Its columns are by group, and the last is for the names. */
void add_score_table(struct buffer *out, enum medium medium, const struct judged_problem *problem) {
    if (!has_scores(problem) || standings_of(problem).solutions == 0)
        return;
    const struct package *package = problem->package;
    size_t count = group_count(package);
    struct table_column *columns = allocate(count + 1, sizeof *columns);
    struct cell *row = allocate(count + 1, sizeof *row);
    int *shown = allocate(count + 2, sizeof *shown);
    size_t width = 0;
    shown[width++] = (int)count;
    shown[width++] = 0;
    for (size_t i = 0; i < count; i++) {
        columns[i] = (struct table_column){
            {short_group_name(group_at(package, i)), .kind = CELL_NAME}, .is_number = true};
        if (group_at(package, i)->is_shown)
            shown[width++] = (int)i;
    }
    shown[width] = END_OF_COLUMNS;
    columns[0].heading = (struct cell){.text = "score"};
    columns[count].heading.text = "solution";
    struct summary_table table = table_start(medium, columns, shown);
    struct span folder =
        span_of(arena_printf(&table.texts, "%s%s/", package->prefix,
                             package->format == FORMAT_POLYGON ? "solutions" : "submissions"));
    bool has_best = false;
    for (size_t i = 0; i < count; i++) {
        double best = best_score(package, group_at(package, i));
        row[i].text = isfinite(best) ? arena_printf(&table.texts, POINTS, best) : "";
        has_best |= isfinite(best) && (i == 0 || group_at(package, i)->is_shown);
    }
    row[count].text = "at best";
    if (has_best)
        table_add_row(&table, row);
    for (size_t s = 0; s < solution_count(problem); s++) {
        const struct solution *solution = solution_at(problem, s);
        for (size_t i = 0; solution->scores && i < count; i++)
            row[i] = score_cell(&table, package, group_at(package, i), solution->scores[i]);
        row[count] =
            (struct cell){without_folder(solution_name(solution), folder), .kind = CELL_NAME};
        if (solution->scores)
            table_add_row(&table, row);
    }
    table_draw(out, &table);
    free(columns);
    free(row);
    free(shown);
}

void add_score_tables(struct buffer *out, enum medium medium, const struct contest *contest) {
    size_t tables = 0;
    size_t lines = 0;
    for (size_t i = 0; i < judged_count(contest); i++) {
        tables += has_scores(judged_at(contest, i));
        lines += has_scores(judged_at(contest, i)) ? solution_count(judged_at(contest, i)) + 4 : 0;
    }
    if (medium == MEDIUM_TERMINAL && tables > 1 && lines > MOST_LINES) {
        buffer_printf(out, "For the scores of %s problems, give --html, --markdown or --scores.\n",
                      grouped(tables).text);
        return;
    }
    for (size_t i = 0; i < judged_count(contest); i++) {
        const struct judged_problem *problem = judged_at(contest, i);
        if (!has_scores(problem) || standings_of(problem).solutions == 0)
            continue;
        if (medium == MEDIUM_MARKDOWN) {
            buffer_puts(out, "\n### Scores of ");
            add_code_span(out, span_of(judged_name(problem)), false);
            buffer_putc(out, '\n');
        } else if (judged_count(contest) > 1) {
            escaped_printf(out, "%s:\n", judged_name(problem));
        }
        add_score_table(out, medium, problem);
        buffer_puts(out, medium == MEDIUM_TERMINAL ? "\n" : "");
    }
}

/* --- CSV --- */

static void add_score_row(struct buffer *out, const struct solution *solution,
                          const struct test_group *group) {
    struct score score = solution->scores[group->index];
    add_name_cell(out, span_of(solution_name(solution)));
    buffer_putc(out, ',');
    add_name_cell(out, span_of(group->name));
    buffer_printf(out, ",%s,", verdict_name(score.is_skipped ? VERDICT_NOT_JUDGED : score.verdict));
    if (is_known(score))
        buffer_printf(out, POINTS, score.points);
    buffer_putc(out, ',');
    if (isfinite(group->highest))
        buffer_printf(out, POINTS, group->highest);
    buffer_putc(out, '\n');
}

bool write_scores_csv(struct output *output, const struct contest *contest, struct error *error) {
    buffer_puts(&output->pending, "solution,group,verdict,score,max_score\n");
    for (size_t p = 0; p < judged_count(contest); p++) {
        const struct judged_problem *problem = judged_at(contest, p);
        for (size_t s = 0; has_scores(problem) && s < solution_count(problem); s++) {
            const struct solution *solution = solution_at(problem, s);
            if (!solution->scores)
                continue;
            for (size_t i = 0; i < group_count(problem->package); i++)
                if (group_at(problem->package, i)->is_shown)
                    add_score_row(&output->pending, solution, group_at(problem->package, i));
            add_score_row(&output->pending, solution, group_at(problem->package, 0));
            if (!output_spill(output, error))
                return false;
        }
    }
    return true;
}
