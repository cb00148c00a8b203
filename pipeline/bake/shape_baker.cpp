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

/// The two bytes of each level are its red and its green.
Result<Image> levels_of(const ImageFile& file) {
    const auto deep = file.decode_deep();
    if (!deep) return fail(deep.error());
    Image levels(deep->size, transparent);
    for (std::size_t index = 0; index < levels.pixels.size(); ++index) {
        const DeepColour pixel = deep->pixels[index];
        if (pixel.a == 0) continue;
        if (pixel.r != pixel.g || pixel.g != pixel.b) {
            return fail(ErrorCode::invalid,
                        fmt::format("pixel ({}, {}) of {} is not grey; a 'height_map' is a greyscale image",
                                    index % levels.size.x, index / levels.size.x, quote(file.path.string())));
        }
        levels.pixels[index] = {static_cast<std::uint8_t>(pixel.r >> 8), static_cast<std::uint8_t>(pixel.r), 0, 255};
    }
    return levels;
}

Digest digest_of_cast(std::span<const SolidBox> boxes, const Projection& projection) {
    return Hasher("cast")
        .add(digest_of(std::as_bytes(boxes)), projection.axis_x(), projection.axis_y(), projection.step(),
             projection.turn())
        .digest();
}

bool are_wholly_unlit(std::span<const Cutout> textures) {
    return std::ranges::all_of(textures, &Cutout::is_wholly_unlit);
}

/// Drawn as the picture is, but with no shade on walls that show the top's texture.
Image paint_shares(const ShapedThing& thing, const Projection& projection, std::span<const Cutout> textures) {
    std::vector<Image> faces;
    for (const Cutout& texture : textures) faces.push_back(texture.cut_in_greys().image);
    const BoxTextures shares{faces.front(), &faces[faces.size() / 2], &faces.back()};
    return shares_in(paint_boxes(boxes_of(thing), thing.origin, shares, projection, thing.scene.filter).image);
}

}  // namespace

Range ShapeBaker::add_boxes(std::span<const SolidBox> boxes) {
    std::vector<SolidBox>& table = writer_.tables().boxes;
    const Range next{static_cast<std::uint32_t>(table.size()), static_cast<std::uint32_t>(boxes.size())};
    const auto [entry, added] = boxes_.try_emplace(digest_of(std::as_bytes(boxes)), next);
    if (added) table.insert(table.end(), boxes.begin(), boxes.end());
    return entry->second;
}

/// The map is cut exactly as the art is.
Raster<float> ShapeBaker::heights_in(const Image& file, const View& view) {
    const HeightMapSource& map = *view.height_map;
    ImageSource cutting = *view.cutout.source;
    cutting.colour_key.reset();
    const auto [levels, corner] = cut_out(file, {view.cutout.corner, view.cutout.size}, cutting);
    Raster<float> heights(levels.size, 0);
    std::ranges::transform(levels.pixels, heights.pixels.begin(), [&](Colour level) {
        const double share = (level.r << 8 | level.g) / double{UINT16_MAX};
        return level.a == 0 ? no_height : static_cast<float>(map.range.x + (map.range.y - map.range.x) * share);
    });
    return cropped(heights, corner, view.picture, no_height);
}

Result<HeightLevels> ShapeBaker::read_heights(const std::filesystem::path& path, const View& view) {
    if (loaded_.path != path) {
        loaded_ = {path, ImageFile::read(path)};
        loaded_.summary = loaded_.file.and_then([](const ImageFile& file) { return file.summary(); });
    }
    if (!loaded_.summary) return fail(loaded_.summary.error());
    const auto [hash, size] = *loaded_.summary;
    if (const glm::ivec2 art = view.cutout.file->size.value_or(glm::ivec2(0)); size != art) {
        return fail(ErrorCode::invalid,
                    fmt::format("the height map is {}x{}, and its art is {}x{}", size.x, size.y, art.x, art.y));
    }
    const Digest key = Hasher("height file")
                           .add(hash, path.extension().string(), view.height_map->range, view.cutout.digest(),
                                view.picture.corner, view.picture.size)
                           .digest();
    if (const auto known = cache_.recall<HeightLevels>(key)) return *known;
    if (loaded_.levels && loaded_.levels->pixels.empty()) loaded_.levels = levels_of(*loaded_.file);
    return loaded_.levels.map(
        [&](const Image& levels) { return height_maps_.encode(key, [&] { return heights_in(levels, view); }); });
}

FrameOptions ShapeBaker::shaped(const ShapedThing& thing, const View& view, int turn) {
    FrameOptions options = view.options;
    if ((turn % 2 == 1) != view.mirrored) std::swap(options.footprint.x, options.footprint.y);
    const std::vector<SolidBox> boxes = boxes_of(thing, turn, view.mirrored);
    const Slope slope = view.mirrored ? mirrored(turned(thing.slope, turn)) : turned(thing.slope, turn);
    const Location& where = thing.shape.where;
    if (!diagnostics_.ok() || (boxes.empty() && slope.is_level() && !view.height_map)) return options;
    options.shape = {.boxes = add_boxes(boxes)};
    std::optional<HeightLevels> levels = view.heights;
    if (view.height_map) {
        const std::vector<ImageSource>& files = view.height_map->files;
        const ImageSource& file = files[files.size() > 1 ? view.image : 0];
        const auto read = read_heights(file.path, view);
        if (!read) {
            diagnostics_.error(file.where, read.error().message);
            return options;
        }
        levels = *read;
    } else if (!levels) {
        const Projection& projection = thing.scene.projection;
        const PixelGrid grid{glm::dvec2(view.picture.corner) - glm::dvec2(options.pivot), view.picture.size};
        const Digest key =
            Hasher("cast heights").add(digest_of_cast(boxes, projection), slope, grid.corner, grid.size).digest();
        levels = height_maps_.encode(key, [&] {
            return slope.is_level() ? heights_of_boxes(boxes, grid, projection)
                                    : heights_of_ramp(slope, grid, projection);
        });
    }
    options.shape->height_map = height_maps_.add(*levels, where);
    return options;
}

/// The picture of turn 0 with those options, moved and mirrored to where its shape is at the turn.
TurnedFrame ShapeBaker::derive(const ShapedThing& thing, const View& first, FrameOptions options, int turn) {
    if (thing.has_all_sides) return {no_index};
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

ShapeBaker::Painting ShapeBaker::paint_at(const ShapedThing& thing, const Projection& projection,
                                          std::span<const Cutout> textures) {
    std::vector<Image> images;
    for (const Cutout& texture : textures) images.push_back(texture.cut().image);
    const BoxTextures faces =
        images.size() == 3 ? BoxTextures{images[0], &images[1], &images[2]} : BoxTextures{images[0]};
    PaintedBoxes painted = paint_boxes(boxes_of(thing), thing.origin, faces, projection, thing.scene.filter);
    PixelStore pixels;
    const AtlasPicture picture = store(trim({std::move(painted.image)}, thing.scene.filter), pixels);
    std::optional<AtlasPicture> mask;
    if (!are_wholly_unlit(textures) &&
        std::ranges::any_of(textures, [](const Cutout& one) { return one.source->unlit.has_value(); }))
        mask = store_mask({paint_shares(thing, projection, textures)}, picture, pixels);
    atlas_.keep(std::move(pixels));
    return {picture, glm::clamp(glm::vec2(painted.pivot), -max_pivot, max_pivot),
            height_maps_.encode(cropped(painted.heights, {}, picture, no_height),
                                cropped(painted.clearances, {}, picture, full_clearance)),
            mask};
}

std::uint32_t ShapeBaker::paint(const ShapedThing& thing, std::span<const Cutout> textures,
                                const std::function<bool()>& load) {
    Hasher source("painting");
    source.add(glm::dvec2(thing.origin), thing.scene.filter);
    for (const Cutout& texture : textures) source.add(texture.digest());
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
        const Digest key = Hasher(source).add(digest_of_cast(boxes, projection)).digest();
        std::optional<Painting> painting = cache_.recall<Painting>(key);
        if (!painting) {
            if (!load()) return no_index;
            cache_.remember(key, painting.emplace(paint_at(thing, projection, textures)));
        }
        views[turn] = {.picture = painting->picture,
                       .options = {.pivot = painting->pivot,
                                   .wholly_unlit = are_wholly_unlit(textures),
                                   .mask = shared_mask(painting->mask)},
                       .heights = painting->heights};
    }
    return add(thing, views);
}

}  // namespace laige
