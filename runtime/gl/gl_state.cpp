#include "gl/gl_state.hpp"

#include "frame/passes.hpp"
#include "laige/platform.hpp"

namespace laige {
namespace {

/// The fewest that OpenGL 3.3 guarantees.
constexpr GLenum clip_distances = 8;

/// ES lacks the last.
constexpr std::array<GLenum, 7> unpack_settings{GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT,
                                                GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_IMAGES,
                                                GL_UNPACK_SWAP_BYTES};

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
    set_blending(gl, BlendStep::over);
    gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

BorrowedUnit::BorrowedUnit(const GlApi& gl, Unit unit) : gl_(gl), unit_(index_of(unit)) {
    gl.ActiveTexture(GL_TEXTURE0 + unit_);
    texture_ = gl.integer(GL_TEXTURE_BINDING_2D);
    sampler_ = gl.integer(GL_SAMPLER_BINDING);
    gl.BindSampler(unit_, 0);
}

BorrowedUnit::~BorrowedUnit() {
    gl_.ActiveTexture(GL_TEXTURE0 + unit_);
    gl_.BindTexture(GL_TEXTURE_2D, texture_);
    gl_.BindSampler(unit_, sampler_);
    gl_.ActiveTexture(GL_TEXTURE0);
}

BorrowedState::BorrowedState(const GlApi& gl)
    : gl_(gl),
      settings_(gl.is_es ? most_settings - 1 : most_settings),
      buffer_(gl.integer(GL_PIXEL_UNPACK_BUFFER_BINDING)) {
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (std::size_t index = 0; index < settings_; ++index) {
        const GLint standard = unpack_settings[index] == GL_UNPACK_ALIGNMENT ? 4 : 0;
        // To answer, a browser would wait for the GPU to catch up.
        values_[index] = in_browser ? standard : gl.integer(unpack_settings[index]);
        gl.PixelStorei(unpack_settings[index], standard);
    }
}

BorrowedState::~BorrowedState() {
    gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_);
    for (std::size_t index = 0; index < settings_; ++index) gl_.PixelStorei(unpack_settings[index], values_[index]);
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
    const bool height_only = !draws_art(batch.pass) && !draws_silhouettes(batch.pass);
    const GLboolean colour = height_only ? GL_FALSE : GL_TRUE;
    gl.ColorMask(colour, colour, colour, colour);
    gl.DepthMask(height_only || batch.pass == Pass::solid ? GL_TRUE : GL_FALSE);
    gl.DepthFunc(draws_silhouettes(batch.pass) ? GL_GREATER : GL_LEQUAL);
    (batch.pass == Pass::colour ? gl.Disable : gl.Enable)(GL_DEPTH_TEST);
    (batch.opaque ? gl.Disable : gl.Enable)(GL_BLEND);
}

void set_blending(const GlApi& gl, BlendStep step) {
    constexpr std::array<std::array<GLenum, 3>, 4> settings{{
        {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_COLOR},
        {GL_FUNC_ADD, GL_ONE_MINUS_DST_ALPHA, GL_ONE},
        {GL_FUNC_REVERSE_SUBTRACT, GL_ONE_MINUS_DST_ALPHA, GL_ONE_MINUS_SRC_COLOR},
    }};
    const auto [equation, source, destination] = settings[index_of(step)];
    gl.BlendEquation(equation);
    gl.BlendFunc(source, destination);
}

void end_drawing(const GlApi& gl) {
    set_blending(gl, BlendStep::over);
    enter_pass(gl, {});
    gl.Disable(GL_SCISSOR_TEST);
    if (!gl.is_es) gl.Enable(GL_MULTISAMPLE);
    gl.DepthMask(GL_TRUE);
    gl.BindSampler(index_of(Unit::atlas), 0);
    gl.BindVertexArray(0);
    gl.UseProgram(0);
}

}  // namespace laige
