#include "painters_order.hpp"

#include <algorithm>

#include "failure.hpp"
#include "reference_ground.hpp"

namespace laige::cli {
namespace {

/// Whether a column in front covers the whole of a cell's top. Two steps of height make up for one cell of distance.
bool is_covered(const DrawScene& scene, int x, int y) {
    const int height = scene.height(x, y);
    return scene.height(x + 1, y + 1) >= height + 2 || scene.height(x + 2, y + 2) >= height + 4;
}

/// Ground at height 0 hides nothing, and goes first. Other ground goes before whoever stands on it, unless it rises
/// from the cells behind it, and so has to hide whoever stands on those.
DepthKey ground_key(const DrawScene& scene, int x, int y) {
    const int height = scene.height(x, y);
    if (height == 0) return 0;
    const DepthKey back = depth_key(static_cast<float>(x), static_cast<float>(y), 0, 0);
    constexpr DepthKey just_before_middle = 15;
    return height > std::min(scene.height(x - 1, y), scene.height(x, y - 1)) ? back + just_before_middle : back;
}

}  // namespace

PaintersOrder::PaintersOrder(const DrawScene& scene, const ArtSheet& art)
    : scene_(scene), center_(scene.camera().center), sprites_(art.sprites), sorter_(scene.sprites) {
    if (scene.ground == Ground::none) return;
    for (int y = 0; y < DrawScene::side; ++y) {
        for (int x = 0; x < DrawScene::side; ++x) add_cell(x, y, art);
    }
    std::ranges::stable_sort(tiles_, {}, &Tile::key);
}

std::span<const PaintersOrder::Quad> PaintersOrder::of(const Crowd& crowd) {
    keys_.clear();
    for (const Walker& walker : crowd.walkers()) keys_.push_back(depth_key(walker.at.x, walker.at.y, 0, 0));
    require(sorter_.sort(keys_));

    quads_.clear();
    auto tile = tiles_.begin();
    for (const std::uint32_t index : sorter_.order()) {
        for (; tile != tiles_.end() && tile->key <= keys_[index]; ++tile) quads_.push_back(tile->quad);
        const Walker& walker = crowd.walkers()[index];
        quads_.push_back(place(sprites_[walker.sheet], walker.at, scene_.tint_of(walker)));
    }
    for (; tile != tiles_.end(); ++tile) quads_.push_back(tile->quad);
    return quads_;
}

PaintersOrder::Quad PaintersOrder::place(const Cutout& cutout, glm::vec3 at, Colour tint) const {
    const auto zoom = static_cast<float>(scene_.zoom);
    const glm::vec2 ground = glm::vec2(at) - center_;
    const glm::vec2 pixels = glm::vec2(ground.x - ground.y, ground.x + ground.y) * glm::vec2(tile_size) / 2.0F -
                             glm::vec2(0, at.z * step_size);
    return {glm::vec2(window_size) / 2.0F + (pixels - glm::vec2(cutout.pivot)) * zoom, glm::vec2(cutout.size) * zoom,
            cutout.corner, cutout.size, tint};
}

void PaintersOrder::add_cell(int x, int y, const ArtSheet& art) {
    const glm::vec2 middle = glm::vec2(x, y) + 0.5F;
    const int kind = ground_kind(x, y);
    const int height = scene_.height(x, y);
    const DepthKey key = ground_key(scene_, x, y);
    for (int top = height; top > scene_.height(x, y + 1); --top)
        add_tile(key, place(art.left_cliffs[kind], {middle, top}));
    for (int top = height; top > scene_.height(x + 1, y); --top)
        add_tile(key, place(art.right_cliffs[kind], {middle, top}));
    if (!is_covered(scene_, x, y)) add_tile(key, place(art.floors[kind], {middle, height}));
    if (const auto upright = scene_.upright_kind(x, y))
        add_tile(depth_key(middle.x, middle.y, 0, 0), place(art.uprights[*upright], {middle, height}));
}

void PaintersOrder::add_tile(DepthKey key, const Quad& quad) {
    const PixelBox window{{0, 0}, window_size};
    if (window.overlaps({quad.corner, quad.corner + quad.size})) tiles_.push_back({key, quad});
}

}  // namespace laige::cli
