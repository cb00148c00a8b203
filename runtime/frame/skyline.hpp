#pragma once

#include <array>
#include <cstdint>

#include "frame/column.hpp"
#include "world/scene_state.hpp"

namespace laige {

/// For each cell, a height that no ground and no tile's box there exceeds. It lets most cards be passed over at a
/// glance. Blocks of cells are worked out when they are first asked for, and again after an edit.
class Skyline {
public:
    explicit Skyline(SceneState& world);

    /// The cell's eight neighbours are 1 and `stride` places to either side, until the next call.
    static constexpr int stride = 18;
    const std::int16_t* at(glm::ivec2 cell) {
        const glm::ivec2 block = cell >> block_shift;
        Slot& slot = slots_[slot_of(block)];
        if (slot.block != block) [[unlikely]]
            fill(slot, block);
        const glm::ivec2 within = (cell & (block_side - 1)) + 1;
        return heights_.data()[slot.heights].data() + (within.y * stride + within.x);
    }

    void forget(const Chunk& chunk);
    void reset();

private:
    static constexpr int block_shift = 4;
    static constexpr int block_side = 1 << block_shift;
    /// Blocks that are this many apart share a slot.
    static constexpr int slots_a_side = 64;
    static constexpr glm::ivec2 no_block{INT32_MAX, 0};

    struct Slot {
        glm::ivec2 block = no_block;
        std::uint32_t heights = no_index;
    };
    using Heights = std::array<std::int16_t, std::size_t{stride} * stride>;

    static std::size_t slot_of(glm::ivec2 block) {
        return static_cast<std::size_t>((block.y & (slots_a_side - 1)) * slots_a_side) + (block.x & (slots_a_side - 1));
    }
    void fill(Slot& slot, glm::ivec2 block);

    SceneState& world_;
    std::vector<Slot> slots_;
    Column<Heights> heights_;
};

}  // namespace laige
