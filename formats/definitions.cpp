#include "laige/definitions.hpp"

#include <cmath>
#include <initializer_list>
#include <string>

#include "internal/limits.hpp"

namespace laige {
namespace {

struct Rule {
    bool holds;
    const char* message;
    const Limit* limit = nullptr;  ///< Ends the message.
};

/// To twelve places at most. `printf` would add 4 KB to a game on the web.
std::string decimal(double number) {
    constexpr long long one = 1'000'000'000'000;
    const long long parts = std::llround(std::abs(number) * one);
    std::string text = number < 0 ? "-" : "";
    text.append(std::to_string(parts / one));
    if (parts % one != 0) text.push_back('.');
    for (long long rest = parts % one; rest != 0; rest = rest * 10 % one)
        text.push_back(static_cast<char>('0' + rest * 10 / one));
    return text;
}

Result<> first_broken(std::initializer_list<Rule> rules) {
    for (const Rule& rule : rules) {
        if (rule.holds) continue;
        std::string message = rule.message;
        if (rule.limit)
            message.append(" from ").append(decimal(rule.limit->low)).append(" to ").append(decimal(rule.limit->high));
        return fail(ErrorCode::invalid, std::move(message));
    }
    return {};
}

Rule within(const Limit& limit, auto value, const char* message) {
    return {limit.contains(value), message, &limit};
}

template <class T>
Rule within(const Limit& limit, Between<T> range, const char* message) {
    return {range.low >= limit.low && range.low <= range.high && range.high <= limit.high, message, &limit};
}

bool in_domain(glm::dvec3 point) {
    return limits::coordinate.contains(glm::dvec2(point)) && limits::height.contains(point.z);
}

}  // namespace

Result<> check(const Parallax& parallax) {
    const bool faces_screen = parallax.size == glm::dvec2(0);
    return first_broken({
        {parallax.image == none<ImageId> || parallax.tilemap == none<TilemapId>,
         "'image' and 'tilemap' exclude each other"},
        within(limits::layer, parallax.layer, "'layer' must be"),
        within(limits::factor, parallax.factor, "'factor' must be"),
        within(limits::coordinate, parallax.center, "'center' must be"),
        within(limits::coordinate, parallax.offset, "'offset' must be"),
        {faces_screen || limits::image_size.contains(parallax.size), "'size' must be", &limits::image_size},
        within(limits::image_scale, parallax.scale, "'scale' must be"),
        {std::isfinite(parallax.uv.x) && std::isfinite(parallax.uv.y), "'uv' must be finite"},
        within(limits::scroll, parallax.scroll, "'scroll' must be"),
        {parallax.blend <= Blend::multiply, "'blend' is unknown"},
    });
}

Result<> check(const Emitter& emitter) {
    const auto& [slowest, fastest] = emitter.velocity;
    return first_broken({
        {in_domain(emitter.at), "'at' must be inside the world"},
        within(limits::spread, emitter.spread, "'spread' must be"),
        {in_domain(slowest) && in_domain(fastest), "'velocity' must be no larger than the world"},
        {slowest.x <= fastest.x && slowest.y <= fastest.y && slowest.z <= fastest.z,
         "'velocity' must run from low to high"},
        within(limits::life, emitter.life, "'life' must run from low to high, each"),
        within(limits::particle_size, emitter.size, "'size' must run from low to high, each"),
        within(limits::rate, emitter.rate, "'rate' must be"),
        within(limits::particle_count, emitter.burst, "'burst' must be"),
        within(limits::fade_ticks, emitter.fade_ticks, "'fade_ticks' must be"),
        within(limits::layer, emitter.layer, "'layer' must be"),
        {emitter.blend <= Blend::multiply, "'blend' is unknown"},
    });
}

Result<> check(const CameraSettings& camera) {
    const Limit zooms{camera.zoom_range.low, camera.zoom_range.high};
    const auto& [first, last] = camera.bounds;
    return first_broken({
        within(limits::coordinate, camera.center, "'center' must be"),
        within(limits::zoom, camera.zoom_range, "'zoom_range' must run from low to high, each"),
        {zooms.contains(camera.zoom), "'zoom' must be within 'zoom_range'"},
        {limits::coordinate.contains(first) && limits::coordinate.contains(last) && first.x <= last.x &&
             first.y <= last.y,
         "'bounds' must run from the low corner to the high one, inside the world"},
        {limits::smoothing.contains(camera.smoothing) && camera.smoothing != limits::smoothing.high,
         "'smoothing' must be at least 0 and less than 1"},
        {camera.snap == 0 || limits::snap.contains(camera.snap), "'snap' must be 0, or", &limits::snap},
        {camera.snap == 0 || zooms.contains(1), "'zoom_range' must include 1 in snap mode"},
        within(limits::turn, camera.turn, "'turn' must be"),
        {camera.cut == CameraSettings::no_cut || limits::height.contains(camera.cut), "'cut' must be", &limits::height},
    });
}

Result<> check(const Sun& sun) {
    return first_broken({{in_domain(sun.towards), "'towards' must be no larger than the world"}});
}

Result<> check(const Lamp& lamp) {
    return first_broken({
        {in_domain(lamp.at), "'at' must be inside the world"},
        within(limits::lamp_radius, lamp.radius, "'radius' must be"),
        within(limits::intensity, lamp.intensity, "'intensity' must be"),
        within(limits::flicker, lamp.flicker, "'flicker' must be"),
    });
}

}  // namespace laige
