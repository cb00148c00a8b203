#include "rules/walker.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include "rules/paths.hpp"

namespace starfall {
namespace {

constexpr float pace = 0.065F;      // Cells a tick.
constexpr float climb_rate = 0.2F;  // Steps a tick.
constexpr int hop_ticks = 5;        // For one step.

}  // namespace

void Walker::put(Spot spot) {
    spot_ = goal_ = spot;
    route_.clear();
    at_ = {middle_of(spot.cell), terrain_.footing(spot)};
    motion_ = {};
}

bool Walker::walk_to(Spot goal) {
    route_ = find_path(terrain_, spot_, goal);
    if (route_.empty() && glm::vec2(at_) != middle_of(spot_.cell)) route_.push_back(spot_);
    goal_ = goal;
    return (route_.empty() ? spot_ : route_.back()) == goal;
}

void Walker::reroute() {
    if (!route_.empty()) walk_to(goal_);
}

void Walker::face(glm::vec2 point) {
    if (point != glm::vec2(at_)) direction_ = glm::normalize(point - glm::vec2(at_));
}

void Walker::tick() {
    const glm::vec3 before = at_;
    if (!route_.empty()) stride();
    find_footing();
    motion_ = at_ - before;
}

void Walker::stride() {
    const Spot next = route_.front();
    const glm::vec2 target = middle_of(next.cell);
    face(target);
    const bool arrives = glm::distance(glm::vec2(at_), target) <= pace;
    at_ = {arrives ? target : glm::vec2(at_) + direction_ * pace, at_.z};
    if (cell_of(at_) != spot_.cell) spot_ = {cell_of(at_), next.level};
    if (arrives) route_.pop_front();
}

/// Rises ahead of a step and falls after one, so the feet are never in the ground.
void Walker::find_footing() {
    const float floor = terrain_.footing(spot_, at_);
    const float way_left = route_.empty() ? 0 : glm::distance(glm::vec2(at_), middle_of(route_.front().cell));
    float wanted = floor;
    for (int ticks = 1; ticks <= hop_ticks && way_left > 0; ++ticks) {
        const glm::vec2 ahead = glm::vec2(at_) + direction_ * std::min(pace * static_cast<float>(ticks), way_left);
        const Spot spot = cell_of(ahead) == spot_.cell ? spot_ : Spot{cell_of(ahead), route_.front().level};
        wanted = std::max(wanted, terrain_.footing(spot, ahead) - climb_rate * static_cast<float>(ticks));
    }
    at_.z = std::max(floor, std::clamp(wanted, at_.z - climb_rate, at_.z + climb_rate));
}

}  // namespace starfall
