#include "viewer/editor.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace laige::cli {

Result<> Editor::apply(Tool tool, TilemapId tilemap, glm::ivec2 cell, TileId brush) {
    const Place place{std::string(world_->name(tilemap)), cell.y, cell.x};
    if (tool == Tool::pan || std::ranges::find(open_, place, &Change::place) != open_.end()) return {};
    const auto now = world_->cell(tilemap, cell);
    if (!now) return fail(now.error());
    const Cell original = originals_.try_emplace(place, *now).first->second;
    const auto earlier = overrides_.find(place);
    const Override before = earlier == overrides_.end() ? Override() : earlier->second;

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
    open_.push_back({place, before, after});
    return {};
}

/// A tile that the scene lacks leaves the scene's own showing, and does not hold back the height.
Result<> Editor::write(const Place& place, const Override& from, const Override& to) {
    const glm::ivec2 cell(place.x, place.y);
    const auto tilemap = world_->tilemap(place.tilemap);
    if (!tilemap) return fail(tilemap.error());
    const auto now = world_->cell(*tilemap, cell);
    if (!now) return fail(now.error());
    const Cell original = originals_.try_emplace(place, *now).first->second;

    Result<TileId> tile = original.tile;
    if (to.tile) tile = to.tile->empty() ? no_tile : world_->tile(*to.tile);
    Result<> written;
    if (from.tile || to.tile) written = world_->edit(*tilemap, cell, {.tile = tile.value_or(original.tile)});
    if (written && (from.height || to.height))
        written = world_->edit(*tilemap, cell, {.height = to.height.value_or(original.height)});
    return tile ? written : fail(tile.error());
}

void Editor::set(const Place& place, const Override& from, const Override& to) {
    const Result<> written = write(place, from, to);
    strays_.erase(place);
    if (!to.tile && !to.height) {
        overrides_.erase(place);
        return;
    }
    overrides_[place] = to;
    if (!written) strays_[place] = written.error().message;
}

bool Editor::finish_stroke() {
    if (open_.empty()) return false;
    history_.resize(applied_++);
    history_.push_back(std::exchange(open_, {}));
    return true;
}

bool Editor::undo() {
    finish_stroke();
    if (applied_ == 0) return false;
    for (const Change& change : history_[--applied_]) set(change.place, change.after, change.before);
    return true;
}

bool Editor::redo() {
    if (finish_stroke()) return true;
    if (applied_ == history_.size()) return false;
    for (const Change& change : history_[applied_++]) set(change.place, change.before, change.after);
    return true;
}

void Editor::move_to(World& world) {
    world_ = &world;
    originals_.clear();
    for (const auto& [place, wanted] : std::exchange(overrides_, {})) set(place, {}, wanted);
}

std::vector<Edit> Editor::net_edits() const {
    std::vector<Edit> edits;
    edits.reserve(overrides_.size());
    for (const auto& [place, wanted] : overrides_)
        edits.push_back({place.tilemap, {place.x, place.y}, wanted.tile, wanted.height});
    return edits;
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
