#pragma once

#include <glad/gl.h>

#include "laige/draw_list.hpp"
#include "laige/error.hpp"

namespace laige {

inline constexpr GLuint atlas_unit = 0;
inline constexpr GLuint frames_unit = 1;

/// The shaders of one pass.
class QuadProgram {
public:
    explicit QuadProgram(const GladGLContext& gl) : gl_(gl) {}
    QuadProgram(const QuadProgram&) = delete;
    QuadProgram& operator=(const QuadProgram&) = delete;
    ~QuadProgram() { gl_.DeleteProgram(program_); }

    /// An error holds the driver's message.
    Result<> link(Pass pass);

    /// Makes the program current, for a viewport whose bottom-left corner is `origin`.
    void use(const DrawList& list, glm::ivec2 origin) const;

    /// The program must be current.
    void set_atlas(const TextureRecord& texture) const;

private:
    Result<> attach(GLenum stage, const char* defines, const char* source) const;

    const GladGLContext& gl_;
    GLuint program_ = 0;
    struct {
        GLint ground, step_pixels, flat_texels, view, viewport, atlas_info, block_drop, block_edge, card_fold;
    } uniforms_{};
};

}  // namespace laige
