#pragma once

#include "gl/gl_objects.hpp"

namespace laige {

/// A texture to draw into, and then to read. It is made when it is first bound.
class RenderTarget {
public:
    enum class Holds : std::uint8_t { depth, colour };

    RenderTarget(GlObjects& objects, Holds holds) : objects_(objects), holds_(holds) {}

    /// On the active unit.
    void bind();

    /// It must be bound. Gives whether it grew, which loses what it held and leaves it bound for drawing.
    Result<bool> reserve(glm::ivec2 size);
    glm::ivec2 size() const { return size_; }

    void draw_into() const { gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_); }

private:
    GlObjects& objects_;
    const GlApi& gl_ = objects_.gl();
    Holds holds_;
    GLuint texture_ = 0;
    GLuint framebuffer_ = 0;
    glm::ivec2 size_{};
};

}  // namespace laige
