#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "laige/draw_list.hpp"

// The order in which a layer draws, which the batcher and the picker both go by.
namespace laige {

/// The parts of a layer, from the first whose colour is drawn to the last.
enum class Section : std::uint8_t { backdrop, ground, overlay, buildings, cards, water };

inline constexpr std::array all_sections{Section::backdrop,  Section::ground, Section::overlay,
                                         Section::buildings, Section::cards,  Section::water};

/// Where a depth-sorted quad draws. Under `solid`, what lies flat goes beneath all that stands.
constexpr Section section_of(Shape shape, DepthRule rule) {
    if (shape == Shape::card || rule == DepthRule::screen_row) return Section::cards;
    return shape == Shape::building ? Section::buildings : Section::overlay;
}

struct LayerPass {
    /// Opaque quads are tops and walls that have no clear or soft pixel.
    enum class Quads : std::uint8_t { all, opaque, others };

    Section section;
    Pass pass;
    Quads quads = Quads::all;
};

/// Those of a layer with a depth buffer. One without draws the colour of each section in turn.
inline constexpr std::array<LayerPass, 10> layer_passes{{
    {Section::backdrop, Pass::colour},
    {Section::ground, Pass::solid, LayerPass::Quads::opaque},
    {Section::ground, Pass::height, LayerPass::Quads::others},
    {Section::buildings, Pass::height},
    {Section::ground, Pass::tested_colour, LayerPass::Quads::others},
    {Section::overlay, Pass::tested_colour},
    {Section::buildings, Pass::tested_colour},
    {Section::cards, Pass::tested_colour},
    {Section::cards, Pass::card_height},
    {Section::water, Pass::tested_colour},
}};

/// Whether the section's opaque pixels hide whatever is below them.
constexpr bool is_solid(Section section) {
    return std::ranges::any_of(layer_passes,
                               [&](LayerPass step) { return step.section == section && step.pass == Pass::height; });
}

}  // namespace laige
