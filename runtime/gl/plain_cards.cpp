#include "gl/plain_cards.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace laige {
namespace {

constexpr GLuint instances_unit = 2;
constexpr std::uint32_t quads_in_a_group = 256;

}  // namespace

PlainCards::PlainCards(const GladGLContext& gl, GLuint instances) : gl_(gl), instances_(instances) {
    std::vector<std::uint16_t> indices;
    for (std::uint32_t quad = 0; quad < quads_in_a_group; ++quad) {
        for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3})
            indices.push_back(static_cast<std::uint16_t>(4 * quad + corner));
    }
    gl.GenVertexArrays(1, &vertex_array_);
    gl.GenBuffers(1, &indices_);
    gl.BindVertexArray(vertex_array_);
    gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size() * sizeof(std::uint16_t)),
                  indices.data(), GL_STATIC_DRAW);
    gl.BindVertexArray(0);
    gl.GenTextures(1, &instance_texture_);
    gl.GenSamplers(1, &nearest_);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        gl.SamplerParameteri(nearest_, filter, GL_NEAREST);
    for (const GLenum side : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        gl.SamplerParameteri(nearest_, side, GL_CLAMP_TO_EDGE);
    GLint texels = 0;
    gl.GetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    most_instances_ = static_cast<std::size_t>(texels) / 2;
}

PlainCards::~PlainCards() {
    gl_.DeleteSamplers(1, &nearest_);
    gl_.DeleteTextures(1, &instance_texture_);
    gl_.DeleteBuffers(1, &indices_);
    gl_.DeleteVertexArrays(1, &vertex_array_);
}

Result<> PlainCards::link(const PackTables& tables) {
    if (auto linked = program_.link(tables, {.plain = true}); !linked) return linked;
    quads_uniform_ = program_.location("laige_quads");
    program_.set_sampler("laige_instances", instances_unit);
    return {};
}

bool PlainCards::can_draw(const DrawList& list, const Batch& batch) const {
    return batch.plain_cards && !batch.resident && batch.pass == Pass::colour && batch.material == none<MaterialId> &&
           list.tables->textures[batch.texture].filter == Filter::nearest &&
           list.camera.zoom == std::floor(list.camera.zoom) && list.instances.size() <= most_instances_;
}

void PlainCards::draw(const Batch& batch) const {
    const std::uint32_t group = std::min(batch.count, quads_in_a_group);
    gl_.ActiveTexture(GL_TEXTURE0 + instances_unit);
    gl_.BindTexture(GL_TEXTURE_BUFFER, instance_texture_);
    gl_.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, instances_);
    gl_.ActiveTexture(GL_TEXTURE0 + atlas_unit);
    gl_.BindSampler(atlas_unit, nearest_);
    gl_.BindVertexArray(vertex_array_);
    gl_.Uniform3i(quads_uniform_, static_cast<GLint>(batch.first), static_cast<GLint>(batch.first + batch.count - 1),
                  static_cast<GLint>(group));
    gl_.DrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(6 * group), GL_UNSIGNED_SHORT, nullptr,
                              static_cast<GLsizei>((batch.count + group - 1) / group));
    gl_.BindSampler(atlas_unit, 0);
}

}  // namespace laige
