#pragma once

#include <deque>

#include "rules/terrain.hpp"

namespace starfall {

/// Someone who walks from spot to spot, takes stairs, and hops up and down steps.
class Walker {
public:
    Walker(const Terrain& terrain, Spot start) : terrain_(terrain) { put(start); }

    void put(Spot spot);

    /// Sets off, and says whether the way goes right to the goal.
    bool walk_to(Spot goal);
    void stop() { walk_to(spot_); }

    /// Looks for the way again, if walking. Call it after the ground has changed.
    void reroute();

    void face(glm::vec2 point);
    void tick();

    /// The spot that the walker is in, also between two middles.
    Spot spot() const { return spot_; }
    glm::vec3 at() const { return at_; }
    glm::vec3 motion() const { return motion_; }
    glm::vec2 direction() const { return direction_; }
    const std::deque<Spot>& route() const { return route_; }

private:
    void stride();
    void find_footing();

    const Terrain& terrain_;
    Spot spot_;
    Spot goal_;
    std::deque<Spot> route_;
    glm::vec3 at_{};
    glm::vec3 motion_{};
    glm::vec2 direction_{0, 1};
};

}  // namespace starfall
