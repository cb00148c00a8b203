#include "bake/shape_baker.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "bake/turn_fitting.hpp"
#include "internal/seams.hpp"
#include "internal/turns.hpp"

namespace laige {
namespace {

/// Of a picture that is drawn from boxes.
constexpr int largest_painting = 4096;

/// From the pivot.
std::vector<SolidBox> boxes_of(const ShapedThing& thing, int turn = 0, bool mirror = false) {
    std::vector<SolidBox> boxes;
    const glm::vec3 origin(thing.origin, 0);
    for (const SolidBox& own : thing.shape.boxes) {
        const SolidBox box = turned(SolidBox{own.low - origin, own.high - origin}, turn);
        boxes.push_back(mirror ? mirrored(box) : box);
    }
    return boxes;
}

/// The part of the artist's picture that the atlas keeps. `corner` is where `whole` starts in the same picture.
template <class Pixel>
Raster<Pixel> cropped(const Raster<Pixel>& whole, glm::ivec2 corner, const AtlasPicture& kept, Pixel beyond) {
    Raster<Pixel> part(kept.size, beyond);
    for (glm::ivec2 at{}; at.y < kept.size.y; ++at.y) {
        for (at.x = 0; at.x < kept.size.x; ++at.x) {
            if (const glm::ivec2 from = at + kept.corner - corner; whole.contains(from)) part[at] = whole[from];
        }
    }
    return part;
}

Result<Image> read_levels(const std::filesystem::path& path) {
    const auto deep = read_deep_image(path);
    if (!deep) return fail(deep.error());
    Image levels(deep->size, transparent);
    for (std::size_t index = 0; index < levels.pixels.size(); ++index) {
        const DeepColour pixel = deep->pixels[index];
        if (pixel.a == 0) continue;
        if (pixel.r != pixel.g || pixel.g != pixel.b) {
            return fail(ErrorCode::invalid,
                        fmt::format("pixel ({}, {}) of {} is not grey; a 'height_map' is a greyscale image",
                                    index % levels.size.x, index / levels.size.x, quote(path.string())));
        }
        levels.pixels[index] = {static_cast<std::uint8_t>(pixel.r >> 8), static_cast<std::uint8_t>(pixel.r), 0, 255};
    }
    return levels;
}

}  // namespace

Range ShapeBaker::add_boxes(std::span<const SolidBox> boxes) {
    std::vector<SolidBox>& table = writer_.tables().boxes;
    const Range next{static_cast<std::uint32_t>(table.size()), static_cast<std::uint32_t>(boxes.size())};
    const auto [entry, added] = boxes_.try_emplace(digest_of(std::as_bytes(boxes)), next);
    if (added) table.insert(table.end(), boxes.begin(), boxes.end());
    return entry->second;
}

std::uint32_t ShapeBaker::add_height_map(Raster<float> heights, const Location& where,
                                         const Raster<std::uint8_t>& clearances) {
    std::vector<HeightMapRecord>& table = writer_.tables().height_maps;
    const Digest key = Hasher("heights")
                           .add(heights.size, digest_of(std::as_bytes(std::span(heights.pixels))),
                                digest_of(std::as_bytes(std::span(clearances.pixels))))
                           .digest();
    const auto [entry, added] = height_maps_.try_emplace(key, table.size());
    if (!added) return entry->second;
    height_texels_ += heights.pixels.size();
    if (height_texels_ > max_height_texels)
        diagnostics_.error(
            where, fmt::format("a pack holds at most {} texels that have a shape; split it", max_height_texels));

    fill_from_nearest(heights);
    const auto [lowest, highest] = std::ranges::minmax(heights.pixels);
    const float unit = (highest - lowest) / UINT16_MAX;
    std::vector<std::uint16_t> levels(heights.pixels.size());
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const long exact =
            unit > 0 ? std::min<long>(std::lround((heights.pixels[index] - lowest) / unit), UINT16_MAX) : 0;
        const long clearance = clearances.pixels.empty() ? full_clearance : clearances.pixels[index];
        // Rounded down, so that a top never rises into what stands on it.
        levels[index] =
            static_cast<std::uint16_t>((std::max(exact - clearance, 0L) & ~long{full_clearance}) | clearance);
    }
    if (!encoder_) encoder_.emplace();
    table.push_back({writer_.add_to_pixels(encoder_->height_levels(levels)), static_cast<std::uint16_t>(heights.size.x),
                     static_cast<std::uint16_t>(heights.size.y), lowest, unit});
    return entry->second;
}

/// The map is cut exactly as the art is.
Raster<float> ShapeBaker::read_heights(const View& view) {
    const HeightMapSource& map = *view.height_map;
    const ImageSource& file = map.files[map.files.size() > 1 ? view.image : 0];
    if (std::exchange(loaded_path_, file.path) != file.path) loaded_levels_ = read_levels(file.path);
    const glm::ivec2 art = view.cutout.file->size.value_or(glm::ivec2(0));
    if (!loaded_levels_ || loaded_levels_->size != art) {
        diagnostics_.error(file.where, !loaded_levels_
                                           ? loaded_levels_.error().message
                                           : fmt::format("the height map is {}x{}, and its art is {}x{}",
                                                         loaded_levels_->size.x, loaded_levels_->size.y, art.x, art.y));
        return {view.picture.size, 0};
    }
    ImageSource cutting = *view.cutout.source;
    cutting.colour_key.reset();
    const auto [levels, corner] = cut_out(*loaded_levels_, {view.cutout.corner, view.cutout.size}, cutting);
    Raster<float> heights(levels.size, 0);
    std::ranges::transform(levels.pixels, heights.pixels.begin(), [&](Colour level) {
        const double share = (level.r << 8 | level.g) / double{UINT16_MAX};
        return level.a == 0 ? no_height : static_cast<float>(map.range.x + (map.range.y - map.range.x) * share);
    });
    return cropped(heights, corner, view.picture, no_height);
}

FrameOptions ShapeBaker::shaped(const ShapedThing& thing, const View& view, int turn) {
    FrameOptions options = view.options;
    if ((turn % 2 == 1) != view.mirrored) std::swap(options.footprint.x, options.footprint.y);
    const std::vector<SolidBox> boxes = boxes_of(thing, turn, view.mirrored);
    const Slope slope = view.mirrored ? mirrored(turned(thing.slope, turn)) : turned(thing.slope, turn);
    const Location& where = thing.shape.where;
    if (!diagnostics_.ok() || (boxes.empty() && slope.is_level() && !view.height_map)) return options;
    options.shape = {.boxes = add_boxes(boxes)};
    if (view.height_map || !view.heights.pixels.empty()) {
        options.shape->height_map =
            add_height_map(view.height_map ? read_heights(view) : cropped(view.heights, {}, view.picture, no_height),
                           where, cropped(view.clearances, {}, view.picture, full_clearance));
        return options;
    }
    const Projection& projection = thing.scene.projection;
    const PixelGrid grid{glm::dvec2(view.picture.corner) - glm::dvec2(options.pivot), view.picture.size};
    const Digest key = Hasher("cast")
                           .add(options.shape->boxes, slope, grid.corner, grid.size, projection.axis_x(),
                                projection.axis_y(), projection.step())
                           .digest();
    if (!height_maps_.contains(key)) {
        const std::uint32_t map = add_height_map(
            slope.is_level() ? heights_of_boxes(boxes, grid, projection) : heights_of_ramp(slope, grid, projection),
            where);
        height_maps_.emplace(key, map);
    }
    options.shape->height_map = height_maps_.at(key);
    return options;
}

/// The picture of turn 0 with those options, moved and mirrored to where its shape is at the turn.
TurnedFrame ShapeBaker::derive(const ShapedThing& thing, const View& first, FrameOptions options, int turn) {
    std::vector<SolidBox> boxes = boxes_of(thing);
    const TurnFit fit = fit_turn(boxes, thing.slope, turn);
    if (fit.shift == glm::vec2(0) || !options.shape) return {no_index, fit.mirrored, fit.fits};
    for (SolidBox& box : boxes) box = {box.low + glm::vec3(fit.shift, 0), box.high + glm::vec3(fit.shift, 0)};
    options.shape->boxes = add_boxes(boxes);
    options.pivot =
        glm::clamp(options.pivot - glm::vec2(thing.scene.projection.to_pixels({fit.shift, 0})), -max_pivot, max_pivot);
    return {atlas_.add(first.picture, thing.scene.filter, options), fit.mirrored, fit.fits};
}

std::uint32_t ShapeBaker::add(const ShapedThing& thing, const Views& views) {
    const std::optional<View>& unturned = views.front();
    if (!unturned) return no_index;
    const View& first = *unturned;
    FrameOptions options = shaped(thing, first, 0);
    std::array<TurnedFrame, 3> turns{};
    turns.fill({no_index});
    for (int turn = 1; turn < thing.turns(); ++turn) {
        const std::optional<View>& view = views[turn];
        turns[turn - 1] = view ? TurnedFrame{atlas_.add(view->picture, thing.scene.filter, shaped(thing, *view, turn)),
                                             view->mirrored}
                               : derive(thing, first, options, turn);
    }
    if (std::ranges::count(turns, TurnedFrame{no_index}) < std::ssize(turns)) options.turns = turns;
    return atlas_.add(first.picture, thing.scene.filter, options);
}

std::uint32_t ShapeBaker::paint(const ShapedThing& thing, const BoxTextures& textures) {
    const std::vector<SolidBox> boxes = boxes_of(thing);
    Views views;
    for (int turn = 0; turn < thing.turns(); ++turn) {
        const Projection projection = thing.scene.projection.at_turn(turn);
        if (const glm::ivec2 size = grid_round(boxes, projection).size; std::max(size.x, size.y) > largest_painting) {
            diagnostics_.error(thing.shape.where,
                               fmt::format("the picture of these boxes would be {}x{}, and the limit is {} a side",
                                           size.x, size.y, largest_painting));
            return no_index;
        }
        PaintedBoxes painted = paint_boxes(boxes, thing.origin, textures, projection, thing.scene.filter);
        PixelStore pixels;
        views[turn] = {.picture = store(trim({std::move(painted.image)}, thing.scene.filter), pixels),
                       .options = {.pivot = glm::clamp(glm::vec2(painted.pivot), -max_pivot, max_pivot)},
                       .heights = std::move(painted.heights),
                       .clearances = std::move(painted.clearances)};
        atlas_.keep(std::move(pixels));
    }
    return add(thing, views);
}

}  // namespace laige
