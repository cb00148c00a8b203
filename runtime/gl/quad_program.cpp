#include "gl/quad_program.hpp"

#include <array>
#include <cmath>
#include <string>

#include "frame/placement.hpp"
#include "shader_sources.hpp"

namespace laige {
namespace {

const char* defines_of(Pass pass) {
    if (pass == Pass::height) return "#define WRITES_HEIGHT\n";
    return pass == Pass::tested_colour ? "#define TESTS_HEIGHT\n" : "";
}

Error driver_error(PFNGLGETSHADERINFOLOGPROC get_log, GLuint object) {
    std::array<char, 2048> log{};
    get_log(object, static_cast<GLsizei>(log.size()), nullptr, log.data());
    return {ErrorCode::unsupported, std::string("the driver refused laige's shaders: ") + log.data()};
}

float inverse_or_zero(double value) {
    return value == 0 ? 0 : static_cast<float>(1 / value);
}

}  // namespace

Result<> QuadProgram::attach(GLenum stage, const char* defines, const char* source) const {
    const GLuint shader = gl_.CreateShader(stage);
    const std::array parts{"#version 330 core\n", defines, shader_sources::common, source};
    gl_.ShaderSource(shader, static_cast<GLsizei>(parts.size()), parts.data(), nullptr);
    gl_.CompileShader(shader);
    gl_.AttachShader(program_, shader);
    // It lives on while it is attached.
    gl_.DeleteShader(shader);
    GLint compiled = GL_FALSE;
    gl_.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) return fail(driver_error(gl_.GetShaderInfoLog, shader));
    return {};
}

Result<> QuadProgram::link(Pass pass) {
    program_ = gl_.CreateProgram();
    if (auto vertex = attach(GL_VERTEX_SHADER, defines_of(pass), shader_sources::vertex); !vertex) return vertex;
    if (auto fragment = attach(GL_FRAGMENT_SHADER, defines_of(pass), shader_sources::fragment); !fragment)
        return fragment;
    gl_.LinkProgram(program_);
    GLint linked = GL_FALSE;
    gl_.GetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) return fail(driver_error(gl_.GetProgramInfoLog, program_));

    const auto at = [&](const char* name) { return gl_.GetUniformLocation(program_, name); };
    uniforms_ = {at("ground"),     at("step_pixels"), at("flat_texels"), at("view"),     at("viewport"),
                 at("atlas_info"), at("block_drop"),  at("block_edge"),  at("card_fold")};
    gl_.UseProgram(program_);
    gl_.Uniform1i(at("atlas"), atlas_unit);
    gl_.Uniform1i(at("frames"), frames_unit);
    gl_.Uniform1f(at("height_bias"), static_cast<float>(height_bias));
    gl_.UseProgram(0);
    return {};
}

void QuadProgram::use(const DrawList& list, glm::ivec2 origin) const {
    const Projection& projection = list.projection;
    const glm::vec2 axis_x = projection.axis_x();
    const glm::vec2 axis_y = projection.axis_y();
    const glm::vec2 view = list.view_origin();
    const glm::vec2 corner = origin;
    const glm::vec2 size = list.camera.viewport;
    const std::array ground{axis_x.x, axis_x.y, axis_y.x, axis_y.y};
    gl_.UseProgram(program_);
    gl_.UniformMatrix2fv(uniforms_.ground, 1, GL_FALSE, ground.data());
    gl_.Uniform1f(uniforms_.step_pixels, static_cast<float>(projection.step()));
    gl_.Uniform1f(uniforms_.flat_texels, static_cast<float>(flat_texels_per_tile(projection)));
    gl_.Uniform3f(uniforms_.view, view.x, view.y, static_cast<float>(1 / list.camera.zoom));
    gl_.Uniform4f(uniforms_.viewport, corner.x, corner.y, size.x, size.y);

    const glm::vec2 steps_per_tile(inverse_or_zero(projection.ray().x), inverse_or_zero(projection.ray().y));
    const glm::vec2 sideways = glm::vec2(projection.to_ground({1, 0})) * steps_per_tile;
    const glm::vec2 downwards = glm::vec2(projection.to_ground({0, 1})) * steps_per_tile;
    gl_.Uniform4f(uniforms_.block_drop, sideways.x, downwards.x, sideways.y, downwards.y);
    gl_.Uniform2f(uniforms_.block_edge, -std::abs(steps_per_tile.x) / 2, -std::abs(steps_per_tile.y) / 2);
    gl_.Uniform4f(uniforms_.card_fold, inverse_or_zero(axis_x.x), axis_x.y, inverse_or_zero(axis_y.x), axis_y.y);
}

void QuadProgram::set_atlas(const TextureRecord& texture) const {
    gl_.Uniform3f(uniforms_.atlas_info, inverse_or_zero(texture.width), inverse_or_zero(texture.height),
                  texture.filter == Filter::nearest ? 1 : 0);
}

}  // namespace laige
