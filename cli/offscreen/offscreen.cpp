#include "offscreen.hpp"

#include <algorithm>
#include <utility>

#include <glad/gl.h>

#include "hidden_context.hpp"

namespace laige::cli {

struct Offscreen::State {
    explicit State(std::unique_ptr<HiddenContext> current) : context(std::move(current)) {
        gladLoadGLContext(&gl, loader());
        gl.GenFramebuffers(1, &framebuffer);
        gl.GenRenderbuffers(1, &colour);
        gl.GenRenderbuffers(1, &depth);
    }

    void attach(GLenum attachment, GLuint renderbuffer, GLenum format, glm::ivec2 size) const {
        gl.BindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        gl.RenderbufferStorage(GL_RENDERBUFFER, format, size.x, size.y);
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    }

    std::unique_ptr<HiddenContext> context;
    GladGLContext gl{};
    GLuint framebuffer = 0;
    GLuint colour = 0;
    GLuint depth = 0;
};

Result<Offscreen> Offscreen::create(GlApi api) {
    auto context = HiddenContext::create(api);
    if (!context) return fail(context.error());
    return Offscreen(std::make_unique<State>(std::move(*context)));
}

Offscreen::Offscreen(std::unique_ptr<State> state) : state_(std::move(state)) {}
Offscreen::Offscreen(Offscreen&& other) noexcept = default;
Offscreen::~Offscreen() = default;

int Offscreen::largest_side() const {
    GLint side = 0;
    state_->gl.GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &side);
    return side;
}

Result<> Offscreen::resize(glm::ivec2 size, bool with_depth) {
    const GladGLContext& gl = state_->gl;
    gl.BindFramebuffer(GL_FRAMEBUFFER, state_->framebuffer);
    state_->attach(GL_COLOR_ATTACHMENT0, state_->colour, GL_RGBA8, size);
    if (with_depth) {
        state_->attach(GL_DEPTH_ATTACHMENT, state_->depth, GL_DEPTH_COMPONENT24, size);
    } else {
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
    }
    if (gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return fail(ErrorCode::unsupported, "the driver cannot make a framebuffer of that size");
    return {};
}

Image Offscreen::read(glm::ivec2 size) const {
    Image image(size, transparent);
    state_->gl.ReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    for (int y = 0; y < size.y / 2; ++y)
        std::swap_ranges(&image[{0, y}], &image[{0, y}] + size.x, &image[{0, size.y - 1 - y}]);
    return image;
}

}  // namespace laige::cli
