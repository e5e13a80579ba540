/* Audits the packages of other problems, one after the other. */
#include "commands/audit/audit.h"
#include "commands/load/load.h"

/* The cases of our own problems have been read by now, and a pipe gives its bytes only once. */
static bool check_readable_again(struct words paths, struct error *error) {
    for (size_t i = 0; i < paths.count; i++) {
        struct stat status;
        if (strcmp(paths.items[i], "-") == 0 ||
            (stat(paths.items[i], &status) == 0 && !S_ISREG(status.st_mode) &&
             !S_ISDIR(status.st_mode)))
            return FATAL(error,
                         "found the package of another problem, and %s cannot be read twice: save "
                         "it as a file, or give -p external",
                         paths.items[i]);
    }
    return true;
}

static bool load(struct contest *contest, struct job *job, struct loop_progress *progress,
                 struct error *error) {
    struct loader loader = {contest, job, job->selection, OTHERS_PACKAGES, .progress = progress};
    if ((!job->is_external && !check_readable_again(job->selection.paths, error)) ||
        !load_contest(&loader, error))
        return false;
    tell_package_notes(&loader, true);
    if (judged_count(contest) == 0)
        return FATAL(error, "%s",
                     job->is_external ? "audit needs the package of another problem, and found none"
                                      : "cannot read the package of another problem a second time");
    return check_one_problem(contest, error);
}

static bool audit_package(struct strength *strength, struct destination *destination,
                          struct error *error) {
    if (strength->problem->package->has_fault) {
        strength->why_unmutated = "it has faults";
        return true;
    }
    return measure_strength(strength, error) &&
           (!destination ||
            add_tests(destination, &strength->found, strength->problem->package, error));
}

bool audit_packages(struct audit *audit, struct job *job, const struct strength *model,
                    struct destination *destination, struct error *error) {
    struct contest *contest = model->contest;
    if (!load(contest, job, model->progress, error) ||
        (destination && !destination_prepare(destination, contest, job, error)))
        return false;
    audit->packages = allocate(judged_count(contest), sizeof *audit->packages);
    for (size_t i = 0; i < judged_count(contest); i++) {
        const struct judged_problem *problem = judged_at(contest, i);
        struct destination *own = destination ? destination_of(destination, i) : NULL;
        if (problem->package->lacks_tests && test_count(problem) == 0)
            continue; /* the user has left it out */
        struct strength *strength = &audit->packages[audit->package_count++];
        *strength = *model;
        strength->problem = problem;
        if (!audit_package(strength, own, error))
            return false;
        if (own != destination)
            buffer_add(&destination->refusals, buffer_span(&own->refusals));
    }
    audit->fault_count += job->stats.faults;
    return true;
}
