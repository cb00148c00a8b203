#pragma once

#include <array>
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
    std::uint32_t find(const Key& key, std::string_view name, const NameReader& names) const;

private:
    /// A position is from the nearest parent with a unique name, or from the world's origin.
    static constexpr std::size_t measures = 2;

    struct Entry {
        std::string_view name;
        bool is_within = false;
        std::string_view type;
        std::array<glm::vec2, measures> at{};
        float z = 0;
        std::string_view sprite;
        bool is_unique = false;
        bool is_alone = true;
        std::uint32_t ordinal = 0;
        std::optional<std::int64_t> tiled_id{};

        auto named() const { return std::tuple(name, is_within); }
        /// By the second measure, the name and the type do not count.
        auto placed(std::size_t measure) const {
            return measure == 0 ? std::tuple(name, is_within, type, at[0].x, at[0].y)
                                : std::tuple(std::string_view(), false, std::string_view(), at[1].x, at[1].y);
        }
        auto looks() const { return std::tuple(z, sprite); }
    };

    std::uint32_t find_by_place(const Key& key, const Entry& wanted, std::size_t measure) const;

    std::vector<Entry> entries_;
    std::unordered_map<std::int64_t, std::uint32_t> by_tiled_id_;
    std::array<std::vector<std::uint32_t>, measures> orders_;  ///< By `placed`, then by `looks`, and then by index.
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
