#include "commands/audit/audit.h"

#include <inttypes.h>
#include <stdlib.h>

#include "text/escape.h"

enum {
    PREFETCH_DISTANCE = 8,   /* in cases: their work outlasts a load from memory */
    FAULTS_KEPT_SIZE = 4000, /* about one screen of the page */
};

static bool examine(void *state, struct batch *batch, struct piece *piece, unsigned worker,
                    struct error *error) {
    (void)state;
    (void)worker;
    if (piece->count > 0 && !piece->problem->auditor)
        return FAILURE(error, "%s has no auditor, so its tests cannot be audited",
                       piece->problem->name);
    size_t start = batch->results.size;
    struct finding *each = buffer_push(&batch->results, piece->count * sizeof *each);
    if (!each)
        return OUT_OF_MEMORY(error);
    if (piece->count > 0)
        piece->problem->auditor->examine(cases_of(batch, piece), piece->count, each);
    piece->results[0] = added_since(&batch->results, start);
    return true;
}

static bool count_value(struct histogram *histogram, uint64_t value, struct error *error) {
    if (value == NO_COUNT)
        return true;
    size_t index =
        names_add(&histogram->values, (struct span){(char *)&value, sizeof value}, error);
    if (index == BUFFER_COUNT(&histogram->frequencies, struct frequency))
        buffer_append(&histogram->frequencies, &(struct frequency){value, 0},
                      sizeof(struct frequency));
    if (index == NOT_FOUND || !buffer_check(&histogram->frequencies, error))
        return false;
    BUFFER_ITEMS(&histogram->frequencies, struct frequency)[index].cases++;
    return true;
}

static bool note_repeats(const struct audit *audit, struct repeats *repeats, struct keyed_case one,
                         struct error *error) {
    if (!repeats_add(repeats, one, error))
        return false;
    for (size_t left = BUFFER_COUNT(&repeats->leaks, struct leak); left > 0; left--) {
        const struct leak *leak = &BUFFER_ITEMS(&repeats->leaks, struct leak)[left - 1];
        struct buffer *row = &audit->leaks->pending;
        add_name_cell(row, span_of(audit_file_name(audit, one.file)));
        buffer_printf(row, ",%" PRIu64 ",", one.number);
        add_name_cell(row, span_of(audit_file_name(audit, leak->file)));
        buffer_printf(row, ",%" PRIu64 ",%s\n", leak->case_number,
                      leak->is_same ? "same" : "symmetric");
        if (!output_spill(audit->leaks, error))
            return false;
    }
    return true;
}

static bool add_example(struct examples *examples, const struct problem *problem, const void *one,
                        uint32_t file, uint64_t case_number, struct error *error) {
    if (examples->count++ > 0)
        return true;
    examples->file = file;
    examples->case_number = case_number;
    add_cells(&examples->cells, problem, one);
    return buffer_check(&examples->cells, error);
}

static bool tally(const struct audit *audit, struct findings *findings, const struct batch *batch,
                  const struct piece *piece, uint32_t file, struct error *error) {
    const struct problem *problem = piece->problem;
    const struct auditor *auditor = problem->auditor;
    const struct finding *finding = (const void *)part_of(&batch->results, piece->results[0]).data;
    struct span stored = part_of(&batch->found, piece->found);
    if (findings->cases == 0)
        buffer_push(&findings->chart,
                    auditor->down.steps * auditor->across.steps * sizeof(uint64_t));
    uint64_t *chart = BUFFER_ITEMS(&findings->chart, uint64_t);
    bool ok = buffer_check(&findings->chart, error);
    for (size_t i = 0; ok && i < piece->count; i++, finding++) {
        const void *one = case_at(problem, cases_of(batch, piece), i);
        uint64_t number = piece->first_case + i;
        if (i + PREFETCH_DISTANCE < piece->count) {
            key_set_prefetch(&findings->repeats.distinct, finding[PREFETCH_DISTANCE].key);
            key_set_prefetch(&findings->repeats.classes, finding[PREFETCH_DISTANCE].class_key);
        }
        findings->cases++;
        coverage_add(&findings->coverage, &finding->coverage);
        chart[finding->down * auditor->across.steps + finding->across]++;
        struct traits kills = finding->coverage.kills;
        for (size_t mutant; ok && traits_take(&kills, &mutant);)
            ok = add_example(&findings->kills[mutant], problem, one, file, number, error);
        if (ok && stored.size > 0 && auditor->is_ambiguous &&
            auditor->is_ambiguous(one, span_cut(&stored, '\n')))
            ok = add_example(&findings->ambiguous, problem, one, file, number, error);
        ok = ok && count_value(&findings->answers, finding->answer, error) &&
             count_value(&findings->completions, finding->completions, error) &&
             note_repeats(audit, &findings->repeats,
                          (struct keyed_case){file, number, finding->key, finding->class_key},
                          error);
    }
    return ok;
}

static bool emit(void *state, struct batch *batch, struct piece *piece, struct error *error) {
    struct audit *audit = state;
    struct span name = buffer_span(&piece->test->name);
    if (piece->is_first) {
        buffer_append(&audit->file_offsets, &audit->file_names.size, sizeof(size_t));
        buffer_append(&audit->file_names, name.data, name.size + 1);
    }
    if (has_fault(piece) && audit->faults.size < FAULTS_KEPT_SIZE) {
        add_escaped(&audit->faults, name, ESCAPE_CONTROLS);
        buffer_puts(&audit->faults, ": ");
        add_fault_text(&audit->faults, &piece->fault);
        buffer_putc(&audit->faults, '\n');
    }
    struct findings *findings = audit->findings;
    while (piece->count > 0 && findings->problem != piece->problem)
        findings++;
    uint32_t file = (uint32_t)BUFFER_COUNT(&audit->file_offsets, size_t) - 1;
    return buffer_check(&audit->file_offsets, error) && buffer_check(&audit->file_names, error) &&
           buffer_check(&audit->faults, error) &&
           (piece->count == 0 || tally(audit, findings, batch, piece, file, error));
}

static int compare_values(const void *left, const void *right) {
    const struct frequency *a = left;
    const struct frequency *b = right;
    return (a->value > b->value) - (a->value < b->value);
}

static void sort_histogram(struct histogram *histogram) {
    size_t count = BUFFER_COUNT(&histogram->frequencies, struct frequency);
    if (count > 0)
        qsort(histogram->frequencies.data, count, sizeof(struct frequency), compare_values);
}

bool audit_suite(struct audit *audit, struct job *job, struct output *leaks, struct error *error) {
    static const struct job_steps steps = {
        {.reading = READ_INPUTS, .takes_answer_cells = true}, examine, emit};
    *audit = (struct audit){
        .job = job, .leaks = leaks, .findings = calloc(problem_count, sizeof *audit->findings)};
    if (!audit->findings)
        return OUT_OF_MEMORY(error);
    for (; audit->count < problem_count; audit->count++) {
        audit->findings[audit->count].problem = problems[problem_count - 1 - audit->count];
        audit->findings[audit->count].repeats.keeps_case_numbers = leaks != NULL;
    }
    if (leaks)
        buffer_puts(&leaks->pending, "file,case,earlier_file,earlier_case,relation\n");
    if (!job_run(job, &steps, audit, error))
        return false;

    for (size_t i = 0; i < audit->count; i++)
        if (!repeats_finish(&audit->findings[i].repeats, error))
            return false;
    audit->count = 0;
    for (struct findings *each = audit->findings; each < audit->findings + problem_count; each++) {
        sort_histogram(&each->answers);
        sort_histogram(&each->completions);
        if (each->cases > 0)
            memmove(&audit->findings[audit->count++], each, sizeof *each);
    }
    return audit->count > 0 || job->stats.faults > 0 || FAILURE(error, "no case found");
}

const char *audit_file_name(const struct audit *audit, uint32_t file) {
    return audit->file_names.data + BUFFER_ITEMS(&audit->file_offsets, size_t)[file];
}

static struct traits missing_from(struct traits set, size_t count) {
    struct traits missing = {0};
    for (size_t i = 0; i < count; i++)
        traits_add_if(&missing, i, !traits_have(set, i));
    return missing;
}

struct traits survivors_of(const struct findings *findings) {
    return missing_from(findings->coverage.kills, findings->problem->auditor->mutant_count());
}

struct traits gaps_of(const struct findings *findings) {
    return missing_from(findings->coverage.goals, findings->problem->auditor->goal_count);
}

bool is_weak(const struct findings *findings) {
    return traits_count(survivors_of(findings)) + traits_count(gaps_of(findings)) > 0;
}

static void free_histogram(struct histogram *histogram) {
    names_free(&histogram->values);
    buffer_free(&histogram->frequencies);
}

void audit_free(struct audit *audit) {
    for (struct findings *each = audit->findings; each && each < audit->findings + audit->count;
         each++) {
        for (size_t i = 0; i < MOST_TRAITS; i++)
            buffer_free(&each->kills[i].cells);
        buffer_free(&each->ambiguous.cells);
        repeats_free(&each->repeats);
        free_histogram(&each->answers);
        free_histogram(&each->completions);
        buffer_free(&each->chart);
    }
    free(audit->findings);
    buffer_free(&audit->file_names);
    buffer_free(&audit->file_offsets);
    buffer_free(&audit->faults);
}
