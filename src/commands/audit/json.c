/* The report of --json. */
#include "commands/audit/audit.h"
#include "support/text/digits.h"
#include "support/text/document.h"

static void add_histogram(struct document *json, const char *key,
                          const struct buffer *frequencies) {
    document_open_object(json, key);
    for (size_t i = 0; i < BUFFER_COUNT(frequencies, struct frequency); i++) {
        struct frequency frequency = BUFFER_ITEMS(frequencies, struct frequency)[i];
        char name[DIGITS_LONGEST + 1];
        *put_number(name, frequency.value) = '\0';
        document_count(json, name, frequency.cases);
    }
    document_close(json);
}

static void add_first_example(struct document *json, const char *key, const struct audit *audit,
                              const struct examples *examples) {
    if (examples->count == 0) {
        document_null(json, key);
        return;
    }
    document_open_object(json, key);
    document_text(json, "file", audit_file_name(audit, examples->file));
    document_count(json, "case", examples->case_number);
    document_close(json);
}

static void add_gaps_and_mutants(struct document *json, const struct audit *audit,
                                 const struct problem_audit *findings) {
    const struct auditor *auditor = findings->problem->auditor;
    document_open_array(json, "gaps");
    struct traits gaps = gaps_of(findings);
    for (size_t i; traits_take(&gaps, &i);) {
        struct trait goal = auditor->goal(i);
        document_open_object(json, NULL);
        document_text(json, "name", goal.name);
        document_text(json, "message", goal.description);
        document_close(json);
    }
    document_close(json);

    document_open_array(json, "mutants");
    for (size_t i = 0; i < auditor->mutant_count(); i++) {
        struct trait mutant = auditor->mutant(i);
        document_open_object(json, NULL);
        document_text(json, "name", mutant.name);
        document_text(json, "description", mutant.description);
        document_count(json, "killed", findings->kills[i].count);
        add_first_example(json, "first", audit, &findings->kills[i]);
        document_close(json);
    }
    document_close(json);
}

static void add_overlaps(struct document *json, const struct audit *audit,
                         const struct problem_audit *findings) {
    const struct overlap *overlaps = BUFFER_ITEMS(&findings->repeats.overlaps, struct overlap);
    document_count(json, "shared", findings->repeats.shared);
    document_count(json, "shared_classes", findings->repeats.shared_classes);
    document_count(json, "leaked_same", findings->repeats.leaked_same);
    document_count(json, "leaked_symmetric", findings->repeats.leaked_symmetric);
    document_count(json, "overlap_count", findings->repeats.overlap_count);
    document_text(json, "overlap_counts_are",
                  findings->repeats.is_undercounted ? "lower bounds" : "exact");
    document_open_array(json, "overlaps");
    for (size_t i = 0; i < BUFFER_COUNT(&findings->repeats.overlaps, struct overlap); i++) {
        document_open_object(json, NULL);
        document_text(json, "earlier", audit_file_name(audit, overlaps[i].earlier));
        document_text(json, "later", audit_file_name(audit, overlaps[i].later));
        document_count(json, "same", overlaps[i].same);
        document_count(json, "symmetric", overlaps[i].symmetric);
        document_close(json);
    }
    document_close(json);
}

static void add_bytes(struct document *json, const char *key, struct span bytes) {
    AUTO_FREE(buffer) text = {0};
    add_escaped(&text, bytes, ESCAPE_INVALID);
    document_text(json, key, buffer_text(&text));
}

static void add_mutant(struct document *json, const struct mutant *mutant) {
    static const char *const states[MUTANT_STATES] = {[MUTANT_CAUGHT] = "caught",
                                                      [MUTANT_UNDECIDED] = "undecided",
                                                      [MUTANT_SURVIVOR] = "survivor"};
    const struct slip *slip = mutant->slip;
    if (!states[mutant->state])
        return;
    document_open_object(json, NULL);
    document_text(json, "solution", mutant->source->name);
    document_count(json, "line", slip->line);
    document_count(json, "column", slip->column);
    add_bytes(json, "from", slip->from);
    document_text(json, "to", slip->to);
    document_text(json, "where", slip->is_everywhere ? "everywhere" : "here");
    document_text(json, "state", states[mutant->state]);
    if (mutant->state == MUTANT_SURVIVOR)
        add_bytes(json, "input", buffer_span(&mutant->input));
    else
        document_null(json, "input");
    document_close(json);
}

static void add_package(struct document *json, const struct strength *strength) {
    AUTO_FREE(buffer) verdict = {0};
    add_strength_verdict(&verdict, strength);
    document_open_object(json, NULL);
    document_text(json, "package", strength->problem->package->name);
    document_text(json, "verdict", buffer_text(&verdict));
    document_count(json, "inputs_tried", strength->inputs_tried);
    document_count(json, "mutants_untried", strength->by_state[MUTANT_UNTRIED]);
    document_count(json, "solutions_unmutated", strength->solutions_unmutated);
    document_open_array(json, "findings");
    for (size_t i = 0; i < names_count(&strength->report.headlines); i++)
        document_text(json, NULL, names_at(&strength->report.headlines, i).data);
    document_close(json);
    document_open_array(json, "gaps");
    for (size_t i = 0; i < gap_count(&strength->gaps); i++) {
        document_open_object(json, NULL);
        document_text(json, "name", gap_at(&strength->gaps, i)->name);
        add_bytes(json, "message", buffer_span(&gap_at(&strength->gaps, i)->message));
        document_close(json);
    }
    document_close(json);
    document_open_array(json, "mutants");
    for (size_t i = 0; i < mutant_count(&strength->mutants); i++)
        add_mutant(json, mutant_at(&strength->mutants, i));
    document_close(json);
    document_close(json);
}

void audit_add_json(const struct audit *audit, struct buffer *out) {
    struct document json = {0};
    document_count(&json, "files", audit->file_count);
    document_count(&json, "errors", audit->fault_count);
    document_open_object(&json, "problems");
    for (size_t i = 0; i < audit->count; i++) {
        const struct problem_audit *findings = &audit->findings[i];
        document_open_object(&json, findings->problem->name);
        document_count(&json, "cases", findings->cases);
        document_count(&json, "distinct", findings->repeats.distinct);
        document_count(&json, "classes", findings->repeats.classes);
        document_count(&json, "ambiguous", findings->ambiguous.count);
        add_first_example(&json, "first_ambiguous", audit, &findings->ambiguous);
        add_histogram(&json, "completions", &findings->completions.frequencies);
        add_histogram(&json, "answers", &findings->answers.frequencies);
        add_overlaps(&json, audit, findings);
        add_gaps_and_mutants(&json, audit, findings);
        document_close(&json);
    }
    document_close(&json);
    document_open_array(&json, "packages");
    for (size_t i = 0; i < audit->package_count; i++)
        add_package(&json, &audit->packages[i]);
    document_close(&json);
    document_finish(&json, out);
}
