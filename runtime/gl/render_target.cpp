#include "gl/render_target.hpp"

#include <glm/common.hpp>

namespace laige {

void RenderTarget::bind() {
    if (texture_ == 0) {
        texture_ = objects_.texture();
        framebuffer_ = objects_.framebuffer();
    }
    gl_.BindTexture(GL_TEXTURE_2D, texture_);
}

Result<bool> RenderTarget::reserve(glm::ivec2 size) {
    size = glm::clamp(glm::max(size, size_), 1, gl_.largest_texture);
    if (size == size_) return false;
    const bool is_depth = holds_ == Holds::depth;
    gl_.TexImage2D(GL_TEXTURE_2D, 0, is_depth ? GL_DEPTH_COMPONENT24 : GL_RGBA8, size.x, size.y, 0,
                   is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, is_depth ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE, nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        gl_.TexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    const GLuint games_source = gl_.integer(GL_READ_FRAMEBUFFER_BINDING);
    gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    const GLenum colour = is_depth ? GL_NONE : GL_COLOR_ATTACHMENT0;
    gl_.FramebufferTexture2D(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : colour, GL_TEXTURE_2D, texture_, 0);
    gl_.DrawBuffers(1, &colour);
    gl_.ReadBuffer(colour);
    const bool complete = gl_.CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, games_source);
    size_ = complete ? size : glm::ivec2(0);
    if (!complete) return fail(ErrorCode::budget, "the GPU has no room for the buffers of faded solids or of light");
    return true;
}

}  // namespace laige
