#pragma once

#include <vector>

#include <glm/vec4.hpp>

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

    /// Gives the number of bytes uploaded.
    std::size_t upload() const;
    void bind() const { gl_.BindVertexArray(vertex_array_); }

private:
    const GlApi& gl_;
    GLuint vertex_array_;
    GLuint buffer_;
    std::vector<glm::vec4> corners_;  ///< The last number is the highest rise of a top's slope.
};

}  // namespace laige
