#pragma once

#include <map>

#include "gl/quad_program.hpp"

namespace laige {

/// The variants of the shaders for one pack's materials, and for none.
class ProgramSet {
public:
    explicit ProgramSet(GlObjects& objects) : objects_(&objects) {}

    /// Does nothing if it is linked.
    Result<> link(const PackTables& tables, const Variant& variant);

    /// Links the variants that the pack's art can be expected to need, so that no frame waits for the compiler.
    Result<> link_ahead(const PackTables& tables);

    /// Hands the programs that have no material, which suit any pack, to a set that has none of them.
    void give_plain(ProgramSet& other);

    void unlink_all();

    /// It must be linked.
    const QuadProgram& operator[](const Variant& variant) const { return programs_.find(variant.key())->second; }

private:
    GlObjects* objects_;
    std::map<std::uint32_t, QuadProgram> programs_;
};

}  // namespace laige
