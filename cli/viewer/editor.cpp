#include "viewer/editor.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "failure.hpp"

namespace laige::cli {

Result<> Editor::apply(Tool tool, TilemapId tilemap, glm::ivec2 cell, TileId brush) {
    const auto here = [&](const Change& change) { return change.tilemap == tilemap && change.cell == cell; };
    if (tool == Tool::pan || std::ranges::any_of(open_, here)) return {};
    const auto now = world_.cell(tilemap, cell);
    if (!now) return fail(now.error());

    Change change{tilemap, cell, {}, {}};
    if (tool == Tool::raise || tool == Tool::lower) {
        if (now->tile == no_tile) return {};
        change.before.height = now->height;
        change.after.height = now->height + (tool == Tool::raise ? 1 : -1);
    } else {
        change.before.tile = now->tile;
        change.after.tile = tool == Tool::paint ? brush : no_tile;
        if (change.after.tile == change.before.tile) return {};
    }
    if (auto edited = world_.edit(tilemap, cell, change.after); !edited) return edited;
    open_.push_back(change);
    return {};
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
    for (const Change& change : history_[--applied_]) require(world_.edit(change.tilemap, change.cell, change.before));
    return true;
}

bool Editor::redo() {
    if (finish_stroke()) return true;
    if (applied_ == history_.size()) return false;
    for (const Change& change : history_[applied_++]) require(world_.edit(change.tilemap, change.cell, change.after));
    return true;
}

std::vector<Edit> Editor::net_edits() const {
    std::map<std::tuple<TilemapId, int, int>, Change> net;
    const auto merge = [](auto& first, auto& last, const auto& before, const auto& after) {
        if (!first) first = before;
        if (after) last = after;
    };
    for (const Stroke& stroke : std::span(history_).first(applied_)) {
        for (const Change& change : stroke) {
            Change& sum = net.try_emplace({change.tilemap, change.cell.y, change.cell.x}, change).first->second;
            merge(sum.before.tile, sum.after.tile, change.before.tile, change.after.tile);
            merge(sum.before.height, sum.after.height, change.before.height, change.after.height);
        }
    }
    std::vector<Edit> edits;
    for (const auto& [place, sum] : net) {
        Edit edit{.tilemap = std::string(world_.name(sum.tilemap)), .cell = sum.cell};
        if (sum.after.tile != sum.before.tile) edit.tile = world_.name(sum.after.tile.value_or(no_tile));
        if (sum.after.height != sum.before.height) edit.height = sum.after.height;
        if (edit.tile || edit.height) edits.push_back(std::move(edit));
    }
    return edits;
}

}  // namespace laige::cli
