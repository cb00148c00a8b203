#pragma once

#include <cstdint>
#include <span>

#include "frame/passes.hpp"
#include "frame/raw_vector.hpp"
#include "frame/tile_art.hpp"
#include "laige/compiler.hpp"

namespace laige {

/// A square of one tilemap. At level 0 it is a chunk, and above that a far mesh of patches 2^level cells wide.
struct MeshPlace {
    std::uint32_t tilemap = 0;
    int level = 0;
    glm::ivec2 at{};
    int turn = 0;

    friend bool operator==(const MeshPlace&, const MeshPlace&) = default;
};

/// The cell of a quad, within its chunk.
struct QuadCell {
    std::uint8_t x;
    std::uint8_t y;
    std::int16_t height;
};

/// Quads that follow each other in a mesh, and that no other quad can sort between.
struct KeyRun {
    DepthKey key;
    std::uint32_t count;
    std::uint8_t band;  ///< Among equal keys, it goes after the lower bands of all meshes beside its own.
    Section section;
};

/// What a view needs to know of a mesh without reading its quads.
struct MeshSummary {
    PixelBox box;      ///< From the world's origin.
    float radius = 0;  ///< That of its largest picture.
    Traits traits;
    bool reads_neighbours = false;      ///< Whether it depends on any tilemap's cells, in it and beside it.
    bool joins_neighbours = false;      ///< Whether it depends on its tilemap's cells all round it.
    bool reads_other_tilemaps = false;  ///< Whether it also depends on which of those are shown, or move.
};

/// The order in which a tilemap's cells draw: by key, and equal keys as they were declared.
class CellOrder {
public:
    CellOrder(const Projection& projection, const Tilemap& map);

    /// Whether its tiles sort among the sprites.
    bool is_depth_sorted() const { return banded_ || kind_ == TilemapKind::upright; }
    /// Of a tilemap that is not depth-sorted.
    Section section() const;

    /// The directions, 1 or -1, in which cells of equal keys follow each other.
    glm::ivec2 tie_direction() const {
        return {by_diagonals_ ? -declared_.y * nearer_.x * nearer_.y : declared_.x, declared_.y};
    }
    /// The directions in which meshes are listed, so that they go from the back to the front.
    glm::ivec2 listing_direction() const { return nearer_; }
    bool reverses_keys() const { return reverses_keys_; }

    /// Seen from above, keys go by y alone, and would undo an order of rows that runs upwards.
    DepthKey sort_key(DepthKey key) const { return reverses_keys_ ? ~key : key; }

    /// Calls `visit(cell, band)` for each cell of a square.
    void for_each_cell(int side, const auto& visit) const {
        const int lines = by_diagonals_ ? 2 * side - 1 : side;
        // Diagonals are those of the square mirrored to put its back corner first.
        const glm::ivec2 mirror = by_diagonals_ ? nearer_ : glm::ivec2(1);
        const glm::ivec2 back = (1 - mirror) / 2 * (side - 1);
        const glm::ivec2 direction = tie_direction() * mirror;
        const glm::ivec2 stride(direction.x, by_diagonals_ ? direction.y : 0);
        for (int line = 0; line < lines; ++line) {
            glm::ivec2 cell(direction.x > 0 ? 0 : side - 1, direction.y > 0 ? line : side - 1 - line);
            int count = side;
            if (by_diagonals_) {
                cell.y = direction.y > 0 ? std::max(0, line - side + 1) : std::min(line, side - 1);
                cell.x = line - cell.y;
                count = std::min(line + 1, lines - line);
            }
            for (; count > 0; --count, cell += stride) visit(back + cell * mirror, banded_ ? line : 0);
        }
    }

private:
    TilemapKind kind_;
    glm::ivec2 declared_;
    glm::ivec2 nearer_;
    /// Under `screen_row` a cell's key depends on its height, so each row of cells is a band that is sorted later.
    bool banded_;
    bool by_diagonals_;
    bool reverses_keys_;
};

/// Collects the quads of one mesh, cell by cell. Positions are absolute.
class MeshBuilder {
public:
    explicit MeshBuilder(std::size_t reserved_quads);

    void begin(const Tilemap& map, const Projection& projection);

    /// The quads added from now until `end_cell` are of this cell.
    void begin_cell(const TileArt::Tile& tile, Colour tint) {
        summary.traits.include(tile.traits);
        summary.radius = std::max(summary.radius, tile.radius);
        least_alpha_ = std::min(least_alpha_, tint.a);
    }
    void end_cell(QuadCell cell, DepthKey key, int band, Section section) {
        const auto count = static_cast<std::uint32_t>(size_ - in_runs_);
        for (; in_runs_ < size_; ++in_runs_) cells_[in_runs_] = cell;
        if (!runs_.empty() && runs_.back().key == key && runs_.back().band == band && runs_.back().section == section) {
            runs_.back().count += count;
        } else if (count > 0) {
            runs_.push_back({key, count, static_cast<std::uint8_t>(band), section});
        }
    }

    void add_top(glm::vec2 corner, float z, glm::vec2 size, FaceArt art, std::uint32_t flags = 0) {
        add(corner, z, size, art.tint, Instance::bits_of(art.frame, Shape::top) | flags);
    }

    /// The top of a cell, in as many planes as it has.
    void add_surface(glm::vec2 corner, CellSurface top, FaceArt art, std::optional<PictureCut> cut);

    /// One wall of a square of the ground. Each pair is the heights of its left end and its right.
    struct Wall {
        glm::vec2 corner;
        float side;
        bool along_x;
        glm::vec2 top;
        glm::vec2 bottom;
        std::optional<PictureCut> cut{};
    };
    void add_wall(const Wall& wall, FaceArt art, std::uint32_t flags = 0) {
        lowest_ = std::min({lowest_, wall.bottom.x, wall.bottom.y});
        highest_ = std::max(highest_, wall.top.y);
        Tilt tilt{{wall.top.y - wall.top.x, wall.bottom.y - wall.bottom.x}};
        if (wall.cut) flags |= cut_from_picture(*wall.cut, tilt);
        add(wall.corner + glm::vec2(wall_ends(wall.along_x)[0]) * wall.side, wall.top.x,
            {wall.side, wall.top.x - wall.bottom.x}, art.tint,
            Instance::bits_of(art.frame, wall.along_x ? Shape::left_wall : Shape::right_wall) | flags, tilt.packed());
    }

    void add_picture(glm::vec2 corner, float z, TurnedFrame picture, Shape shape, Colour tint, bool sharp,
                     int walls = 0) {
        summary.traits.flags |= sharp ? Traits::sharp : 0;
        add(corner + 0.5F, z, {picture.mirrored ? -1 : 1, 1}, tint,
            Instance::bits_of(picture.frame, shape) | (sharp ? Instance::sharp_outline : 0), static_cast<float>(walls));
    }

    /// Completes the summary, for a mesh of `side` cells from `corner`.
    void finish(glm::ivec2 corner, int side);

    glm::ivec2 front() const { return front_; }
    /// The corners of a cell at which that wall starts and ends, from left to right on screen.
    const std::array<glm::ivec2, 2>& wall_ends(bool along_x) const { return wall_ends_[along_x ? 0 : 1]; }
    const Projection& projection() const { return projection_; }
    int turn() const { return turn_; }

    std::span<const Instance> quads() const { return {quads_.data(), size_}; }
    std::span<const QuadCell> cells() const { return {cells_.data(), size_}; }
    std::span<const KeyRun> runs() const { return runs_; }
    MeshSummary summary;

private:
    /// Gives the quad's flags.
    std::uint32_t cut_from_picture(PictureCut cut, Tilt& tilt) {
        tilt = {tilt.rise, tilt.without, true, cut.sink, cut.ragged};
        summary.traits.flags |= cut.sharp ? Traits::sharp : 0;
        return cut.sharp ? Instance::sharp_outline : 0;
    }

    LAIGE_ALWAYS_INLINE void add(glm::vec2 at, float z, glm::vec2 scale, Colour tint, std::uint32_t bits,
                                 float tilt = 0) {
        if (size_ == room_) [[unlikely]]
            grow();
        lowest_ = std::min(lowest_, z);
        highest_ = std::max(highest_, z);
        quads_[size_++] = {at.x, at.y, z + lift_, tilt, scale.x, scale.y, tint, bits | Instance::absolute};
    }
    void grow();

    Projection projection_;
    int turn_ = 0;
    glm::ivec2 front_{};
    std::array<std::array<glm::ivec2, 2>, 2> wall_ends_{};
    RawVector<Instance> quads_;
    RawVector<QuadCell> cells_;
    RawVector<KeyRun> runs_;
    std::size_t size_ = 0;
    std::size_t room_ = 0;
    std::size_t in_runs_ = 0;
    float lift_ = 0;
    float lowest_ = 0;
    float highest_ = 0;
    std::uint8_t least_alpha_ = 0;
};

/// Along each axis, the side of a cell whose wall is seen, or 0 for neither.
inline glm::ivec2 front_of(const Projection& projection) {
    return glm::sign(projection.ray());
}

/// Round the tops of a square of cells at any of those heights.
PixelBox box_of_square(const Projection& projection, glm::ivec2 corner, int side, double lowest, double highest);

}  // namespace laige
