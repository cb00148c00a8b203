#include "light/lamp_choice.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "world/random.hpp"

namespace laige {
namespace {

/// From 0 to 1. It wanders to a new value that many times a second.
double wander(std::uint32_t seed, double seconds, double rate) {
    const double time = seconds * rate;
    const auto value_at = [&](double whole) {
        return double{Random(std::uint64_t{seed} << 32 ^ static_cast<std::uint64_t>(whole)).share()};
    };
    const double whole = std::floor(time);
    return glm::mix(value_at(whole), value_at(whole + 1), glm::smoothstep(0.0, 1.0, time - whole));
}

/// A slow sway, and a quick tremble on it.
float dimming_of(const Lamp& lamp, double seconds) {
    if (lamp.flicker == 0) return 0;
    return lamp.flicker *
           static_cast<float>(0.6 * wander(lamp.seed, seconds, 4) + 0.4 * wander(~lamp.seed, seconds, 13));
}

}  // namespace

LampChoice::LampChoice(const SceneState& world, const Viewpoint& view, std::size_t budget)
    : world_(world), view_(view), budget_(budget) {
    lamps_.reserve(2 * budget + 1);
    const glm::dvec2 x = world.projection.axis_x();
    const glm::dvec2 y = world.projection.axis_y();
    const glm::dvec2 up(0, world.projection.tile_size().y);
    pixels_per_tile_ = glm::sqrt(x * x + y * y + up * up);
}

void LampChoice::begin(const PixelBox& box) {
    box_ = box;
    lamps_.clear();
    dropped_ = 0;
}

void LampChoice::offer(const Lamp& lamp, std::uint32_t owner) {
    const glm::dvec2 pixel = view_.projection.to_pixels(glm::dvec3(lamp.at) - glm::dvec3(view_.anchor, 0));
    const glm::dvec2 reach = pixels_per_tile_ * double{lamp.radius};
    if (!box_.overlaps({pixel - reach, pixel + reach})) return;
    const glm::vec3 colour = share_of(lamp.colour) * lamp.intensity;
    const double brightness = colour.r + colour.g + colour.b;
    if (brightness == 0) return;

    // Flicker does not count, or a lamp would come and go with it.
    const glm::dvec2 off_centre = (2.0 * pixel - box_.min - box_.max) / (box_.max - box_.min + 1.0);
    const double importance = brightness * lamp.radius * lamp.radius / (1 + 4 * glm::dot(off_centre, off_centre));
    const float dimming = dimming_of(lamp, static_cast<double>(view_.tick) / world_.scene.tick_rate);
    const glm::dvec2 at = glm::round(glm::dvec2(lamp.at) / PlacedLamp::grain) * PlacedLamp::grain;
    lamps_.push_back(
        {{at, lamp.at.z}, lamp.radius, colour * (1 - dimming), static_cast<float>(importance), owner, lamp.shadows});
    if (lamps_.size() > 2 * budget_) finish();
}

std::vector<PlacedLamp>& LampChoice::finish() {
    if (lamps_.size() <= budget_) return lamps_;
    const auto rank_of = [](const PlacedLamp& lamp) {
        return std::tuple(-lamp.importance, lamp.at.x, lamp.at.y, lamp.at.z);
    };
    std::ranges::nth_element(lamps_, lamps_.begin() + static_cast<std::ptrdiff_t>(budget_), {}, rank_of);
    dropped_ += lamps_.size() - budget_;
    lamps_.resize(budget_);
    return lamps_;
}

}  // namespace laige
