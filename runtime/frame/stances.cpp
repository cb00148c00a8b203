#include "frame/stances.hpp"

#include <algorithm>
#include <cmath>

#include "frame/cutter.hpp"
#include "frame/geometry.hpp"

namespace laige {
namespace {

constexpr float least_wall = Skyline::least_wall;

/// Where tiles are narrower on screen, nothing that a stance mends can be seen.
constexpr double least_tile_pixels = 8;

}  // namespace

struct Stances::Side {
    glm::dvec3 foot;
    int axis;
    int direction;
    double top;
    double room;  ///< The tiles that it runs; at first all that the card needs.
    bool stopped = false;

    void stop_at(double distance) {
        if (distance < 0 || distance >= room) return;
        room = distance;
        stopped = true;
    }

    void stop_at(const SolidBox& box, glm::dvec3 from) {
        const glm::dvec3 low = from + glm::dvec3(box.low) - foot;
        const glm::dvec3 high = from + glm::dvec3(box.high) - foot;
        if (low[1 - axis] <= 0 && high[1 - axis] > 0 && high.z > least_wall && low.z < top - foot.z)
            stop_at(direction > 0 ? low[axis] : -high[axis]);
    }

    glm::ivec2 cell_at(double distance) const {
        glm::dvec2 point = foot;
        point[axis] += direction * distance;
        return cell_under(point);
    }
};

Stances::Stances(SceneState& world, Skyline& skyline, SpriteList& sprites, const Viewpoint& view,
                 std::size_t most_sprites)
    : world_(world), skyline_(skyline), sprites_(sprites), view_(view), buildings_(most_sprites) {
    half_widths_.reserve(world.tables.frames.size());
    for (const FrameRecord& record : world.tables.frames) {
        const FrameView frame = FrameView::of(record);
        half_widths_.push_back(std::max(-frame.corner.x, frame.corner.x + frame.size.x));
    }
}

void Stances::begin() {
    const Projection& projection = view_.projection;
    nearer_ = projection.nearer();
    const glm::dvec2 sideways = glm::dvec2(projection.axis_x().x, projection.axis_y().x) * glm::dvec2(nearer_);
    const bool folds = sideways.x * sideways.y < 0;
    tiles_per_pixel_ = folds ? glm::dvec2(nearer_) / glm::abs(sideways) : glm::dvec2(0);

    const bool shows =
        world_.scene.depth == DepthRule::solid && projection.tile_size().x * view_.zoom() >= least_tile_pixels;
    const Interval ground = world_.terrain.ground_heights();
    has_terrain_ = shows && (ground.low < ground.high || !world_.tile_solids.empty());
    const bool has_cards = (sprites_.totals().sections >> index_of(Section::cards) & 1) != 0 ||
                           world_.terrain.grounds().size() < world_.terrain.tilemaps().size();
    nearby_ = {};
    has_sprites_ = shows && folds && has_cards;
    if (has_sprites_) buildings_.build(world_, sprites_, view_);
    has_sprites_ = has_sprites_ && !buildings_.empty();
}

LAIGE_ALWAYS_INLINE inline float Stances::half_width_of(const Instance& card) const {
    const std::uint32_t frame = card.frame() < half_widths_.size() ? card.frame() : sprites_.part_of(card).frame;
    if (card.rotation == 0) [[likely]]
        return half_widths_[frame] * std::abs(card.scale_x);
    return world_.art.radius_of(frame) * std::max(std::abs(card.scale_x), std::abs(card.scale_y));
}

void Stances::look_round(std::span<const Instance> cards) {
    for (std::size_t i = 0; i < cards.size(); ++i) card_widths_[i] = half_width_of(cards[i]);
    if (has_terrain_) skyline_.look(cards, card_widths_, tiles_per_pixel_, view_.anchor, nearby_);
}

/// Whether the layer draws the tilemap in its own place, and at that quad.
bool Stances::is_in_layer(std::uint32_t tilemap, int layer, const Instance& sample) const {
    const Tilemap& map = world_.terrain.tilemaps()[tilemap];
    if (map.record->layer != layer || !map.shown || map.parallax != none<ParallaxId>) return false;
    if (!view_.cut) return true;
    const std::optional<Cutter> cutter = Cutter::of(world_.terrain, tilemap, view_);
    return !cutter || !cutter->leaves_nothing() || !cutter->takes(sample);
}

namespace {

Instance sample_at(glm::dvec3 point) {
    const glm::vec3 at = point;
    return {at.x, at.y, at.z, 0, 1, 1, {}, Instance::absolute};
}

}  // namespace

void Stances::stop_at_cliffs(Side& side, int layer) {
    Terrain& terrain = world_.terrain;
    const glm::ivec2 first = side.cell_at(0);
    glm::ivec2 step{};
    step[side.axis] = side.direction;
    // The points at which the side leaves one cell and enters the next.
    glm::dvec2 leaving = glm::dvec2(side.foot) - glm::dvec2(first);
    const double to_border = side.direction > 0 ? 1 - leaving[side.axis] : leaving[side.axis];
    leaving[side.axis] = side.direction > 0 ? 1 : 0;
    const glm::dvec2 entering = leaving - glm::dvec2(step);
    for (int crossed = 0; to_border + crossed < side.room; ++crossed) {
        const glm::ivec2 cell = first + step * (crossed + 1);
        for (const std::uint32_t ground : terrain.grounds()) {
            if (terrain.tilemaps()[ground].record->base >= side.top) continue;
            const double top = terrain.top_surface(ground, cell).height_at(entering) - least_wall;
            if (top <= side.foot.z || !is_in_layer(ground, layer, sample_at({glm::dvec2(cell) + 0.5, top}))) continue;
            if (terrain.top_surface(ground, cell - step).height_at(leaving) < top) side.stop_at(to_border + crossed);
        }
    }
}

void Stances::stop_at_tiles(Side& side, int layer) const {
    const glm::ivec2 first = side.cell_at(0);
    const glm::ivec2 last = side.cell_at(side.room);
    world_.tile_solids.for_each_near(glm::min(first, last), glm::max(first, last), [&](const TileSolids::Tile& tile) {
        if (!is_in_layer(tile.tilemap, layer, sample_at(tile.foot))) return;
        for (const SolidBox& box : tile.boxes) side.stop_at(box, tile.foot);
    });
}

/// Gives the gradient of the floor that its feet lie on.
glm::ivec2 Stances::settle_on_slope(Instance& card, glm::dvec3 at, int layer) {
    // Rounding onto pixels and gliding between ticks leave a card a little off its slope.
    constexpr double deepest = 0.25;
    constexpr double highest = 0.5;
    constexpr double least_share = 0.2;
    Terrain& terrain = world_.terrain;
    const glm::ivec2 cell = cell_under(glm::dvec2(at));
    const glm::dvec2 within = glm::dvec2(at) - glm::dvec2(cell);
    for (const std::uint32_t ground : terrain.grounds()) {
        if (terrain.highest_rise(ground) == 0) continue;
        const CellSurface top = terrain.top_surface(ground, cell);
        const Facet facet = Facets(top.slope).at(within);
        const double sunk = top.height + facet.rise_at(within) - at.z;
        if (facet.gradient == glm::ivec2(0) || sunk > deepest || sunk < -highest) continue;
        const double share = facet.share_seen(view_.ray);
        if (share < least_share || !is_in_layer(ground, layer, sample_at(at))) continue;
        const glm::vec3 lift = glm::dvec3(view_.ray, 1) * (std::max(sunk, 0.0) / share);
        card.x += lift.x;
        card.y += lift.y;
        card.z += lift.z;
        // Where the slope falls towards the camera it may end, and feet that followed it would be under the ground.
        const Facet rising{facet.gradient *
                           glm::ivec2(glm::greaterThanEqual(glm::dvec2(facet.gradient) * view_.ray, {0, 0}))};
        return rising.share_seen(view_.ray) < least_share ? facet.gradient : rising.gradient;
    }
    return {};
}

std::optional<FramePart> Stances::measure(Instance& card, int layer, float half_width, Skyline::Nearby nearby) {
    if (card.shape() != Shape::card) return std::nullopt;
    FramePart part = sprites_.part_of(card);
    const glm::dvec3 anchor(view_.anchor, 0);
    const glm::dvec3 foot =
        glm::dvec3(card.x, card.y, card.z) + (card.has(Instance::absolute) ? glm::dvec3(0) : anchor);
    const bool upright = card.rotation == 0 && card.scale_y > 0;
    const FrameRecord& frame = world_.tables.frames[part.frame];
    const double height =
        upright ? (frame.pivot_y - static_cast<float>(frame.trim_y)) * card.scale_y
                : world_.art.radius_of(part.frame) * std::max(std::abs(card.scale_x), std::abs(card.scale_y));
    for (const int axis : {0, 1}) {
        const bool near_terrain = (nearby & Skyline::wall_along(axis)) != 0;
        if (!near_terrain && !has_sprites_) continue;
        Side side{foot, axis, nearer_[axis], foot.z + height / view_.projection.step(),
                  std::min(std::abs(tiles_per_pixel_[axis]) * half_width, Stance::longest_run)};
        if (near_terrain) {
            stop_at_cliffs(side, layer);
            if (!world_.tile_solids.empty()) stop_at_tiles(side, layer);
        }
        if (has_sprites_) {
            buildings_.for_each_across(layer, foot - anchor, axis, side.direction * side.room,
                                       [&](const SolidBox& box) { side.stop_at(box, anchor); });
        }
        const bool on_right =
            (axis == 0 ? view_.projection.axis_x() : view_.projection.axis_y()).x * side.direction > 0;
        if (side.stopped) part.stance.stops[on_right ? 1 : 0] = Stance::stop_after(side.room);
    }
    if ((nearby & Skyline::slope) != 0) part.stance.gradient = settle_on_slope(card, foot, layer);
    return part.stance == Stance() ? std::nullopt : std::optional(part);
}

std::optional<FramePart> Stances::stand(Instance& quad, int layer) {
    look_round({&quad, 1});
    return measure(quad, layer, card_widths_[0], nearby_[0]);
}

void Stances::stand(std::span<Instance> cards, int layer) {
    if (!has_terrain_ && !has_sprites_) return;
    // Those that need a closer look are listed without a branch, which would be taken at random.
    Skyline::ForEachCard<std::size_t> listed{};
    while (!cards.empty()) {
        const auto group = cards.first(std::min(cards.size(), listed.size()));
        cards = cards.subspan(group.size());
        look_round(group);
        std::size_t count = 0;
        for (std::size_t i = 0; i < group.size(); ++i) {
            listed[count] = i;
            count += has_sprites_ || nearby_[i] != 0 ? 1 : 0;
        }
        for (const std::size_t i : std::span(listed).first(count)) {
            if (const auto part = measure(group[i], layer, card_widths_[i], nearby_[i]))
                sprites_.give_part(group[i], *part);
        }
    }
}

}  // namespace laige
