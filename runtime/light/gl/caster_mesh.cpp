#include "light/gl/caster_mesh.hpp"

#include <array>

namespace laige {
namespace {

/// Casters overlap by this many tiles, so that no light passes where one's corner is on another's edge.
constexpr double overlap = 1.0 / 1024;

}  // namespace

CasterMesh::CasterMesh(GlObjects& objects)
    : gl_(objects.gl()), vertex_array_(objects.vertex_array()), buffer_(objects.buffer()) {
    bind();
    gl_.BindBuffer(GL_ARRAY_BUFFER, buffer_);
    gl_.EnableVertexAttribArray(0);
    gl_.VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(glm::vec4), nullptr);
    gl_.BindVertexArray(0);
}

void CasterMesh::add(const Caster& caster, glm::dvec3 origin, glm::ivec3 towards) {
    const glm::vec2 low = glm::dvec2(caster.low) - glm::dvec2(origin) - overlap;
    const glm::vec2 high = glm::dvec2(caster.high) - glm::dvec2(origin) + overlap;
    // The corners, in the order of a slope's rises.
    const std::array<glm::vec2, 4> round{{low, {high.x, low.y}, high, {low.x, high.y}}};
    const auto top = [&](int corner) {
        return glm::vec4(round[corner & 3], caster.top - origin.z + caster.slope.rises[corner & 3],
                         caster.slope.highest());
    };
    const auto foot = [&](int corner) { return glm::vec4(round[corner & 3], caster.shows_from - origin.z, 0); };
    const auto add_quad = [this](glm::vec4 a, glm::vec4 b, glm::vec4 c, glm::vec4 d) {
        corners_.insert(corners_.end(), {a, b, c, a, c, d});
    };

    const int first = Facets(caster.slope).begin()->without == 3 ? 1 : 0;
    add_quad(top(first), top(first + 1), top(first + 2), top(first + 3));
    if (caster.shows_from >= caster.highest()) return;
    if (towards.z < 0) add_quad(foot(0), foot(1), foot(2), foot(3));
    const std::array faces_light{towards.y < 0, towards.x > 0, towards.y > 0, towards.x < 0};
    for (int side = 0; side < 4; ++side) {
        if (faces_light[side]) add_quad(foot(side), foot(side + 1), top(side + 1), top(side));
    }
}

std::size_t CasterMesh::upload() const {
    const std::size_t bytes = corners_.size() * sizeof(glm::vec4);
    gl_.BindBuffer(GL_ARRAY_BUFFER, buffer_);
    gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes), corners_.data(), GL_STREAM_DRAW);
    return bytes;
}

}  // namespace laige
