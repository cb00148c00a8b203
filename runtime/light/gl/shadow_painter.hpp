#pragma once

#include <vector>

#include <glm/mat4x4.hpp>

#include "gl/gl_objects.hpp"
#include "light/casters.hpp"

namespace laige {

/// The triangles of the faces that casters turn to a light, and their buffer on the GPU.
class CasterMesh {
public:
    explicit CasterMesh(GlObjects& objects);

    void clear() { corners_.clear(); }
    std::size_t size() const { return corners_.size(); }

    /// Corners count from `origin`. `towards` has the signs of the way to the light from the caster's nearest point.
    void add(const Caster& caster, glm::dvec3 origin, glm::ivec3 towards);

    /// Gives the bytes.
    std::size_t upload() const;
    void bind() const { gl_.BindVertexArray(vertex_array_); }

private:
    const GlApi& gl_;
    GLuint vertex_array_;
    GLuint buffer_;
    std::vector<glm::vec4> corners_;  ///< The last number is the highest rise of a top's slope.
};

/// Draws the depth of casters into shadow maps.
class ShadowPainter {
public:
    struct ToClip {
        glm::mat4 matrix;
        glm::vec4 of_slopes{};  ///< Is added to their corners, for each step of rise.
    };

    explicit ShadowPainter(GlObjects& objects) : objects_(objects) {}

    /// Sets the state for the next two, which draw into the bound framebuffer.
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
