#include "light/gl/art_table.hpp"

#include <vector>

namespace laige::art_table {
namespace {

/// A frame, as light.vert and light.frag read it.
struct GpuArt {
    std::uint32_t flags = 0;
    glm::vec3 spare{};
    glm::vec4 mask_centres{-2};  ///< Of the mask's first texel and its last, in this frame's texels.
    glm::vec4 to_mask{};         ///< From those to the atlas's, and the mask's page.
};
static_assert(sizeof(GpuArt) == texels_per_frame * DataTexture::texel_size);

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
        frames[frame].flags = (forms[frame].is_backdrop ? backdrop_flag : 0) |
                              (forms[frame].is_floor ? floor_flag : 0) | (forms[frame].is_faceted ? faceted_flag : 0);
    for (const UnlitRecord& unlit : tables.unlit) {
        if (unlit.mask == no_index) {
            frames[unlit.frame].flags |= unlit_flag;
        } else {
            place_mask(tables.frames[unlit.frame], tables.frames[unlit.mask], frames[unlit.frame]);
        }
    }

    return texture.replace(Unit::art, std::array{std::as_bytes(std::span(frames))});
}

}  // namespace laige::art_table
