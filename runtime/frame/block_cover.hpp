#pragma once

#include <cstdint>
#include <optional>

#include "laige/draw_list.hpp"
#include "laige/pack.hpp"

// Most of a pre-drawn block's picture is walls. Where the three blocks in front hide those, only its top is drawn.
namespace laige {

/// The bits of a block's `Instance::rotation` that say which of its walls show.
inline constexpr int wall_bits = 3;

inline int walls_of(const Instance& block) {
    return static_cast<int>(block.rotation) & wall_bits;
}

/// How far a block's picture goes round the diamond of its top, in pixels up and down the screen.
struct BlockCover {
    /// What `top_alone` packs is below this, and the lowest point counts from minus half of it.
    static constexpr int range = 2048;

    int top_y = 0;  ///< The diamond's middle, from the pivot.
    int skirt = 0;  ///< The most that any texel is below the front edges.
    int solid = 0;  ///< The picture is opaque over the diamond, and for this far below it.
    /// For `Instance::rotation`: a diamond round all but the skirt, as its height and then its lowest point, above the
    /// wall bits. It is 0 if that would save little.
    int top_alone = 0;

    /// None unless the frame is a block's that is opaque over its top, and tiles are upright diamonds of whole pixels.
    static std::optional<BlockCover> of(const Pack& pack, const FrameRecord& frame, const Projection& projection);

    /// Whether three blocks like this one hide the skirt of one behind them, on their level.
    bool hides(const BlockCover& behind, int tile_height) const {
        return top_y == behind.top_y && behind.skirt <= solid + tile_height;
    }
};

}  // namespace laige
