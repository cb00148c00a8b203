#pragma once

#include <cstddef>
#include <memory>

#include "art_sheet.hpp"

namespace laige::cli {

inline constexpr int depth_bits = 24;
inline constexpr int stencil_bits = 8;

struct Painted {
    std::size_t quads = 0;
    std::size_t draw_calls = 1;
};

/// Draws a scene in a window of its own, with one library.
class Painter {
public:
    virtual ~Painter() = default;

    /// Makes its context current, which is not timed.
    virtual void activate() = 0;

    /// A whole frame: sorting, batching, clearing and drawing, through `glFinish`.
    virtual Painted paint(const Crowd& crowd) = 0;
};

/// Each throws if it gets no window.
std::unique_ptr<Painter> make_laige_painter(const DrawScene& scene, const ArtSheet& art);
std::unique_ptr<Painter> make_sdl_painter(const DrawScene& scene, const ArtSheet& art);
std::unique_ptr<Painter> make_sfml_painter(const DrawScene& scene, const ArtSheet& art);

}  // namespace laige::cli
