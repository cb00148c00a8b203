#include "gl/veil_buffer.hpp"

#include <glm/common.hpp>

#include "gl/data_texture.hpp"

namespace laige {

Result<> VeilBuffer::grow(glm::ivec2 size) {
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
    draw_into(false);
    size_ = complete ? size : glm::ivec2(0);
    if (!complete) return fail(ErrorCode::budget, "the GPU has no room for the depth buffer of faded solids");
    return {};
}

Result<> VeilBuffer::begin(glm::ivec2 size) {
    if (texture_ == 0) {
        texture_ = objects_.texture();
        framebuffer_ = objects_.framebuffer();
    }
    games_framebuffer_ = gl_.integer(GL_DRAW_FRAMEBUFFER_BINDING);
    gl_.ActiveTexture(GL_TEXTURE0 + index_of(Unit::veil));
    games_texture_ = gl_.integer(GL_TEXTURE_BINDING_2D);
    games_sampler_ = gl_.integer(GL_SAMPLER_BINDING);
    gl_.BindTexture(GL_TEXTURE_2D, texture_);
    gl_.BindSampler(index_of(Unit::veil), 0);
    const glm::ivec2 wanted = glm::clamp(glm::max(size, size_), 1, gl_.largest_texture);
    return wanted == size_ ? Result<>() : grow(wanted);
}

void VeilBuffer::end() const {
    gl_.ActiveTexture(GL_TEXTURE0 + index_of(Unit::veil));
    gl_.BindTexture(GL_TEXTURE_2D, games_texture_);
    gl_.BindSampler(index_of(Unit::veil), games_sampler_);
}

}  // namespace laige
