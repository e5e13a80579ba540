/*
 * Builds the programs of a job, and finds out which tools are missing.
 *
 * A tool is installed if its probe runs. A probe costs a build, so it is tried only for a language
 * in which nothing was built. The programs of a language that proves missing may have another to
 * fall back on, and so the work goes in rounds.
 */
#include "contest/programs/build.h"

#include "files/package_rules.h"
#include "support/base/clock.h"
#include "support/text/escape.h"
#include "support/text/prose.h"

static const struct limits probe_limits = {.cpu_ns = 15 * (uint64_t)NS_PER_SECOND,
                                           .wall_ns = 15 * (uint64_t)NS_PER_SECOND,
                                           .memory_kib = 256 << 10,
                                           .output_size = 1 << 20};

/* What is known of the tools of one language. */
struct tools {
    const struct language *language;
    const struct toolchain *toolchain;
    enum {
        UNSEEN,  /* nobody has looked for them yet */
        FOUND,   /* they are on the PATH, but have built nothing yet */
        WORKING, /* they have built a program, or the probe */
        MISSING, /* one is not on the PATH, or the probe has failed */
    } state;
    struct compiler compiler;
    struct precompiled header;
    const char *absent;   /* the tool that cannot be found, or NULL */
    struct outcome probe; /* why the probe has failed */
};

enum build_step { ASK_VERSION, BEGIN_BUILD, PRECOMPILE, FINISH_BUILD, PROBE };

struct build_task {
    enum build_step step;
    struct tools *tools;
    struct program *program; /* NULL for work on the tools themselves */
};

struct builder {
    const struct toolchain *toolchain;
    struct program *const *programs;
    size_t count;
    struct tools *tools; /* two for each language: the second is for the user's own programs */
    size_t tools_count;
    struct buffer waiting; /* of struct program *: those to build in this round */
    struct buffer tasks;   /* of struct build_task: for the next loop on the pool */
    bool has_compiled;
};

static struct tools *tools_for(const struct builder *self, const struct program *program,
                               const struct language *language) {
    return self->tools + 2 * (language - language_at(self->toolchain->languages, 0)) +
           program->is_users;
}

static struct tools *tools_of(const struct builder *self, const struct program *program) {
    return tools_for(self, program, program->language);
}

static const char *tool_name(const struct tools *tools) {
    return tools->absent ? tools->absent : tool_of(tools->language);
}

/* Names the tool that the user should install. If PyPy and CPython are both missing, that is
 * CPython. For a program in Python 2 it is always Python 2, and never its stand-in. */
static void note_missing_tool(struct builder *self, struct program *program) {
    const struct language *base = language_base(self->toolchain->languages, program->wanted);
    const struct language *missing = base->if_missing.size > 0 ? base : program->language;
    const struct tools *tools = tools_for(self, program, missing);
    program->missing_tool = tool_name(tools);
    program->outcome = (struct outcome){.lacks_tool = true};
    if (tools->absent || base->if_missing.size > 0)
        outcome_printf(&program->outcome, VERDICT_NOT_JUDGED, "%s is not installed",
                       program->missing_tool);
    else
        outcome_printf(&program->outcome, VERDICT_NOT_JUDGED,
                       "%s cannot build even an empty program: %s", program->missing_tool,
                       tools->probe.message);
}

/* The language to try when that of the program is missing, or NULL. */
static const struct language *stand_in(const struct program *program) {
    const struct languages *languages = program->toolchain->languages;
    const struct language *missing = program->language;
    const struct language *next =
        missing->if_missing.size > 0 ? language_named(languages, missing->if_missing.data) : NULL;
    return !next || next == language_base(languages, missing)
               ? next
               : language_variant(languages, next, scopes_of(program));
}

static void add_task(struct builder *self, struct build_task task) {
    buffer_append(&self->tasks, &task, sizeof task);
}

/* Moves the program on to the first of its languages that is not known to be missing. */
static void queue_program(struct builder *self, struct program *program) {
    for (size_t left = self->tools_count / 2; left > 0; left--) { /* stand-ins may form a circle */
        struct tools *tools = tools_of(self, program);
        if (tools->state == UNSEEN) {
            tools->absent = find_installation(program->language, tools->toolchain,
                                              &tools->compiler.installation);
            tools->state = tools->absent ? MISSING : FOUND;
            if (!tools->absent)
                add_task(self, (struct build_task){ASK_VERSION, tools, NULL});
        }
        if (tools->state != MISSING) {
            buffer_append(&self->waiting, &program, sizeof(struct program *));
            return;
        }
        program->missing_tool = tool_name(tools_for(self, program, program->wanted));
        const struct language *next = stand_in(program);
        if (!next)
            break;
        program->language = next;
    }
    note_missing_tool(self, program);
}

static bool probe_tools(struct tools *tools, struct launcher *launcher, struct error *error) {
    const struct language *language = tools->language;
    struct spool text = {.tail = {language->probe.data, .size = strlen(language->probe.data)}};
    AUTO_FREE(buffer) name = {0};
    buffer_printf(&name, "probe%s%s", *language->extensions.data == '.' ? "" : ".",
                  language->extensions.data);
    struct stored_file file = {.name = name.data, .content = content_of(&text)};
    struct sources sources = {.name = name.data, .files = &file, .file_count = 1};
    struct program probe = {.sources = &sources,
                            .purpose = OF_BUILD,
                            .toolchain = tools->toolchain,
                            .wanted = language,
                            .language = language};
    struct usage usage;
    bool ok = begin_build(&probe, &tools->compiler, error) &&
              (probe.is_built || finish_build(&probe, &tools->compiler, launcher, error));
    /* The probe of a user's language need only compile. */
    if (ok && probe.outcome.verdict == VERDICT_OK && !language->is_users)
        ok =
            program_run(&(struct start){&probe, .limits = probe_limits}, launcher, &usage, error) &&
            (has_ended_well(&usage) ||
             note_compile_error(&probe, launcher, &probe_limits, &usage, error));
    tools->probe = probe.outcome;
    tools->state = probe.outcome.verdict == VERDICT_OK ? WORKING : MISSING;
    program_free(&probe);
    return ok;
}

static bool run_task(void *state, struct iteration iteration, struct error *error) {
    const struct builder *self = state;
    struct build_task task = BUFFER_ITEMS(&self->tasks, struct build_task)[iteration.number];
    struct tools *tools = task.tools;
    struct launcher *launcher = &self->toolchain->launchers->items[iteration.worker];
    switch (task.step) {
    case ASK_VERSION:
        return ask_version(&tools->compiler, tools->language, tools->toolchain, launcher, error);
    case BEGIN_BUILD:
        return begin_build(task.program, &tools->compiler, error);
    case PRECOMPILE:
        precompiled_build(&tools->header, &tools->compiler, launcher);
        return true;
    case FINISH_BUILD:
        return finish_build(task.program, &tools->compiler, launcher, error);
    default:
        return probe_tools(tools, launcher, error);
    }
}

/* Runs the tasks on the pool, and empties their list. */
static bool run_tasks(struct builder *self, struct loop_progress *progress, struct error *error) {
    struct loop loop = {.state = self,
                        .count = BUFFER_COUNT(&self->tasks, struct build_task),
                        .threads = (unsigned)self->toolchain->launchers->count,
                        .cancel = self->toolchain->cancel,
                        .work = run_task,
                        .progress = progress,
                        .what = "programs built"};
    bool ok = loop.count == 0 || loop_run(&loop, error);
    self->tasks.size = 0;
    return ok;
}

/* The headers are precompiled first, and the programs that gain by them are compiled last. */
static bool finish_builds(struct builder *self, struct program **programs, size_t count,
                          struct loop_progress *progress, struct error *error) {
    for (size_t i = 0; i < count; i++)
        programs[i]->opens_with_header = !programs[i]->is_built && wants_precompiled(programs[i]);
    for (struct tools *tools = self->tools; tools < self->tools + self->tools_count; tools++) {
        const struct program *first_user = NULL;
        size_t users = 0;
        for (size_t i = 0; i < count; i++)
            if (programs[i]->opens_with_header && tools_of(self, programs[i]) == tools &&
                users++ == 0)
                first_user = programs[i];
        if (first_user && !tools->header.program.sources &&
            precompiled_begin(&tools->header, &tools->compiler, first_user,
                              buffer_span(&first_user->language->precompiled), users))
            add_task(self, (struct build_task){PRECOMPILE, tools, NULL});
    }
    for (int gains = 0; gains <= 1; gains++)
        for (size_t i = 0; i < count; i++)
            if (!programs[i]->is_built && programs[i]->opens_with_header == gains)
                add_task(self, (struct build_task){FINISH_BUILD, tools_of(self, programs[i]),
                                                   programs[i]});
    self->has_compiled |= self->tasks.size > 0;
    return run_tasks(self, progress, error);
}

static bool run_round(struct builder *self, struct loop_progress *progress, struct error *error) {
    struct program **waiting = BUFFER_ITEMS(&self->waiting, struct program *);
    size_t count = BUFFER_COUNT(&self->waiting, struct program *);
    if (!run_tasks(self, NULL, error)) /* those that queue_program() has left */
        return false;
    for (size_t i = 0; i < count; i++)
        add_task(self, (struct build_task){BEGIN_BUILD, tools_of(self, waiting[i]), waiting[i]});
    if (!run_tasks(self, NULL, error) || !finish_builds(self, waiting, count, progress, error))
        return false;
    self->waiting.size = 0;
    for (size_t i = 0; i < self->count; i++) {
        const struct program *program = self->programs[i];
        if (program->is_built && program->outcome.verdict == VERDICT_OK &&
            program->language->build.size > 0)
            tools_of(self, program)->state = WORKING;
    }
    for (struct tools *tools = self->tools; tools < self->tools + self->tools_count; tools++)
        if (tools->state == FOUND && tools->language->probe.size > 0 &&
            tools->language->extensions.size > 0)
            add_task(self, (struct build_task){PROBE, tools, NULL});
    if (!run_tasks(self, NULL, error))
        return false;
    for (size_t i = 0; i < self->count; i++) {
        struct program *program = self->programs[i];
        if (program->language && !program->outcome.lacks_tool &&
            tools_of(self, program)->state == MISSING)
            queue_program(self, program);
    }
    return true;
}

/* Python 3 is another language than Python 2. CPython is the same as PyPy, only slower. */
static bool runs_as_other_language(const struct program *program) {
    const struct languages *languages = program->toolchain->languages;
    return language_base(languages, program->language) != language_base(languages, program->wanted);
}

void program_note_stand_in(const struct program *program, bool has_failed, bool was_slow,
                           struct outcome *outcome) {
    if (!has_stand_in(program))
        return;
    struct outcome own = *outcome;
    bool is_excused = has_failed && (was_slow || runs_as_other_language(program));
    AUTO_FREE(buffer) message = {0};
    if (is_excused) {
        *outcome = (struct outcome){.verdict = VERDICT_NOT_JUDGED, .lacks_tool = true};
        buffer_printf(&message, "%s is not installed, and under %s it gets %s: %s",
                      program->missing_tool, tool_of(program->language), verdict_name(own.verdict),
                      own.message);
    } else {
        buffer_printf(&message, "%.300s%sunder %s, since %s is not installed%s", own.message,
                      *own.message ? " (" : "", tool_of(program->language), program->missing_tool,
                      *own.message ? ")" : "");
    }
    outcome_set_message(outcome, buffer_span(&message));
}

/* No program that must be confined may start on a machine that cannot confine it. */
static bool check_sandbox_works(const struct toolchain *toolchain, struct error *error) {
    AUTO_FREE(launch) launch = {.limits = probe_limits, .has_fresh_folder = true};
    struct usage usage;
    list_add(&launch.arguments, span_of("true"));
    sandbox_enclose(toolchain->sandbox, span_of(""), 0, &launch);
    bool ok =
        (toolchain->sandbox->command.size > 0 || FATAL(error, "bubblewrap is not installed")) &&
        (sandbox_find_executable("true", &launch.path) || cannot_start("true", errno, error)) &&
        launcher_run(toolchain->launchers->items, &launch, (struct content){0}, toolchain->cancel,
                     &usage, error);
    return ok || FATAL(error,
                       "the programs that come with the data cannot be confined: give --no-sandbox "
                       "if you trust them. This kernel has no Landlock, and %s",
                       error->text);
}

/* A package's source in a language that we lack is like one whose compiler is missing. */
static void note_no_language(struct program *program) {
    const struct sources *sources = program->sources;
    if (sources->language)
        outcome_printf(&program->outcome, VERDICT_NOT_JUDGED, "%s is not a known language",
                       sources->language);
    else
        outcome_printf(&program->outcome, VERDICT_NOT_JUDGED, "no language has its extension");
    for (size_t i = 0; sources->is_of_package && i < sources->file_count; i++)
        program->outcome.lacks_tool |= !sources->files[i].fault &&
                                       strchr(sources->files[i].name, '.') &&
                                       may_be_source(span_of(sources->files[i].name));
}

bool programs_build(const struct toolchain *toolchain, struct program *const *programs,
                    size_t count, struct loop_progress *progress, struct error *error) {
    bool must_confine = false;
    for (size_t i = 0; i < count; i++)
        must_confine |= !programs[i]->is_users;
    if (must_confine && toolchain->is_sandbox_stand_in && !check_sandbox_works(toolchain, error))
        return false;
    struct builder self = {toolchain, programs, count,
                           .tools_count = 2 * language_count(toolchain->languages)};
    self.tools = allocate(self.tools_count, sizeof *self.tools);
    for (size_t i = 0; i < self.tools_count; i++) {
        self.tools[i].language = language_at(toolchain->languages, i / 2);
        self.tools[i].toolchain = i % 2 ? toolchain->of_user : toolchain;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        struct program *program = programs[i];
        program->toolchain = program->is_users ? toolchain->of_user : toolchain;
        ok = choose_language(program, toolchain->languages, &program->wanted, error);
        program->language = program->wanted;
        if (program->language)
            queue_program(&self, program);
        else
            note_no_language(program);
    }
    while (ok && self.waiting.size > 0)
        ok = run_round(&self, progress, error);
    for (size_t i = 0; i < count; i++)
        if (programs[i]->outcome.verdict == VERDICT_COMPILE_ERROR &&
            runs_as_other_language(programs[i]))
            note_missing_tool(&self, programs[i]);
    if (self.has_compiled && toolchain->cache)
        cache_trim(toolchain->cache);
    for (size_t i = 0; i < self.tools_count; i++) {
        buffer_free(&self.tools[i].compiler.installation);
        buffer_free(&self.tools[i].compiler.version);
        precompiled_free(&self.tools[i].header);
    }
    free(self.tools);
    buffer_free(&self.waiting);
    buffer_free(&self.tasks);
    return ok;
}

static bool has_same_note(const struct program *a, const struct program *b) {
    return a->missing_tool && b->missing_tool && strcmp(a->missing_tool, b->missing_tool) == 0 &&
           a->outcome.lacks_tool == b->outcome.lacks_tool &&
           (a->outcome.lacks_tool || a->language == b->language);
}

void programs_add_notes(struct program *const *programs, size_t count, struct buffer *out) {
    for (size_t i = 0; i < count; i++) {
        const struct program *program = programs[i];
        size_t earlier = i; /* the nearest with the same note is never far */
        while (program->missing_tool && earlier > 0 &&
               !has_same_note(programs[earlier - 1], program))
            earlier--;
        if (!program->missing_tool || earlier > 0)
            continue;
        size_t alike = 0;
        for (size_t k = i; k < count; k++)
            alike += has_same_note(programs[k], program);
        buffer_printf(out, "Install %s%s: without it, %s program%s ", program->missing_tool,
                      program->toolchain->sandbox ? " in the system's folders" : "",
                      grouped(alike).text, plural(alike));
        if (program->outcome.lacks_tool)
            buffer_puts(out, "could not be run.\n");
        else
            buffer_printf(out, "ran under %s, which may give other verdicts.\n",
                          program->language->run.data);
    }
}
