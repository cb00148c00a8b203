#pragma once

#include <cstddef>
#include <cstdint>

#include "frame/passes.hpp"
#include "frame/traits.hpp"
#include "frame/viewpoint.hpp"
#include "laige/sprite_queue.hpp"

// The arithmetic that turns sprites into quads, written as loops that a compiler turns into vector code.
namespace laige {

/// Sprites round up from just over a half, so that one which is exactly half a pixel off does not fall to either side
/// by turns.
inline constexpr float rounding_bias = 0.03F;

/// What all the sprites of a frame share, on one parallax layer.
struct SpriteView {
    SpriteView() = default;
    SpriteView(const SceneState& world, const Viewpoint& view, glm::dvec2 offset);

    std::int64_t tick = 0;
    float rewind = 0;  ///< The share of a tick by which the frame is behind the world.
    glm::vec2 shift{};
    glm::vec2 anchor{};  ///< Less the shift, in whole tiles and the rest.
    glm::vec2 anchor_rest{};
    glm::vec2 axis_x{};  ///< From here on, pixels are the screen's.
    glm::vec2 axis_y{};
    float step = 0;
    float zoom = 1;
    glm::vec2 corner{};  ///< The viewport's, from the anchor.
    glm::vec2 size{};
    float ground_stretch = 1;
    glm::dvec2 row_halves{};  ///< Halves of a key's `q` in a tile along x and y.
    int turn = 0;
    glm::vec2 turned_x{};  ///< Where the turn takes (1, 0).
    /// These two never change. With constants as bounds, GCC's code for each clamp is several times as long.
    float domain = 0;
    float box_reach = 0;
    bool by_rows = false;

    /// Moving sprites are put a whole number of pixels from the camera's unrounded centre, if it has one.
    bool rounds = false;
    glm::vec2 lag{};    ///< From the middle of the viewport to that centre.
    glm::vec2 right{};  ///< A pixel to the right and a pixel down, on the ground.
    glm::vec2 down{};
};

/// What the batcher cuts by.
struct SpriteState {
    static constexpr int section_shift = 16;

    /// 0 for no material, and otherwise one more than its index.
    std::uint16_t material_slot() const { return static_cast<std::uint16_t>(bits); }
    Section section() const { return static_cast<Section>(bits >> section_shift); }

    std::uint32_t bits;
};

/// Round a sprite on screen: its left, top, negated right and negated bottom edges, in 15 bits each, from the lowest.
using PackedBox = std::uint64_t;

/// It touches no area of the screen.
inline constexpr PackedBox box_of_nothing = 0x7FFF7FFF7FFF7FFF;

/// A bit for each edge of the first that is greater than the second's. One subtraction compares all four.
inline std::uint64_t exceeding_edges(PackedBox first, PackedBox second) {
    constexpr std::uint64_t guards = 0x8000800080008000;
    return ~((second | guards) - first) & guards;
}

/// No edge exceeds this one's in a box that touches the area.
PackedBox box_touching(const PixelBox& area);
/// A box is wholly inside the area if no edge of this one exceeds its own.
PackedBox box_within(const PixelBox& area);

/// Where the quads of a queue go. Each has room for the queue's whole capacity.
struct SpriteColumns {
    Instance* instances;
    DepthKey* keys;
    SpriteState* states;
    PackedBox* boxes;
    std::uint64_t* ids;
    std::uint32_t* ordinals;
    std::uint32_t first_ordinal;
};

/// What became of a queue. The summaries are of those in view.
struct SpriteOutcome {
    SpriteQueue::Field<std::uint32_t> in_view;  ///< 1 or 0.
    std::uint32_t in_view_count;
    std::uint32_t invalid;
    std::uint32_t key_overrides;
    std::uint32_t flags;     ///< Any of `SpriteQueue`'s.
    std::uint32_t sections;  ///< A bit for each.
    Traits traits;
};

/// Writes a quad for each of the queue's sprites, in view or not, and clears the queue. That keeps its `flags`,
/// `part`s and `silhouette`s, which are left to the caller.
void make_sprite_quads(SpriteQueue& queue, const SpriteView& view, SceneState& world, const SpriteColumns& columns,
                       SpriteOutcome& outcome);

}  // namespace laige
