#include "frame/mesh_builder.hpp"

#include <limits>

#include "frame/geometry.hpp"

namespace laige {

CellOrder::CellOrder(const Projection& projection, const Tilemap& map)
    : kind_(map.record->kind),
      declared_(map.record->has(TilemapRecord::descending_x) ? -1 : 1,
                map.record->has(TilemapRecord::descending_y) ? -1 : 1),
      nearer_(projection.nearer().x < 0 ? -1 : 1, projection.nearer().y),
      banded_(map.rule.depth == DepthRule::screen_row),
      by_diagonals_(!banded_ && !projection.is_top_down()),
      reverses_keys_(!by_diagonals_ && declared_.y < 0 && !is_depth_sorted()) {
    // Of two cells with one key, the higher is the nearer, and must be the later at every turn.
    if (banded_ && projection.turn() != 0) declared_ *= nearer_;
}

Section CellOrder::section() const {
    if (kind_ == TilemapKind::ground) return Section::ground;
    return kind_ == TilemapKind::water ? Section::water : Section::overlay;
}

MeshBuilder::MeshBuilder(std::size_t reserved_quads) {
    quads_.reserve(reserved_quads);
    cells_.reserve(reserved_quads);
    runs_.reserve(reserved_quads);
}

void MeshBuilder::grow() {
    constexpr std::size_t more = 1024;
    room_ += more;
    quads_.resize(room_);
    cells_.resize(room_);
}

void MeshBuilder::begin(const Tilemap& map, const Projection& projection) {
    projection_ = projection;
    turn_ = projection.turn();
    front_ = front_of(projection);
    const glm::ivec2 start(rightward(projection.axis_x()) < 0, rightward(projection.axis_y()) < 0);
    const glm::ivec2 near = glm::max(front_, 0);
    wall_ends_[0] = {{{start.x, near.y}, {1 - start.x, near.y}}};
    wall_ends_[1] = {{{near.x, start.y}, {near.x, 1 - start.y}}};
    summary = {};
    runs_.clear();
    size_ = in_runs_ = 0;
    lift_ = map.record->lift;
    lowest_ = std::numeric_limits<float>::max();
    highest_ = -lowest_;
    least_alpha_ = UINT8_MAX;
}

void MeshBuilder::add_surface(glm::vec2 corner, CellSurface top, FaceArt art, std::optional<PictureCut> cut) {
    const glm::dvec2 ray = projection_.ray();
    highest_ = std::max(highest_, static_cast<float>(top.height + top.slope.highest()));
    lowest_ = std::min(lowest_, static_cast<float>(top.height));
    for (const Facet& facet : Facets(top.slope)) {
        if (facet.share_seen(ray) < 1e-6) continue;
        Tilt tilt{facet.gradient, facet.without};
        const std::uint32_t flags = cut ? cut_from_picture(*cut, tilt) : 0;
        add(corner, static_cast<float>(top.height + facet.rise), {1, 1}, art.tint,
            Instance::bits_of(art.frame, Shape::top) | flags, tilt.packed());
    }
}

void MeshBuilder::finish(glm::ivec2 corner, int side) {
    if (size_ == 0) return;
    const PixelBox tops = box_of_square(projection_, corner, side, lowest_ + lift_, highest_ + lift_);
    const glm::dvec2 beyond = glm::max(double{summary.radius} - projection_.tile_size() / 2.0, 0.0) + 1.0;
    summary.box = {tops.min - beyond, tops.max + beyond};
    summary.traits.flags |= (least_alpha_ < UINT8_MAX ? Traits::blends : 0) | (lowest_ + lift_ < 0 ? Traits::sunk : 0) |
                            (least_alpha_ < opaque_alpha ? Traits::faded : 0);
}

PixelBox box_of_square(const Projection& projection, glm::ivec2 corner, int side, double lowest, double highest) {
    const glm::dvec2 middle = projection.to_pixels({glm::dvec2(corner) + side / 2.0, (lowest + highest) / 2});
    const glm::dvec2 size =
        projection.tile_size() * static_cast<double>(side) + glm::dvec2(0, projection.step() * (highest - lowest));
    return {middle - size / 2.0, middle + size / 2.0};
}

}  // namespace laige
