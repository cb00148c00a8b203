#pragma once

#include <array>
#include <cstdint>
#include <string>

#include <glm/mat2x2.hpp>

#include "gl/data_texture.hpp"
#include "gl/light_pass.hpp"

// What the shaders of light and this code must agree on.
namespace laige::light_shaders {

/// As uniforms.glsl reads them.
struct Uniforms {
    glm::mat2 pixel_to_ground;
    glm::vec2 first_ground;
    glm::vec2 ray;
    glm::vec2 right_normal;
    glm::vec2 left_normal;
    glm::vec2 steps_nearer;
    float zoom;
    float steps_per_texel;
    glm::vec3 ambient;
    float shadow_strength;
    glm::vec3 sun_colour;
    float tiles_per_step;
    glm::vec2 towards_sun;
    glm::vec2 sun_lift;
    glm::vec4 to_sun_map;
    glm::vec2 lists_corner;
    glm::vec2 lists_size;
    float lists_per_tile;
    float fog_elsewhere;
    glm::vec2 to_lamp_maps;
    glm::vec2 fog_middle;
    glm::vec2 fog_reach;
    glm::vec2 to_fog;
    glm::vec2 to_samples;
    glm::vec4 sun_bias;
};

/// The bits of a program's features. model.frag and light.glsl say what each means.
inline constexpr std::uint32_t sun = 1;
inline constexpr std::uint32_t lamps = 2;
inline constexpr std::uint32_t fog = 4;
inline constexpr std::uint32_t masks = 8;
inline constexpr std::uint32_t patched = LightPass::patched;
inline constexpr std::uint32_t boxes = 32;
/// For the samples' program alone.
inline constexpr std::uint32_t texel_patches = 64;

inline constexpr std::array<std::pair<const char*, Unit>, 7> textures{{{"laige_art", Unit::art},
                                                                       {"laige_sun_map", Unit::sun_map},
                                                                       {"laige_lamp_maps", Unit::lamp_maps},
                                                                       {"laige_lamp_lists", Unit::lamp_lists},
                                                                       {"laige_fog", Unit::fog},
                                                                       {"laige_patches", Unit::patches},
                                                                       {"laige_samples", Unit::samples}}};

/// For a quad's program.
LightSources sources_of(std::uint32_t features);

/// The whole vertex and fragment shaders that light the samples of patches.
std::array<std::string, 2> samples_sources(const GlApi& gl, std::uint32_t features);

/// The program must be current.
LightLocations set_up(const GlApi& gl, GLuint program);
void set_uniforms(const GlApi& gl, LightLocations locations, const Uniforms& uniforms, std::size_t first_patch);

}  // namespace laige::light_shaders
