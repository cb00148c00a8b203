#include "light/gl/shadow_painter.hpp"

#include <string>

#include "gl/gl_state.hpp"
#include "gl/program_linking.hpp"

namespace laige {
namespace {

constexpr const char* vertex_source = R"(layout(location = 0) in vec4 corner;
uniform vec4 to_clip[5];
void main() {
    gl_Position = mat4(to_clip[0], to_clip[1], to_clip[2], to_clip[4]) * corner + to_clip[3];
}
)";

}  // namespace

Result<> ShadowPainter::begin() {
    if (to_clip_ < 0) {
        if (program_ == 0) program_ = objects_.program();
        const std::string version = glsl_version(gl_);
        if (auto linked = link_program(gl_, program_, version + vertex_source, version + "void main() {}\n"); !linked)
            return linked;
        to_clip_ = gl_.GetUniformLocation(program_, "to_clip");
    }
    gl_.UseProgram(program_);
    enter_pass(gl_, {.pass = Pass::height});
    return {};
}

void ShadowPainter::clear(glm::ivec2 corner, glm::ivec2 size) const {
    gl_.Scissor(corner.x, corner.y, size.x, size.y);
    clear_height(gl_);
}

void ShadowPainter::draw(Range corners, const ToClip& to_clip, glm::ivec2 corner, glm::ivec2 size,
                         RenderStats& stats) const {
    if (corners.count == 0) return;
    gl_.Viewport(corner.x, corner.y, size.x, size.y);
    gl_.Uniform4fv(to_clip_, sizeof to_clip / sizeof(glm::vec4), &to_clip.matrix[0].x);
    gl_.DrawArrays(GL_TRIANGLES, static_cast<GLint>(corners.first), static_cast<GLsizei>(corners.count));
    ++stats.draw_calls;
}

}  // namespace laige
