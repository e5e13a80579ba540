/* The checks `validator` and `checker` give the jury's programs junk, and near misses of real
 * files. One such text may happen to be right, so only to accept every one of a kind is a flaw. */
#include "commands/verify/checks.h"
#include "contest/search/edits/edits.h"

enum {
    TRIED_TESTS = 3,          /* at each end of the list */
    LARGEST_EDITED = 4 << 20, /* an outline takes many times the size of its text */
};

/* No problem has these as an input or as an output. */
#define JUNK_TEXT "}q7~ Junk&1 -.e% ;x^0 ,|Z?\n@! 3..9 _zK]\n"
#define JUNK_BYTES "\x89\0\xFE\x01\x1B\xC3\x28\x7F\n\xF5\x80\0\x02\r\xFF"
#define SPAN(literal)                                                                              \
    { literal, sizeof(literal) - 1 }

/* --- Near misses --- */

struct original {
    struct outline outline;
    struct span other; /* the file of another test, if one differs; or else empty */
    bool is_at_end;    /* where a kind has a choice, it edits the last token and not the first */
    bool may_have_any_length; /* nothing shows that its number of lines is fixed or announced */
};

/* Leaves `out` empty if the text has no such near miss. */
typedef void miss_maker(const struct original *original, struct buffer *out);

/* The first or the last token that suits, or NOT_FOUND. */
static size_t token_where(const struct original *original,
                          bool (*suits)(const struct outline_token *)) {
    size_t count = token_count(&original->outline);
    for (size_t i = 0; i < count; i++) {
        size_t index = original->is_at_end ? count - 1 - i : i;
        if (!suits || suits(token_at(&original->outline, index)))
            return index;
    }
    return NOT_FOUND;
}

static bool is_number(const struct outline_token *token) {
    return token->is_number;
}

static bool is_word(const struct outline_token *token) {
    return !token->is_number;
}

static bool is_whole_number(const struct outline_token *token) {
    return token->is_number && token->decimals == 0 && is_digit(*token->text.data);
}

static void wrap_token(const struct original *original, size_t index, const char *before,
                       const char *after, struct buffer *out) {
    if (index == NOT_FOUND)
        return;
    AUTO_FREE(buffer) word = {0};
    buffer_puts(&word, before);
    buffer_add(&word, token_at(&original->outline, index)->text);
    buffer_puts(&word, after);
    edit_apply(
        &original->outline,
        &(struct edit){EDIT_WORD, index, index + 1, .field = ANY_FIELD, .text = buffer_span(&word)},
        out);
}

static void copy_last(const struct original *original, struct item_list list, size_t copies,
                      struct buffer *out) {
    const struct outline *outline = &original->outline;
    bool ends_blank = line_at(outline, line_count(outline) - 1)->token_count == 0;
    if (original->is_at_end && !ends_blank && !original->may_have_any_length &&
        list.end + copies > 1)
        edit_apply(&original->outline,
                   &(struct edit){EDIT_COPIES, list.end - 1, list.end, list, .copies = copies},
                   out);
}

static struct item_list lines_of(const struct original *original) {
    return (struct item_list){NOT_FOUND, UNIT_LINES, .end = line_count(&original->outline)};
}

/* It takes off the last line, or the last token of the only one. */
static void cut_short(const struct original *original, struct buffer *out) {
    size_t tokens = token_count(&original->outline);
    copy_last(original,
              line_count(&original->outline) > 1
                  ? lines_of(original)
                  : (struct item_list){NOT_FOUND, UNIT_TOKENS, .end = tokens},
              0, out);
}

static void repeat_last_line(const struct original *original, struct buffer *out) {
    copy_last(original, lines_of(original), 2, out);
}

static void add_junk(const struct original *original, struct buffer *out) {
    buffer_add(out, original->outline.text);
    buffer_puts(out, JUNK_TEXT);
    out->size *= original->is_at_end;
}

static void add_space(const struct original *original, struct buffer *out) {
    wrap_token(original, token_where(original, NULL), "", " ", out);
}

static void add_return(const struct original *original, struct buffer *out) {
    const struct outline *outline = &original->outline;
    const struct outline_line *line =
        line_at(outline, original->is_at_end ? line_count(outline) - 1 : 0);
    if (line->token_count > 0 && !span_contains(line->text, "\r"))
        wrap_token(original, line->first_token + line->token_count - 1, "", "\r", out);
}

static void add_zero(const struct original *original, struct buffer *out) {
    wrap_token(original, token_where(original, is_whole_number), "0", "", out);
}

/* It more than doubles, which no sensible tolerance allows. */
static void change_number(const struct original *original, struct buffer *out) {
    size_t index = token_where(original, is_number);
    if (index == NOT_FOUND)
        return;
    const struct outline_token *token = token_at(&original->outline, index);
    int64_t one = 1;
    for (unsigned i = 0; i < token->decimals && one < LARGEST_NUMBER / 10; i++)
        one *= 10;
    int64_t step = token->value < 0 ? token->value - one : token->value + one;
    if (llabs(token->value) > LARGEST_NUMBER / 4)
        step = -token->value / 2;
    edit_apply(&original->outline,
               &(struct edit){EDIT_ADD, index, index + 1, .field = ANY_FIELD, .low = step}, out);
}

static void change_word(const struct original *original, struct buffer *out) {
    wrap_token(original, token_where(original, is_word), "q", "#", out);
}

static void take_other(const struct original *original, struct buffer *out) {
    if (original->is_at_end)
        buffer_add(out, original->other);
}

/* --- The kinds --- */

enum { FOR_VALIDATORS = 1, FOR_CHECKERS = 2, FOR_INTERACTORS = 4, FOR_OUTPUTS = 6, FOR_ALL = 7 };

static const struct kind {
    const char *what;
    unsigned audience;
    struct span junk;
    miss_maker *make;  /* NULL for junk */
    bool may_be_right; /* it is there to find a program that trusts a count, an index or a parser */
} kinds[] = {
    {"a text of junk", FOR_ALL, .junk = SPAN(JUNK_TEXT)},
    {"binary junk", FOR_ALL, .junk = SPAN(JUNK_BYTES)},
    {"an empty file", FOR_ALL, .junk = SPAN("")},
#define ODD(what, text)                                                                            \
    { what, FOR_OUTPUTS, SPAN(text "\n"), .may_be_right = true }
#define ODD_WORD(text) ODD("the output '" text "'", text)
    ODD_WORD("-1"),
    ODD_WORD("0"),
    ODD_WORD("1"),
    ODD_WORD("2147483647"),
    ODD_WORD("2147483648"),
    ODD_WORD("0.5"),
    ODD_WORD("nan"),
    ODD_WORD("inf"),
    ODD_WORD("x"),
    ODD_WORD("1/0"),
    ODD_WORD("(1-"),
    ODD("a number of 20 digits", "99999999999999999999"),
    ODD("a count and then a word", "1\nx"),
    ODD("a count and then too little", "2\n1"),
    ODD("a count and then negative numbers", "2\n-1 -1"),
    {"cut short", FOR_VALIDATORS | FOR_CHECKERS, .make = cut_short},
    {"with the last line twice", FOR_VALIDATORS | FOR_CHECKERS, .make = repeat_last_line},
    {"with junk after it", FOR_VALIDATORS | FOR_CHECKERS, .make = add_junk},
    {"with an extra space", FOR_VALIDATORS, .make = add_space},
    {"with CRLF", FOR_VALIDATORS, .make = add_return},
    {"with a leading zero", FOR_VALIDATORS, .make = add_zero},
    {"with a number changed", FOR_CHECKERS, .make = change_number},
    {"with a word changed", FOR_CHECKERS, .make = change_word},
    {"of another test", FOR_CHECKERS, .make = take_other},
};

/* --- Trying them --- */

struct trial {
    struct item *item;
    unsigned audience;
    jury_question *question;
    const struct package_test *tests[2 * TRIED_TESTS];
    struct buffer texts[2 * TRIED_TESTS]; /* the start of each one's input or answer */
    struct original originals[2 * TRIED_TESTS];
    size_t count;
    struct outcome outcome; /* of the last start */
};

static bool add_test(struct trial *self, const struct package_test *test, struct error *error) {
    bool is_of_inputs = self->audience == FOR_VALIDATORS;
    const struct stored_file *file = is_of_inputs   ? test->input
                                     : test->output ? test->output
                                                    : test->answer;
    struct buffer *text = &self->texts[self->count];
    if (test->input->fault || (file ? file->fault != NULL : self->audience == FOR_CHECKERS))
        return true;
    if (file && !(make_if_promised(file->content, self->item->launcher, error) &&
                  content_load(file->content, LARGEST_EDITED, text, error)))
        return false;
    if (text->size > 0 && text->size < LARGEST_EDITED && self->audience != FOR_INTERACTORS)
        outline_read(&self->originals[self->count].outline, buffer_span(text), 0);
    self->tests[self->count++] = test;
    return true;
}

static bool announces_lines(const struct outline *outline) {
    size_t count = line_count(outline);
    for (size_t i = 0; i < count; i++)
        if (line_at(outline, i)->counts[UNIT_LINES] != NOT_FOUND &&
            i + line_at(outline, i)->block_size == count)
            return true;
    return outline->case_starts.size > 0;
}

static bool choose_tests(struct trial *self, struct error *error) {
    const struct package_tests *tests = &self->item->package->tests;
    for (size_t i = 0; i < tests->count; i++)
        if ((i < TRIED_TESTS || i + TRIED_TESTS >= tests->count) &&
            !add_test(self, &tests->items[i], error))
            return false;
    bool differ_in_length = false;
    for (size_t i = 1; i < self->count; i++)
        differ_in_length |=
            line_count(&self->originals[i].outline) != line_count(&self->originals[0].outline);
    for (size_t i = 0; self->audience == FOR_VALIDATORS && i < self->count; i++)
        self->originals[i].may_have_any_length =
            differ_in_length && !announces_lines(&self->originals[i].outline);
    for (size_t i = 0; i < self->count; i++)
        for (size_t k = 1; k < self->count && self->originals[i].other.size == 0; k++) {
            struct span other = self->originals[(i + k) % self->count].outline.text;
            if (other.size > 0 &&
                !span_equals(span_trim(other), span_trim(buffer_span(&self->texts[i]))))
                self->originals[i].other = other;
        }
    return true;
}

/* In a multi-pass problem, each pass gets the same text. */
static bool ask(struct trial *self, size_t index, struct span text, struct error *error) {
    struct spool bytes = {.tail = {(char *)text.data, .size = text.size}};
    struct jury_test test = jury_test_of(self->tests[index]);
    AUTO_FREE(spool) input = {0};
    AUTO_FREE(spool) next_input = {0};
    struct check check = {&test,
                          content_of(&bytes),
                          .outcome = &self->outcome,
                          .next_input = &next_input,
                          .launcher = self->item->launcher,
                          .kept_verdicts = PASSED | WRONG | REFUSED};
    if (self->audience == FOR_VALIDATORS)
        test.input = check.output;
    self->outcome = (struct outcome){0};
    for (;; check.pass++) {
        if (!self->question(self->item->jury, &check, error))
            return false;
        self->item->cpu_ns = larger(self->item->cpu_ns, check.cpu_ns);
        if (!check.has_next_pass || self->outcome.verdict != VERDICT_OK)
            return true;
        spool_free(&input);
        input = next_input;
        next_input = (struct spool){0};
        test.input = content_of(&input);
        check.has_next_pass = false;
    }
}

/* A validator that crashes has rejected. */
static bool gives_no_verdict(const struct trial *self) {
    return self->outcome.lacks_tool ||
           (self->outcome.verdict == VERDICT_JURY_ERROR && self->audience != FOR_VALIDATORS);
}

/* A bit for each test that has the same arguments for the checker. Each such set is judged by
 * itself, so that a sample does not hide a mistyped tolerance. */
static unsigned set_of(const struct trial *self, size_t index) {
    unsigned set = 0;
    for (size_t i = 0; i < self->count; i++)
        if (self->audience == FOR_VALIDATORS ||
            span_equals(self->tests[i]->checker_arguments, self->tests[index]->checker_arguments))
            set |= 1U << i;
    return set;
}

static bool may_be_right(const struct trial *self, const struct kind *kind, size_t index) {
    if (kind->make || kind->may_be_right)
        return kind->may_be_right;
    /* A blank answer suits an empty output. Behind an interactor, it leaves nothing to check. */
    bool is_blank = span_trim(buffer_span(&self->texts[index])).size == 0;
    if (self->audience == FOR_INTERACTORS)
        return is_blank && self->item->package->interactor && self->question == external_jury.check;
    return is_blank && kind->junk.size == 0;
}

/* Stops at a start with no verdict, and sets `*index` to its test. */
static bool try_kind(struct trial *self, const struct kind *kind, size_t *index, bool *accepts_all,
                     struct error *error) {
    bool looks_for_crash = !kind->make && self->audience != FOR_VALIDATORS;
    size_t count = kind->may_be_right ? smaller(self->count, TRIED_TESTS) : self->count;
    unsigned accepting = 0; /* a bit for each test */
    unsigned rejecting = 0; /* the same, for all that share a set with one that has rejected */
    AUTO_FREE(buffer) miss = {0};
    for (size_t step = 0; step < 2 * count; step++, miss.size = 0) {
        struct original *original = &self->originals[ *index = step / 2];
        unsigned set = set_of(self, *index);
        original->is_at_end = step % 2;
        if (rejecting & set && !looks_for_crash)
            continue;
        if (kind->make && token_count(&original->outline) > 0)
            kind->make(original, &miss);
        if (kind->make ? miss.size == 0 : original->is_at_end)
            continue;
        if (!ask(self, *index, kind->make ? buffer_span(&miss) : kind->junk, error))
            return false;
        if (gives_no_verdict(self))
            return true;
        if (self->outcome.verdict != VERDICT_OK)
            rejecting |= set;
        else if (!may_be_right(self, kind, *index))
            accepting |= 1U << *index;
    }
    for (size_t i = 0; i < count; i++) { /* one test is too little to go by, if its set has more */
        unsigned set = set_of(self, i);
        unsigned tests = accepting & ~rejecting & set;
        *accepts_all |= tests == set || (tests & (tests - 1)) != 0;
    }
    return true;
}

static const char *advice_for(const struct trial *self) {
    if (self->audience == FOR_VALIDATORS)
        return "Make a validator check every byte, and that the file ends after the last.";
    return self->item->jury->checkers.count > 0 || self->audience == FOR_INTERACTORS
               ? "Make it check all of an output, and reject any that it cannot read."
               : "Correct the arguments of the comparison, such as its tolerance.";
}

static const char *real_file(const struct trial *self) {
    return self->audience == FOR_VALIDATORS ? "an input " : "an answer ";
}

static void add_no_verdict(struct trial *self, const struct kind *kind, size_t index,
                           const char *subject) {
    if (self->outcome.lacks_tool)
        add_skipped_row(self->item, subject, &self->outcome);
    else
        add_row(self->item, GRADE_FAILED, subject, advice_for(self), "on %s%s for %s, %s",
                kind->make ? real_file(self) : "", kind->what,
                name_in(self->item->package, self->tests[index]->name), self->outcome.message);
}

/* Adds one row, with the worst that it finds. Whatever accepts junk gets no near misses. */
static bool try_kinds(struct trial *self, const char *subject, struct error *error) {
    struct item *item = self->item;
    bool takes_junk = false;
    AUTO_FREE(buffer) accepted = {0};
    for (const struct kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        size_t index = 0;
        bool accepts_all = false;
        bool is_legal = kind->make == add_return && item->package->format == FORMAT_POLYGON;
        if (!(kind->audience & self->audience) || is_legal || (takes_junk && kind->make))
            continue;
        if (!try_kind(self, kind, &index, &accepts_all, error))
            return false;
        if (gives_no_verdict(self)) {
            add_no_verdict(self, kind, index, subject);
            return true;
        }
        if (!accepts_all || takes_junk)
            continue;
        takes_junk = !kind->make;
        const char *opening = takes_junk ? "" : real_file(self);
        buffer_printf(&accepted, "%s%s", accepted.size > 0 ? ", or " : opening, kind->what);
    }
    if (accepted.size > 0)
        add_row(item, GRADE_WARNING, subject, advice_for(self), "%s %s",
                self->audience == FOR_VALIDATORS ? "the validators accept" : "it accepts",
                buffer_text(&accepted));
    else if (self->count > 0)
        add_ok_row(item, subject);
    return true;
}

/* A file that cannot be read must not pass for a rejection. */
static bool run_trial(struct trial self, const char *subject, struct error *error) {
    bool ok = choose_tests(&self, error) && try_kinds(&self, subject, error);
    for (size_t i = 0; i < COUNT_OF(self.tests); i++) {
        outline_free(&self.originals[i].outline);
        buffer_free(&self.texts[i]);
    }
    if (!ok && error->kind == ERROR_FAULT)
        add_row(self.item, GRADE_FAILED, subject, RESTORE_ADVICE,
                "not tried on junk, for a fault in a test: %s", error->text);
    return ok || error->kind == ERROR_FAULT;
}

size_t count_validator_items(const struct judged_problem *problem) {
    return problem->jury.validators.count > 0;
}

bool check_validators(struct item *item, struct error *error) {
    const struct package *package = item->package;
    const char *subject = name_in(package, package->validators->name);
    if (package->format != FORMAT_POLYGON)
        subject = arena_printf(&item->texts, "%.*s", (int)strcspn(subject, "/"), subject);
    return !are_built_else_skip(item, &item->jury->validators, subject) ||
           run_trial((struct trial){item, FOR_VALIDATORS, .question = external_jury.validate},
                     subject, error);
}

/* Answers are no outputs in an interactive or a multi-pass problem, so those have no near misses.
 */
bool check_on_junk(struct item *item, struct error *error) {
    const struct package *package = item->package;
    const char *subject =
        package->checker_count > 0 ? name_in(package, package->checkers->name) : "";
    const char *first = package->interactor ? name_in(package, package->interactor->name) : subject;
    struct trial trial = {item, takes_fixed_outputs(package) ? FOR_CHECKERS : FOR_INTERACTORS,
                          .question = external_tell_interactor};
    if (!are_built_else_skip(item, &item->jury->interactors, first) ||
        !are_built_else_skip(item, &item->jury->checkers, first))
        return true;
    if (package->interactor && !run_trial(trial, first, error))
        return false;
    trial.question = external_jury.check;
    return (package->interactor && package->checker_count == 0) || run_trial(trial, subject, error);
}
