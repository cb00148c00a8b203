#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "laige/world.hpp"

namespace laige::cli {

inline constexpr int sheet_count = 4;
inline constexpr std::size_t reference_sprites = 50'000;

using Sheets = std::array<SpriteId, sheet_count>;

/// The sprites that are named `stem` and a digit.
Sheets find_sheets(const World& world, const std::string& stem = "unit");

/// A game's own state for one of its sprites.
struct Walker {
    glm::vec3 at;
    glm::vec2 velocity;
    std::int32_t started;
    std::uint32_t sheet;
    Blend blend;
};

/// Sprites that walk about a square of the ground, from the four sheets and in both blends.
class Crowd {
public:
    Crowd() = default;
    Crowd(std::size_t count, glm::vec2 center, float side);

    void step();
    void stand_on(const std::function<double(glm::vec2)>& ground_height);
    const std::vector<Walker>& walkers() const { return walkers_; }

    /// `restyle` may change each `Sprite` before it is added to `frame`, or to whatever else has an `add`.
    void declare(auto& frame, const Sheets& sheets, const auto& restyle) const {
        for (const Walker& walker : walkers_) {
            Sprite sprite{.sprite = sheets[walker.sheet],
                          .at = walker.at,
                          .motion = {walker.velocity, 0},
                          .started = walker.started,
                          .direction = walker.velocity,
                          .blend = walker.blend};
            restyle(sprite);
            frame.add(sprite);
        }
    }

private:
    glm::vec2 corner_{};
    float side_ = 0;
    std::vector<Walker> walkers_;
};

}  // namespace laige::cli
