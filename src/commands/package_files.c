#include "commands/batch.h"

#include <inttypes.h>

#include "contest/package/packages.h"

bool copy_package_file(struct bundle *bundle, struct span name, const struct spool *bytes,
                       bool is_executable, struct error *error) {
    if (!span_equals(name, span_of(ICPC_DESCRIPTOR)) || bundle->icpc.has_own_descriptor)
        return bundle_add_extra_file(bundle, name, bytes, is_executable, error);
    struct descriptor_facts *facts = &bundle->icpc.descriptor;
    struct package *package = package_create();
    package_add_file(package, (struct stored_file){ICPC_DESCRIPTOR, .content = content_of(bytes)});
    bool ok = package_read_descriptor(package, error);
    *facts = (struct descriptor_facts){.declares_2025 = package->format == FORMAT_2025,
                                       .declares_checker = package->declares_checker};
    for (size_t i = 0; i < note_count(package) && facts->fault.kind == ERROR_NONE; i++)
        if (note_at(package, i)->kind == NOTE_FAULT)
            FAULT(&facts->fault, "kept as it is, but it has a fault in line %" PRIu64 ": %s",
                  larger(note_at(package, i)->place.line, 1), note_at(package, i)->text);
    package_free(package);
    return ok && bundle_add_extra_file(bundle, name, bytes, is_executable, error);
}
