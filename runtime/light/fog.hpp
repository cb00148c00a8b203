#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "laige/cells.hpp"
#include "laige/definitions.hpp"
#include "laige/error.hpp"
#include "world/terrain.hpp"

namespace laige {

/// A level for each cell of the world: those of one rectangle, and one for all the rest.
class Fog {
public:
    struct Row {
        std::uint64_t version = 0;  ///< The fog's, after the last change to this row.
        std::uint8_t highest = 0;   ///< No level in it is higher.
    };

    bool is_clear() const { return levels_.empty() && elsewhere_ == fog_seen; }

    std::uint8_t at(glm::ivec2 cell) const {
        const glm::uvec2 within = glm::uvec2(cell) - glm::uvec2(stored_.corner);
        const glm::uvec2 size = stored_.size;
        return within.x < size.x && within.y < size.y ? levels_[within.y * size.x + within.x] : elsewhere_;
    }

    /// Whether a sprite at that point is hidden, if it is `hidden_in_fog`.
    bool hides_what_is_at(glm::vec2 point) const { return at(cell_under(point.x, point.y)) <= fog_remembered; }
    bool hides(const Sprite& sprite) const { return sprite.hidden_in_fog && hides_what_is_at(sprite.at); }

    /// These implement `Lighting`'s calls for fog, and have their contracts.
    void fill(std::uint8_t level);
    void limit(std::uint8_t level);
    Result<> write(CellRect rect, std::span<const std::uint8_t> levels);
    Result<> set(std::span<const glm::ivec2> cells, std::uint8_t level);
    Result<> read(CellRect rect, std::span<std::uint8_t> levels) const;
    CellRect written() const { return written_; }

    /// The rectangle of `levels`: `written`, with room to grow. When it changes, every row counts as changed.
    CellRect stored() const { return stored_; }
    std::span<const std::uint8_t> levels() const { return levels_; }
    std::span<const Row> rows() const { return rows_; }
    std::uint8_t elsewhere() const { return elsewhere_; }
    std::uint64_t version() const { return version_; }

private:
    Result<> include(CellRect rect);
    std::uint8_t* changing(glm::ivec2 cell, std::uint8_t highest);

    CellRect written_;
    CellRect stored_;
    std::vector<std::uint8_t> levels_;
    std::vector<Row> rows_;
    std::uint8_t elsewhere_ = fog_seen;
    std::uint64_t version_ = 0;
};

}  // namespace laige
