#include "light/casters.hpp"

#include <algorithm>
#include <array>

namespace laige {
namespace {

constexpr int block_side = 1 << caster_block_shift;

/// Joins a caster to one that ends where it starts along an axis, if the two make one box.
bool join(Caster& first, const Caster& second, int axis) {
    const int other = 1 - axis;
    if (first.high[axis] != second.low[axis] || first.low[other] != second.low[other] ||
        first.high[other] != second.high[other] || first.top != second.top || !first.slope.is_level() ||
        !second.slope.is_level())
        return false;
    first.high[axis] = second.high[axis];
    first.bottom = std::min(first.bottom, second.bottom);
    first.shows_from = std::min(first.shows_from, second.shows_from);
    return true;
}

/// Joins the casters from `row` on to those from `first` up to there.
void join_row(std::vector<Caster>& casters, std::size_t first, std::size_t row) {
    const auto earlier = std::span(casters).subspan(first, row - first);
    const auto joins = [&](const Caster& run) {
        return std::ranges::any_of(earlier, [&](Caster& above) { return join(above, run, 1); });
    };
    casters.erase(std::remove_if(casters.begin() + static_cast<std::ptrdiff_t>(row), casters.end(), joins),
                  casters.end());
}

void add_ground(Terrain& terrain, std::uint32_t ground, glm::ivec2 corner, bool merges, std::vector<Caster>& casters) {
    const Tilemap& map = terrain.tilemaps()[ground];
    const int base = map.record->base;
    constexpr int stride = block_side + 2;
    std::array<std::optional<int>, std::size_t{stride} * stride> tops;
    for (int place = 0; std::optional<int> & top : tops) {
        top = terrain.top(ground, corner + glm::ivec2(place % stride, place / stride) - 1);
        ++place;
    }
    const std::size_t first = casters.size();
    for (int y = 0; y < block_side; ++y) {
        const std::size_t row = casters.size();
        for (int x = 0; x < block_side; ++x) {
            const std::optional<int>* top = &tops[(y + 1) * stride + x + 1];
            if (!*top) continue;
            int lowest = **top;
            for (const int side : {-stride, -1, 1, stride}) lowest = std::min(lowest, top[side].value_or(base));
            const glm::ivec2 at = corner + glm::ivec2(x, y);
            const Caster cell{at,
                              at + 1,
                              static_cast<float>(std::min(base, lowest)),
                              static_cast<float>(**top),
                              static_cast<float>(lowest),
                              map.highest_rise > 0 ? terrain.surface(ground, at).slope : Slope()};
            if (!merges || casters.size() == row || !join(casters.back(), cell, 0)) casters.push_back(cell);
        }
        if (merges) join_row(casters, first, row);
    }
}

void add_box(const SolidBox& box, glm::vec3 from, std::uint32_t owner, std::vector<Caster>& casters) {
    const glm::vec3 low = from + box.low;
    const glm::vec3 high = from + box.high;
    casters.push_back({low, high, low.z, high.z, low.z, {}, owner});
}

void add_block(SceneState& world, glm::ivec2 corner, bool merges, std::vector<Caster>& casters) {
    Terrain& terrain = world.terrain;
    bool has_uprights = false;
    for (std::uint32_t tilemap = 0; tilemap < terrain.tilemaps().size(); ++tilemap) {
        if (!terrain.chunks().find(tilemap, corner >> terrain.chunk_shift()) || !stands_in_sight(world, tilemap))
            continue;
        const TilemapKind kind = terrain.tilemaps()[tilemap].record->kind;
        if (kind == TilemapKind::ground) add_ground(terrain, tilemap, corner, merges, casters);
        has_uprights = has_uprights || kind == TilemapKind::upright;
    }
    if (!has_uprights) return;
    const int overhang = world.tile_solids.overhang();
    const auto add_tile = [&](const TileSolids::Tile& tile) {
        if (!stands_in_sight(world, tile.tilemap)) return;
        const std::uint32_t owner = owner_of_cell(glm::floor(tile.foot));
        for (const SolidBox& box : tile.boxes) add_box(box, tile.foot, owner, casters);
    };
    world.tile_solids.for_each_near(corner + overhang, corner + block_side - 1 - overhang, add_tile);
}

}  // namespace

CellRect blocks_round(const Area& area) {
    const auto block_of = [](glm::dvec2 point) { return cell_under(point) >> caster_block_shift; };
    return {block_of(area.low) * block_side, (block_of(area.high) - block_of(area.low) + 1) * block_side};
}

double roof_of(const FrameRecord& frame, glm::dvec2 scale, const Projection& projection) {
    if (frame.footprint.z < limits::roof.high) return frame.footprint.z * std::abs(scale.y);
    const double top = -FrameView::of(frame).corner.y * std::abs(scale.y);
    const double depth = frame.footprint.x * projection.axis_x().y + frame.footprint.y * projection.axis_y().y;
    return std::max({top - depth * std::abs(scale.x) / 2, top / 3, 0.0}) / projection.step();
}

bool stands_in_sight(const SceneState& world, std::uint32_t tilemap) {
    const Tilemap& map = world.terrain.tilemaps()[tilemap];
    return map.shown && !map.drifts && world.shows_layer(map.record->layer);
}

bool is_on_shown_layer(const SceneState& world, const Sprite& sprite) {
    return world.shows_layer(sprite.key ? layer_of(*sprite.key) : std::clamp(sprite.layer, min_layer, max_layer));
}

bool stands_in_sight(const SceneState& world, ObjectId object) {
    const std::uint32_t index = index_of(object);
    return world.objects.is_shown(index) && world.objects.plane_of(index) == 0 &&
           is_on_shown_layer(world, world.objects.style_of(index));
}

void add_tile_casters(SceneState& world, CellRect blocks, bool merges, std::vector<Caster>& casters) {
    for (int y = 0; y < blocks.size.y; y += block_side) {
        for (int x = 0; x < blocks.size.x; x += block_side)
            add_block(world, blocks.corner + glm::ivec2(x, y), merges, casters);
    }
}

SpriteCasters::SpriteCasters(SceneState& world) : world_(world) {
    const PackTables& tables = world.tables;
    const auto has_boxes = [&](std::uint32_t frame) {
        return PictureBoxes(tables, frame, {1, 1}, world.projection).size() > 0;
    };
    for (std::size_t index = 0; index < tables.sprites.size(); ++index) {
        if (std::ranges::none_of(slice(tables.cels, tables.sprites[index].cels), has_boxes)) continue;
        solid_.resize(index + 1);
        solid_.back() = true;
    }
}

void SpriteCasters::add(const Sprite& sprite, float rewind, std::uint32_t owner, std::vector<Caster>& casters) const {
    const glm::vec3 at = sprite.at - sprite.motion * rewind;
    const bool is_solid = sprite.facing == Facing::camera && sprite.blend == Blend::alpha && sprite.tint.a > 0;
    const bool has_size = limits::object_scale.contains(sprite.scale) && sprite.scale.x * sprite.scale.y != 0;
    const auto cel =
        is_solid && has_size && is_inside_world(at) ? world_.art.cel_of(sprite, world_.ticks) : std::nullopt;
    if (!cel) return;
    const bool mirrored = sprite.flip_x != ((cel->bits & SpriteArt::Cel::mirrored) != 0);
    const PictureBoxes boxes(world_.tables, cel->frame(), sprite.scale * glm::vec2(mirrored ? -1 : 1, 1),
                             world_.projection);
    for (std::size_t box = 0; box < boxes.size(); ++box) add_box(boxes[box], at, owner, casters);
    if (world_.tables.frames[cel->frame()].footprint.x == 0) return;
    // No turn's roof may be in the shadow of another's.
    for (int turn = 0; turn < 4; ++turn) {
        const FrameRecord& shown = world_.tables.frames[world_.tables.at_turn(cel->frame(), turn).frame];
        const auto roof = static_cast<float>(roof_of(shown, sprite.scale, world_.projection));
        casters.back().top = std::min(casters.back().top, at.z + roof);
    }
}

void SpriteCasters::add_objects(const Area& area, float rewind, std::vector<Caster>& casters) const {
    if (empty()) return;
    ObjectStore& objects = world_.objects;
    for (const ObjectId id : objects.find_in_area(area, ObjectStore::Among::fixtures)) {
        const std::uint32_t index = index_of(id);
        if (may_cast(index_of(objects.style_of(index).sprite)) && stands_in_sight(world_, id))
            add(objects.sprite_now(index), rewind, index, casters);
    }
}

}  // namespace laige
