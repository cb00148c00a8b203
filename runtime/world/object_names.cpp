#include "world/object_names.hpp"

#include <bit>
#include <utility>

namespace laige {

ObjectNames::ObjectNames(const PackTables& tables, const SceneRecord& scene)
    : tables_(tables), records_(slice(tables.objects, scene.objects)) {
    slots_.reserve(slot_count());
    next_.reserve(records_.size());
}

std::size_t ObjectNames::slot_count() const {
    return std::bit_ceil(2 * records_.size());
}

std::uint32_t& ObjectNames::slot_of(std::string_view name) {
    for (std::size_t place = std::hash<std::string_view>()(name);; ++place) {
        std::uint32_t& slot = slots_[place & (slots_.size() - 1)];
        if (slot == no_index || tables_.text(records_[slot].name) == name) return slot;
    }
}

std::uint32_t ObjectNames::find_in_scene(std::string_view name, const std::function<bool(std::uint32_t)>& is_removed) {
    if (slots_.empty()) {
        slots_.assign(slot_count(), no_index);
        next_.assign(records_.size(), no_index);
        for (auto index = static_cast<std::uint32_t>(records_.size()); index-- > 0;)
            next_[index] = std::exchange(slot_of(tables_.text(records_[index].name)), index);
    }
    std::uint32_t& first = slot_of(name);
    while (first != no_index && is_removed(first)) {
        // The last stays in its slot, since an empty one would end the search for other names.
        if (next_[first] == no_index) return no_index;
        first = next_[first];
    }
    return first;
}

std::uint32_t ObjectNames::find(std::string_view name, const std::function<bool(std::uint32_t)>& is_removed) {
    if (const std::uint32_t found = find_in_scene(name, is_removed); found != no_index) return found;
    auto entry = spawned_.lower_bound({name, 0});
    while (entry != spawned_.end() && entry->first == name && is_removed(entry->second)) entry = spawned_.erase(entry);
    return entry != spawned_.end() && entry->first == name ? entry->second : no_index;
}

}  // namespace laige
