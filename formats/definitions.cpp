#include "laige/definitions.hpp"

#include <cmath>
#include <initializer_list>

namespace laige {
namespace {

struct Rule {
    bool holds;
    const char* message;
};

Result<> first_broken(std::initializer_list<Rule> rules) {
    for (const Rule& rule : rules) {
        if (!rule.holds) return fail(ErrorCode::invalid, rule.message);
    }
    return {};
}

/// False for NaN.
bool inside(double value, double low, double high) {
    return value >= low && value <= high;
}

bool inside(glm::dvec2 value, double low, double high) {
    return inside(value.x, low, high) && inside(value.y, low, high);
}

bool in_domain(glm::dvec2 point) {
    return inside(point, -max_coordinate, max_coordinate);
}

bool in_domain(glm::dvec3 point) {
    return in_domain(glm::dvec2(point)) && inside(point.z, -max_height, max_height);
}

}  // namespace

Result<> check(const Parallax& parallax) {
    const bool faces_screen = parallax.size == glm::dvec2(0);
    return first_broken({
        {parallax.image == none<ImageId> || parallax.tilemap == none<TilemapId>,
         "'image' and 'tilemap' exclude each other"},
        {inside(parallax.layer, min_layer, max_layer), "'layer' must be from -512 to 511"},
        {inside(parallax.factor, -max_factor, max_factor), "'factor' must be from -100 to 100"},
        {in_domain(parallax.center), "'center' must be from -32767 to 32767"},
        {in_domain(parallax.offset), "'offset' must be from -32767 to 32767"},
        {faces_screen || inside(parallax.size, 1.0 / 256, max_coordinate), "'size' must be from 1/256 to 32767"},
        {inside(parallax.scale, 1 / max_scale, max_scale), "'scale' must be from 1/4096 to 4096"},
        {std::isfinite(parallax.uv.x) && std::isfinite(parallax.uv.y), "'uv' must be finite"},
        {inside(parallax.scroll, -1, 1), "'scroll' must be from -1 to 1"},
        {parallax.blend <= Blend::additive, "'blend' is unknown"},
    });
}

Result<> check(const Emitter& emitter) {
    const auto& [slowest, fastest] = emitter.velocity;
    return first_broken({
        {in_domain(emitter.at), "'at' must be inside the world"},
        {inside(emitter.spread, 0, 4096), "'spread' must be from 0 to 4096"},
        {in_domain(slowest) && in_domain(fastest), "'velocity' must be no larger than the world"},
        {slowest.x <= fastest.x && slowest.y <= fastest.y && slowest.z <= fastest.z,
         "'velocity' must run from low to high"},
        {emitter.life.low >= 1 && inside(emitter.life.high, emitter.life.low, max_life),
         "'life' must run from low to high, within 1 to 1048576"},
        {emitter.size.low >= 0 && inside(emitter.size.high, emitter.size.low, max_scale),
         "'size' must run from low to high, within 0 to 4096"},
        {inside(emitter.rate, 0, max_coordinate), "'rate' must be from 0 to 32767"},
        {emitter.burst <= max_particles, "'burst' must be at most 1048576"},
        {inside(emitter.fade_ticks, 0, max_life), "'fade_ticks' must be from 0 to 1048576"},
        {inside(emitter.layer, min_layer, max_layer), "'layer' must be from -512 to 511"},
        {emitter.blend <= Blend::additive, "'blend' is unknown"},
    });
}

Result<> check(const CameraSettings& camera) {
    const auto& [farthest, nearest] = camera.zoom_range;
    const auto& [first, last] = camera.bounds;
    return first_broken({
        {in_domain(camera.center), "'center' must be from -32767 to 32767"},
        {farthest >= min_zoom && inside(nearest, farthest, max_zoom),
         "'zoom_range' must run from low to high, within 1/4096 to 256"},
        {inside(camera.zoom, farthest, nearest), "'zoom' must be within 'zoom_range'"},
        {in_domain(first) && in_domain(last) && first.x <= last.x && first.y <= last.y,
         "'bounds' must run from the low corner to the high one, inside the world"},
        {camera.smoothing >= 0 && camera.smoothing < 1, "'smoothing' must be at least 0 and less than 1"},
        {camera.snap == 0 || inside(camera.snap, 1e-4, max_coordinate), "'snap' must be 0, or from 1e-4 to 32767"},
        {camera.snap == 0 || inside(1, farthest, nearest), "'zoom_range' must include 1 in snap mode"},
    });
}

}  // namespace laige
