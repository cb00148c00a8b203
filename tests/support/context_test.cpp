#include <gtest/gtest-spi.h>

#include "support/gl.hpp"
#include "support/stage.hpp"

namespace laige::test {
namespace {

TEST(StrictContext, FailsATestThatMisusesOpenGl) {
    gpu();
    EXPECT_NONFATAL_FAILURE(LAIGE_GL(glEnable)(GL_TEXTURE_2D), "OpenGL: ");
    EXPECT_EQ(LAIGE_GL(glGetError)(), GLenum{GL_INVALID_ENUM});
}

TEST(StrictContext, HasADepthBufferAndIsReadFromTheTop) {
    must(gpu().resize({3, 2}));
    GLint depth_bits = 0;
    LAIGE_GL(glGetFramebufferAttachmentParameteriv)(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                                                    GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE, &depth_bits);
    EXPECT_GE(depth_bits, 24);

    LAIGE_GL(glClearColor)(0, 0, 0, 1);
    LAIGE_GL(glClear)(GL_COLOR_BUFFER_BIT);
    LAIGE_GL(glEnable)(GL_SCISSOR_TEST);
    LAIGE_GL(glScissor)(0, 0, 1, 1);
    LAIGE_GL(glClearColor)(1, 0, 0, 1);
    LAIGE_GL(glClear)(GL_COLOR_BUFFER_BIT);
    LAIGE_GL(glDisable)(GL_SCISSOR_TEST);
    Image want({3, 2}, black);
    want[{0, 1}] = {255, 0, 0, 255};
    EXPECT_EQ(gpu().read({3, 2}), want);
}

}  // namespace
}  // namespace laige::test
