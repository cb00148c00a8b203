#include "light/gl/gpu_patches.hpp"

#include <bit>

#include "gl/gl_state.hpp"
#include "gl/program_linking.hpp"

namespace laige {

Result<> GpuPatches::upload(const Patches& patches, RenderStats& stats) {
    const std::array parts{std::as_bytes(patches.boxes()), std::as_bytes(patches.entries()),
                           std::as_bytes(patches.used_bands()), std::as_bytes(patches.sheet().strips())};
    return tables_.next().replace(Unit::patches, parts).map([&](std::size_t bytes) { stats.bytes_uploaded += bytes; });
}

Result<> GpuPatches::use_program(std::uint32_t features) {
    if (program_ != 0 && features == features_) {
        gl_.UseProgram(program_);
        return {};
    }
    objects_.delete_program(std::exchange(program_, 0));
    const GLuint program = objects_.program();
    const auto [vertex, fragment] = light_shaders::samples_sources(gl_, features);
    auto linked = link_program(gl_, program, vertex, fragment);
    if (!linked) {
        objects_.delete_program(program);
        return linked;
    }
    gl_.UseProgram(program_ = program);
    features_ = features;
    locations_ = light_shaders::set_up(gl_, program);
    gl_.Uniform1i(gl_.GetUniformLocation(program, "laige_frames"), static_cast<GLint>(Unit::frames));
    return {};
}

Result<> GpuPatches::draw(const Patches& patches, std::uint32_t features, light_shaders::Uniforms& uniforms,
                          RenderStats& stats) {
    if (auto uploaded = upload(patches, stats); !uploaded) return uploaded;
    const auto width = static_cast<unsigned>(patches.sheet().strips_across() * SampleSheet::strip_samples);
    const std::size_t bands = patches.used_bands().size();
    gl_.ActiveTexture(GL_TEXTURE0 + index_of(Unit::samples));
    samples_.bind();
    if (auto grown = samples_.reserve({std::bit_ceil(width), SampleSheet::rows}); !grown) return fail(grown.error());
    const glm::ivec2 size = samples_.size();
    uniforms.to_samples = 1.0F / glm::vec2(size);
    if (bands == 0) return {};
    return use_program(features).map([&] {
        light_shaders::set_uniforms(gl_, locations_, uniforms,
                                    texel_of_entry(patches, patches.entries().size()) + bands);
        samples_.draw_into();
        gl_.Viewport(0, 0, size.x, size.y);
        gl_.Scissor(0, 0, size.x, size.y);
        enter_pass(gl_, {.opaque = true});
        gl_.BindVertexArray(vertex_array_);
        gl_.DrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(6 * bands));
        ++stats.draw_calls;
    });
}

}  // namespace laige
