#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "gl/blending.hpp"
#include "gl/gpu_atlas.hpp"
#include "laige/draw_list.hpp"
#include "laige/error.hpp"

namespace laige {

/// What a batch needs of the shaders. varyings.glsl says what each part means.
struct Variant {
    enum class Kind : std::uint8_t { opaque, planar, folded, solid_height, card_height };
    static constexpr std::size_t count_per_output = std::size_t{5} * 4;
    /// The outputs are the colour, and one for each step of multiplying.
    static constexpr std::size_t count_per_material = 3 * count_per_output;

    static Variant of(const DrawList& list, const Batch& batch, BlendStep step);

    std::size_t index() const {
        const std::size_t output = step <= BlendStep::screen ? 0 : index_of(step) - index_of(BlendStep::screen);
        return std::size_t{index_of(material) + 1} * count_per_material + output * count_per_output +
               std::size_t{index_of(kind)} * 4 + (smooth ? 2 : 0) + (sharp ? 1 : 0);
    }

    Kind kind = Kind::planar;
    bool smooth = false;
    bool sharp = false;
    MaterialId material = none<MaterialId>;
    BlendStep step = BlendStep::over;
};

/// One variant of the shaders.
class QuadProgram {
public:
    bool is_linked() const { return program_ != 0; }

    /// An error holds the material's name and the driver's message.
    Result<> link(GlObjects& objects, const PackTables& tables, const Variant& variant);

    void unlink(GlObjects& objects);

    /// Makes the program current, for batches of that texture.
    void use(const GlApi& gl, const DrawList& list, const GpuAtlas& atlas, std::size_t texture) const;

private:
    GLuint program_ = 0;
    GLint uniforms_ = -1;
    GLint seconds_ = -1;
    Range parameters_;
    std::vector<GLint> parameter_locations_;
};

}  // namespace laige
