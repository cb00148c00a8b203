#pragma once

#include "gl/gl_objects.hpp"

namespace laige {

/// The second depth buffer, which holds the height of faded solids for the fragment shader to read. It is made when a
/// frame first needs it, and its pixels are those of the game's framebuffer.
class VeilBuffer {
public:
    explicit VeilBuffer(GlObjects& objects) : objects_(objects) {}

    /// Gives it at least that size, and borrows its texture unit. `end` must follow, also after a failure.
    Result<> begin(glm::ivec2 size);
    void end() const;

    /// Binds it for drawing, or the game's framebuffer again.
    void draw_into(bool veil) const {
        gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, veil ? framebuffer_ : games_framebuffer_);
    }

private:
    Result<> grow(glm::ivec2 size);

    GlObjects& objects_;
    const GlApi& gl_ = objects_.gl();
    GLuint texture_ = 0;
    GLuint framebuffer_ = 0;
    glm::ivec2 size_{};
    GLuint games_framebuffer_ = 0;
    GLuint games_texture_ = 0;
    GLuint games_sampler_ = 0;
};

}  // namespace laige
