#include "frame/chunk_mesher.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <ranges>

#include "frame/geometry.hpp"
#include "laige/compiler.hpp"

namespace laige {

struct ChunkMesher::Site {
    int place;     ///< In its chunk,
    int bordered;  ///< and among that and its border.
    glm::ivec2 at;
    LiveCell cell;
    const TileArt::Tile& tile;
    const Colour& tint;  ///< With its tilemap's.
    Slope slope;
    bool warps_picture;  ///< Its tile is pre-drawn, and not for this slope.

    float z() const { return cell.height(); }
};

LAIGE_COLD ChunkMesher::ChunkMesher(SceneState& world, TileArt& art, MeshBuilder& builder)
    : world_(world),
      art_(art),
      builder_(builder),
      underlaps_(world, art),
      side_(1 << world.scene.chunk_shift),
      cells_(world.scene.chunk_cells()),
      tints_(cells_.size()),
      surroundings_(joins_.empty() ? 0 : static_cast<std::size_t>(side_ + 2) * (side_ + 2)),
      tops_(static_cast<std::size_t>(side_ + 2) * (side_ + 2)),
      slopes_(tops_.size()) {}

bool ChunkMesher::load(glm::ivec2 chunk) {
    Chunk* stored = world_.terrain.chunks().find(tilemap_, chunk);
    const LiveCell* cells = stored ? world_.terrain.chunks().load(*stored) : nullptr;
    if (!cells) return false;
    std::copy_n(cells, cells_.size(), cells_.begin());
    load_tints(*stored);
    if (map_->record->follows()) {
        load_ground(chunk);
    } else if (sloped_) {
        load_slopes(*stored);
    }
    if (kind_ == TilemapKind::ground) load_tops(chunk);
    if (builder_.turn() != 0) turn_keys(chunk);
    if (!joins_.empty()) choose_pictures(chunk);
    return true;
}

void ChunkMesher::load_surroundings(glm::ivec2 chunk) {
    for (int y = -1; y <= side_; ++y) {
        const bool inner = y >= 0 && y < side_;
        if (inner) std::copy_n(&cells_[static_cast<std::size_t>(y) * side_], side_, &surrounding_at({0, y}));
        for (int x = -1; x <= side_; x += inner ? side_ + 1 : 1)
            surrounding_at({x, y}) = world_.terrain.drawn_cell(tilemap_, chunk * side_ + glm::ivec2(x, y));
    }
}

void ChunkMesher::choose_pictures(glm::ivec2 chunk) {
    const int shift = world_.scene.chunk_shift;
    const int stride = side_ + 2;
    builder_.summary.joins_neighbours = std::ranges::any_of(cells_, [this](LiveCell cell) {
        const JoinRecord* join = joins_.of(cell.tile());
        return join != nullptr && join->cases.count > 1;
    });
    if (builder_.summary.joins_neighbours) load_surroundings(chunk);
    for (int place = 0; LiveCell & cell : cells_) {
        const glm::ivec2 within(place & (side_ - 1), place >> shift);
        ++place;
        const JoinRecord* join = joins_.of(cell.tile());
        if (join == nullptr) continue;
        const auto neighbour = [middle = &surrounding_at(within), stride](glm::ivec2 side) {
            return middle[side.y * stride + side.x];
        };
        cell = {joins_.picture_of(*join, tilemap_, chunk * side_ + within, cell, builder_.turn(), neighbour),
                cell.height(), cell.key()};
    }
}

void ChunkMesher::load_tints(const Chunk& chunk) {
    own_tints_ = chunk.tints;
    map_tint_ = map_->tint_of_meshes();
    if (own_tints_ == nullptr) {
        std::ranges::fill(tints_, map_tint_);
        return;
    }
    std::memcpy(static_cast<void*>(tints_.data()), own_tints_, std::span(tints_).size_bytes());
    if (map_tint_ == Colour{}) return;
    for (Colour& tint : tints_) tint = tint * map_tint_;
}

Colour ChunkMesher::own_tint_of(const Site& site) const {
    return own_tints_ ? std::bit_cast<Colour>(own_tints_[site.place]) : Colour{};
}

void ChunkMesher::load_ground(glm::ivec2 chunk) {
    const int key_per_step = map_->key_per_step();
    const int shift = world_.scene.chunk_shift;
    for (int place = 0; LiveCell & cell : cells_) {
        const glm::ivec2 within(place & (side_ - 1), place >> shift);
        ++place;
        // An empty cell's height matters only to joins.
        if (cell.tile() == 0 && joins_.empty()) continue;
        const auto [height, slope] = world_.terrain.surface(tilemap_, chunk * side_ + within);
        slope_at(within) = slope;
        cell = {cell.tile(), height, cell.key() + static_cast<DepthKey>(key_per_step * height)};
    }
}

void ChunkMesher::load_tops(glm::ivec2 chunk) {
    const std::int16_t base = map_->record->base;
    const auto top_of = [base](LiveCell cell) { return cell.tile() != 0 ? cell.height() : base; };
    for (int y = 0; y < side_; ++y)
        std::ranges::transform(std::span(cells_).subspan(static_cast<std::size_t>(y) * side_, side_), &top_at({0, y}),
                               top_of);
    for (const glm::ivec2 towards : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
        const int axis = std::abs(towards.y);
        if (!sloped_ && towards[axis] != builder_.front()[axis]) continue;
        Chunk* neighbour = world_.terrain.chunks().find(tilemap_, chunk + towards);
        const LiveCell* cells = neighbour ? world_.terrain.chunks().load(*neighbour) : nullptr;
        glm::ivec2 cell(towards[axis] > 0 ? side_ : -1);
        for (cell[1 - axis] = 0; cell[1 - axis] < side_; ++cell[1 - axis]) {
            const int theirs = (cell.y & (side_ - 1)) * side_ + (cell.x & (side_ - 1));
            top_at(cell) = cells ? top_of(cells[theirs]) : base;
            if (sloped_) slope_at(cell) = cells ? slope_in(*neighbour, theirs) : Slope();
        }
    }
}

Slope ChunkMesher::slope_in(const Chunk& chunk, int place) const {
    return chunk.cells[place].tile() != 0 ? world_.terrain.slope_in(chunk, place) : Slope();
}

void ChunkMesher::load_slopes(const Chunk& chunk) {
    for (int y = 0; y < side_; ++y) {
        for (int x = 0; x < side_; ++x) slope_at({x, y}) = slope_in(chunk, y * side_ + x);
    }
}

void ChunkMesher::turn_keys(glm::ivec2 chunk) {
    for (int place = 0; LiveCell & cell : cells_) {
        const glm::ivec2 at = chunk * side_ + glm::ivec2(place & (side_ - 1), place >> world_.scene.chunk_shift);
        cell = {cell.tile(), cell.height(), map_->key_of(builder_.projection(), at, cell.height())};
        ++place;
    }
}

LAIGE_ALWAYS_INLINE inline TurnedFrame ChunkMesher::picture_of(const Site& site,
                                                               std::uint32_t LookRecord::* picture) const {
    return art_.picture_of(site.tile, picture, builder_.turn());
}

/// Leaves out what the ramp's picture has of the wall. In one plane with its texels, a texture would show between them.
void ChunkMesher::add_ramp_wall(const Site& site, MeshBuilder::Wall wall, FaceArt art) {
    const double along = wall.top.x > wall.top.y ? 0.25 : 0.75;
    const auto& ends = builder_.wall_ends(wall.along_x);
    const glm::dvec3 below_edge(glm::mix(glm::dvec2(ends[0]), glm::dvec2(ends[1]), along) - 0.5,
                                glm::mix(double{wall.top.x}, double{wall.top.y}, along) - site.z() - 0.375);
    if (art_.is_opaque_at(site.tile, builder_.turn(), builder_.projection().to_pixels(below_edge))) {
        // The picture ends in a stair of pixels, so the wall goes on a little beneath it.
        constexpr float underlap = 1.0F / 16;
        const glm::vec2 end = glm::max(wall.bottom, site.z() - (site.tile.is_wedge ? 0.0F : 1.0F));
        if (end == wall.bottom) return;
        wall.top = end + underlap;
    }
    builder_.add_wall(wall, art);
}

LAIGE_ALWAYS_INLINE inline int ChunkMesher::add_wall(const Site& site, bool along_x) {
    // Where no wall is seen, the neighbour is the cell itself.
    const int neighbour = site.bordered + steps_to_front_[along_x ? 1 : 0];
    if (!sloped_ && tops_[neighbour] >= site.cell.height()) return site.cell.height();
    glm::ivec2 top(site.cell.height());
    glm::ivec2 bottom(tops_[neighbour]);
    for (int end = 0; sloped_ && end < 2; ++end) {
        const glm::ivec2 side = builder_.front() * (along_x ? glm::ivec2(0, 1) : glm::ivec2(1, 0));
        const glm::ivec2 corner = builder_.wall_ends(along_x)[end];
        top[end] += site.slope.at(corner.x, corner.y);
        bottom[end] += slopes_[neighbour].at(corner.x - side.x, corner.y - side.y);
    }
    if (bottom.x >= top.x && bottom.y >= top.y) return site.cell.height();
    // Where the two edges cross, the wall goes on beneath the neighbour's top, and so has no corner that could crack.
    bottom = glm::min(bottom, top);
    if (site.tile.has_walls() || site.warps_picture || site.tile.is_flat || site.tile.is_wedge) {
        // A pre-drawn floor at its foot ends in steps of a pixel.
        const float underlap = site.tile.is_flat ? static_cast<float>(1 / world_.projection.step()) : 0;
        MeshBuilder::Wall wall{site.at, 1, along_x, top, glm::vec2(bottom) - underlap};
        if (!site.tile.has_walls()) wall.cut = site.tile.cut;
        const FaceArt art =
            site.tile.wall(is_on_left(along_x, builder_.turn())).times(own_tint_of(site)).times(map_tint_);
        if (site.tile.is_ramp && site.tile.top == no_index) {
            add_ramp_wall(site, wall, art);
        } else {
            builder_.add_wall(wall, art);
        }
    }
    return std::min(bottom.x, bottom.y);
}

LAIGE_ALWAYS_INLINE inline void ChunkMesher::add_top(const Site& site) {
    if (site.slope.is_level()) {
        builder_.add_top(site.at, site.z(), {1, 1}, {site.tile.top, site.tint});
        return;
    }
    const CellSurface surface{site.cell.height(), site.slope};
    if (!site.warps_picture) {
        builder_.add_surface(site.at, surface, {site.tile.top, site.tint}, std::nullopt);
    } else if (kind_ == TilemapKind::ground) {
        builder_.add_surface(site.at, surface, {site.tile.ground_picture, site.tint}, site.tile.cut);
    } else {
        builder_.add_surface(site.at, surface, {site.tile.picture, site.tint}, PictureCut{site.tile.covers_cell});
    }
}

/// Only those of its own chunk count, whose edits have this mesh built again.
int ChunkMesher::top_alone(const Site& site) {
    const glm::ivec2 front = builder_.front();
    const glm::ivec2 farthest = (site.at & (side_ - 1)) + front;
    if (!site.tile.cover || (farthest & (side_ - 1)) != farthest) return 0;
    const auto tile_height = static_cast<int>(world_.projection.tile_size().y);
    for (const glm::ivec2 side : {glm::ivec2(front.x, 0), glm::ivec2(0, front.y), front}) {
        const int place = site.place + side.y * side_ + side.x;
        const LiveCell cell = cells_[place];
        if (cell.tile() == 0 || cell.height() != site.cell.height() || cell.key() <= site.cell.key() ||
            tints_[place].a < UINT8_MAX ||
            (sloped_ && !slopes_[site.bordered + side.y * (side_ + 2) + side.x].is_level()))
            return 0;
        const std::optional<BlockCover>& cover = art_[cell.tile()].cover;
        if (!cover || !cover->hides(*site.tile.cover, tile_height)) return 0;
    }
    return site.tile.cover->top_alone;
}

bool ChunkMesher::meets_slope(const Site& site) const {
    const auto is_sloped = [&](int offset) { return !slopes_[site.bordered + offset].is_level(); };
    return std::ranges::any_of(std::array{-side_ - 2, -1, 1, side_ + 2}, is_sloped);
}

LAIGE_ALWAYS_INLINE inline void ChunkMesher::add_ground(const Site& site) {
    const int height = site.cell.height();
    const int along_x = add_wall(site, true);
    const int along_y = add_wall(site, false);
    const TileArt::Tile& tile = site.tile;
    if (tile.top != no_index || site.warps_picture) {
        add_top(site);
        return;
    }
    if (underlaps_.needed() && site.slope.is_level()) add_underlaps(site);
    const int foot = std::min(along_x, along_y);
    const bool may_meet_slope =
        sloped_ && (tile.hides_cell || tile.cut.ragged) && !tile.is_ramp && site.tint.a == UINT8_MAX;
    builder_.summary.reads_neighbours = builder_.summary.reads_neighbours || may_meet_slope;
    // The picture's outline is a stair of pixels, and the edges of its walls and of slopes are straight.
    if ((tile.is_flat && foot < height) || (may_meet_slope && meets_slope(site)))
        builder_.add_surface(site.at, {height, site.slope}, {tile.ground_picture, site.tint}, tile.cut);
    // A block without walls of its own is stacked down to its neighbours.
    const TurnedFrame picture = picture_of(site, &LookRecord::ground_picture);
    for (int z = tile.has_walls() || tile.is_flat || tile.is_wedge ? height : std::min(foot + 1, height); z <= height;
         ++z) {
        const int walls = tile.is_flat ? 0 : static_cast<int>(along_x < z) | static_cast<int>(along_y < z) << 1;
        builder_.add_picture(site.at, static_cast<float>(z), picture, Shape::block, site.tint, true,
                             foot < height ? walls : top_alone(site));
    }
}

LAIGE_ALWAYS_INLINE inline Shape ChunkMesher::add_cell(const Site& site) {
    Shape shape = Shape::top;
    if (kind_ == TilemapKind::ground) {
        add_ground(site);
    } else if (site.tile.top == no_index && kind_ == TilemapKind::upright) {
        shape = site.tile.traits.has(Traits::height_map) ? Shape::building : Shape::card;
        builder_.add_picture(site.at, site.z() + static_cast<float>(rise_at(site.slope, {0.5, 0.5})),
                             picture_of(site, &LookRecord::picture), shape, site.tint, site.tile.covers_cell);
    } else if (site.tile.top != no_index || site.warps_picture) {
        add_top(site);
    } else {
        add_decal(site);
    }
    return shape;
}

void ChunkMesher::build(const MeshPlace& mesh, std::size_t limit) {
    const glm::ivec2 chunk = mesh.at;
    tilemap_ = mesh.tilemap;
    map_ = &world_.terrain.tilemaps()[tilemap_];
    kind_ = map_->record->kind;
    sloped_ = world_.terrain.highest_rise(tilemap_) > 0;
    builder_.begin(*map_, world_.projection.at_turn(mesh.turn));
    steps_to_front_ = builder_.front() * glm::ivec2(1, side_ + 2);
    underlaps_.face(builder_.projection());
    if (!load(chunk)) return;
    const CellOrder order(builder_.projection(), *map_);
    const DepthRule depth = world_.scene.depth;
    const glm::ivec2 corner = chunk * side_;
    order.for_each_cell(side_, [&](glm::ivec2 within, int band) {
        const int place = within.y * side_ + within.x;
        const LiveCell cell = cells_[place];
        if (cell.tile() == 0 || builder_.quads().size() > limit) return;
        const TileArt::Tile& tile = art_[cell.tile()];
        const int bordered = bordered_place(within);
        const Slope slope = sloped_ ? slopes_[bordered] : Slope();
        const bool is_ramp = tile.is_ramp && kind_ == TilemapKind::ground;
        const bool warps_picture = !slope.is_level() && tile.top == no_index && !is_ramp;
        const Site site{place, bordered, corner + within, cell, tile, tints_[place], slope, warps_picture};
        builder_.begin_cell(tile, site.tint);
        const Section section = section_of(add_cell(site), depth);
        builder_.end_cell({static_cast<std::uint8_t>(within.x), static_cast<std::uint8_t>(within.y), cell.height()},
                          cell.key(), band, section);
    });
    builder_.finish(corner, side_);
}

void ChunkMesher::add_decal(const Site& site) {
    const TileArt::Tile& tile = site.tile;
    if (tile.hides_cell && underlaps_.needed()) add_underlaps(site);
    auto picture = &LookRecord::picture;
    if (tile.hides_cell && tile.ground_picture != tile.picture) {
        builder_.summary.reads_neighbours = builder_.summary.reads_other_tilemaps = true;
        // With no ground beneath, it is the floor, and must meet its neighbours as ground does.
        if (!map_->drifts && !underlaps_.rests_on_ground(tilemap_, site.at, site.cell.height()))
            picture = &LookRecord::ground_picture;
    }
    builder_.add_picture(site.at, site.z(), picture_of(site, picture), Shape::decal, site.tint, tile.covers_cell);
}

void ChunkMesher::add_underlaps(const Site& site) {
    builder_.summary.reads_neighbours = true;
    const Cell cell{TileId{site.cell.tile() - 1}, site.cell.height(), own_tint_of(site)};
    for (const glm::ivec2 side : {glm::ivec2(-1, 0), glm::ivec2(0, -1), glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
        const auto strip =
            underlaps_.beneath({tilemap_, site.at, cell, map_tint_}, side, builder_.summary.reads_other_tilemaps);
        if (!strip) continue;
        builder_.summary.traits.include({0, strip->traits.first_texture, strip->traits.last_texture});
        const glm::vec2 size = glm::dvec2(1 - side * side) - glm::dvec2(side) / world_.projection.tile_size().y;
        builder_.add_top(site.at + glm::max(side, 0), static_cast<float>(strip->z), size, strip->art);
    }
}

}  // namespace laige
