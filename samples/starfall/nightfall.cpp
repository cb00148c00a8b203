#include "nightfall.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <glm/common.hpp>
#include <glm/ext/vector_uint3_sized.hpp>

namespace starfall {
namespace {

/// Colours are levels from 0 to 255.
struct Hour {
    glm::vec3 ambient;
    glm::vec3 towards_sun;
    glm::vec3 sunlight;
};

/// Evenly spaced in lateness. The last has the moon in place of the sun.
const std::array<Hour, 5> hours{{
    {{255, 255, 255}, {-0.6, 1, 4}, {120, 100, 60}},
    {{164, 164, 200}, {-0.8, 1, 2.2}, {120, 76, 20}},
    {{112, 108, 160}, {-1, 0.9, 1.2}, {130, 60, 10}},
    {{80, 84, 136}, {-1, 0.8, 0.8}, {0, 0, 0}},
    {{52, 64, 112}, {-0.4, 1, 2.4}, {24, 40, 60}},
}};

constexpr float night = 2;
constexpr float lateness_in_a_tick = 1.0F / 240;

Hour hour_at(float lateness) {
    const float place = lateness / night * (hours.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(place), hours.size() - 2);
    const auto mixed = [&](glm::vec3 Hour::* part) {
        return glm::mix(hours[before].*part, hours[before + 1].*part, place - static_cast<float>(before));
    };
    return {mixed(&Hour::ambient), mixed(&Hour::towards_sun), mixed(&Hour::sunlight)};
}

laige::Colour colour_of(glm::vec3 levels) {
    const glm::u8vec3 whole(glm::round(glm::min(levels, 255.0F)));
    return {whole.r, whole.g, whole.b};
}

}  // namespace

void Nightfall::update() {
    laige::World& world = game_.world();
    const float found = static_cast<float>(game_.stars_found()) / static_cast<float>(game_.star_count());
    const float most = lateness_in_a_tick * static_cast<float>(world.ticks() - std::exchange(tick_, world.ticks()));
    lateness_ = std::clamp(game_.has_won() ? night : found, lateness_ - most, lateness_ + most);
    const Hour hour = hour_at(lateness_);
    world.lighting().set_ambient(colour_of(hour.ambient));
    laige::or_throw(world.lighting().set_sun({hour.towards_sun, colour_of(hour.sunlight)}));
}

laige::Colour Nightfall::background() const {
    const Hour hour = hour_at(lateness_);
    return game_.world().scene().background * colour_of(hour.ambient + hour.sunlight);
}

}  // namespace starfall
