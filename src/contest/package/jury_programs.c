/* The validators of an ICPC package, and its checkers or its interactor. */
#include "contest/package/reading.h"

static void add_program(struct reading *self, struct files child, struct buffer *programs) {
    struct sources sources = sources_of(self, child);
    bool has_source = false;
    for (size_t i = 0; i < sources.file_count; i++) {
        const struct stored_file *file = &sources.files[i];
        /* A script or a binary with no extension is meant to be run, so it is not passed over. */
        has_source |= may_be_source(span_of(file->name)) ||
                      (file->is_executable && !strchr(file->name, '.') &&
                       !is_one_of(span_of(file->name), "README LICENSE"));
    }
    if (has_source)
        buffer_append(programs, &sources, sizeof sources);
}

static void add_each_program(struct reading *self, const char *folder, struct buffer *programs) {
    struct span name;
    for (struct files rest = files_in(self, folder); rest.count > 0;) {
        struct files child = take_child(&rest, &name);
        if (check_name(self, child, name, "program"))
            add_program(self, child, programs);
    }
}

/* output_validator/ is one program. In the format's draft, it held that program as a folder. */
static void add_newer_checker(struct reading *self, struct buffer *programs) {
    struct files program = files_in(self, "output_validator/");
    struct files only = {0};
    size_t children = 0;
    struct span name;
    for (struct files rest = program; rest.count > 0;) {
        struct files child = take_child(&rest, &name);
        if (check_name(self, child, name, "file") && children++ == 0)
            only = child;
    }
    if (children > 0)
        add_program(self, children == 1 && only.folder_size > 0 ? only : program, programs);
    if (programs->size == 0 &&
        (children > 0 || package_file(self->package, span_of("output_validator"))))
        add_note(self, NOTE_FAULT, "output_validator", NULL, NOWHERE,
                 "found no source file in it, expected a folder with the checker's");
}

void read_jury_programs(struct reading *self) {
    struct package *package = self->package;
    struct span name;
    for (struct files rest = files_in(self, ""); rest.count > 0;) {
        struct files child = take_child(&rest, &name);
        if (is_one_of(name, "data submissions include input_validators input_format_validators "
                            "output_validators output_validator"))
            check_name(self, child, name, "folder");
    }
    struct buffer validators = {0};
    add_each_program(self, "input_format_validators/", &validators);
    add_each_program(self, "input_validators/", &validators);
    package->validators = MOVE_ITEMS(self, &validators, struct sources, &package->validator_count);

    bool needs_one = package->declares_checker || package->is_interactive || package->is_multi_pass;
    struct buffer programs = {0};
    add_newer_checker(self, &programs);
    size_t newer_size = programs.size;
    add_each_program(self, "output_validators/", &programs);
    if (programs.size > newer_size &&
        (newer_size > 0 || (!needs_one && package->format == FORMAT_LEGACY))) {
        add_note(self, NOTE_IGNORED, "output_validators", NULL, NOWHERE, "judges ignore it, %s",
                 newer_size > 0 ? "since the package has output_validator/ too: remove one of them"
                                : "until problem.yaml has the line 'validation: custom'");
        programs.size = newer_size;
    }
    size_t count;
    const struct sources *checkers = MOVE_ITEMS(self, &programs, struct sources, &count);
    if (needs_one && count == 0)
        add_note(self, NOTE_FAULT, ICPC_DESCRIPTOR, "validation", NOWHERE,
                 "the problem needs an output validator, and the package has none: add it in %s",
                 package->format == FORMAT_LEGACY ? "output_validators/" : "output_validator/");
    if ((package->is_interactive || package->is_multi_pass) && count > 1)
        add_note(self, NOTE_FAULT, "output_validators", NULL, NOWHERE,
                 "found %zu programs, expected one for an interactive or multi-pass problem",
                 count);
    package->interactor = package->is_interactive && count > 0 ? checkers : NULL;
    package->checkers = checkers;
    package->checker_count = package->is_interactive ? 0 : count;

    if (files_in(self, "static_validator/").count > 0)
        add_note(self, NOTE_IGNORED, "static_validator", NULL, NOWHERE,
                 "static validators are not supported: solutions are judged without it");
    if (files_in(self, "answer_validators/").count > 0)
        add_note(self, NOTE_INFO, "answer_validators", NULL, NOWHERE,
                 "answer validators, which only BAPCtools knows, are not run");
}
