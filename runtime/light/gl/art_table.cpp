#include "light/gl/art_table.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include <glm/common.hpp>

#include "internal/seams.hpp"

namespace laige::art_table {
namespace {

/// A frame, as light.vert and light.frag read it.
struct GpuArt {
    std::uint32_t flags = 0;
    std::uint32_t gradients = 0;  ///< The word of the table at which they start, or 0 for none.
    glm::vec2 spare{};
    glm::vec4 mask_centres{-2};  ///< Of the mask's first texel and its last, in this frame's texels.
    glm::vec4 to_mask{};         ///< From those to the atlas's, and the mask's page.
};
static_assert(sizeof(GpuArt) == texels_per_frame * DataTexture::texel_size);

/// The levels that a row or a column of a map gains at each texel, where three in a run are on a line. None elsewhere.
std::optional<double> slope_at(const std::uint16_t* level, std::ptrdiff_t stride, int before, int after) {
    const auto slope_round = [&](int middle) -> std::optional<double> {
        if (middle - 1 < -before || middle + 1 > after) return std::nullopt;
        const auto at = [&](int offset) { return int{level[(middle + offset) * stride]}; };
        // Each level is rounded, and its lowest bits are a clearance.
        return std::abs(at(-1) - 2 * at(0) + at(1)) <= 2 + 2 * full_clearance ? std::optional((at(1) - at(-1)) / 2.0)
                                                                              : std::nullopt;
    };
    if (const auto centred = slope_round(0)) return centred;
    // Beyond its outline a map is level, so the steeper side is the face's.
    const auto first = slope_round(-1);
    const auto second = slope_round(1);
    return !first || (second && std::abs(*second) > std::abs(*first)) ? second : first;
}

void add_gradients(const HeightMapRecord& map, std::span<const std::uint16_t> levels,
                   std::vector<std::uint32_t>& words) {
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            const std::uint16_t* level = &levels[static_cast<std::size_t>(y) * map.width + x];
            const auto across = slope_at(level, 1, x, map.width - 1 - x);
            const auto down = slope_at(level, map.width, y, map.height - 1 - y);
            const glm::dvec2 units = glm::round(glm::dvec2(across.value_or(0), down.value_or(0)) * double{map.unit} *
                                                double{gradient_units});
            const bool fits = across && down && std::max(std::abs(units.x), std::abs(units.y)) <= INT16_MAX;
            const glm::uvec2 halves = fits ? glm::ivec2(units) & 0xFFFF : glm::ivec2(0);
            words.push_back(fits ? halves.x | halves.y << 16 : no_gradient);
        }
    }
}

void place_mask(const FrameRecord& frame, const FrameRecord& mask, GpuArt& art) {
    const glm::vec2 corner(mask.trim_x - frame.trim_x, mask.trim_y - frame.trim_y);
    art.mask_centres = {corner + 0.5F, corner + glm::vec2(mask.width, mask.height) - 0.5F};
    art.to_mask = {glm::vec2(mask.x, mask.y) - corner, mask.page, 0};
}

}  // namespace

Result<std::size_t> upload(const Pack& pack, std::span<const FrameForm> forms, DataTexture& texture) {
    const PackTables& tables = pack.tables();
    // The renderer adds a white frame for each texture.
    std::vector<GpuArt> frames(tables.frames.size() + tables.textures.size());
    for (std::uint32_t frame = 0; frame < tables.frames.size(); ++frame)
        frames[frame].flags = (forms[frame].is_backdrop ? backdrop_flag : 0) | (forms[frame].is_floor ? floor_flag : 0);
    for (const UnlitRecord& unlit : tables.unlit) {
        if (unlit.mask == no_index) {
            frames[unlit.frame].flags |= unlit_flag;
        } else {
            place_mask(tables.frames[unlit.frame], tables.frames[unlit.mask], frames[unlit.frame]);
        }
    }

    const auto frame_bytes = std::as_bytes(std::span(frames));
    std::vector<std::uint32_t> starts(tables.height_maps.size());
    std::vector<std::uint32_t> gradients;
    for (const ShapeRecord& shape : tables.shapes) {
        if (!forms[shape.frame].is_faceted) continue;
        std::uint32_t& start = starts[shape.height_map];
        if (start == 0) {
            start = static_cast<std::uint32_t>(frame_bytes.size() / sizeof(std::uint32_t) + gradients.size());
            add_gradients(tables.height_maps[shape.height_map], pack.height_levels(shape.height_map), gradients);
        }
        frames[shape.frame].gradients = start;
    }
    gradients.resize((gradients.size() + 3) / 4 * 4);

    return texture.replace(Unit::art, std::array{frame_bytes, std::as_bytes(std::span(gradients))});
}

}  // namespace laige::art_table
