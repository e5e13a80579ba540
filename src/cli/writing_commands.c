/* The commands that write tests. */
#include "cli/commands.h"
#include "cli/summary.h"
#include "engine/audit.h"
#include "engine/gen.h"
#include "engine/pack.h"

bool command_pack(struct session *session, struct error *error) {
    const char *destination = session->settings->output;
    if (!destination)
        return FAILURE(error, "pack needs -o DEST: a folder, a .zip or a .tar.gz");
    return session_start(session, destination, error) &&
           session_take_paths(session, false, error) &&
           pack_suite(&session->job, &session->bundle, error) &&
           conclude_bundle(session, destination);
}

bool command_gen(struct session *session, struct error *error) {
    const struct settings *settings = session->settings;
    const struct problem *problem = session->job.selection.format.problem;
    bool is_bundle =
        settings->files.is_set || (settings->output && names_archive(settings->output));
    bool is_table = settings->format != 0;
    if (!problem)
        return FAILURE(error, "gen needs -p PROBLEM");
    if (settings->paths.count > 0)
        return FAILURE(error, "gen reads no paths; -o names where it writes");
    if (is_bundle && (!settings->output || is_table))
        return FAILURE(error, is_table ? "a table is one file: it cannot go into a set of tests"
                                       : "--files needs -o DEST: a folder, a .zip or a .tar.gz");
    struct order order = {problem,
                          {.seed = value_or(settings->seed, 1)},
                          value_or(settings->cases, problem->most_cases),
                          value_or(settings->files, 1),
                          is_table,
                          is_bundle ? &session->bundle : NULL};
    return order_choose(&order, settings->profile,
                        settings->clues.is_set ? &settings->clues.value : NULL, error) &&
           session_start(session, is_bundle ? settings->output : NULL, error) &&
           gen_tests(&session->job, &order, error) &&
           (!is_bundle || conclude_bundle(session, settings->output));
}

static bool write_audit(struct session *session, const struct audit *audit, struct error *error) {
    const struct settings *settings = session->settings;
    for (size_t i = 0; i < audit->count; i++) {
        session->has_findings |= settings->is_strict && weaknesses(&audit->findings[i]).kills != 0;
        if ((settings->strengthen || settings->html) &&
            !audit_strengthen(&audit->findings[i], settings->strengthen ? &session->bundle : NULL,
                              error))
            return false;
    }
    if (!session_gives_away_stdout(session))
        audit_add_text(audit, settings->strengthen, &session->outputs[OUTPUT_RESULTS].pending);
    if (settings->html)
        audit_add_html(audit, &session->outputs[OUTPUT_HTML].pending);
    return (!settings->json ||
            audit_add_json(audit, &session->outputs[OUTPUT_JSON].pending, error)) &&
           (!settings->strengthen || conclude_bundle(session, settings->strengthen));
}

bool command_audit(struct session *session, struct error *error) {
    struct audit audit = {.job = &session->job};
    bool ok = session_start(session, session->settings->strengthen, error) &&
              session_take_paths(session, false, error) && audit_suite(&audit, error) &&
              write_audit(session, &audit, error);
    audit_free(&audit);
    return ok;
}
