#pragma once

#include <initializer_list>
#include <string_view>

#include "laige/scene.hpp"
#include "tiled/element.hpp"

namespace laige::tiled {

/// The `laige.` properties as attributes, so that each may be typed as text or as a number. One that is not `known` is
/// a fault.
Element settings_among(const PropertyList& properties, const Location& where,
                       std::initializer_list<std::string_view> known);

/// Those of a tile or a tileset.
Element tile_settings_among(const PropertyList& properties, const Location& where);

}  // namespace laige::tiled
