#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "laige/world.hpp"
#include "viewer/overrides.hpp"

namespace laige::cli {

enum class Tool : std::uint8_t { pan, paint, raise, lower, erase, hill, hollow };

constexpr bool slopes_land(Tool tool) {
    return tool == Tool::hill || tool == Tool::hollow;
}

/// Changes a world's cells in strokes that can be undone. It remembers names and not ids, so that it can go on in
/// another bake of the scene.
class Editor {
public:
    explicit Editor(World& world) { move_to(world); }

    /// Adds to the open stroke, in which each cell changes once. `brush` is the tile to paint.
    [[nodiscard]] Result<> apply(Tool tool, TilemapId tilemap, glm::ivec2 cell, TileId brush);

    /// The same for `World::raise_land`, by a step up or down. Each cell and each corner of a stroke moves once.
    [[nodiscard]] Result<> raise_land(TilemapId tilemap, CellRect area, int step);

    /// Each gives whether it changed the history.
    bool finish_stroke();
    bool undo();
    bool redo();

    /// Makes the same edits in `world`, and works there from now on. Those that it refuses stay, as strays.
    void move_to(World& world);

    /// Takes over what has changed in the edits file, except where the user has changed the same thing.
    void merge(const Overrides& was_saved, const Overrides& is_saved);

    /// Strays too.
    const Overrides& overrides() const { return overrides_; }

    /// A line for each stray, up to a few, that says why the world refuses it.
    std::string report_strays() const;

private:
    struct Change {
        Override before;
        Override after;
    };
    using Stroke = std::map<Place, Change>;

    Result<> write(const Place& place, const Override& from, const Override& to);
    void set(const Place& place, const Override& from, const Override& to);
    void replace(const Place& place, const Override& from, const Override& to);
    Result<Cell> original_of(TilemapId tilemap, glm::ivec2 cell);
    Result<TileId> tile_named(const std::string& name) const;

    World* world_ = nullptr;
    std::unordered_map<std::string_view, TileId> tiles_;
    Overrides overrides_;
    std::optional<World> unedited_;  ///< Of the same scene, once it is needed.
    std::map<Place, std::string> strays_;
    std::vector<Stroke> history_;
    std::size_t applied_ = 0;  ///< The strokes after these are undone.
    Stroke open_;
    std::set<std::pair<Place, int>> raised_;  ///< In the open stroke, each with the side of its area.
};

}  // namespace laige::cli
