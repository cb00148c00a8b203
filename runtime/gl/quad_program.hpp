#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "gl/blending.hpp"
#include "gl/gpu_atlas.hpp"
#include "gl/light_pass.hpp"
#include "laige/draw_list.hpp"
#include "laige/error.hpp"

namespace laige {

/// What a batch needs of the shaders. varyings.glsl says what each part means.
struct Variant {
    enum class Kind : std::uint8_t {
        opaque,
        planar,
        folded,
        solid_height,
        card_height,
        faded_height,
        silhouette,
        order,
        covered
    };

    static Variant of(const DrawList& list, const Batch& batch, BlendStep step, const LightPass* light);

    /// Equal for those that share a program, and below `first_with_material` for those that have no material.
    static constexpr std::uint32_t first_with_material = 1 << (11 + LightPass::feature_bits);
    std::uint32_t key() const {
        const std::uint32_t output = step <= BlendStep::screen ? 0 : index_of(step);
        const auto bit = [](bool set, std::uint32_t value) { return set ? value : 0; };
        const std::uint32_t lighting = light ? light_features << 1 | 1 : 0;
        return (index_of(material) + 1) * first_with_material | lighting << 10 | output << 8 | index_of(kind) << 4 |
               bit(smooth, 8) | bit(sharp, 4) | bit(height_maps, 2) | bit(behind_veil, 1);
    }

    Kind kind = Kind::planar;
    bool smooth = false;
    bool sharp = false;
    MaterialId material = none<MaterialId>;
    BlendStep step = BlendStep::over;
    bool height_maps = false;
    bool behind_veil = false;
    const LightPass* light = nullptr;  ///< It must outlive the program's use.
    std::uint32_t light_features = 0;
};

/// One variant of the shaders.
class QuadProgram {
public:
    /// An error holds the material's name and the driver's message.
    Result<> link(GlObjects& objects, const PackTables& tables, const Variant& variant);

    void unlink(GlObjects& objects);

    /// Makes the program current, for batches of that texture.
    void use(const GlApi& gl, const DrawList& list, const GpuAtlas& atlas, std::size_t texture) const;

    /// It must be current. Does nothing unless it is lit.
    void light(std::size_t batch) const {
        if (light_) light_->use(light_locations_, batch);
    }

private:
    GLuint program_ = 0;
    GLint uniforms_ = -1;
    GLint seconds_ = -1;
    const LightPass* light_ = nullptr;
    LightLocations light_locations_;
    Range parameters_;
    std::vector<GLint> parameter_locations_;
};

}  // namespace laige
