#pragma once

#include <vector>

#include "gl/gl_api.hpp"

namespace laige {

/// Makes and owns all of a renderer's OpenGL objects.
class GlObjects {
public:
    explicit GlObjects(const GlApi& functions);
    GlObjects(const GlObjects&) = delete;
    GlObjects& operator=(const GlObjects&) = delete;

    /// Deletes them, unless another context is current: there, their names belong to other objects.
    ~GlObjects();

    const GlApi& gl() const { return gl_; }

    GLuint buffer() { return make(gl_.GenBuffers, buffers_); }
    GLuint texture() { return make(gl_.GenTextures, textures_); }
    GLuint sampler() { return make(gl_.GenSamplers, samplers_); }
    GLuint framebuffer() { return make(gl_.GenFramebuffers, framebuffers_); }
    GLuint vertex_array() { return make(gl_.GenVertexArrays, vertex_arrays_); }
    GLuint program() { return programs_.emplace_back(gl_.CreateProgram()); }

    /// Each deletes one ahead of the rest, and ignores 0.
    void delete_texture(GLuint name);
    void delete_program(GLuint name);

private:
    static GLuint make(PFNGLGENBUFFERSPROC generate, std::vector<GLuint>& names) {
        generate(1, &names.emplace_back());
        return names.back();
    }

    bool own_context_is_current() const;

    GlApi gl_;
    std::vector<GLuint> buffers_;
    std::vector<GLuint> textures_;
    std::vector<GLuint> samplers_;
    std::vector<GLuint> framebuffers_;
    std::vector<GLuint> vertex_arrays_;
    std::vector<GLuint> programs_;
    GLuint mark_ = sampler();  ///< Its limits hold this object's address, which those of no other context's do.
};

}  // namespace laige
