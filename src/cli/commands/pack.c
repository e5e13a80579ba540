#include "cli/commands.h"
#include "commands/batch.h"

static bool run_pack(struct session *session, struct error *error) {
    const char *destination = session->settings->output;
    if (!destination)
        return FATAL(error, "pack needs -o DEST: a folder, a .zip or a .tar.gz");
    bool ok = session_start(session, destination, error) &&
              pack_suite(&session->job, &session->bundle, error);
    add_tests_written(&session->summary, &session->bundle, "", destination);
    return ok;
}

const struct command pack_command = {
    PACK,
    "pack",
    "PATH... -o DEST",
    "Give me these tests clean, with fresh answers, for my judge.",
    "Writes each input in the form that validate accepts, with computed answers. An input with "
    "too many cases is split; one that cannot be made legal is left out, as a fault.",
    {{"pack old-tests.zip -o clean/", "to a folder"},
     {"pack tests/ --layout icpc --complete -o problem.zip", "as a whole problem for DOMjudge"}},
    run_pack,
};
