#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "laige/pack_records.hpp"

namespace laige {

/// Finds a scene's objects by name. Its storage is reserved at once, and filled by the first look-up.
class ObjectNames {
public:
    ObjectNames(const PackTables& tables, const SceneRecord& scene);

    /// The index of the first of that name that is not removed, or `no_index`. One that is seen to be removed is
    /// passed over for good.
    std::uint32_t find(std::string_view name, const std::function<bool(std::uint32_t)>& is_removed);

private:
    std::size_t slot_count() const;
    std::uint32_t& slot_of(std::string_view name);

    const PackTables& tables_;
    std::span<const ObjectRecord> records_;
    std::vector<std::uint32_t> slots_;  ///< An object for each name. Open addressing, at most half full.
    std::vector<std::uint32_t> next_;   ///< For each object, the next of its name.
};

}  // namespace laige
