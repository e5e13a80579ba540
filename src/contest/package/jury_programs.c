/* The validators of an ICPC package, its checkers or its interactor, and its grader. */
#include "contest/package/formats.h"

#include "support/base/path.h"

/* Our languages take their endings in any letter case. */
static bool is_program_ending(const struct reading *self, struct span ending) {
    for (struct span rest = span_of(self->origin->endings ? self->origin->endings : "");
         rest.size > 0;)
        if (span_equals_any_case(span_cut(&rest, ' '), ending))
            return true;
    return is_one_of(ending, program_endings);
}

void check_ending(struct reading *self, const char *path, const struct sources *sources) {
    for (size_t i = 0; !sources->language && i < sources->file_count; i++) {
        struct span name = span_of(sources->files[i].name);
        struct span ending = path_extension(name);
        if (strpbrk(ending.data, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") && is_program_ending(self, ending) &&
            !is_one_of(ending, program_endings))
            add_note(self, NOTE_DOUBT, path, NULL, NOWHERE,
                     "judges know no ending such as %s: write it in lower case", ending.data);
    }
}

/* A script or a binary with no extension is meant to be run, so it is not passed over. */
static bool is_source(const struct reading *self, const struct stored_file *file) {
    struct span name = span_of(file->name);
    struct span ending = path_extension(name);
    if (ending.size == 0)
        return is_script_name(name) || (file->is_executable && !is_one_of(name, "README LICENSE"));
    return is_program_ending(self, ending);
}

static void check_scripts(struct reading *self, const char *path, const struct sources *sources) {
    bool is_legacy = self->package->format == FORMAT_LEGACY;
    bool has_build = false;
    for (size_t i = 0; sources->is_folder && i < sources->file_count; i++) {
        const struct stored_file *file = &sources->files[i];
        if (!is_script_name(span_of(file->name)) || file->fault)
            continue;
        const char *name = arena_printf(self->arena, "%s/%s", path, file->name);
        bool may_become_so = has_build; /* `build` sorts first, and may make `run` executable */
        has_build |= strcmp(file->name, "build") == 0;
        if (!file->is_executable)
            add_note(self, is_legacy || may_become_so ? NOTE_DOUBT : NOTE_REFUSED, name, NULL,
                     NOWHERE, "the script is not executable: give it 'chmod +x'");
        else if (is_legacy && !has_build)
            add_note(self, NOTE_DOUBT, name, NULL, NOWHERE,
                     "problemtools runs it only beside a script 'build': add one");
    }
}

static void add_program(struct reading *self, struct files child, struct buffer *programs) {
    struct sources sources = sources_of(self, child);
    const char *path = path_of_child(self, child);
    bool has_source = false;
    for (size_t i = 0; i < sources.file_count; i++)
        has_source |= is_source(self, &sources.files[i]);
    check_scripts(self, path, &sources);
    check_ending(self, path, &sources);
    if (has_source)
        buffer_append(programs, &sources, sizeof sources);
    else if (self->package->format != FORMAT_LEGACY || sources.is_folder ||
             may_be_source(span_of(path)))
        add_note(self, NOTE_IGNORED, path, NULL, NOWHERE,
                 "passed over, since it is no program: remove it, or correct its ending");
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
static void add_newer_checker(struct reading *self, const char *folder, struct buffer *programs) {
    struct files program = files_in(self, folder);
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

void read_validators(struct reading *self, const char *folder) {
    struct package *package = self->package;
    struct buffer programs = {0};
    for (size_t i = 0; i < package->validator_count; i++) /* those of the folder's older name */
        buffer_append(&programs, &package->validators[i], sizeof(struct sources));
    add_each_program(self, folder, &programs);
    if (package->validator_count > 0 && files_in(self, folder).count > 0)
        add_note(self, NOTE_DOUBT, "input_format_validators", NULL, NOWHERE,
                 "judges run only one of this folder and input_validators: join them");
    package->validators = MOVE_ITEMS(self, &programs, struct sources, &package->validator_count);
}

void read_answer_validators(struct reading *self, const char *folder) {
    struct package *package = self->package;
    struct buffer programs = {0};
    add_each_program(self, folder, &programs);
    package->answer_validators =
        MOVE_ITEMS(self, &programs, struct sources, &package->answer_validator_count);
}

void read_grader(struct reading *self, const char *folder) {
    struct buffer programs = {0};
    size_t count;
    add_each_program(self, folder, &programs);
    const struct sources *graders = MOVE_ITEMS(self, &programs, struct sources, &count);
    self->package->grader = count > 0 ? graders : NULL;
    if (count > 1)
        add_note(self, NOTE_FAULT, "graders", NULL, NOWHERE, "found %zu programs, expected one",
                 count);
    else if (count > 0 && !self->package->is_scoring)
        add_note(self, NOTE_REFUSED, "graders", NULL, NOWHERE,
                 "only a scoring problem may have a grader: remove it, or set 'type: scoring'");
}

void note_static_validator(struct reading *self, const char *folder) {
    if (files_in(self, folder).count > 0)
        add_note(self, NOTE_UNSUPPORTED, "static_validator", NULL, NOWHERE,
                 "static validators are not supported: solutions are judged without it");
}

/* The key adds a test that we do not run, so a score without it would be wrong. */
void note_static_validation(struct reading *self, const struct tree_node *node, void *field) {
    (void)field;
    if (files_in(self, "static_validator/").count == 0)
        NOTE_ON(self, NOTE_DOUBT, node, "the package has no static validator: remove this key");
    else
        self->package->lacks_tests = true;
}

/* It reads output_validators/ too, since only one of the two folders counts. */
void read_checkers(struct reading *self, const char *folder) {
    struct package *package = self->package;
    bool needs_one = package->declares_checker || package->is_interactive || package->is_multi_pass;
    struct buffer programs = {0};
    add_newer_checker(self, folder, &programs);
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
}
