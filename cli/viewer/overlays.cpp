#include "viewer/overlays.hpp"

#include <array>
#include <string>

#include <glm/common.hpp>
#include <imgui.h>

#include "viewing/outlines.hpp"

namespace laige::cli {
namespace {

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

    void lines(const std::vector<Line>& all, ImU32 colour) const {
        const auto at = [&](glm::vec2 pixel) {
            pixel /= pixel_ratio;
            return ImVec2(pixel.x, pixel.y);
        };
        for (const Line& line : all) canvas.AddLine(at(line.from), at(line.to), colour, pen);
    }

    void label(glm::dvec3 point, const std::string& text) const {
        const ImVec2 at = on_screen(point);
        const ImVec2 size = ImGui::CalcTextSize(text.c_str());
        canvas.AddRectFilled({at.x + 3 * pen, at.y}, {at.x + size.x + 5 * pen, at.y + size.y}, IM_COL32(0, 0, 0, 200));
        canvas.AddText({at.x + 4 * pen, at.y}, IM_COL32(120, 255, 120, 255), text.c_str());
    }
};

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
        if (!is_near_screen(list, pivot)) continue;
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

void show_overlays(World& world, const DrawList& list, const Overlays& overlays, double pixel_ratio) {
    const Sketch sketch{View(list.projection, list.camera), pixel_ratio};
    if (overlays.grid) sketch.lines(grid_lines(world, list), IM_COL32(255, 255, 255, 150));
    if (overlays.shapes) sketch.lines(shape_lines(world.pack(), list), IM_COL32(255, 64, 255, 255));
    if (overlays.chunks) sketch_chunks(sketch, world, list.camera.viewport);
    if (overlays.pivots || overlays.order) sketch_cards(sketch, list, overlays);
}

}  // namespace laige::cli
