#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "frame/block_cover.hpp"
#include "frame/traits.hpp"
#include "world/scene_state.hpp"

namespace laige {

/// The texture of a top or a wall, and what multiplies it.
struct FaceArt {
    std::uint32_t frame = no_index;
    Colour tint;

    FaceArt times(Colour other) const { return other == Colour{} ? *this : FaceArt{frame, tint * other}; }
};

/// How a face is cut from a pre-drawn tile. `Tilt` says what the last two are.
struct PictureCut {
    bool sharp = false;
    bool ragged = false;
    std::int8_t sink = 0;
};

/// A scene's tiles and then its variant art, laid out for meshing. An animated tile names frame parts that stand in for
/// its frames, so its quads need not change as it plays.
class TileArt {
public:
    struct Tile : LookRecord {
        float radius = 0;  ///< The most pixels, along either of the screen's axes, that its pictures go from the pivot.
        Traits traits;     ///< Of all its frames.
        bool measured = false;  ///< Whether `Traits::blends` is known.
        bool is_ramp = false;   ///< Whether it has a slope of its own.
        bool is_wedge = false;  ///< Whether it is a pre-drawn ramp with no block beneath, and so cannot be stacked.
        /// Whether it is a pre-drawn floor, which gets walls from its picture when it is raised.
        bool is_flat = false;
        bool turns = false;  ///< Whether its pictures differ from turn to turn.
        std::uint32_t first_look = 0;
        PictureCut cut;                   ///< For the faces of ground.
        std::optional<BlockCover> cover;  ///< Once it is measured, for a block that neither plays nor turns.

        bool has_walls() const { return top != no_index || left != no_index; }
        FaceArt wall(bool on_left) const;
    };

    explicit TileArt(const SceneState& world);

    /// By the number that a cell stores, which must not be 0.
    const Tile& operator[](std::uint32_t stored) {
        const Tile& tile = tiles_[stored - 1];
        if (!tile.measured) [[unlikely]]
            measure(stored - 1);
        return tile;
    }
    std::span<const Tile> all() const { return tiles_; }

    /// One of its two pictures, at a turn.
    TurnedFrame picture_of(const Tile& tile, std::uint32_t LookRecord::* picture, int turn) const {
        return tile.turns ? turned_picture_of(tile, picture, turn) : TurnedFrame{tile.*picture};
    }

    /// Whether the first frame of its picture for ground is opaque at a pixel from its pivot.
    bool is_opaque_at(const Tile& tile, int turn, glm::dvec2 pixel) const;

    /// How far any tile's art goes from the centre of its cell's top.
    const PixelBox& reach() const { return reach_; }

    /// Whether chunks may be drawn one after another at all, in this projection.
    bool keeps_to_columns() const { return keeps_to_columns_; }

    std::size_t stand_ins() const { return stand_ins_; }

    /// Fills that many parts with what the animated tiles show at the tick and the turn.
    void animate(std::int64_t tick, int turn, FramePart* parts) const;

private:
    const TileRecord& record_of(std::size_t index) const;
    void add(const TileRecord& record);
    PictureCut cut_of(const Tile& tile) const;
    void include_picture(Tile& tile, TurnedFrame picture);
    TurnedFrame turned_picture_of(const Tile& tile, std::uint32_t LookRecord::* picture, int turn) const;
    void measure(std::uint32_t index);
    /// A pack may lay any number of frames over the same texels, so those that are read have a limit.
    bool may_read(const FrameRecord& frame);
    bool is_opaque(std::uint32_t frame);

    enum class Opacity : std::uint8_t { unknown, opaque, blends };

    const SceneState& world_;
    std::vector<Tile> tiles_;
    std::vector<std::uint32_t> animated_;
    std::vector<Opacity> opacities_;  ///< By frame.
    std::int64_t texels_to_measure_ = 0;
    std::size_t stand_ins_ = 0;
    PixelBox reach_;
    bool keeps_to_columns_;
};

}  // namespace laige
