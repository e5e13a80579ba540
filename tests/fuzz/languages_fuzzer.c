/* The same bytes as a table of languages, and as a Java source whose class names become a path. */
#include "contest/programs/build.h"
#include "contest/programs/languages.h"
#include "fuzz/compare.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct span text = {(const char *)data, size};
    struct buffer values[PLACEHOLDERS] = {0};
    struct buffer *file_class = &values[PLACEHOLDER_CLASS];
    add_java_names(text, span_of("a"), file_class, &values[PLACEHOLDER_MAIN]);
    require(file_class->size > 0 && strlen(buffer_text(file_class)) == file_class->size &&
            !strpbrk(file_class->data, "/."));

    add_kotlin_main(text, span_of("a"), &values[PLACEHOLDER_MAIN]);

    struct languages languages = {0};
    struct buffer command = {0};
    struct error error;
    require(languages_add_built_in(&languages, &error));
    const struct language *language =
        languages_add(&languages, text, &error) ? language_of(&languages, span_of("a.c"), 0) : NULL;
    if (language) {
        language = language_variant(&languages, language, ~0U);
        require(language_base(&languages, language)->extensions.size > 0 || language->scopes);
        add_filled_in(&command, buffer_span(&language->run), values, &(struct limits){0});
        require(command.size > 0 && command.data[command.size - 1] == '\0');
    }
    languages_free(&languages);
    buffer_free(&command);
    buffer_free(file_class);
    buffer_free(&values[PLACEHOLDER_MAIN]);
    return 0;
}
