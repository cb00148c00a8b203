#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "laige/scene.hpp"

namespace laige {

/// Adds lamps to a pack's table, where equal ones share a record.
class LampTable {
public:
    explicit LampTable(std::vector<Lamp>& lamps);

    /// Its index, or `no_index` for none.
    std::uint32_t add(const std::optional<Lamp>& lamp);

private:
    using Key = std::tuple<float, float, float, float, std::uint32_t, float, float, std::uint32_t, bool>;

    static Key key_of(const Lamp& lamp);

    std::vector<Lamp>& lamps_;
    std::map<Key, std::uint32_t> indices_;
};

/// Fills in what the scene left unsaid, and appends its fog to the tables.
SceneLight bake_light(const LightDefinition& light, PackTables& tables);

}  // namespace laige
