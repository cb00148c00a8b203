#include "bake/art_baker.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace laige {
namespace {

/// The commonest slip is to give a finished isometric tile as `top`, which would be projected a second time.
bool looks_pre_drawn(const Image& image) {
    const glm::ivec2 last = image.size - 1;
    return image.size.x != image.size.y && image[image.size / 2].a != 0 &&
           (image[{0, 0}].a | image[{last.x, 0}].a | image[{0, last.y}].a | image[last].a) == 0;
}

}  // namespace

std::optional<Picture> ArtBaker::load(const std::optional<ImageSource>& source) {
    if (!source || diagnostics_.count() >= Diagnostics::most_kept) return std::nullopt;
    auto [entry, added] = images_.try_emplace(source->path);
    std::optional<Image>& image = entry->second;
    if (added) {
        if (auto read = read_image(source->path)) {
            image = std::move(*read);
        } else {
            diagnostics_.error(source->where, read.error().message);
        }
    }
    if (!image) return std::nullopt;
    const ImageRect rect = source->rect.value_or(ImageRect{{0, 0}, image->size, source->where});
    if (!image->contains(rect.corner + rect.size - 1)) {
        diagnostics_.error(rect.where, fmt::format("'rect' ends at ({}, {}), outside {}, which is {}x{}",
                                                   rect.corner.x + rect.size.x, rect.corner.y + rect.size.y,
                                                   quote(source->path.string()), image->size.x, image->size.y));
        return std::nullopt;
    }
    return cut_out(*image, rect.corner, rect.size);
}

/// A texture is stretched over a face, so it is never trimmed.
std::uint32_t ArtBaker::add_texture(std::optional<Picture> picture, Filter filter) {
    return picture ? atlas_.add(std::move(*picture), {0, 0}, filter) : no_index;
}

TileRecord ArtBaker::bake(const TileDefinition& tile, const Scene& scene) {
    TileRecord record;
    auto top = load(tile.top);
    if (top && tile.top && looks_pre_drawn(top->image)) {
        diagnostics_.error(tile.top->where,
                           fmt::format("'top' takes a square texture, and this is a {}x{} picture with clear corners; "
                                       "use 'image' for pre-drawn art",
                                       top->image.size.x, top->image.size.y));
    }
    record.top = add_texture(std::move(top), scene.filter);
    record.left = add_texture(load(tile.left), scene.filter);
    record.right = add_texture(load(tile.right), scene.filter);

    const auto picture = load(tile.image);
    if (!picture) return record;
    const glm::dvec2 half = scene.projection.tile_size() / 2.0;
    const glm::dvec2 pivot = tile.pivot.value_or(glm::dvec2(half.x, picture->image.size.y - half.y));
    // An edit may put any tile on any tilemap, so each form that the scene's tilemaps draw is baked.
    const auto grounds = std::ranges::count(scene.tilemaps, TilemapKind::ground, &TilemapDefinition::kind);
    const bool only_ground = grounds > 0 && grounds == std::ssize(scene.tilemaps);
    const auto add = [&](const Picture& form) { return atlas_.add(trim(form, scene.filter), pivot, scene.filter); };
    if (grounds > 0) record.ground_picture = add(grow(*picture, scene.filter));
    record.picture = only_ground ? record.ground_picture : add(*picture);
    if (grounds == 0) record.ground_picture = record.picture;
    return record;
}

std::uint32_t ArtBaker::bake(const SpriteDefinition& sprite, const Scene& scene) {
    const auto picture = load(sprite.image);
    if (!picture) return no_index;
    const glm::dvec2 size = picture->image.size;
    return atlas_.add(trim(*picture, scene.filter), sprite.pivot.value_or(glm::dvec2(size.x / 2, size.y)),
                      scene.filter);
}

}  // namespace laige
