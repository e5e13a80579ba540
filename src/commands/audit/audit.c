#include "commands/audit/audit.h"

#include <inttypes.h>
#include <stdlib.h>

#include "support/text/escape.h"

enum {
    PREFETCH_DISTANCE = 8,  /* cases, which take longer to add than a load from memory takes */
    MOST_FAULT_TEXT = 4000, /* bytes, which fill about one screen of the page */
};

struct audit_job {
    struct audit *audit;
    struct output *leaks;
    struct repeats *repeats; /* by problem, like the audit's `findings` */
};

static bool examine(void *state, struct batch *batch, struct piece *piece, unsigned worker,
                    struct error *error) {
    (void)state;
    (void)worker;
    if (piece->count > 0 && !piece->problem->auditor)
        return FATAL(error, "%s has no auditor, so its tests cannot be audited",
                     piece->problem->name);
    size_t start = batch->results.size;
    struct case_audit *each = buffer_push(&batch->results, piece->count * sizeof *each);
    if (piece->count > 0)
        piece->problem->auditor->examine(cases_of(batch, piece), piece->count, each);
    piece->results[0] = added_since(&batch->results, start);
    return true;
}

static void add_frequency(struct histogram *histogram, struct frequency more) {
    size_t index =
        names_add(&histogram->values, (struct span){(char *)&more.value, sizeof more.value});
    if (index == BUFFER_COUNT(&histogram->frequencies, struct frequency))
        buffer_append(&histogram->frequencies, &(struct frequency){more.value, 0}, sizeof more);
    BUFFER_ITEMS(&histogram->frequencies, struct frequency)[index].cases += more.cases;
}

static void count_value(struct histogram *histogram, uint64_t value) {
    if (value < SMALL_VALUES)
        histogram->small[value]++;
    else if (value != NO_COUNT)
        add_frequency(histogram, (struct frequency){value, 1});
}

/* A row for each earlier file that has the case that was just added to `repeats`. */
static bool write_leaks(const struct audit_job *self, const struct repeats *repeats,
                        const struct keyed_case *one, struct error *error) {
    for (size_t left = BUFFER_COUNT(&repeats->leaks, struct leak); left > 0; left--) {
        const struct leak *leak = &BUFFER_ITEMS(&repeats->leaks, struct leak)[left - 1];
        struct buffer *row = &self->leaks->pending;
        add_name_cell(row, span_of(audit_file_name(self->audit, one->file)));
        buffer_printf(row, ",%" PRIu64 ",", one->number);
        add_name_cell(row, span_of(audit_file_name(self->audit, leak->file)));
        buffer_printf(row, ",%" PRIu64 ",%s\n", leak->case_number,
                      leak->is_same ? "same" : "symmetric");
        if (!output_spill(self->leaks, error))
            return false;
    }
    return true;
}

/* The cases of one file in one batch, with a finding for each. */
struct examined_piece {
    const struct problem *problem;
    const void *cases;
    const struct case_audit *findings;
    size_t count;
    uint32_t file;
    uint64_t first_case;
};

static void set_example(struct examples *examples, const struct examined_piece *piece,
                        size_t index) {
    examples->file = piece->file;
    examples->case_number = piece->first_case + index;
    add_cells(&examples->cells, piece->problem, case_at(piece->problem, piece->cases, index));
}

/* Adds to the coverage, and keeps the first case that kills each mutant. */
static void add_coverage(struct problem_audit *findings, const struct examined_piece *piece) {
    for (size_t i = 0; i < piece->count; i++) {
        if (!coverage_add(&findings->coverage, &piece->findings[i].coverage))
            continue;
        struct traits kills = piece->findings[i].coverage.kills;
        for (size_t mutant; traits_take(&kills, &mutant);)
            if (findings->kills[mutant].cells.size == 0)
                set_example(&findings->kills[mutant], piece, i);
    }
}

/* One addition counts for eight mutants, each in a byte of the sum, which holds 255 cases. */
static void count_kills(struct problem_audit *findings, const struct examined_piece *piece) {
    const uint64_t low_bits = UINT64_MAX / 0xFF;
    for (size_t first = 0; first < piece->count; first += UINT8_MAX) {
        size_t end = smaller(first + UINT8_MAX, piece->count);
        uint64_t sums[8][TRAIT_WORDS] = {{0}};
        for (size_t i = first; i < end; i++)
#pragma GCC unroll 8
            for (size_t bit = 0; bit < 8; bit++)
                for (size_t word = 0; word < TRAIT_WORDS; word++)
                    sums[bit][word] +=
                        piece->findings[i].coverage.kills.words[word] >> bit & low_bits;
        for (size_t mutant = 0; mutant < MOST_TRAITS; mutant++)
            findings->kills[mutant].count += sums[mutant % 8][mutant / 64] >> (mutant & 56) & 0xFF;
    }
}

/* `stored` has a table's answer cell for each case, or is empty. */
static void count_ambiguous(struct problem_audit *findings, const struct examined_piece *piece,
                            struct span stored) {
    const struct auditor *auditor = piece->problem->auditor;
    for (size_t i = 0; auditor->is_ambiguous && stored.size > 0 && i < piece->count; i++)
        if (auditor->is_ambiguous(case_at(piece->problem, piece->cases, i),
                                  span_cut(&stored, '\n')) &&
            findings->ambiguous.count++ == 0)
            set_example(&findings->ambiguous, piece, i);
}

static void add_to_charts(struct problem_audit *findings, const struct examined_piece *piece) {
    const struct auditor *auditor = piece->problem->auditor;
    if (findings->chart.size == 0)
        buffer_push(&findings->chart,
                    auditor->down.steps * auditor->across.steps * sizeof(uint64_t));
    uint64_t *chart = BUFFER_ITEMS(&findings->chart, uint64_t);
    for (size_t i = 0; i < piece->count; i++) {
        const struct case_audit *finding = &piece->findings[i];
        chart[finding->down * auditor->across.steps + finding->across]++;
        count_value(&findings->answers, finding->answer);
        count_value(&findings->completions, finding->completions);
    }
}

static bool find_repeats(const struct audit_job *self, struct repeats *repeats,
                         const struct examined_piece *piece, struct error *error) {
    for (size_t i = 0; i < piece->count; i++) {
        const struct case_audit *finding = &piece->findings[i];
        if (i + PREFETCH_DISTANCE < piece->count) {
            key_set_prefetch(&repeats->distinct, finding[PREFETCH_DISTANCE].key);
            key_set_prefetch(&repeats->classes, finding[PREFETCH_DISTANCE].class_key);
        }
        struct keyed_case one = {piece->file, piece->first_case + i, finding->key,
                                 finding->class_key};
        if (!repeats_add(repeats, &one, error) || !write_leaks(self, repeats, &one, error))
            return false;
    }
    return true;
}

static bool emit(void *state, struct batch *batch, struct piece *piece, struct error *error) {
    const struct audit_job *self = state;
    struct audit *audit = self->audit;
    struct span name = buffer_span(&piece->test->name);
    if (piece->is_first) {
        buffer_append(&audit->file_offsets, &audit->file_names.size, sizeof(size_t));
        buffer_append(&audit->file_names, name.data, name.size + 1);
    }
    if (has_fault(piece) && audit->faults.size < MOST_FAULT_TEXT) {
        add_escaped(&audit->faults, name, ESCAPE_CONTROLS);
        buffer_puts(&audit->faults, ": ");
        add_fault_text(&audit->faults, &piece->fault);
        buffer_putc(&audit->faults, '\n');
    }
    if (piece->count == 0)
        return true;

    struct problem_audit *findings = audit->findings;
    while (findings->problem != piece->problem)
        findings++;
    struct examined_piece examined = {
        .problem = piece->problem,
        .cases = cases_of(batch, piece),
        .findings = (const void *)part_of(&batch->results, piece->results[0]).data,
        .count = piece->count,
        .file = (uint32_t)BUFFER_COUNT(&audit->file_offsets, size_t) - 1,
        .first_case = piece->first_case};
    findings->cases += piece->count;
    count_kills(findings, &examined);
    add_coverage(findings, &examined);
    count_ambiguous(findings, &examined, part_of(&batch->found, piece->found));
    add_to_charts(findings, &examined);
    return find_repeats(self, &self->repeats[findings - audit->findings], &examined, error);
}

static int compare_values(const void *left, const void *right) {
    const struct frequency *a = left;
    const struct frequency *b = right;
    return (a->value > b->value) - (a->value < b->value);
}

static void finish_histogram(struct histogram *histogram) {
    for (uint64_t value = 0; value < SMALL_VALUES; value++)
        if (histogram->small[value] > 0)
            add_frequency(histogram, (struct frequency){value, histogram->small[value]});
    size_t count = BUFFER_COUNT(&histogram->frequencies, struct frequency);
    if (count > 0)
        qsort(histogram->frequencies.data, count, sizeof(struct frequency), compare_values);
}

bool audit_suite(struct audit *audit, struct job *job, struct output *leaks, struct error *error) {
    static const struct job_steps steps = {
        {.reading = READ_INPUTS, .takes_answer_cells = true}, examine, emit};
    *audit = (struct audit){.findings = allocate(problem_count, sizeof *audit->findings)};
    struct audit_job self = {audit, leaks, allocate(problem_count, sizeof *self.repeats)};
    for (; audit->count < problem_count; audit->count++) {
        audit->findings[audit->count].problem = problems[problem_count - 1 - audit->count];
        self.repeats[audit->count].keeps_case_numbers = leaks != NULL;
    }
    if (leaks)
        buffer_puts(&leaks->pending, "file,case,earlier_file,earlier_case,relation\n");
    bool ok = job_run(job, &steps, &self, error);
    for (size_t i = 0; i < audit->count; i++) {
        struct problem_audit *findings = &audit->findings[i];
        struct repeats *repeats = &self.repeats[i];
        if (ok) {
            repeats_finish(repeats);
            findings->repeats = repeats->counts;
            repeats->counts.overlaps = (struct buffer){0}; /* `findings` owns them now */
            finish_histogram(&findings->answers);
            finish_histogram(&findings->completions);
        }
        repeats_free(repeats);
    }
    free(self.repeats);
    if (!ok)
        return false;

    audit->file_count = job->stats.files;
    audit->fault_count = job->stats.faults;
    audit->count = 0;
    for (size_t i = 0; i < problem_count; i++)
        if (audit->findings[i].cases > 0)
            memmove(&audit->findings[audit->count++], &audit->findings[i], sizeof *audit->findings);
    return audit->count + job->stats.faults + job->other_packages > 0 ||
           FATAL(error, "no case found");
}

static void free_histogram(struct histogram *histogram) {
    names_free(&histogram->values);
    buffer_free(&histogram->frequencies);
}

void audit_free(struct audit *audit) {
    for (size_t i = 0; i < audit->package_count; i++)
        strength_free(&audit->packages[i]);
    free(audit->packages);
    for (struct problem_audit *each = audit->findings;
         each && each < audit->findings + audit->count; each++) {
        for (size_t i = 0; i < MOST_TRAITS; i++)
            buffer_free(&each->kills[i].cells);
        buffer_free(&each->ambiguous.cells);
        buffer_free(&each->repeats.overlaps);
        free_histogram(&each->answers);
        free_histogram(&each->completions);
        buffer_free(&each->chart);
    }
    free(audit->findings);
    buffer_free(&audit->file_names);
    buffer_free(&audit->file_offsets);
    buffer_free(&audit->faults);
}
