#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "frame/passes.hpp"
#include "gl/gl_objects.hpp"
#include "laige/draw_list.hpp"

namespace laige {

/// A batch that multiplies takes none, since it only darkens pixels that are lit already.
inline bool takes_light(const Batch& batch) {
    return draws_art(batch.pass) && !batch.on_screen && batch.blend != Blend::multiply;
}

/// GLSL for light. Each text is put after the part of a quad's shaders that has its name.
struct LightSources {
    std::string constants;
    std::string varyings;
    std::string vertex;
    std::string fragment;
};

struct LightLocations {
    GLint uniforms = -1;
    GLint first_patch = -1;
};

/// What the renderer asks of light. The calls are virtual so that a game without light links none of runtime/light.
class LightPass {
public:
    /// Features are a number below 2 to this power.
    static constexpr int feature_bits = 6;
    /// The feature of a batch that finds its light by its pixels' places alone.
    static constexpr std::uint32_t patched = 16;

    virtual ~LightPass() = default;

    /// Comes first in a frame. After it, each of the list's batches has features that its program needs.
    virtual void follow(const Pack& pack, const DrawList& list) = 0;
    virtual std::uint32_t features_of(std::size_t batch) const = 0;

    virtual LightSources sources_of(std::uint32_t features) const = 0;
    /// For the current program: once after it is linked, and then for each batch that it draws.
    virtual LightLocations set_up(GLuint program) const = 0;
    virtual void use(LightLocations locations, std::size_t batch) const = 0;

    /// Draws what the batches will read, and borrows texture units. It changes the viewport and the vertex array.
    /// `end` must follow, also after a failure.
    virtual Result<> begin(const DrawList& list, glm::ivec2 origin, RenderStats& stats) = 0;
    virtual void end() = 0;

    /// Lets go of the pack.
    virtual void forget_pack() = 0;
};

/// How a list's light leads the renderer to its pass.
struct LightList {
    std::unique_ptr<LightPass> (*make_pass)(GlObjects& objects) = nullptr;
};

}  // namespace laige
