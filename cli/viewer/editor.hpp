#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "laige/edits_file.hpp"
#include "laige/world.hpp"

namespace laige::cli {

enum class Tool : std::uint8_t { pan, paint, raise, lower, erase };

/// Changes a world's cells in strokes that can be undone.
class Editor {
public:
    explicit Editor(World& world) : world_(world) {}

    /// Adds to the open stroke, in which each cell changes once. `brush` is the tile to paint.
    [[nodiscard]] Result<> apply(Tool tool, TilemapId tilemap, glm::ivec2 cell, TileId brush);

    /// Each gives whether it changed the history.
    bool finish_stroke();
    bool undo();
    bool redo();

    /// One edit for each cell that differs from what it was at the start.
    std::vector<Edit> net_edits() const;

private:
    struct Change {
        TilemapId tilemap;
        glm::ivec2 cell;
        CellEdit before;
        CellEdit after;
    };
    using Stroke = std::vector<Change>;

    World& world_;
    std::vector<Stroke> history_;
    std::size_t applied_ = 0;  ///< The strokes after these are undone.
    Stroke open_;
};

}  // namespace laige::cli
