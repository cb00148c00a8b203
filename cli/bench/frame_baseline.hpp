#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "crowd.hpp"
#include "sort_peers.hpp"

namespace laige::cli {

/// The usual way to batch a frame, written with care: the tiles are sorted once and cost nothing after, the sprites are
/// sorted in each frame, and each becomes four vertices. Once warm, it allocates only what `std::stable_sort` does.
class FrameBaseline {
public:
    struct Vertex {
        glm::vec3 position;
        glm::vec2 uv;
        Colour colour;
    };

    enum class Sort : std::uint8_t { stable_sort, radix };

    FrameBaseline(const World& world, Sort sort)
        : tables_(world.pack().tables()), projection_(world.projection()), sheets_(find_sheets(world)), sort_(sort) {
        for (const FrameRecord& frame : tables_.frames) frames_.push_back(FrameView::of(frame));
    }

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
    Sheets sheets_;
    Sort sort_;
    SortPeers sorts_{0};
    std::vector<FrameView> frames_;
    std::vector<Item> items_;
    std::vector<DepthKey> keys_;
    std::vector<Vertex> vertices_;
};

}  // namespace laige::cli
