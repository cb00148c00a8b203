#include "gl/gl_state.hpp"

#include <array>

namespace laige {
namespace {

/// The fewest that OpenGL 3.3 guarantees.
constexpr GLenum clip_distances = 8;

}  // namespace

GLint depth_bits(const GlApi& gl) {
    const GLint framebuffer = gl.integer(GL_DRAW_FRAMEBUFFER_BINDING);
    const auto parameter = [&](GLenum name) {
        GLint value = 0;
        gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT,
                                               name, &value);
        return value;
    };
    return parameter(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE
               ? 0
               : parameter(GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
}

void begin_drawing(const GlApi& gl, glm::ivec2 origin, glm::ivec2 size) {
    gl.Viewport(origin.x, origin.y, size.x, size.y);
    gl.Scissor(origin.x, origin.y, size.x, size.y);
    gl.Enable(GL_SCISSOR_TEST);
    for (const GLenum capability : {GL_CULL_FACE, GL_DITHER, GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD,
                                    GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE, GL_STENCIL_TEST})
        gl.Disable(capability);
    if (gl.is_es) {
        gl.DepthRangef(0, 1);
    } else {
        // Without multisampling, a pixel is wholly of one tile, whatever the framebuffer.
        for (const GLenum capability :
             {GL_COLOR_LOGIC_OP, GL_FRAMEBUFFER_SRGB, GL_MULTISAMPLE, GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART})
            gl.Disable(capability);
        for (GLenum plane = 0; plane < clip_distances; ++plane) gl.Disable(GL_CLIP_DISTANCE0 + plane);
        gl.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        gl.DepthRange(0, 1);
    }
    gl.BlendEquation(GL_FUNC_ADD);
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl.DepthFunc(GL_LEQUAL);
    gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void reset_unpacking(const GlApi& gl) {
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl.PixelStorei(GL_UNPACK_ALIGNMENT, 4);
    for (const GLenum setting : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
                                 GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES})
        gl.PixelStorei(setting, 0);
    if (!gl.is_es) gl.PixelStorei(GL_UNPACK_SWAP_BYTES, GL_FALSE);
}

void clear_colour(const GlApi& gl, Colour colour) {
    const auto level = [&](std::uint8_t value) { return static_cast<float>(scale_channel(value, colour.a)) / 255; };
    const std::array premultiplied{level(colour.r), level(colour.g), level(colour.b), level(255)};
    gl.ClearBufferfv(GL_COLOR, 0, premultiplied.data());
}

void clear_height(const GlApi& gl) {
    constexpr float farthest = 1;
    gl.DepthMask(GL_TRUE);
    gl.ClearBufferfv(GL_DEPTH, 0, &farthest);
}

void enter_pass(const GlApi& gl, const Batch& batch) {
    const bool height_only = batch.pass == Pass::height || batch.pass == Pass::card_height;
    const GLboolean colour = height_only ? GL_FALSE : GL_TRUE;
    gl.ColorMask(colour, colour, colour, colour);
    gl.DepthMask(height_only || batch.pass == Pass::solid ? GL_TRUE : GL_FALSE);
    (batch.pass == Pass::colour ? gl.Disable : gl.Enable)(GL_DEPTH_TEST);
    (batch.opaque ? gl.Disable : gl.Enable)(GL_BLEND);
}

void end_drawing(const GlApi& gl) {
    enter_pass(gl, {});
    gl.Disable(GL_SCISSOR_TEST);
    if (!gl.is_es) gl.Enable(GL_MULTISAMPLE);
    gl.DepthMask(GL_TRUE);
    gl.ActiveTexture(GL_TEXTURE0);
    gl.BindSampler(0, 0);
    gl.BindVertexArray(0);
    gl.UseProgram(0);
}

}  // namespace laige
