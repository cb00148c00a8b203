#include "gl/program_linking.hpp"

#include <array>

namespace laige {
namespace {

/// The driver's message, if the shader or the program failed.
Result<> check(PFNGLGETSHADERIVPROC get, GLenum status, PFNGLGETSHADERINFOLOGPROC get_log, GLuint object) {
    GLint succeeded = GL_FALSE;
    get(object, status, &succeeded);
    if (succeeded != GL_FALSE) return {};
    std::array<char, 2048> log{};
    get_log(object, static_cast<GLsizei>(log.size()), nullptr, log.data());
    std::string message = log.data();
    message.erase(message.find_last_not_of("\n ") + 1);
    return fail(ErrorCode::unsupported, message);
}

Result<> attach(const GlApi& gl, GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = gl.CreateShader(stage);
    const char* text = source.c_str();
    gl.ShaderSource(shader, 1, &text, nullptr);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
    Result<> compiled = check(gl.GetShaderiv, GL_COMPILE_STATUS, gl.GetShaderInfoLog, shader);
    // It lives on while it is attached.
    gl.DeleteShader(shader);
    return compiled;
}

}  // namespace

std::string glsl_version(const GlApi& gl) {
    if (!gl.is_es) return "#version 330 core\n";
    return "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp usampler2D;\n"
           "precision highp sampler2DArray;\n";
}

void define(const Constant& constant, std::string& source) {
    source.append("#define LAIGE_").append(constant.name).append(" ");
    source.append(std::to_string(constant.value)).append(constant.suffix).append("\n");
}

Result<> link_program(const GlApi& gl, GLuint program, const std::string& vertex, const std::string& fragment) {
    if (auto attached = attach(gl, program, GL_VERTEX_SHADER, vertex); !attached) return attached;
    if (auto attached = attach(gl, program, GL_FRAGMENT_SHADER, fragment); !attached) return attached;
    gl.LinkProgram(program);
    return check(gl.GetProgramiv, GL_LINK_STATUS, gl.GetProgramInfoLog, program);
}

}  // namespace laige
