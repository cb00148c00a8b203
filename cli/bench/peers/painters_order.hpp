#pragma once

#include <array>
#include <span>
#include <vector>

#include "art_sheet.hpp"
#include "laige/sorter.hpp"

namespace laige::cli {

/// What the peers share: the quads of a frame, from back to front. The tiles are culled and sorted once, and hidden
/// faces are left out. The sprites go through laige's own sorter, so that only the drawing differs.
class PaintersOrder {
public:
    struct Quad {
        glm::vec2 corner;  ///< On the screen.
        glm::vec2 size;
        glm::vec2 source_corner;  ///< On the sheet, in texels.
        glm::vec2 source_size;
        Colour tint;
    };

    /// A quad's corners, clockwise from its top-left, as shares of its size.
    static constexpr std::array<glm::vec2, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

    PaintersOrder(const DrawScene& scene, const ArtSheet& art);

    /// They last until the next call.
    std::span<const Quad> of(const Crowd& crowd);

private:
    struct Tile {
        DepthKey key;
        Quad quad;
    };

    Quad place(const Cutout& cutout, glm::vec3 at, Colour tint = {}) const;
    void add_cell(int x, int y, const ArtSheet& art);
    void add_tile(DepthKey key, const Quad& quad);

    DrawScene scene_;
    glm::vec2 center_;
    std::vector<Cutout> sprites_;
    std::vector<Tile> tiles_;
    Sorter sorter_;
    std::vector<DepthKey> keys_;
    std::vector<Quad> quads_;
};

}  // namespace laige::cli
