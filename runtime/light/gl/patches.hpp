#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "light/frame_lights.hpp"

// A patch is a grid of points on one face of a quad, at most a seventh of a tile apart. Their light is worked out once
// a frame, and the quad's pixels blend it, so a pixel costs the same however many lamps reach it.
//
// A patch is cut into strips of at most a tile, each some rows of eight samples. All rows lie one below another, in the
// columns of one texture. A column's last row is also the next one's first, so a patch may go on there.
namespace laige {

/// Which way a surface faces, and its rows run.
enum class RowKind : std::uint8_t { top, along_x, along_y, card, sky };

/// One frame's patches, as tables for the shaders.
class Patches {
public:
    static constexpr int strip_samples = 8;
    static constexpr int column_rows = 1023;
    static constexpr int most_columns = 2048 / strip_samples;
    static constexpr int spacing_units = 1 << 14;  ///< In a tile.
    /// A card's light starts this share of a tile above its pivot, which clears a slope.
    static constexpr int feet_per_tile = 8;

    /// Eight samples, as samples.frag reads them.
    struct Row {
        glm::vec3 start;
        /// Signed: the spacing in 13 bits, and a top's two gradients and the last sample in 5 each. Then a bit for
        /// a row of which that is the first sample instead, and the kind. Samples beyond that one repeat it.
        std::uint32_t bits;
    };

    /// Where a quad finds its light, as light.vert reads it.
    struct Entry {
        glm::mat2 to_patch{0};  ///< From its pixels, counted from its position.
        glm::vec2 at_position{};
        std::uint32_t start = 0;  ///< A row and a column, in 16 bits each; or the texel of its first box.
        glm::i16vec2 size{1, 0};  ///< Its strips and its last row; or minus the number of its boxes.
    };

    /// As light.frag reads it, from its quad's position. Its patches are its top, its wall along x and that along y.
    struct Box {
        glm::vec2 far_corner;
        glm::vec2 size;
        float top;
        float depth;
        std::uint32_t start;
        glm::u8vec2 strips;
        std::uint16_t last_wall_row;
    };

    struct OfBatch {
        bool patched = false;  ///< If not, each of its pixels works out its own light.
        bool has_boxes = false;
        std::uint32_t first_entry = 0;
    };

    /// With `wanted` false, no batch has any.
    void build(const DrawList& list, const FrameLights& light, const std::vector<bool>& faceted, bool wanted);

    const OfBatch& of_batch(std::size_t batch) const { return batches_[batch]; }

    /// In the order in which they lie in one table. The rows fill whole columns.
    std::span<const Box> boxes() const { return boxes_; }
    std::span<const Entry> entries() const { return entries_; }
    std::span<const Row> rows() const { return rows_; }
    glm::ivec2 samples() const;

private:
    class Maker;

    std::vector<OfBatch> batches_;
    std::vector<Box> boxes_;
    std::vector<Entry> entries_;
    std::vector<Row> rows_;
};

}  // namespace laige
