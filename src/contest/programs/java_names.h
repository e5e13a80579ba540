/* The names of classes. Java wants a file to be named after its public class, and both Java and
 * Kotlin are started by the name of a class. */
#ifndef CONTEST_PROGRAMS_JAVA_NAMES_H
#define CONTEST_PROGRAMS_JAVA_NAMES_H

#include "support/base/buffer.h"

/* Cuts a name or one other character off source code, after any comments and literals. It is empty
 * at the end. */
struct span cut_code_token(struct span *rest);

/* Appends the class that the file must be named after, and the full name of the class to start. Of
 * several with a main method, that is the public one, or else the one named `stem` as the file is,
 * or else Main, or else the first. Both are "Main" if the source has no class. */
void add_java_names(struct span source, struct span stem, struct buffer *file_class,
                    struct buffer *main_class);

/* Appends the full name of the class that Kotlin makes of the functions in the file `stem`.kt. */
void add_kotlin_main(struct span source, struct span stem, struct buffer *main_class);

/* Whether it has the name main, Main or __main__, other than in a comment as C writes them. */
bool mentions_main(struct span source);

#endif
