/* The scores that checkers and interactors give, in each protocol, and what a test earns by them.
 */
#include <math.h>
#include <stdio.h>

#include "contest/jury/checking.h"

enum {
    TESTLIB_POINTS = 7,   /* the status of quitp() */
    TESTSYS_PARTIAL = 50, /* that of _pc(0), where it is not 0 */
    STATUSES = 256,
    PERCENT = 100,
    LONGEST_SCORE = 4096, /* with the white space around it */
};

static bool is_scoring(const struct jury *jury) {
    return jury->package && jury->package->is_scoring;
}

/* --- Reading them --- */

bool read_score_files(const char *folder, struct award *award, const char **flaw,
                      struct error *error) {
    static const char *const paths[] = {JURY_FEEDBACK "/score.txt",
                                        JURY_FEEDBACK "/score_multiplier.txt"};
    struct award found = {0};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        AUTO_FREE(spool) file = {0};
        AUTO_FREE(buffer) text = {0};
        bool is_there;
        if (!read_jury_file(folder, paths[i], &file, &is_there, error) ||
            !content_load(content_of(&file), LONGEST_SCORE, &text, error))
            return false;
        if (!is_there)
            continue;
        double value = text.size < LONGEST_SCORE ? points_in(buffer_span(&text)) : NAN;
        if (*found.source || isnan(value))
            *flaw = *found.source ? "beside score.txt, expected only one of them"
                                  : "with something other than one number in it";
        found = (struct award){.value = value, .is_share = i > 0, .is_file = true};
        (void)snprintf(found.source, sizeof found.source, "%s", strchr(paths[i], '/') + 1);
        *award = found;
    }
    return true;
}

/* From the last line of `text` that opens with `start`, to the end. Empty if there is none. */
static struct span from_last_line(struct span text, const char *start) {
    struct span found = {text.data, 0};
    for (; text.size > 0; span_cut(&text, '\n'))
        found = span_starts_with(text, start) ? text : found;
    return found;
}

static enum ruling ruling_on(double value, bool is_enough) {
    if (!isfinite(value) || value < 0)
        return RULING_JURY_ERROR;
    return value > 0 && is_enough ? RULING_ACCEPTED : RULING_WRONG;
}

/* _pc(n) ends with the status n, which may also be that of another verdict. */
enum ruling ruling_of_testlib(const struct jury *jury, enum ruling ruling, int status,
                              struct span *words, struct award *award) {
    static const char partial[] = "partially correct (";
    struct span line = from_last_line(*words, partial);
    struct span rest = span_after(line, smaller(line.size, strlen(partial)));
    uint64_t percent;
    if (span_to_number(span_cut(&rest, ')'), &percent) &&
        ((int)(percent % STATUSES) == status ||
         (int)((percent + TESTSYS_PARTIAL) % STATUSES) == status)) {
        *words = line;
        *award = (struct award){"_pc", (double)percent / PERCENT, .is_share = true};
        return ruling_on(award->value, is_scoring(jury));
    }
    if (status != TESTLIB_POINTS)
        return ruling;
    line = from_last_line(*words, "points");
    *words = line.size > 0 ? line : *words;
    rest = span_after(*words, line.size > 0 ? strlen("points") : 0);
    *award = (struct award){"points", .value = cut_points(&rest)};
    return ruling_on(award->value, true);
}

enum ruling ruling_of_cms(const struct jury *jury, struct span words, struct award *award) {
    double share = cut_points(&words);
    if (share < 1 || is_scoring(jury))
        *award = (struct award){"a fraction", share, .is_share = true};
    return ruling_on(share, share >= 1 || is_scoring(jury));
}

/* --- Weighing them --- */

static bool is_allowed(const struct jury *jury, const struct package_test *test, struct award award,
                       struct outcome *outcome) {
    const struct jury_programs *judges =
        jury->checkers.count > 0 ? &jury->checkers : &jury->interactors;
    enum score_file rule = test->group->score_file;
    bool is_usable = *award.source && !(award.is_share && (award.is_file || isinf(test->points)));
    bool may_be_negative = jury->package->has_legacy_scores && !award.is_share;
    double most = award.is_share ? 1 : test->full_score;
    if (judges->count == 0 && (rule != SCORE_NEEDED || jury_knows_answers(jury)))
        return true;
    struct title title = {"the default comparison"};
    if (judges->count > 0)
        title = title_of(judges->items);
    if (rule == SCORE_FORBIDDEN && award.is_file)
        outcome_printf(outcome, VERDICT_JURY_ERROR, "%s writes %s, although %s", title.text,
                       award.source,
                       !is_scoring(jury)                  ? "the problem is pass-fail"
                       : jury->package->has_legacy_scores ? "'validation' lacks the word score"
                                                          : "the test's group is pass-fail");
    else if (rule == SCORE_NEEDED && !is_usable)
        outcome_printf(outcome, VERDICT_JURY_ERROR,
                       "%s accepts the output, but writes no score.txt", title.text);
    else if (is_scoring(jury) && test->full_score > 0 &&
             (round_points(award.value) > round_points(most) ||
              (award.value < 0 && !may_be_negative)))
        outcome_printf(outcome, VERDICT_JURY_ERROR,
                       "%s gives " POINTS " by %s, expected 0 to " POINTS, title.text, award.value,
                       award.source, round_points(most));
    outcome->right *= outcome->verdict == VERDICT_OK;
    return outcome->verdict == VERDICT_OK;
}

double weigh_award(const struct jury *jury, const struct package_test *test, struct award award,
                   struct outcome *outcome) {
    bool has_group = test && test->group;
    if (outcome->verdict != VERDICT_OK || (has_group && !is_allowed(jury, test, award, outcome)))
        return has_group ? test->group->reject_points : 0;
    bool counts = has_group && is_scoring(jury);
    double points = counts ? test->points : 0;
    if (!*award.source || (counts && !award.is_share && test->full_score == 0))
        return points;
    bool is_as_given = !award.is_share && (!counts || isinf(test->full_score));
    double share = award.is_share || is_as_given ? award.value : award.value / test->full_score;
    double earned = is_as_given ? award.value : points * share;
    AUTO_FREE(buffer) message = {0};
    if (is_as_given)
        buffer_printf(&message, "earns " POINTS " points", round_points(earned));
    else if (round_points(share) < 1 && points != 0)
        buffer_printf(&message, "earns " POINTS " of " POINTS " points", round_points(earned),
                      round_points(points));
    else if (round_points(share) < 1)
        buffer_printf(&message, "earns " POINTS " of its points", round_points(share));
    if (message.size > 0) {
        buffer_printf(&message, *outcome->message ? " (%s)" : "%s", outcome->message);
        outcome_set_message(outcome, buffer_span(&message));
    }
    return earned;
}
