#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "world/saves/saved_names.hpp"

namespace laige::saved {

/// Tells a scene's or a prefab's objects apart in a way that an update to the others does not change.
class ObjectKeys {
public:
    ObjectKeys(const PackTables& tables, std::span<const ObjectRecord> records);

    Key key_of(std::uint32_t index, NameWriter& names) const;

    /// The index of the object that has the key if `name` is put in it, or `no_index`.
    std::uint32_t find(const Key& key, std::string_view name, std::string_view type) const;

private:
    struct Entry {
        std::string_view name;
        bool is_within = false;
        std::string_view type;
        glm::vec2 at{};
        bool is_unique = false;
        std::uint32_t ordinal = 0;

        auto named() const { return std::tuple(name, is_within); }
        auto whole() const { return std::tuple(name, is_within, type, at.x, at.y); }
    };

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> order_;  ///< By `Entry::whole`, and then by index.
};

/// Makes the keys of a world's scene and of its prefabs when they are first needed.
class KeysByPrefab {
public:
    explicit KeysByPrefab(const SceneState& world) : world_(world) {}

    /// A null id gives the scene's.
    const ObjectKeys& operator[](PrefabId prefab) {
        const auto records = prefab == none<PrefabId> ? world_.objects.records() : world_.objects.records_of(prefab);
        return keys_.try_emplace(prefab, world_.tables, records).first->second;
    }

private:
    const SceneState& world_;
    std::map<PrefabId, ObjectKeys> keys_;
};

}  // namespace laige::saved
