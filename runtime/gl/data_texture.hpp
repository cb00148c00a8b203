#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "gl/gl_objects.hpp"

namespace laige {

/// The texture units that the shaders read.
enum class Unit : std::uint8_t {
    atlas,
    frames,
    quads,
    parts,
    veil,
    art,
    sun_map,
    lamp_maps,
    lamp_lists,
    fog,
    patches,
    samples
};

/// An array for the vertex shader to read, as a texture of 16-byte texels, since ES 3.0 has no buffer textures.
class DataTexture {
public:
    static constexpr std::size_t texel_size = 16;
    /// The widest that ES 3.0 guarantees is 2 to this power.
    static constexpr int width_shift = 11;

    explicit DataTexture(GlObjects& objects);

    void bind(Unit unit) const;

    /// These need it bound on the active unit. `reserve` gives whether it grew, which loses what it held.
    Result<bool> reserve(std::size_t bytes);
    void write(std::size_t offset, std::span<const std::byte> bytes) const;

    /// Binds it, and makes it hold those parts one after another. Gives their bytes.
    Result<std::size_t> replace(Unit unit, std::span<const std::span<const std::byte>> parts);

private:
    const GlApi* gl_;
    GLuint texture_;
    std::size_t rows_ = 0;
};

/// For what changes each frame. Its textures are written by turns, so that no write waits for an earlier frame.
class DataTextureRing {
public:
    explicit DataTextureRing(GlObjects& objects)
        : textures_{DataTexture(objects), DataTexture(objects), DataTexture(objects), DataTexture(objects)} {}

    DataTexture& next() { return textures_[++turn_ % textures_.size()]; }
    const DataTexture& current() const { return textures_[turn_ % textures_.size()]; }

private:
    std::array<DataTexture, 4> textures_;
    std::size_t turn_ = 0;
};

}  // namespace laige
