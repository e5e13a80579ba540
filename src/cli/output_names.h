/* Warns of an output whose name promises another format. Earlier releases took such names, so they
 * cannot be refused. */
#ifndef CLI_OUTPUT_NAMES_H
#define CLI_OUTPUT_NAMES_H

enum output_format { AS_CSV, AS_TEXT, AS_JSON, AS_XML, AS_HTML, AS_FOLDER, AS_FOLDER_OF_TESTS };

void warn_if_misnamed(const char *path, enum output_format format);

#endif
