#include "frame/far_mesher.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include <glm/common.hpp>

#include "frame/geometry.hpp"
#include "laige/compiler.hpp"

namespace laige {
namespace {

constexpr double least_patch_pixels = 4;

/// For the step between two patches of a hillside.
constexpr Colour slope_shade{216, 216, 216};

LAIGE_ALWAYS_INLINE inline glm::vec4 tinted(glm::vec4 colour, Colour tint) {
    if (tint == Colour{}) return colour;
    return colour * glm::vec4(glm::vec3(tint.r, tint.g, tint.b) / 255.0F, 1) * (static_cast<float>(tint.a) / 255);
}

/// A tint, from premultiplied colour. Nearly opaque counts as opaque, which is quicker to draw.
Colour straightened(glm::vec4 colour, float alpha) {
    const auto level = [](float value) { return static_cast<std::uint8_t>(std::min(value + 0.5F, 255.0F)); };
    const glm::vec4 full = colour * (255 / std::max(colour.a, 1e-3F));
    return {level(full.r), level(full.g), level(full.b), alpha >= opaque_alpha ? std::uint8_t{255} : level(alpha)};
}

Colour opaque(Colour colour) {
    return {colour.r, colour.g, colour.b};
}

}  // namespace

FarMesher::FarMesher(SceneState& world, TileArt& art, MeshBuilder& builder, std::size_t reserved_quads)
    : world_(world),
      art_(art),
      builder_(builder),
      most_tiles_in_a_small_world_(
          static_cast<std::int64_t>(std::min(reserved_quads, WorldOptions().reserved_tile_quads) / 4)) {}

int FarMesher::level_at(double zoom) const {
    std::int64_t tiles = 0;
    for (const Tilemap& map : world_.terrain.tilemaps()) tiles += map.filled;
    if (tiles <= most_tiles_in_a_small_world_) return 0;
    const glm::dvec2 x = world_.projection.axis_x() * zoom;
    const glm::dvec2 y = world_.projection.axis_y() * zoom;
    int level = 0;
    for (double pixels = std::abs(x.x * y.y - x.y * y.x); pixels < least_patch_pixels && level < max_level; pixels *= 4)
        ++level;
    return level;
}

LAIGE_ALWAYS_INLINE inline void FarMesher::Patch::add(const Patch& other) {
    colour += other.colour;
    height += other.height;
    filled += other.filled;
    if (other.tile > tile) std::tie(tile, tint) = std::tie(other.tile, other.tint);
    radius = std::max(radius, other.radius);
}

float FarMesher::Patch::mean_height() const {
    return std::round(height / static_cast<float>(filled) * 16) / 16;
}

Result<> FarMesher::prepare(int level) {
    if (!tallies_ && level >= world_.scene.chunk_shift - 1) {
        auto read = ChunkTallies::read(world_.pack);
        if (!read) return fail(read.error());
        tallies_ = std::move(*read);
    }
    ChunkStore& chunks = world_.terrain.chunks();
    if (quarters_.empty()) quarters_.reserve(chunks.all().size() + chunks.max_pinned());
    quarters_.resize(chunks.all().size());
    if (!grids_.empty()) return {};
    return measure_tile_colours(world_).map([&](std::vector<TileColours> colours) {
        colours_ = std::move(colours);
        grids_.resize(2);
    });
}

void FarMesher::forget(const Chunk& chunk) {
    const auto index = static_cast<std::size_t>(&chunk - world_.terrain.chunks().all().data());
    if (index < quarters_.size()) quarters_[index].known = false;
}

void FarMesher::for_each_chunk(std::uint32_t tilemap, glm::ivec2 first_cell, glm::ivec2 last_cell, const auto& visit) {
    const Tilemap& map = world_.terrain.tilemaps()[tilemap];
    ChunkStore& chunks = world_.terrain.chunks();
    const int shift = world_.scene.chunk_shift;
    const Interval columns = map.chunk_columns.within({first_cell.x >> shift, last_cell.x >> shift});
    const Interval rows = map.chunk_rows.within({first_cell.y >> shift, last_cell.y >> shift});
    // A few chunks may lie very far apart.
    const bool sparse = std::int64_t{columns.size()} * rows.size() > std::ssize(chunks.all());
    const int count = sparse ? static_cast<int>(chunks.all().size()) : columns.size() * rows.size();
    for (int index = 0; index < count; ++index) {
        Chunk* chunk =
            sparse ? &chunks.all()[index]
                   : chunks.find(tilemap, {columns.low + index % columns.size(), rows.low + index / columns.size()});
        if (chunk && chunk->tilemap == tilemap && chunk->summary.filled > 0 && columns.contains(chunk->at.x) &&
            rows.contains(chunk->at.y))
            visit(*chunk);
    }
}

/// Calls `visit(at, cell, tint)` for those that have a tile, while the chunk stays decoded.
void FarMesher::for_each_cell(Chunk& chunk, const auto& visit) {
    const int shift = world_.scene.chunk_shift;
    const glm::ivec2 corner = chunk.at * (1 << shift);
    for (int place = 0; place < 1 << 2 * shift; ++place) {
        const LiveCell* cells = world_.terrain.chunks().load(chunk);
        if (!cells) return;
        if (cells[place].tile() != 0)
            visit(corner + glm::ivec2(place & ((1 << shift) - 1), place >> shift), cells[place],
                  chunk.tints ? std::bit_cast<Colour>(chunk.tints[place]) : Colour{});
    }
}

LAIGE_ALWAYS_INLINE inline FarMesher::Patch FarMesher::patch_of(std::uint32_t tile, std::uint32_t cells, int height,
                                                                Colour tint) const {
    return {tinted(colours_[tile - 1].top, tint) * static_cast<float>(cells),
            static_cast<float>(height),
            cells,
            tile,
            tint,
            art_.all()[tile - 1].radius};
}

const std::array<FarMesher::Patch, 4>& FarMesher::quarters_of(Chunk& chunk) {
    Quarters& quarters = quarters_[&chunk - world_.terrain.chunks().all().data()];
    if (quarters.known) return quarters.patches;
    quarters = {{}, true};
    if (tallies_ && !tallies_->empty() && !chunk.tints) {
        const auto count = [&](int quarter, std::uint32_t tile, std::uint32_t cells) {
            quarters.patches[quarter].add(patch_of(tile, cells, 0, {}));
        };
        const auto raise = [&](int quarter, std::int64_t steps) {
            quarters.patches[quarter].height = static_cast<float>(steps);
        };
        tallies_->visit(static_cast<std::size_t>(chunk.baked - world_.tables.chunks.data()), count, raise);
        return quarters.patches;
    }
    const int shift = world_.scene.chunk_shift - 1;
    for_each_cell(chunk, [&](glm::ivec2 at, LiveCell cell, Colour tint) {
        quarters.patches[(at.y >> shift & 1) * 2 + (at.x >> shift & 1)].add(
            patch_of(cell.tile(), 1, cell.height(), tint));
    });
    return quarters.patches;
}

void FarMesher::sum(const MeshPlace& place, int border, Grid& grid) {
    grid = {};
    has_slopes_ = false;
    const int width = 1 << place.level;
    const glm::ivec2 corner = place.at * side;
    const auto add = [&](glm::ivec2 cell, const Patch& patch) {
        const glm::ivec2 within = (cell >> place.level) - corner;
        if (std::min(within.x, within.y) >= -1 && std::max(within.x, within.y) <= side)
            patch_at(grid, within).add(patch);
    };
    const int half = 1 << (world_.scene.chunk_shift - 1);
    // Walls look only to the front.
    const glm::ivec2 first = corner + glm::min(builder_.front(), 0) * border;
    const glm::ivec2 end = corner + side + glm::max(builder_.front(), 0) * border;
    for_each_chunk(place.tilemap, first * width, end * width - 1, [&](Chunk& chunk) {
        has_slopes_ = has_slopes_ || chunk.sloped;
        if (width < half) {
            for_each_cell(chunk, [&](glm::ivec2 at, LiveCell cell, Colour tint) {
                add(at, patch_of(cell.tile(), 1, cell.height(), tint));
            });
            return;
        }
        for (int index = 0; const Patch& quarter : quarters_of(chunk)) {
            add((2 * chunk.at + glm::ivec2(index & 1, index >> 1)) * half, quarter);
            ++index;
        }
    });
}

void FarMesher::stand_on_ground(const MeshPlace& place) {
    const float without_ground = world_.terrain.tilemaps()[place.tilemap].record->height_without_ground;
    for (Patch& patch : grids_[0]) patch.height = without_ground * static_cast<float>(patch.filled);
    std::array<bool, std::tuple_size_v<Grid>> grounded{};
    for (const std::uint32_t ground : world_.terrain.grounds()) {
        const Tilemap& map = world_.terrain.tilemaps()[ground];
        if (map.drifts) continue;
        sum({ground, place.level, place.at}, 0, grids_[1]);
        for (std::size_t index = 0; Patch & patch : grids_[0]) {
            const Patch& beneath = grids_[1][index];
            bool& is_grounded = grounded[index++];
            if (beneath.filled == 0) continue;
            // As in `standing_height`, with all heights times the number of cells.
            const auto cells = static_cast<float>(patch.filled);
            const float top = beneath.mean_height() * cells;
            if (!std::exchange(is_grounded, true) ||
                (top > patch.height && static_cast<float>(map.record->base) * cells <= patch.height))
                patch.height = top;
        }
    }
}

void FarMesher::add_patch(const MeshPlace& place, glm::ivec2 within, int band) {
    const Patch& patch = patch_at(grids_[0], within);
    if (patch.filled == 0) return;
    const Tilemap& map = world_.terrain.tilemaps()[place.tilemap];
    const TileArt::Tile& tile = art_.all()[patch.tile - 1];
    const auto width = static_cast<float>(1 << place.level);
    const glm::ivec2 at = (place.at * side + within) * (1 << place.level);
    const float z = patch.mean_height();
    const float alpha = std::min(patch.colour.a / (width * width), 255.0F);
    const Colour tint = straightened(patch.colour, alpha) * map.tint_of_meshes();
    // The frame only keeps it in its neighbours' batch.
    const std::uint32_t frame = tile.top != no_index ? tile.top : tile.picture;
    TileArt::Tile plain;
    plain.traits = {0, tile.traits.first_texture, tile.traits.last_texture};
    builder_.begin_cell(plain, tint);
    for (const bool along_x : {true, false}) {
        const bool on_left = is_on_left(along_x, place.turn);
        const glm::ivec2 towards = builder_.front() * (along_x ? glm::ivec2(0, 1) : glm::ivec2(1, 0));
        const Patch& neighbour = patch_at(grids_[0], within + towards);
        // One with gaps is drawn translucent, and so shows the wall behind it.
        const bool is_whole = static_cast<float>(neighbour.filled) == width * width;
        const float bottom = is_whole ? neighbour.mean_height() : static_cast<float>(map.record->base);
        if (map.record->kind != TilemapKind::ground || bottom >= z) continue;
        const TileColours& own = colours_[patch.tile - 1];
        const glm::vec4 wall = on_left ? own.left : own.right;
        const Colour cliff = wall.a > 0 ? straightened(wall, alpha) * opaque(patch.tint) * map.tint_of_meshes()
                                        : tint * TileArt::Tile().wall(on_left).tint;
        const bool may_be_slope = has_slopes_ && is_whole && z - bottom <= width * static_cast<float>(map.highest_rise);
        const Colour colour = may_be_slope ? tint * slope_shade : cliff;
        builder_.add_wall({at, width, along_x, glm::vec2(z), glm::vec2(bottom)}, {frame, colour}, Instance::untextured);
    }
    builder_.add_top(at, z, glm::vec2(width), {frame, tint}, Instance::untextured);
    const glm::ivec2 middle = glm::clamp(at + (1 << place.level) / 2, min_cell, max_cell);
    builder_.end_cell({}, map.key_of(builder_.projection(), middle, static_cast<int>(z)), band, Section::cards);
}

void FarMesher::add_large_pictures(const MeshPlace& place, float least_radius, std::size_t limit) {
    const Tilemap& map = world_.terrain.tilemaps()[place.tilemap];
    const TilemapKind kind = map.record->kind;
    Shape shape = kind == TilemapKind::upright ? Shape::card : Shape::decal;
    if (kind == TilemapKind::ground) shape = Shape::block;
    const int width = side << place.level;
    const glm::ivec2 corner = place.at * width;
    const auto add = [&](glm::ivec2 at, LiveCell cell, Colour own_tint) {
        const TileArt::Tile& usual = art_.all()[cell.tile() - 1];
        if (usual.radius <= least_radius || usual.picture == no_index ||
            (at >> (patches_shift + place.level)) != place.at)
            return;
        const int height =
            map.record->follows() ? world_.terrain.ground_height(at, map.record->height_without_ground) : cell.height();
        const TileArt::Tile& tile =
            art_.all()[joins_.picture_of(place.tilemap, at, {cell.tile(), height, 0}, place.turn) - 1];
        if (tile.picture == no_index) return;
        const Colour tint = own_tint * map.tint_of_meshes();
        builder_.begin_cell(tile, tint);
        const bool block = shape == Shape::block;
        builder_.add_picture(
            at, static_cast<float>(height),
            art_.picture_of(tile, block ? &LookRecord::ground_picture : &LookRecord::picture, place.turn), shape, tint,
            block || tile.covers_cell);
        builder_.end_cell({}, map.key_of(builder_.projection(), at, height), 0, Section::cards);
        builder_.summary.traits.flags |= Traits::overhangs;
    };
    for_each_chunk(place.tilemap, corner, corner + width - 1, [&](Chunk& chunk) {
        const auto large = [&](const Patch& quarter) { return quarter.radius > least_radius; };
        if (builder_.quads().size() <= limit && std::ranges::any_of(quarters_of(chunk), large))
            for_each_cell(chunk, add);
    });
}

void FarMesher::build(const MeshPlace& place, std::size_t limit) {
    const Tilemap& map = world_.terrain.tilemaps()[place.tilemap];
    builder_.begin(map, world_.projection.at_turn(place.turn));
    sum(place, map.record->kind == TilemapKind::ground ? 1 : 0, grids_[0]);
    const bool empty = std::ranges::all_of(grids_[0], [](const Patch& patch) { return patch.filled == 0; });
    if (empty) return;
    if (map.record->follows()) stand_on_ground(place);
    CellOrder(builder_.projection(), map).for_each_cell(side, [&](glm::ivec2 within, int band) {
        add_patch(place, within, band);
    });

    const auto least_radius = static_cast<float>(world_.projection.tile_size().x * (1 << place.level));
    if (std::ranges::any_of(grids_[0], [&](const Patch& patch) { return patch.radius > least_radius; }))
        add_large_pictures(place, least_radius, limit);
    builder_.finish(place.at * (side << place.level), side << place.level);
}

}  // namespace laige
