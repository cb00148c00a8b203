#include <algorithm>
#include <tuple>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "aseprite/cel_pixels.hpp"

namespace laige::aseprite {
namespace {

/// Linked cels and groups let a few bytes draw a whole canvas again, so the work has a limit of its own.
constexpr std::int64_t most_drawn_pixels = std::int64_t{1} << 28;

/// A cel, or a group that is put together before it is blended.
struct Stroke {
    const Layer* layer = nullptr;
    const Cel* cel = nullptr;
    std::vector<Stroke> members;
    Area area;
    int order = 0;
};

/// Orders each frame's cels, and refuses a file that asks too much before any of it is drawn.
class Planner {
public:
    explicit Planner(const Document& document) : document_(document) {
        std::int64_t tile_pixels = 0;
        for (const auto& [id, tileset] : document.tilesets) tile_pixels += tileset.raster.count();
        check_held(tile_pixels);
    }

    std::vector<Stroke> plan(const Frame& frame, const std::vector<bool>& drawn) {
        std::vector<const Cel*> cels;
        for (const Cel& cel : frame.cels) {
            if (drawn[cel.layer] && area_of(cel, document_).pixels() > 0) cels.push_back(&cel);
        }
        std::vector<Stroke> strokes = strokes_in(no_parent, cels);
        count(strokes, 0);
        return strokes;
    }

private:
    /// The member of `group` that is the cel's layer or holds it.
    int member_with(const Cel& cel, int group) const {
        int index = cel.layer;
        while (document_.composes_groups && document_.layers[index].parent != group)
            index = document_.layers[index].parent;
        return index;
    }

    std::vector<Stroke> strokes_in(int group, std::span<const Cel* const> cels) const {
        std::vector<Stroke> strokes;
        while (!cels.empty()) {
            const int index = member_with(*cels.front(), group);
            const auto others =
                std::ranges::find_if(cels, [&](const Cel* cel) { return member_with(*cel, group) != index; });
            strokes.push_back(stroke_of(index, {cels.begin(), others}));
            cels = {others, cels.end()};
        }
        std::ranges::stable_sort(strokes, {}, [](const Stroke& stroke) {
            const int z_index = stroke.cel ? stroke.cel->z_index : 0;
            return std::tuple(!stroke.layer->background, stroke.order + z_index, z_index);
        });
        return strokes;
    }

    Stroke stroke_of(int index, std::span<const Cel* const> cels) const {
        Stroke stroke;
        stroke.layer = &document_.layers[index];
        stroke.order = document_.composes_groups ? stroke.layer->place_in_group : index;
        stroke.area = area_of(*cels.front(), document_);
        if (stroke.layer->kind != LayerKind::group) {
            stroke.cel = cels.front();
            return stroke;
        }
        stroke.members = strokes_in(index, cels);
        for (const Stroke& member : stroke.members)
            stroke.area = {glm::min(stroke.area.start, member.area.start), glm::max(stroke.area.end, member.area.end)};
        return stroke;
    }

    /// `held` are the pixels of the groups round the strokes.
    void count(std::span<const Stroke> strokes, std::int64_t held) {
        check_held(held);
        for (const Stroke& stroke : strokes) {
            std::int64_t work = stroke.area.pixels();
            if (stroke.cel)
                work = std::max(
                    {work, stroke.cel->raster.count(), std::int64_t{std::ssize(stroke.cel->raster.bytes)} / 4});
            drawn_pixels_ += work;
            if (drawn_pixels_ > most_drawn_pixels) {
                throw images::Refusal(
                    fmt::format("draws more than {} pixels in all its layers and frames; merge layers, or split it "
                                "into several files",
                                most_drawn_pixels));
            }
            if (!stroke.cel) count(stroke.members, held + stroke.area.pixels());
        }
    }

    static void check_held(std::int64_t pixels) {
        if (pixels > max_image_pixels)
            throw images::Refusal(
                fmt::format("has tilesets or nested groups of more than {} pixels", max_image_pixels));
    }

    const Document& document_;
    std::int64_t drawn_pixels_ = 0;
};

Image painted(std::span<const Stroke> strokes, const Area& area, Colour fill, CelPixels& pixels) {
    Image canvas(area.end - area.start, fill);
    for (const Stroke& stroke : strokes) {
        const Image above =
            stroke.cel ? pixels.colours_of(*stroke.cel) : painted(stroke.members, stroke.area, transparent, pixels);
        const std::uint8_t opacity = scale_channel(stroke.layer->opacity, stroke.cel ? stroke.cel->opacity : 255);
        for (int y = 0; y < above.size.y; ++y) {
            Colour* below = &canvas[stroke.area.start - area.start + glm::ivec2(0, y)];
            for (int x = 0; x < above.size.x; ++x)
                below[x] = blend(below[x], above[{x, y}], stroke.layer->blend, opacity);
        }
    }
    return canvas;
}

}  // namespace

std::vector<Image> compose(const Document& document, const std::vector<bool>& drawn) {
    Planner planner(document);
    std::vector<std::vector<Stroke>> plans;
    plans.reserve(document.frames.size());
    for (const Frame& frame : document.frames) plans.push_back(planner.plan(frame, drawn));

    const bool has_background = !drawn.empty() && drawn.front() && document.layers.front().background;
    CelPixels pixels(document);
    std::vector<Image> frames;
    for (const Frame& frame : document.frames) {
        pixels.enter(frame);
        const Colour fill = has_background ? pixels.background() : transparent;
        frames.push_back(painted(plans[frames.size()], {{0, 0}, document.size}, fill, pixels));
    }
    return frames;
}

}  // namespace laige::aseprite
