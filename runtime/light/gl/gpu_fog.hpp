#pragma once

#include <memory>

#include "gl/gl_objects.hpp"
#include "light/fog.hpp"

namespace laige {

/// The fog of the world that was last drawn, as a texture with a texel for each stored cell.
class GpuFog {
public:
    explicit GpuFog(GlObjects& objects) : gl_(objects.gl()), texture_(objects.texture()) {}

    /// Binds it on the active unit, and uploads the rows that have changed. Gives their size in bytes.
    Result<std::size_t> update(const Fog& fog, const std::weak_ptr<const void>& world);

private:
    const GlApi& gl_;
    GLuint texture_;
    glm::ivec2 size_{};
    std::weak_ptr<const void> world_;
    std::uint64_t version_ = 0;
};

}  // namespace laige
