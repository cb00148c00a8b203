#include "frame/pick_source.hpp"

#include <algorithm>

namespace laige {

Placement PickSource::placement_of(const Instance& quad, const FrameView& frame) const {
    Placement placement = place(list.projection, list.anchor, quad, frame);
    if (!is_face(quad.shape())) {
        placement.origin = on_lattice(placement.origin, picture_lattice(list.camera.zoom));
        placement.corner = on_lattice(placement.corner);
    }
    return placement;
}

Coverage PickSource::coverage_at(const Instance& quad, const FrameView& frame, glm::dvec2 texel) const {
    if (quad.tilt().from_picture && quad.shape() != Shape::top) return Coverage::opaque;
    // Not yet an integer, since a tiny picture that is draped over a cell has texels far beyond any.
    const glm::dvec2 whole = glm::floor(texel);
    const glm::dvec2 size = frame.size;
    const glm::dvec2 at = is_face(quad.shape()) && !quad.tilt().from_picture ? glm::mod(whole, size) : whole;
    const bool is_inside = at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y;
    return is_inside ? coverage_of(frame, at) : Coverage::clear;
}

bool PickSource::wants(const PickFilter& filter, TilemapId tilemap) const {
    const auto names_it = [&](TilemapId named) { return named == tilemap && world.mark.accepts(named, no_index); };
    const bool names_none = !filter.tilemap && filter.tilemaps.empty();
    return filter.tiles && (names_none || (filter.tilemap && names_it(*filter.tilemap)) ||
                            std::ranges::any_of(filter.tilemaps, names_it));
}

Hit PickSource::hit_of(SpriteKinds kinds, std::size_t index) const {
    const DepthKey key = sprites.keys()[index];
    if (index < kinds.declared) return {.kind = Hit::Kind::sprite, .key = key, .id = sprites.id(index)};
    return {.kind = Hit::Kind::object, .key = key, .object = world.objects.id_of_sprite(sprites.id(index))};
}

Hit PickSource::hit_of(const TilemapInView& map, glm::ivec2 chunk, QuadCell cell) const {
    const glm::ivec2 at = chunk * (1 << world.scene.chunk_shift) + glm::ivec2(cell.x, cell.y);
    return {.key = map.offset.apply(world.terrain.tilemaps()[map.tilemap].key_of(view.projection, at, cell.height)),
            .tilemap = world.mark(TilemapId{map.tilemap}),
            .cell = at,
            .height = cell.height};
}

}  // namespace laige
