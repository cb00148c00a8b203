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

    /// What a layer must have for the pass to be drawn.
    enum class Need : std::uint8_t { nothing, built_over, faded_solids, silhouettes, water, covered_silhouettes };

    Section section;
    Pass pass;
    Quads quads = Quads::all;
    Need need = Need::nothing;

    bool is_behind_veil() const { return need == Need::faded_solids && pass == Pass::tested_colour; }
};

/// Those of a layer with a depth buffer. One without draws the colour of each section in turn.
inline constexpr auto layer_passes = [] {
    using enum LayerPass::Quads;
    using Need = LayerPass::Need;
    return std::to_array<LayerPass>({
        {Section::backdrop, Pass::colour},
        {Section::ground, Pass::solid, opaque},
        {Section::ground, Pass::height, others},
        {Section::buildings, Pass::height},
        // Level ground hides nothing, and is only painted. Under many buildings it is painted here, where they are not.
        {Section::ground, Pass::tested_colour, all, Need::built_over},
        // First all that is behind the nearest faded surface, which then hides things as any other does.
        {Section::ground, Pass::veil, others, Need::faded_solids},
        {Section::buildings, Pass::veil, all, Need::faded_solids},
        {Section::ground, Pass::tested_colour, others, Need::faded_solids},
        {Section::overlay, Pass::tested_colour, all, Need::faded_solids},
        {Section::buildings, Pass::tested_colour, all, Need::faded_solids},
        {Section::cards, Pass::tested_colour, all, Need::faded_solids},
        {Section::water, Pass::tested_colour, all, Need::faded_solids},
        {Section::ground, Pass::faded_height, others, Need::faded_solids},
        {Section::buildings, Pass::faded_height, all, Need::faded_solids},

        {Section::ground, Pass::tested_colour, others},
        {Section::overlay, Pass::tested_colour},
        {Section::buildings, Pass::tested_colour},
        {Section::cards, Pass::tested_colour},
        {Section::cards, Pass::silhouette, all, Need::silhouettes},
        {Section::cards, Pass::card_height, all, Need::water},
        {Section::water, Pass::tested_colour},
        // The order of cards will take the place of heights, and only a card that is seen may cover a silhouette.
        {Section::ground, Pass::veil, all, Need::covered_silhouettes},
        {Section::buildings, Pass::veil, all, Need::covered_silhouettes},
    });
}();

/// Whether it draws what is seen of a quad, with its material and its blend.
constexpr bool draws_art(Pass pass) {
    return pass == Pass::colour || pass == Pass::solid || pass == Pass::tested_colour;
}

constexpr bool draws_silhouettes(Pass pass) {
    return pass == Pass::silhouette || pass == Pass::covered;
}

/// Whether the section's opaque pixels hide whatever is below them.
constexpr bool is_solid(Section section) {
    return std::ranges::any_of(layer_passes,
                               [&](LayerPass step) { return step.section == section && step.pass == Pass::height; });
}

}  // namespace laige
