/* Which files of a Polygon or ICPC package are tests. */
#ifndef FILES_PACKAGE_RULES_H
#define FILES_PACKAGE_RULES_H

#include "files/catalog.h"
#include "support/text/tree.h"

/* Whether the name could have a meaning in a package: as its descriptor, or in a side folder. */
bool may_belong_to_package(const struct entry *entry, struct span name);

/* Gives ROLE_ASIDE to the files in a package's side folders, such as generators/. */
void set_side_folders_aside(struct catalog *catalog);

/* Whether the path leads through a side folder that `pack` does not put a test in. */
bool has_reserved_folder(struct span path);

bool is_c_header(struct span name);

/* Whether it is one of the two scripts that a folder of the jury may have in place of a language.
 */
bool is_script_name(struct span name);

/* Whether a file in a folder of programs could be a source, unlike a README or a header. */
bool may_be_source(struct span name);

/* Whether judges see a file or a folder of this base name. */
bool is_legal_name(struct span name);

/* Whether a file, named from the root of its package, lies where judges look for tests. */
bool is_in_test_folders(struct span path, bool is_polygon);

/* Whether a file, named from the root of its package, is part of a program. */
bool is_of_program(struct span path, bool is_polygon);

/* Whether a file has the name of the descriptor of a package. */
bool is_descriptor(struct span name);
bool is_polygon_descriptor(struct span name);

/* The set that solutions are judged on: the one called "tests", or else the first. */
const struct tree_node *polygon_testset(const struct tree_node *root);

/* Faults if the package of this descriptor lacks any of the tests that it has announced. */
bool polygon_check_count(const struct catalog *catalog, struct span descriptor, struct reader *text,
                         struct error *error);

/* If `entry` is part of an ICPC package, but neither a test nor its answers, this is where its name
 * within the package starts. Otherwise NOT_FOUND. */
size_t icpc_extra_file_start(const struct catalog *catalog, const struct entry *entry);

#endif
