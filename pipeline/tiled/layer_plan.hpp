#pragma once

#include <span>
#include <vector>

#include "tiled/import.hpp"
#include "tiled/map.hpp"

namespace laige::tiled {

/// What becomes of one layer.
struct LayerPlan {
    LayerSettings settings;  ///< With no kind, it is painted as Tiled paints it.
    int number = 0;

    bool is_data() const { return settings.kind == LayerKind::data; }
    bool stands_in_world() const { return settings.kind && !is_data(); }
    bool follows_ground() const { return settings.kind && settings.kind != LayerKind::ground && !settings.height; }
};

/// One for each of the map's layers. A scene's settings come before a layer's properties, and those before its group's.
std::vector<LayerPlan> plan_layers(const Map& map, std::span<const NamedSettings> given, ImportContext& context);

/// The map's `laige.step` property.
std::optional<double> step_of(const Map& map);

}  // namespace laige::tiled
