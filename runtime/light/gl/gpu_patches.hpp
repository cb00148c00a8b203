#pragma once

#include <array>

#include "gl/render_target.hpp"
#include "light/gl/light_shaders.hpp"
#include "light/gl/patches.hpp"

namespace laige {

/// Uploads a frame's patches, and works out the light of their samples in one draw call.
class GpuPatches {
public:
    explicit GpuPatches(GlObjects& objects) : objects_(objects) {}

    /// Binds the table and the samples on their units, and sets the uniforms' `to_samples`.
    Result<> draw(const Patches& patches, std::uint32_t features, light_shaders::Uniforms& uniforms,
                  RenderStats& stats);

    /// The texel of the table at which an entry is.
    static std::size_t texel_of_entry(const Patches& patches, std::size_t entry) {
        return (patches.boxes().size_bytes() + entry * sizeof(PatchEntry)) / DataTexture::texel_size;
    }

private:
    Result<> upload(const Patches& patches, RenderStats& stats);
    Result<> use_program(std::uint32_t features);

    GlObjects& objects_;
    const GlApi& gl_ = objects_.gl();
    DataTextureRing tables_{objects_};
    RenderTarget samples_{objects_, RenderTarget::Holds::colour};
    GLuint vertex_array_ = objects_.vertex_array();
    GLuint program_ = 0;
    std::uint32_t features_ = 0;
    LightLocations locations_;
};

}  // namespace laige
