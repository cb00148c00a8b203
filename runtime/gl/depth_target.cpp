#include "gl/depth_target.hpp"

#include <glm/common.hpp>

namespace laige {

void DepthTarget::bind() {
    if (texture_ == 0) {
        texture_ = objects_.texture();
        framebuffer_ = objects_.framebuffer();
    }
    gl_.BindTexture(GL_TEXTURE_2D, texture_);
}

Result<bool> DepthTarget::reserve(glm::ivec2 size) {
    size = glm::clamp(glm::max(size, size_), 1, gl_.largest_texture);
    if (size == size_) return false;
    gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, size.x, size.y, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT,
                   nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        gl_.TexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    const GLuint games_source = gl_.integer(GL_READ_FRAMEBUFFER_BINDING);
    gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture_, 0);
    constexpr GLenum no_colour = GL_NONE;
    gl_.DrawBuffers(1, &no_colour);
    gl_.ReadBuffer(no_colour);
    const bool complete = gl_.CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, games_source);
    size_ = complete ? size : glm::ivec2(0);
    if (!complete)
        return fail(ErrorCode::budget, "the GPU has no room for the depth buffer of faded solids or shadows");
    return true;
}

}  // namespace laige
