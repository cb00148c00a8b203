#include "viewer/editor.hpp"

#include <utility>

#include <fmt/format.h>

#include "laige/diagnostics.hpp"

namespace laige::cli {

Result<> Editor::apply(Tool tool, TilemapId tilemap, glm::ivec2 cell, TileId brush) {
    const Place place{std::string(world_->name(tilemap)), cell.y, cell.x};
    if (tool == Tool::pan || open_.contains(place)) return {};
    const auto now = world_->cell(tilemap, cell);
    if (!now) return fail(now.error());
    const Cell original = original_of(tilemap, cell).value_or(*now);
    const Override before = override_at(overrides_, place);

    Override after = before;
    CellEdit edit;
    if (tool == Tool::raise || tool == Tool::lower) {
        if (now->tile == no_tile) return {};
        edit.height = now->height + (tool == Tool::raise ? 1 : -1);
        after.height = edit.height == original.height ? std::nullopt : edit.height;
    } else {
        const TileId tile = tool == Tool::paint ? brush : no_tile;
        if (tile == now->tile && !strays_.contains(place)) return {};
        edit.tile = tile;
        after.tile = tile == original.tile ? std::nullopt : std::optional<std::string>(world_->name(tile));
    }
    // Tried first, so that what the world refuses now never becomes a stray.
    if (auto edited = world_->edit(tilemap, cell, edit); !edited) return edited;
    set(place, before, after);
    open_.emplace(place, Change{before, after});
    return {};
}

Result<> Editor::raise_land(TilemapId tilemap, CellRect area, int step) {
    const std::string name(world_->name(tilemap));
    if (!raised_.emplace(Place{name, area.corner.y, area.corner.x}, area.size.x).second) return {};
    const auto moved = world_->raise_land(tilemap, area, step);
    if (!moved) return fail(moved.error());
    const auto tiles = slice(world_->pack().tables().tiles, world_->scene().tiles);
    for (int index = 0; index < moved->size.x * moved->size.y; ++index) {
        const glm::ivec2 cell = moved->corner + glm::ivec2(index % moved->size.x, index / moved->size.x);
        const Cell now = world_->cell(tilemap, cell).value_or(Cell());
        if (now.tile == no_tile || !tiles[index_of(now.tile)].slope.is_level()) continue;
        const Cell original = original_of(tilemap, cell).value_or(now);
        const Place place{name, cell.y, cell.x};
        const Override before = override_at(overrides_, place);
        if (now.height == before.height.value_or(original.height) && now.slope == before.slope.value_or(original.slope))
            continue;
        const Override after{before.tile, now.height == original.height ? std::nullopt : std::optional(now.height),
                             now.slope == original.slope ? std::nullopt : std::optional(now.slope)};
        set(place, before, after);
        open_.try_emplace(place, Change{before, after}).first->second.after = after;
    }
    return {};
}

Result<Cell> Editor::original_of(TilemapId tilemap, glm::ivec2 cell) {
    if (!unedited_) {
        const std::string_view scene = world_->pack().tables().text(world_->scene().name);
        auto created =
            World::create(world_->pack(), {.scene = std::string(scene), .max_edited_chunks = 0, .max_new_chunks = 0});
        if (!created) return fail(created.error());
        unedited_ = std::move(*created);
    }
    return unedited_->cell(tilemap, cell);
}

Result<TileId> Editor::tile_named(const std::string& name) const {
    if (name.empty()) return no_tile;
    const auto found = tiles_.find(name);
    return found != tiles_.end() ? found->second : world_->tile(name);
}

/// A tile that the scene lacks leaves the scene's own showing, and does not hold back the height.
Result<> Editor::write(const Place& place, const Override& from, const Override& to) {
    const glm::ivec2 cell(place.x, place.y);
    const auto tilemap = world_->tilemap(place.tilemap);
    if (!tilemap) return fail(tilemap.error());
    const auto unedited = original_of(*tilemap, cell);
    if (!unedited) return fail(unedited.error());
    const Cell& original = *unedited;

    Result<TileId> tile = original.tile;
    if (to.tile) tile = tile_named(*to.tile);
    Result<> written;
    if (from.tile || to.tile) written = world_->edit(*tilemap, cell, {.tile = tile.value_or(original.tile)});
    if (written && (from.height || to.height))
        written = world_->edit(*tilemap, cell, {.height = to.height.value_or(original.height)});
    if (written && (from.slope || to.slope))
        written = world_->edit(*tilemap, cell, {.slope = to.slope.value_or(original.slope)});
    return tile ? written : fail(tile.error());
}

void Editor::set(const Place& place, const Override& from, const Override& to) {
    const Result<> written = write(place, from, to);
    strays_.erase(place);
    if (to == Override()) {
        overrides_.erase(place);
        return;
    }
    overrides_[place] = to;
    if (!written) strays_[place] = written.error().message;
}

/// A tile, a height or a slope that is no longer `from`'s has been changed since, and stays.
void Editor::replace(const Place& place, const Override& from, const Override& to) {
    const Override now = override_at(overrides_, place);
    const Override next{now.tile == from.tile ? to.tile : now.tile, now.height == from.height ? to.height : now.height,
                        now.slope == from.slope ? to.slope : now.slope};
    if (next != now) set(place, now, next);
}

bool Editor::finish_stroke() {
    raised_.clear();
    if (open_.empty()) return false;
    history_.resize(applied_++);
    history_.push_back(std::exchange(open_, {}));
    return true;
}

bool Editor::undo() {
    finish_stroke();
    if (applied_ == 0) return false;
    for (const auto& [place, change] : history_[--applied_]) replace(place, change.after, change.before);
    return true;
}

bool Editor::redo() {
    if (finish_stroke()) return true;
    if (applied_ == history_.size()) return false;
    for (const auto& [place, change] : history_[applied_++]) replace(place, change.before, change.after);
    return true;
}

void Editor::move_to(World& world) {
    world_ = &world;
    unedited_.reset();
    tiles_.clear();
    for (const auto& [id, name] : world.tiles()) tiles_.emplace(name, id);
    for (const auto& [place, wanted] : std::exchange(overrides_, {})) set(place, {}, wanted);
}

void Editor::merge(const Overrides& was_saved, const Overrides& is_saved) {
    for (const auto& [place, was] : was_saved) replace(place, was, override_at(is_saved, place));
    for (const auto& [place, is] : is_saved) {
        if (!was_saved.contains(place)) replace(place, {}, is);
    }
}

std::string Editor::report_strays() const {
    constexpr std::size_t most_listed = 20;
    std::string text;
    for (std::size_t listed = 0; const auto& [place, cause] : strays_) {
        if (listed++ == most_listed) return text + fmt::format("and {} more\n", strays_.size() - most_listed);
        text += fmt::format("the edit of {} at [{}, {}] is set aside: {}\n", quote(place.tilemap), place.x, place.y,
                            printable(cause));
    }
    return text;
}

}  // namespace laige::cli
