#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "test_world.hpp"

namespace laige::cli {

/// The usual way to batch a frame, written with care: the tiles are sorted once and cost nothing after, the sprites go
/// through `std::stable_sort`, and each becomes four vertices. It allocates only what that sort does.
class FrameBaseline {
public:
    struct Vertex {
        glm::vec3 position;
        glm::vec2 uv;
        Colour colour;
    };

    explicit FrameBaseline(const World& world) : tables_(world.pack().tables()), projection_(world.projection()) {}

    std::span<const Vertex> build(const Crowd& crowd, const Particles& particles, const Camera& camera,
                                  std::int64_t tick, float alpha);

private:
    struct Item {
        glm::vec3 screen;
        float scale;
        std::uint32_t frame;
        Colour colour;
    };

    std::uint32_t frame_of(SpriteId sprite, glm::vec2 direction, std::int64_t elapsed) const;

    const PackTables& tables_;
    Projection projection_;
    std::vector<Item> items_;
    std::vector<std::pair<DepthKey, std::uint32_t>> order_;
    std::vector<Vertex> vertices_;
};

}  // namespace laige::cli
