#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "frame/raw_vector.hpp"
#include "world/scene_state.hpp"

namespace laige {

/// For each cell, heights that its ground and its tiles' boxes do not exceed. It lets most cards be passed over at a
/// glance. Blocks of cells are worked out when they are first asked for, and again after an edit.
class Skyline {
public:
    static constexpr std::size_t most_cards = 64;
    template <class T>
    using ForEachCard = std::array<T, most_cards>;

    /// What rises less above a card's foot is no wall.
    static constexpr float least_wall = 1.0F / 64;

    /// A bit for each thing that may rise above a card's foot.
    using Nearby = std::uint32_t;
    /// A cliff or a box, in the way of the card's side that runs along that axis.
    static constexpr Nearby wall_along(int axis) { return 1U << axis; }
    /// Anything in the way of either side, and its own cell is sloped.
    static constexpr Nearby slope = 4;

    explicit Skyline(SceneState& world);

    /// Each card's sides run `tiles_per_pixel` along x and y for each pixel of its half width.
    void look(std::span<const Instance> cards, const ForEachCard<float>& half_widths, glm::vec2 tiles_per_pixel,
              glm::ivec2 anchor, ForEachCard<Nearby>& nearby);

    void forget(const Chunk& chunk);
    void reset();

private:
    static constexpr int block_shift = 4;
    static constexpr int block_side = 1 << block_shift;
    /// Blocks that are this many apart share a slot.
    static constexpr int slots_a_side = 64;
    static constexpr std::uint32_t no_block = 0x80008000;

    struct Slot {
        std::uint32_t block = no_block;
        std::uint32_t heights = no_index;
    };
    struct Peaks {
        std::int16_t top = Terrain::no_top;
        std::int16_t wall = Terrain::no_top;  ///< Of boxes, and of tops with an edge that is above its neighbour's.
        std::int16_t slope = 0;               ///< That bit, if it is sloped.

        /// The higher of each, in this cell.
        Peaks with(Peaks other) const { return {std::max(top, other.top), std::max(wall, other.wall), slope}; }
    };
    /// A block has a border of its neighbours' cells.
    static constexpr int stride = block_side + 2;
    using Heights = std::array<Peaks, std::size_t{stride} * stride>;

    /// Of a cell's block: both its coordinates, and its slot.
    static std::uint32_t block_of(int x, int y) { return (x >> block_shift & UINT16_MAX) | y >> block_shift << 16; }
    static std::uint32_t slot_of(std::uint32_t block) {
        return (block >> 16) % slots_a_side * slots_a_side + block % slots_a_side;
    }
    static int place_of(int x, int y) { return ((y & (block_side - 1)) + 1) * stride + (x & (block_side - 1)) + 1; }

    /// The cell's eight neighbours are 1 and `stride` places to either side, until the next call.
    const Peaks* at(std::uint32_t block, int place);
    const Peaks* at(glm::ivec2 cell) { return at(block_of(cell.x, cell.y), place_of(cell.x, cell.y)); }
    /// Of the cells from one to another in its row or its column, but for the first.
    Peaks peaks_after(glm::ivec2 first, glm::ivec2 last);
    void fill(Slot& slot, std::uint32_t block);
    void include_ground(Heights& heights, std::uint32_t ground, glm::ivec2 corner);

    SceneState& world_;
    std::vector<Slot> slots_;
    RawVector<Heights> heights_;
    // These never change. They are members because GCC's code for a clamp is slower when its bounds are constants.
    float farthest_ = 1 << 18;  ///< In view, a card is this far from the anchor only if it is vast or out of the world.
    float longest_run_ = Stance::longest_run;
};

}  // namespace laige
