#include "viewer/overlays.hpp"

#include <array>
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

    /// The rises are in the order of a slope's.
    void square(glm::dvec3 corner, double side, glm::dvec4 rises, ImU32 line, float width, ImU32 fill = 0) const {
        const auto at = [&](double x, double y, double z) { return on_screen(corner + glm::dvec3(x, y, z)); };
        const std::array corners{at(0, 0, rises.x), at(side, 0, rises.y), at(side, side, rises.z),
                                 at(0, side, rises.w)};
        canvas.AddQuadFilled(corners[0], corners[1], corners[2], corners[3], fill);
        canvas.AddQuad(corners[0], corners[1], corners[2], corners[3], line, width * pen);
    }

    void box(glm::dvec3 low, glm::dvec3 high, ImU32 line) const {
        const auto at = [&](int corner) {
            return on_screen(glm::mix(low, high, glm::bvec3(corner & 1, corner & 2, corner & 4)));
        };
        for (int corner = 0; corner < 8; ++corner) {
            for (const int axis : {1, 2, 4}) {
                if ((corner & axis) == 0) canvas.AddLine(at(corner), at(corner | axis), line, pen);
            }
        }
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

/// Whether the batch's quads also come in another, which has their colour.
bool repeats_quads(const Batch& batch) {
    return batch.behind_veil ||
           (batch.pass != Pass::colour && batch.pass != Pass::solid && batch.pass != Pass::tested_colour);
}

/// Half a top has no diagonal in the grid: it is drawn as the two edges that meet at its right angle.
void sketch_half(const Sketch& sketch, glm::dvec3 corner, const Tilt& tilt, ImU32 line) {
    const auto at = [&](int which) {
        const glm::ivec2 within(which & 1, which >> 1);
        return sketch.on_screen(corner + glm::dvec3(within, within.x * tilt.rise.x + within.y * tilt.rise.y));
    };
    for (const int end : {1, 2}) sketch.canvas.AddLine(at(tilt.without ^ 3), at(tilt.without ^ end), line, sketch.pen);
}

void sketch_grid(Sketch sketch, const DrawList& list) {
    constexpr ImU32 white = IM_COL32(255, 255, 255, 150);
    std::optional<glm::dvec3> waiting;
    const auto outline = [&](glm::dvec3 corner, const Tilt& tilt = {}) {
        if (!is_near_screen(sketch, list, corner) || sketch.marks++ >= most_marks) return;
        if (tilt.without >= 0) {
            sketch_half(sketch, corner, tilt, white);
        } else {
            sketch.square(corner, 1, {0, tilt.rise.x, tilt.rise.x + tilt.rise.y, tilt.rise.y}, white, 1);
        }
    };
    for (const Batch& batch : list.batches) {
        if (repeats_quads(batch)) continue;
        for (const Instance& tile : list.instances_of(batch)) {
            if (tile.shape() == Shape::top && tile.scale_x == 1 && tile.scale_y == 1)
                outline(list.position_of(tile), tile.tilt());
            if (tile.shape() != Shape::block) continue;
            const glm::dvec3 corner = list.position_of(tile) - glm::dvec3(0.5, 0.5, 0);
            // Of a stack of blocks, only the last is a cell's top.
            if (waiting && glm::dvec2(*waiting) != glm::dvec2(corner)) outline(*waiting);
            waiting = corner;
        }
    }
    if (waiting) outline(*waiting);
}

void sketch_shapes(Sketch sketch, const DrawList& list) {
    for (const Batch& batch : list.batches) {
        if (repeats_quads(batch)) continue;
        for (const Instance& solid : list.instances_of(batch)) {
            if (solid.shape() != Shape::building) continue;
            const glm::dvec3 pivot = list.position_of(solid);
            for (const SolidBox& box : list.boxes_of(solid)) {
                const glm::dvec3 low = pivot + glm::dvec3(box.low);
                const glm::dvec3 high = pivot + glm::dvec3(box.high);
                const glm::dvec3 nearest_middle = glm::clamp(glm::dvec3(list.camera.center, 0), low, high);
                if (is_near_screen(sketch, list, nearest_middle) && sketch.marks++ < most_marks)
                    sketch.box(low, high, IM_COL32(255, 64, 255, 255));
            }
        }
    }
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
            sketch.square({x * side, y * side, 0}, side, {}, IM_COL32(0, 255, 255, 255), 2);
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
    constexpr ImU32 yellow = IM_COL32(255, 232, 64, 255);
    const Sketch sketch{view, pixel_ratio};
    const auto [a, b, c, d] = target.slope.rises;
    if (target.corner) {
        const glm::ivec2 within = glm::clamp(*target.corner - target.cell, 0, 1);
        const glm::dvec3 point(*target.corner, target.height + target.slope.at(within.x, within.y));
        sketch.canvas.AddCircleFilled(sketch.on_screen(point), 5 * sketch.pen, yellow);
    } else {
        sketch.square({target.cell, target.height}, 1, {a, b, c, d}, yellow, 2, IM_COL32(255, 255, 255, 56));
    }
}

void show_overlays(const World& world, const DrawList& list, const Overlays& overlays, double pixel_ratio) {
    const Sketch sketch{View(list.projection, list.camera), pixel_ratio};
    if (overlays.grid) sketch_grid(sketch, list);
    if (overlays.shapes) sketch_shapes(sketch, list);
    if (overlays.chunks) sketch_chunks(sketch, world, list.camera.viewport);
    if (overlays.pivots || overlays.order) sketch_cards(sketch, list, overlays);
}

}  // namespace laige::cli
