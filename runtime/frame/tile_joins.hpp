#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "laige/compiler.hpp"
#include "world/scene_state.hpp"

namespace laige {

/// Chooses the pictures of joining tiles and of tiles with variants. Tiles and pictures go by the numbers that cells
/// store, with the scene's variant art counting on from its tiles.
class TileJoins {
public:
    /// In the order of the bits of `JoinRecord::case_of`.
    static constexpr std::array<glm::ivec2, 8> sides{
        {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

    explicit TileJoins(SceneState& world) : world_(world) {
        const auto joins = slice(world.tables.joins, world.scene.joins);
        if (!joins.empty()) by_tile_.resize(index_of(joins.back().tile) + 2);
        drawn_for_screen_.resize(by_tile_.size());
        for (const JoinRecord& join : joins) {
            by_tile_[index_of(join.tile) + 1] = &join;
            drawn_for_screen_[index_of(join.tile) + 1] = is_drawn_for_screen(join);
        }
    }

    bool empty() const { return by_tile_.empty(); }

    /// Null for a tile with one picture.
    const JoinRecord* of(std::uint32_t tile) const { return tile < by_tile_.size() ? by_tile_[tile] : nullptr; }

    /// `neighbour(side)` gives the cell on that side, with the height at which it is drawn.
    LAIGE_ALWAYS_INLINE std::uint32_t picture_of(const JoinRecord& join, std::uint32_t tilemap, glm::ivec2 at,
                                                 LiveCell cell, int turn, const auto& neighbour) const {
        unsigned neighbours = 0;
        if (join.cases.count > 1) {
            const bool heeds_slopes = join.heights != JoinHeights::any && world_.terrain.highest_rise(tilemap) > 0;
            for (unsigned bit = 0; bit < sides.size(); ++bit) {
                const LiveCell other = neighbour(sides[bit]);
                const int rise = heeds_slopes ? rise_across(tilemap, at, sides[bit]) : other.height() - cell.height();
                neighbours |= static_cast<unsigned>(joins(join, cell, other, rise)) << bit;
            }
            if (turn != 0 && drawn_for_screen_[cell.tile()])
                neighbours = std::rotl(static_cast<std::uint8_t>(neighbours), 2 * turn);
        }
        const Range range = world_.tables.join_cases[join.cases.first + join.case_of[neighbours]];
        const VariantRecord* variant = &world_.tables.variants[range.first];
        for (const std::uint16_t hash = hash_of(at); variant->share < hash;) ++variant;
        return world_.scene.tiles.count + variant->art + 1;
    }

    /// The same for a lone cell, whose neighbours are looked up.
    std::uint32_t picture_of(std::uint32_t tilemap, glm::ivec2 at, LiveCell cell, int turn) const {
        const JoinRecord* join = of(cell.tile());
        if (join == nullptr) return cell.tile();
        return picture_of(*join, tilemap, at, cell, turn,
                          [&](glm::ivec2 side) { return world_.terrain.drawn_cell(tilemap, at + side); });
    }

private:
    /// Whether its pictures stay as they are in a turn, as pre-drawn ones do unless they have art for it.
    bool is_drawn_for_screen(const JoinRecord& join) const {
        const PackTables& tables = world_.tables;
        const VariantRecord& variant = tables.variants[tables.join_cases[join.cases.first].first];
        const TileRecord& art = tables.variant_art[world_.scene.variant_art.first + variant.art];
        const LookRecord& look = tables.looks[tables.tile_steps[art.steps.first].shows];
        return look.top == no_index && tables.turns_of(look.picture) == nullptr;
    }

    /// Part of the pack format, so that a cell keeps its variant in every release.
    static std::uint16_t hash_of(glm::ivec2 at) {
        std::uint32_t hash =
            static_cast<std::uint32_t>(at.x) * 0x9E3779B1U + static_cast<std::uint32_t>(at.y) * 0x85EBCA77U;
        hash = (hash ^ hash >> 15) * 0x2C1B3C6DU;
        hash = (hash ^ hash >> 12) * 0x297A2D39U;
        return static_cast<std::uint16_t>(hash >> 16);
    }

    LAIGE_ALWAYS_INLINE bool joins(const JoinRecord& join, LiveCell cell, LiveCell other, int rise) const {
        bool fits = other.tile() == cell.tile() || (join.with_every_tile && other.tile() != 0);
        if (join.with.count > 0 && !fits) fits = is_listed(join, other.tile());
        if (join.heights == JoinHeights::any) return fits;
        return fits &&
               (rise == 0 || join.heights == (rise > 0 ? JoinHeights::same_or_higher : JoinHeights::same_or_lower));
    }

    /// How much higher the neighbour on that side is, summed over the corners that it shares with the cell.
    LAIGE_NOINLINE int rise_across(std::uint32_t tilemap, glm::ivec2 at, glm::ivec2 side) const {
        const CellSurface own = world_.terrain.surface(tilemap, at);
        const CellSurface other = world_.terrain.surface(tilemap, at + side);
        int rise = 0;
        for (const glm::ivec2 corner : {glm::max(side, 0), glm::min(side + 1, 1)}) {
            const glm::ivec2 theirs = corner - side;
            rise += other.height + other.slope.at(theirs.x, theirs.y) - own.height - own.slope.at(corner.x, corner.y);
        }
        return rise;
    }

    LAIGE_NOINLINE bool is_listed(const JoinRecord& join, std::uint32_t tile) const {
        return std::ranges::binary_search(slice(world_.tables.joined_tiles, join.with), TileId{tile - 1});
    }

    SceneState& world_;
    std::vector<const JoinRecord*> by_tile_;
    std::vector<bool> drawn_for_screen_;  ///< By tile too.
};

}  // namespace laige
