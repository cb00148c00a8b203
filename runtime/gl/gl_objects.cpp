#include "gl/gl_objects.hpp"

#include <array>
#include <cstdint>

namespace laige {
namespace {

constexpr std::array<GLenum, 2> limits{GL_TEXTURE_MIN_LOD, GL_TEXTURE_MAX_LOD};

/// Of an object's address, in pieces that a float holds exactly.
std::array<float, 2> mark_of(const void* object) {
    const auto address = std::uint64_t{reinterpret_cast<std::uintptr_t>(object)};
    return {static_cast<float>(address & 0xFFFFFF), static_cast<float>(address >> 24 & 0xFFFFFF)};
}

}  // namespace

GlObjects::GlObjects(const GlApi& functions) : gl_(functions) {
    for (std::size_t index = 0; index < limits.size(); ++index)
        gl_.SamplerParameterf(mark_, limits[index], mark_of(this)[index]);
}

bool GlObjects::own_context_is_current() const {
    if (gl_.IsSampler(mark_) == GL_FALSE) return false;
    std::array<float, 2> found{};
    for (std::size_t index = 0; index < limits.size(); ++index)
        gl_.GetSamplerParameterfv(mark_, limits[index], &found[index]);
    return found == mark_of(this);
}

void GlObjects::delete_texture(GLuint name) {
    std::erase(textures_, name);
    gl_.DeleteTextures(1, &name);
}

void GlObjects::delete_program(GLuint name) {
    if (name == 0) return;
    std::erase(programs_, name);
    gl_.DeleteProgram(name);
}

GlObjects::~GlObjects() {
    if (!own_context_is_current()) return;
    const auto count = [](const std::vector<GLuint>& names) { return static_cast<GLsizei>(names.size()); };
    for (const GLuint program : programs_) gl_.DeleteProgram(program);
    gl_.DeleteFramebuffers(count(framebuffers_), framebuffers_.data());
    gl_.DeleteVertexArrays(count(vertex_arrays_), vertex_arrays_.data());
    gl_.DeleteSamplers(count(samplers_), samplers_.data());
    gl_.DeleteTextures(count(textures_), textures_.data());
    gl_.DeleteBuffers(count(buffers_), buffers_.data());
}

}  // namespace laige
