#include "viewer/overlays.hpp"

#include <optional>
#include <string>

#include <glm/common.hpp>
#include <imgui.h>

namespace laige::cli {
namespace {

/// More than this would be unreadable, and slow.
constexpr int most_marks = 4000;

struct Sketch {
    View view;
    double pixel_ratio;
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    float pen = ImGui::GetFontSize() / 13;
    int marks = 0;

    ImVec2 on_screen(glm::dvec3 point) const {
        const glm::vec2 at = view.world_to_screen(point) / pixel_ratio;
        return {at.x, at.y};
    }

    void square(glm::dvec3 corner, double side, ImU32 line, float width, ImU32 fill = 0) const {
        const auto at = [&](double x, double y) { return on_screen(corner + glm::dvec3(x, y, 0) * side); };
        canvas.AddQuadFilled(at(0, 0), at(1, 0), at(1, 1), at(0, 1), fill);
        canvas.AddQuad(at(0, 0), at(1, 0), at(1, 1), at(0, 1), line, width * pen);
    }

    void label(glm::dvec3 point, const std::string& text) const {
        const ImVec2 at = on_screen(point);
        const ImVec2 size = ImGui::CalcTextSize(text.c_str());
        canvas.AddRectFilled({at.x + 3 * pen, at.y}, {at.x + size.x + 5 * pen, at.y + size.y}, IM_COL32(0, 0, 0, 200));
        canvas.AddText({at.x + 4 * pen, at.y}, IM_COL32(120, 255, 120, 255), text.c_str());
    }
};

/// A draw list also has the quads of chunks that are only partly in view.
bool is_near_screen(const Sketch& sketch, const DrawList& list, glm::dvec3 point) {
    const glm::dvec2 beyond = glm::abs(sketch.view.world_to_screen(point) - glm::dvec2(list.camera.viewport) / 2.0) -
                              glm::dvec2(list.camera.viewport) / 2.0 - list.projection.tile_size() * list.camera.zoom;
    return beyond.x < 0 && beyond.y < 0;
}

void sketch_grid(Sketch sketch, const DrawList& list) {
    std::optional<glm::dvec3> waiting;
    const auto outline = [&](glm::dvec3 corner) {
        if (is_near_screen(sketch, list, corner) && sketch.marks++ < most_marks)
            sketch.square(corner, 1, IM_COL32(255, 255, 255, 150), 1);
    };
    for (const Batch& batch : list.batches) {
        if (batch.pass == Pass::height || batch.pass == Pass::card_height) continue;
        for (const Instance& tile : list.instances_of(batch)) {
            const bool top = tile.shape() == Shape::top && tile.scale_x == 1 && tile.scale_y == 1;
            if (!top && tile.shape() != Shape::block) continue;
            const glm::dvec3 corner = list.position_of(tile) - (top ? glm::dvec3(0) : glm::dvec3(0.5, 0.5, 0));
            // Of a stack of blocks, only the last is a cell's top.
            if (waiting && glm::dvec2(*waiting) != glm::dvec2(corner)) outline(*waiting);
            waiting = corner;
        }
    }
    if (waiting) outline(*waiting);
}

void sketch_chunks(const Sketch& sketch, const World& world, glm::ivec2 viewport) {
    const int side = 1 << world.scene().chunk_shift;
    glm::ivec2 low(max_cell);
    glm::ivec2 high(min_cell);
    for (const glm::ivec2 corner : {glm::ivec2(0), glm::ivec2(viewport.x, 0), glm::ivec2(0, viewport.y), viewport}) {
        low = glm::min(low, sketch.view.grid_pick(corner, side));
        high = glm::max(high, sketch.view.grid_pick(corner, side));
    }
    if (std::int64_t{high.x - low.x + 1} * (high.y - low.y + 1) > most_marks) return;
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            sketch.square({x * side, y * side, 0}, side, IM_COL32(0, 255, 255, 255), 2);
            sketch.label({x * side, y * side, 0}, std::to_string(x) + "," + std::to_string(y));
        }
    }
}

void sketch_cards(Sketch sketch, const DrawList& list, const Overlays& overlays) {
    for (const Instance& card : list.instances) {
        if (card.shape() != Shape::card && card.shape() != Shape::building && card.shape() != Shape::flat) continue;
        const glm::dvec3 pivot = list.position_of(card);
        if (!is_near_screen(sketch, list, pivot)) continue;
        if (++sketch.marks > most_marks) return;
        if (overlays.order) sketch.label(pivot, std::to_string(sketch.marks));
        if (overlays.pivots)
            sketch.canvas.AddCircleFilled(sketch.on_screen(pivot), 3 * sketch.pen, IM_COL32(255, 0, 0, 255), 8);
    }
}

}  // namespace

void show_highlight(const View& view, const Target& target, double pixel_ratio) {
    Sketch{view, pixel_ratio}.square({target.cell, target.height}, 1, IM_COL32(255, 232, 64, 255), 2,
                                     IM_COL32(255, 255, 255, 56));
}

void show_overlays(const World& world, const DrawList& list, const Overlays& overlays, double pixel_ratio) {
    const Sketch sketch{View(list.projection, list.camera), pixel_ratio};
    if (overlays.grid) sketch_grid(sketch, list);
    if (overlays.chunks) sketch_chunks(sketch, world, list.camera.viewport);
    if (overlays.pivots || overlays.order) sketch_cards(sketch, list, overlays);
}

}  // namespace laige::cli
