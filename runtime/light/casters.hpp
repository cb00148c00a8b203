#pragma once

#include <cstdint>
#include <vector>

#include "internal/facets.hpp"
#include "world/scene_state.hpp"

// The solids that block light and sight: ground, footprints and boxes. What is hidden or moves by parallax blocks none.
namespace laige {

/// A rectangle of the ground.
using Area = Between<glm::dvec2>;

inline Area grown(const Area& area, double margin) {
    return {area.low - margin, area.high + margin};
}

inline Area united(const Area& first, const Area& second) {
    return {glm::min(first.low, second.low), glm::max(first.high, second.high)};
}

/// Ground is gathered in squares whose side is 2 to this power, each of which lies within one chunk.
inline constexpr int caster_block_shift = min_chunk_shift;

/// The cells of the whole blocks that cover the area, as far as it is inside the world.
CellRect blocks_round(const Area& area);

/// An upright prism. Only that of a single cell has a slope.
struct Caster {
    glm::vec2 low{};
    glm::vec2 high{};
    float bottom = 0;
    float top = 0;         ///< Without its slope.
    float shows_from = 0;  ///< Below this height, its neighbours cover its sides.
    Slope slope{};
    std::uint32_t owner = no_index;  ///< An object's index, or `owner_of_cell`.

    float highest() const { return top + static_cast<float>(slope.highest()); }
    double top_at(glm::dvec2 point) const {
        return top + rise_at(slope, glm::clamp(point - glm::dvec2(low), 0.0, 1.0));
    }
    /// The margin is in tiles and steps.
    bool holds(glm::dvec3 point, glm::dvec2 margin) const {
        return point.x > low.x - margin.x && point.x < high.x + margin.x && point.y > low.y - margin.x &&
               point.y < high.y + margin.x && point.z > bottom - margin.y && point.z < top_at(point) + margin.y;
    }
};

/// The owner of a tile's casters and lamp. It differs from every object's index, and from that of any cell nearby.
inline std::uint32_t owner_of_cell(glm::ivec2 cell) {
    constexpr int mask = (1 << 12) - 1;
    return static_cast<std::uint32_t>(1 << 30 | (cell.y & mask) << 12 | (cell.x & mask));
}

/// The steps up to the roof of a footprint. Without a height of its own, it is as high as a box whose far corner is at
/// the top of the picture. light.vert says the same.
double roof_of(const FrameRecord& frame, glm::dvec2 scale, const Projection& projection);

/// Whether a tilemap's cells are drawn where they are.
bool stands_in_sight(const SceneState& world, std::uint32_t tilemap);
/// The same for an object.
bool stands_in_sight(const SceneState& world, ObjectId object);
bool is_on_shown_layer(const SceneState& world, const Sprite& sprite);

/// Appends the casters of the tiles in `blocks`. With `merges`, level cells of one height join into larger prisms.
void add_tile_casters(SceneState& world, CellRect blocks, bool merges, std::vector<Caster>& casters);

/// Finds the casters of sprites: their footprints and boxes.
class SpriteCasters {
public:
    explicit SpriteCasters(SceneState& world);

    bool may_cast(std::uint32_t sprite) const { return sprite < solid_.size() && solid_[sprite]; }
    bool empty() const { return solid_.empty(); }

    /// `rewind` is the share of its motion by which it is drawn behind its position.
    void add(const Sprite& sprite, float rewind, std::uint32_t owner, std::vector<Caster>& casters) const;
    void add_objects(const Area& area, float rewind, std::vector<Caster>& casters) const;

private:
    SceneState& world_;
    std::vector<bool> solid_;  ///< By sprite, up to the last that has a footprint or boxes.
};

}  // namespace laige
