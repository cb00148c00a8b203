#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <glad/gl.h>

#include "laige/draw_list.hpp"
#include "laige/pack.hpp"

namespace laige {

/// Further levels of a shared page would mix its frames.
int last_mipmap_level(const TextureRecord& texture);

/// A pack's pages as array textures, and its frames as a table that the vertex shader reads.
class GpuAtlas {
public:
    explicit GpuAtlas(const GladGLContext& gl) : gl_(gl) {}
    GpuAtlas(const GpuAtlas&) = delete;
    GpuAtlas& operator=(const GpuAtlas&) = delete;
    ~GpuAtlas();

    Result<> upload(const Pack& pack);

    /// Puts the list's animated and extra frames after the pack's own, and binds the table to the active unit. Gives
    /// the bytes uploaded.
    Result<std::size_t> bind_frames(const DrawList& list);

    GLuint texture(std::size_t index) const { return textures_[index]; }

private:
    Result<> upload_texture(const Pack& pack, const TextureRecord& record);
    std::size_t write_frames(std::size_t first, std::span<const FrameView> frames) const;

    const GladGLContext& gl_;
    std::vector<GLuint> textures_;
    GLuint frame_buffer_ = 0;
    GLuint frame_texture_ = 0;
    std::size_t frame_capacity_ = 0;
    std::size_t max_frames_ = 0;
};

}  // namespace laige
