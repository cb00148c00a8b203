#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "laige/edits_file.hpp"
#include "laige/world.hpp"

namespace laige::cli {

enum class Tool : std::uint8_t { pan, paint, raise, lower, erase };

/// Changes a world's cells in strokes that can be undone. It remembers names and not ids, so that it can go on in
/// another bake of the scene.
class Editor {
public:
    explicit Editor(World& world) : world_(&world) {}

    /// Adds to the open stroke, in which each cell changes once. `brush` is the tile to paint.
    [[nodiscard]] Result<> apply(Tool tool, TilemapId tilemap, glm::ivec2 cell, TileId brush);

    /// Each gives whether it changed the history.
    bool finish_stroke();
    bool undo();
    bool redo();

    /// Makes the same edits in `world`, and works there from now on. Those that it refuses stay, as strays.
    void move_to(World& world);

    /// One edit for each cell that the user has changed, strays too.
    std::vector<Edit> net_edits() const;

    /// A line for each stray, up to a few, that says why the world refuses it.
    std::string report_strays() const;

private:
    struct Place {
        std::string tilemap;
        int y = 0;
        int x = 0;

        auto operator<=>(const Place&) const = default;
    };
    /// What is left out is as the scene has it, whatever that becomes.
    struct Override {
        std::optional<std::string> tile;
        std::optional<int> height;
    };
    struct Change {
        Place place;
        Override before;
        Override after;
    };
    using Stroke = std::vector<Change>;

    Result<> write(const Place& place, const Override& from, const Override& to);
    void set(const Place& place, const Override& from, const Override& to);

    World* world_;
    std::map<Place, Override> overrides_;
    std::map<Place, Cell> originals_;  ///< What this world held before the first edit there.
    std::map<Place, std::string> strays_;
    std::vector<Stroke> history_;
    std::size_t applied_ = 0;  ///< The strokes after these are undone.
    Stroke open_;
};

}  // namespace laige::cli
