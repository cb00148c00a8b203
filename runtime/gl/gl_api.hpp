#pragma once

#include <glad/gl.h>

#include "laige/error.hpp"
#include "laige/renderer.hpp"

// What OpenGL 3.3 core and OpenGL ES 3.0 both have, and the renderer calls.
// clang-format off
#define LAIGE_GL_FUNCTIONS(EACH)                                                                                      \
    EACH(ActiveTexture) EACH(AttachShader) EACH(BindBuffer) EACH(BindFramebuffer) EACH(BindSampler) EACH(BindTexture) \
    EACH(BindVertexArray) EACH(BlendEquation) EACH(BlendFunc) EACH(BufferData) EACH(CheckFramebufferStatus)           \
    EACH(ClearBufferfv) EACH(ColorMask) EACH(CompileShader) EACH(CreateProgram) EACH(CreateShader)                    \
    EACH(DeleteBuffers) EACH(DeleteFramebuffers) EACH(DeleteProgram) EACH(DeleteSamplers) EACH(DeleteShader)          \
    EACH(DeleteTextures) EACH(DeleteVertexArrays) EACH(DepthFunc) EACH(DepthMask) EACH(Disable) EACH(DrawBuffers)     \
    EACH(DrawArrays) EACH(DrawElementsInstanced) EACH(Enable) EACH(EnableVertexAttribArray) EACH(FramebufferTexture2D) \
    EACH(GenBuffers) EACH(GenFramebuffers) EACH(GenSamplers) EACH(GenTextures) EACH(GenVertexArrays)                  \
    EACH(GenerateMipmap) EACH(GetError) EACH(GetFramebufferAttachmentParameteriv) EACH(GetIntegerv)                   \
    EACH(GetProgramInfoLog) EACH(GetProgramiv) EACH(GetSamplerParameterfv) EACH(GetShaderInfoLog) EACH(GetShaderiv)   \
    EACH(GetString) EACH(GetUniformLocation) EACH(IsSampler) EACH(LinkProgram) EACH(PixelStorei) EACH(ReadBuffer)     \
    EACH(SamplerParameterf) EACH(SamplerParameteri) EACH(Scissor) EACH(ShaderSource) EACH(TexImage2D)                 \
    EACH(TexImage3D) EACH(TexParameteri) EACH(TexSubImage2D) EACH(TexSubImage3D) EACH(Uniform1f) EACH(Uniform1fv)     \
    EACH(Uniform1i) EACH(Uniform2fv) EACH(Uniform3fv) EACH(Uniform4fv) EACH(UseProgram) EACH(VertexAttribDivisor)     \
    EACH(VertexAttribIPointer) EACH(VertexAttribPointer) EACH(Viewport)
// clang-format on

namespace laige {

/// The current context's functions, and what it can hold.
struct GlApi {
    using Load = GlFunction (*)(void* loader, const char* name);

    static Result<GlApi> load(Load load, void* loader);

    /// Asks what the context can hold.
    void measure() { largest_texture = integer(GL_MAX_TEXTURE_SIZE); }

    GLint integer(GLenum name) const {
        GLint value = 0;
        GetIntegerv(name, &value);
        return value;
    }

    // NOLINTBEGIN(readability-identifier-naming): OpenGL's names
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a declarator
#define LAIGE_GL_MEMBER(name) decltype(GladGLContext::name) name = nullptr;
    LAIGE_GL_FUNCTIONS(LAIGE_GL_MEMBER)
#undef LAIGE_GL_MEMBER
    PFNGLDEPTHRANGEPROC DepthRange = nullptr;  ///< These two are null on ES,
    PFNGLPOLYGONMODEPROC PolygonMode = nullptr;
    void(GLAD_API_PTR* DepthRangef)(GLfloat, GLfloat) = nullptr;  ///< and this one elsewhere.
    // NOLINTEND(readability-identifier-naming)

    bool is_es = false;
    GLint largest_texture = 0;
};

}  // namespace laige
