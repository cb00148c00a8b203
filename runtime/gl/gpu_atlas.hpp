#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <glad/gl.h>

#include "laige/pack.hpp"

namespace laige {

/// A pack's pages as array textures, and its frames as a table that the vertex shader reads.
class GpuAtlas {
public:
    explicit GpuAtlas(const GladGLContext& gl) : gl_(gl) {}
    GpuAtlas(const GpuAtlas&) = delete;
    GpuAtlas& operator=(const GpuAtlas&) = delete;
    ~GpuAtlas();

    Result<> upload(const Pack& pack);

    /// Puts `extra` after the pack's own frames, and binds the table to the active unit. Gives the bytes uploaded.
    Result<std::size_t> bind_frames(const PackTables& tables, std::span<const FrameRecord> extra);

    GLuint texture(std::size_t index) const { return textures_[index]; }

private:
    Result<> upload_texture(const Pack& pack, const TextureRecord& record);
    std::size_t write_frames(std::size_t first, std::span<const FrameRecord> frames) const;

    const GladGLContext& gl_;
    std::vector<GLuint> textures_;
    GLuint frame_buffer_ = 0;
    GLuint frame_texture_ = 0;
    std::size_t frame_capacity_ = 0;
    std::size_t max_frames_ = 0;
};

}  // namespace laige
