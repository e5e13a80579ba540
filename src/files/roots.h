/* Where the packages of a container lie, as far as names can tell. */
#ifndef FILES_ROOTS_H
#define FILES_ROOTS_H

#include "files/catalog.h"

/* The folder of one package. */
struct root {
    size_t descriptor; /* the entry of its problem.yaml or problem.xml */
    size_t size;       /* of the folder's name with its slash */
    bool is_polygon;
    bool is_top; /* it is a folder that the user named, or the top of an archive */
    bool has_program;
    size_t input_count;

    /* The suite's package_examiner sets the rest. */
    const char *why_skipped; /* unless NULL, the walk gives this warning, */
    uint64_t skipped_count;  /* which stands for this many inputs */
    bool is_passed_over;     /* the walk opens none of its files */
    bool is_read;            /* as a whole package */
    bool is_built_in;        /* it is the package of one of our own problems */
};

/* A zeroed one is empty and ready. */
struct roots {
    struct buffer items;
    uint32_t *of_entry; /* the index of an entry's root plus one, or 0; NULL if there is no root */
};

static inline size_t root_count(const struct roots *roots) {
    return BUFFER_COUNT(&roots->items, struct root);
}

static inline struct root *root_at(const struct roots *roots, size_t index) {
    return &BUFFER_ITEMS(&roots->items, struct root)[index];
}

/* The innermost package that the entry lies in, or NULL. */
static inline struct root *root_of(const struct roots *roots, size_t entry) {
    return roots->of_entry && roots->of_entry[entry] ? root_at(roots, roots->of_entry[entry] - 1)
                                                     : NULL;
}

/* Whether a file has the name of the descriptor of a package. */
bool is_descriptor(struct span name);

/* Whether a file, named from the root of its package, is part of a program. */
bool is_of_program(const struct root *root, struct span path);

/* For a catalog that is complete. */
void roots_find(struct roots *roots, const struct catalog *catalog);

void roots_free(struct roots *roots);

#endif
