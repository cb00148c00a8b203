#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "gl/data_texture.hpp"
#include "gl/gpu_texture.hpp"
#include "laige/draw_list.hpp"

namespace laige {

/// A frame, as quad.vert reads it.
struct GpuFrame {
    glm::vec2 position{};
    glm::vec2 size{};
    glm::vec2 corner{};
    float page = 0;
    std::uint32_t first_mipmap = 0;  ///< The texel of the table that has its level 1.
    std::array<OutlineCorner, 4> outline{};
    glm::vec3 footprint{};
    float mipmaps = 0;
    glm::vec2 block_top{};         ///< From its top-left.
    float face_stride = 0;         ///< The rows between the strips of a block's faces; 0 for any other picture.
    std::uint32_t height_map = 0;  ///< The texel of the table at which that starts, or 0 for none.
};

/// A pack's pages as array textures, with each picture's mipmaps beneath them, and a table of its frames and
/// height maps.
class GpuAtlas {
public:
    explicit GpuAtlas(GlObjects& objects);

    /// Replaces what it holds, and keeps the pages that are the same. After a failure it holds no pack.
    Result<> upload(const Pack& pack);
    std::uint64_t pages_uploaded() const { return pages_uploaded_; }

    void bind_frames() const { table_.bind(Unit::frames); }
    void bind(std::size_t texture, bool smooth) const;

    glm::vec2 layer_size(std::size_t texture) const { return textures_[texture].size(); }
    /// A frame of the texture that is all white.
    std::uint32_t white_frame(std::size_t texture) const { return first_white_ + static_cast<std::uint32_t>(texture); }

private:
    Result<> write_table(const Pack& pack, std::span<const std::uint32_t> region_of_frame);

    GlObjects& objects_;
    const GlApi& gl_ = objects_.gl();
    std::optional<Pack> holds_;
    std::uint64_t pages_uploaded_ = 0;
    std::vector<GpuTexture> textures_;
    DataTexture table_{objects_};
    std::uint32_t first_white_ = 0;
    std::array<std::array<GLuint, 2>, 2> samplers_{};  ///< By whether it repeats, and whether it is smooth.
};

}  // namespace laige
