/* Java wants a file to be named after its public class, and is started by the name of a class. */
#ifndef PROGRAMS_JAVA_NAMES_H
#define PROGRAMS_JAVA_NAMES_H

#include "base/buffer.h"

/* Appends the class that the file must be named after, and the full name of the class that has the
 * main method. Both are "Main" if the source has no class. */
void add_java_names(struct span source, struct buffer *file_class, struct buffer *main_class);

#endif
