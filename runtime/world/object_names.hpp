#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "laige/pack_records.hpp"

namespace laige {

/// Finds objects by name. The storage for the scene's own is reserved at once, and filled by the first look-up.
class ObjectNames {
public:
    ObjectNames(const PackTables& tables, const SceneRecord& scene);

    /// The index of the first of that name that is not removed, or `no_index`. One that is seen to be removed is
    /// passed over for good.
    std::uint32_t find(std::string_view name, const std::function<bool(std::uint32_t)>& is_removed);

    /// A spawned object's name must last until it is erased.
    void add(std::string_view name, std::uint32_t index) { spawned_.emplace(name, index); }
    void erase(std::string_view name, std::uint32_t index) { spawned_.erase({name, index}); }

    /// For when the scene's own are all there again, and no others.
    void reset() {
        slots_.clear();
        spawned_.clear();
    }

private:
    std::uint32_t find_in_scene(std::string_view name, const std::function<bool(std::uint32_t)>& is_removed);
    std::size_t slot_count() const;
    std::uint32_t& slot_of(std::string_view name);

    const PackTables& tables_;
    std::span<const ObjectRecord> records_;
    std::vector<std::uint32_t> slots_;  ///< An object for each name. Open addressing, at most half full.
    std::vector<std::uint32_t> next_;   ///< For each object, the next of its name.
    std::set<std::pair<std::string_view, std::uint32_t>> spawned_;
};

}  // namespace laige
