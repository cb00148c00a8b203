#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "gl/gl_objects.hpp"
#include "laige/draw_list.hpp"

namespace laige {

/// What the renderer asks of light. The calls are virtual so that a game without light links none of runtime/light.
class LightPass {
public:
    /// Its features are a number below 2 to this power.
    static constexpr int feature_bits = 4;

    virtual ~LightPass() = default;

    /// Comes first in a frame. It may add to the features, and never takes one away, so programs are seldom linked.
    virtual void follow(const Pack& pack, const DrawList& list) = 0;
    virtual std::uint32_t features() const = 0;

    /// For a program that has the present features: what follows its constants, its varyings and each stage's own text.
    virtual void define_constants(std::string& source) const = 0;
    virtual const char* varyings() const = 0;
    virtual const char* source(bool vertex) const = 0;
    /// For the current program: once after it is linked, and then whenever it is used.
    virtual GLint set_up(GLuint program) const = 0;
    virtual void use(GLint uniforms) const = 0;

    /// Draws the shadows that have changed, and borrows texture units. It changes the viewport and the vertex array.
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
