#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "laige/image.hpp"
#include "laige/sorter.hpp"
#include "test_world.hpp"

namespace laige::cli {

inline const Camera draw_camera{{0, 0}, 1, {1920, 1080}};

/// Draws a crowd in a window of its own, with one library.
class Painter {
public:
    virtual ~Painter() = default;

    /// Makes its context current, which is not timed.
    virtual void activate() = 0;

    /// A whole frame: sorting, batching, clearing and drawing, through `glFinish`.
    virtual void paint(const Crowd& crowd) = 0;
};

/// What the peers share. They get laige's own sorter, so that only the drawing differs.
class SortedQuads {
public:
    struct Quad {
        glm::vec2 corner;
        int source_x;
    };

    SortedQuads(std::size_t capacity, int side) : sorter_(capacity), side_(side) {}

    std::span<const Quad> of(const Crowd& crowd) {
        keys_.clear();
        for (const Walker& walker : crowd.walkers()) keys_.push_back(depth_key(walker.at.x, walker.at.y, 0, 0));
        quads_.clear();
        if (!sorter_.sort(keys_)) return quads_;
        const glm::vec2 origin = glm::vec2(draw_camera.viewport) / 2.0F - glm::vec2(0.5, 1) * static_cast<float>(side_);
        for (const std::uint32_t index : sorter_.order()) {
            const Walker& walker = crowd.walkers()[index];
            quads_.push_back({origin + glm::vec2((walker.at.x - walker.at.y) * 32, (walker.at.x + walker.at.y) * 16),
                              static_cast<int>(walker.sprite) * side_});
        }
        return quads_;
    }

private:
    Sorter sorter_;
    int side_;
    std::vector<DepthKey> keys_;
    std::vector<Quad> quads_;
};

/// `sheet` is a row of square sprites, and `pack` has the same. Each throws if it gets no window.
std::unique_ptr<Painter> make_laige_painter(const Pack& pack, std::size_t sprites);
std::unique_ptr<Painter> make_sdl_painter(const Image& sheet, std::size_t sprites);
std::unique_ptr<Painter> make_sfml_painter(const Image& sheet, std::size_t sprites);

}  // namespace laige::cli
