#include "light/gl/sun_shadows.hpp"

#include <cmath>

#include "frame/heights.hpp"
#include "internal/powers_of_two.hpp"

namespace laige {
namespace {

constexpr double finest_tiles_per_texel = 1.0 / 16;

/// The largest texture that ES 3.0 guarantees. A view of more ground has larger texels.
constexpr int largest_map = 2048;

/// The window's edges are multiples of this many texels, so that it seldom changes in a pan.
constexpr double window_grain = 64;

/// For each step that it rises, a slope is drawn this many farther from the sun, or the ground in a fold would find
/// itself below them.
constexpr double slope_bias = 0.25;

/// Texels round the window that stay clear, for what is outside it.
constexpr int border = 1;

}  // namespace

SunShadows::Window SunShadows::window_for(const DrawList& list, const FrameLights& light) {
    Window window{light.sun.towards, light.lowest_ground};
    // What is above every caster is lit wherever it looks.
    LitSpace space = light.space;
    const double highest = std::max(light.casters[0]->highest(), light.casters[1]->highest());
    space.heights.high = std::clamp(highest, space.heights.low, space.heights.high);
    const Area area = area_of(space, list, -window.towards, window.level);
    const glm::dvec2 fitted = (area.high - area.low) / (largest_map - 3 * window_grain);
    const glm::dvec2 least = glm::max(fitted, finest_tiles_per_texel);
    window.tiles_per_texel = {power_of_two_at_least(least.x), power_of_two_at_least(least.y)};
    const glm::dvec2 grain = window.tiles_per_texel * window_grain;
    window.corner = glm::floor(area.low / grain) * grain;
    window.size = glm::ceil((area.high - window.corner) / grain) * window_grain;
    return window;
}

bool SunShadows::update_mesh(const FrameLights& light, RenderStats& stats) {
    const CellRect blocks = blocks_round(light.sun_casters);
    const Area area{blocks.corner, blocks.corner + blocks.size - 1};
    const glm::ivec3 towards = glm::sign(light.sun.towards);
    const std::uint64_t hash =
        light.hash_near(area) + hash_of(std::array{blocks.corner, blocks.size, glm::ivec2(towards)});
    if (std::exchange(mesh_hash_, hash) == hash) return false;
    mesh_origin_ = area.low;
    mesh_.clear();
    light.any_caster_near(area, [&](const Caster& caster) {
        mesh_.add(caster, {mesh_origin_, 0}, towards);
        return false;
    });
    stats.bytes_uploaded += mesh_.upload();
    return true;
}

Result<> SunShadows::update(const DrawList& list, const FrameLights& light, ShadowPainter& painter,
                            RenderStats& stats) {
    if (!light.has_sun() || light.shadow_strength == 0) {
        // A sampler must have a texture, even if what it reads does not count.
        return map_.reserve({1, 1}).map([](bool /*grew*/) {});
    }
    const Window window = window_for(list, light);
    if (!update_mesh(light, stats) && window == drawn_) return {};
    drawn_ = {};
    if (auto grown = map_.reserve(window.size + 2 * border); !grown) return fail(grown.error());
    if (auto begun = painter.begin(); !begun) return begun;

    const glm::dvec2 scale = 2.0 / (glm::dvec2(window.size) * window.tiles_per_texel);
    const glm::dvec2 shift = (mesh_origin_ + window.towards * window.level - window.corner) * scale - 1.0;
    const glm::mat4 to_clip{
        {scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {-window.towards * scale, -2 / depth_range, 0}, {shift, 0, 1}};
    map_.draw_into();
    mesh_.bind();
    painter.clear({}, map_.size());
    painter.draw({0, static_cast<std::uint32_t>(mesh_.size())}, {to_clip, {0, 0, 2 * slope_bias / depth_range, 0}},
                 glm::ivec2(border), window.size, stats);
    drawn_ = window;
    return {};
}

glm::vec4 SunShadows::to_map(glm::ivec2 anchor) const {
    const glm::dvec2 texels = glm::max(map_.size(), 1);
    const glm::dvec2 from_corner = glm::dvec2(anchor) + drawn_.towards * drawn_.level - drawn_.corner;
    return {1.0 / (drawn_.tiles_per_texel * texels), (from_corner / drawn_.tiles_per_texel + double{border}) / texels};
}

}  // namespace laige
