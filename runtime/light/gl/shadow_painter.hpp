#pragma once

#include <glm/mat4x4.hpp>

#include "gl/gl_objects.hpp"
#include "light/gl/caster_mesh.hpp"

namespace laige {

/// Draws the depth of casters into shadow maps.
class ShadowPainter {
public:
    struct ToClip {
        glm::mat4 matrix;
        glm::vec4 of_slopes{};  ///< Added to a sloped top's corners, for each step that it rises.
    };

    explicit ShadowPainter(GlObjects& objects) : objects_(objects) {}

    /// Sets the state for `clear` and `draw`, which draw into the bound framebuffer.
    Result<> begin();
    void clear(glm::ivec2 corner, glm::ivec2 size) const;
    /// Draws a run of the bound mesh's corners, within what was last cleared.
    void draw(Range corners, const ToClip& to_clip, glm::ivec2 corner, glm::ivec2 size, RenderStats& stats) const;

private:
    GlObjects& objects_;
    const GlApi& gl_ = objects_.gl();
    GLuint program_ = 0;
    GLint to_clip_ = -1;
};

}  // namespace laige
