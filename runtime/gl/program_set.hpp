#pragma once

#include <vector>

#include "gl/quad_program.hpp"

namespace laige {

/// The variants of the shaders for one pack's materials, and for none.
class ProgramSet {
public:
    ProgramSet(GlObjects& objects, const PackTables& tables)
        : objects_(&objects), programs_((tables.materials.size() + 1) * Variant::count_per_material) {}

    /// Does nothing if it is linked.
    Result<> link(const PackTables& tables, const Variant& variant);

    /// Links the variants that the pack's art can be expected to need, so that no frame waits for the compiler.
    Result<> link_ahead(const PackTables& tables);

    /// Exchanges the programs that have no material, which suit any pack.
    void trade_plain(ProgramSet& other);

    void unlink_all();

    const QuadProgram& operator[](const Variant& variant) const { return programs_[variant.index()]; }

private:
    GlObjects* objects_;
    std::vector<QuadProgram> programs_;
};

}  // namespace laige
