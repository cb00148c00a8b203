#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace laige {

/// Which way a surface faces, and its strips run.
enum class StripKind : std::uint8_t { top, top_along_y, along_x, along_y, card, sky, texels };

/// Lays out the texture that holds a frame's samples of light, and says where in the world each sample is. Its rows are
/// cut into strips of eight samples. Patches of one width lie one below another, in a band of that width.
class SampleSheet {
public:
    static constexpr int strip_samples = 8;
    static constexpr int rows = 1024;
    static constexpr int most_strips = 2048 / strip_samples;
    static constexpr int spacing_units = 1 << 14;  ///< In a tile.

    /// As samples.frag reads it.
    struct Strip {
        glm::vec3 start;
        /// Signed: the spacing in 13 bits, and a top's two gradients and the last sample in 5 each. Then a bit for
        /// a strip of which that is the first sample instead, and the kind. Samples beyond that one repeat it.
        /// For `texels`, all below the kind is the place of a `PatchedMap` in the table.
        std::uint32_t bits;
    };

    /// As samples.vert reads it.
    struct Band {
        int first_strip = 0;
        int strips = 0;
        int rows_used = 0;
        int spare = 0;
    };

    void clear() { bands_.clear(); }

    /// Reserves `size.x` strips by `size.y` rows, and gives the first strip and row. None if there is no room.
    std::optional<glm::ivec2> take(glm::ivec2 size);

    /// The strips of the rows below follow it in memory.
    Strip* strip_at(glm::ivec2 place) { return &strips_[static_cast<std::size_t>(place.x) * rows + place.y]; }

    std::span<const Band> bands() const { return bands_; }
    /// Undoes every `take` since `bands` gave those.
    void restore(std::span<const Band> bands) { bands_.assign(bands.begin(), bands.end()); }

    /// Bands that cover all that is used, and little more. Those of about one length are joined, since each has a
    /// diagonal along which samples are worked out twice.
    void list_used(std::vector<Band>& used) const;

    int strips_across() const { return bands_.empty() ? 0 : bands_.back().first_strip + bands_.back().strips; }
    std::span<const Strip> strips() const { return std::span(strips_).first(std::size_t{rows} * strips_across()); }

private:
    std::vector<Band> bands_;
    std::vector<Strip> strips_;  ///< Column by column.
};

}  // namespace laige
