#include "light/gl/light_shaders.hpp"

#include "frame/heights.hpp"
#include "gl/height_map_table.hpp"
#include "gl/program_linking.hpp"
#include "light/gl/art_table.hpp"
#include "light/gl/lamp_lists.hpp"
#include "light/gl/patch_maker.hpp"
#include "light_sources.hpp"

namespace laige::light_shaders {
namespace {

constexpr std::array constants{
    Constant{"LIT", 1},
    Constant{"PLANE", 0, ".0"},
    Constant{"CARD", 1, ".0"},
    Constant{"BOX", 2, ".0"},
    Constant{"MAPPED", 3, ".0"},
    Constant{"SKY", 4, ".0"},
    Constant{"FLOOR", 5, ".0"},
    Constant{"SHAPE_DECAL", index_of(Shape::decal)},
    Constant{"PAGE_SIZE", ResidentInstances::page_size},
    Constant{"NO_ROOF", static_cast<std::uint32_t>(limits::roof.high), ".0"},
    Constant{"ART_TEXELS", art_table::texels_per_frame},
    Constant{"IS_UNLIT", art_table::unlit_flag, "u"},
    Constant{"IS_BACKDROP", art_table::backdrop_flag, "u"},
    Constant{"IS_FLOOR", art_table::floor_flag, "u"},
    Constant{"IS_FACETED", art_table::faceted_flag, "u"},
    Constant{"CUBE_MARGIN", LampShadows::margin, ".0"},
    Constant{"LEAST_CUBE_SIDE", CubeSlots::least_side, ".0"},
    Constant{"NEAREST_PER_TILE", LampShadows::nearest_per_tile, ".0"},
    Constant{"GRAINS_PER_TILE", static_cast<std::uint32_t>(1 / PlacedLamp::grain), ".0"},
    Constant{"RADIUS_UNITS", LampLists::radius_units, ".0"},
    Constant{"STRIP_SAMPLES", SampleSheet::strip_samples},
    Constant{"SHEET_ROWS", SampleSheet::rows},
    Constant{"SPACING_UNITS", SampleSheet::spacing_units, ".0"},
    Constant{"CARD_FOOT", static_cast<std::uint32_t>(PatchMaker::card_foot * 1000), "e-3"},
    Constant{"STRIP_OF_TOP_ALONG_Y", index_of(StripKind::top_along_y)},
    Constant{"STRIP_ALONG_X", index_of(StripKind::along_x)},
    Constant{"STRIP_ALONG_Y", index_of(StripKind::along_y)},
    Constant{"STRIP_OF_CARD", index_of(StripKind::card)},
    Constant{"STRIP_OF_SKY", index_of(StripKind::sky)},
    Constant{"STRIP_OF_TEXELS", index_of(StripKind::texels)},
};

std::string definitions_of(std::uint32_t features) {
    std::string source;
    for (const Constant& constant : constants) define(constant, source);
    for (const Constant& feature : {Constant{"SUN", sun},
                                    {"LAMPS", lamps},
                                    {"FOG", fog},
                                    {"MASKS", masks},
                                    {"PATCHED", patched},
                                    {"BOXES", boxes},
                                    {"TEXEL_PATCHES", texel_patches}}) {
        if ((features & feature.value) != 0) define(feature, source);
    }
    // Only a patch that is one face needs no texels.
    if ((features & (masks | patched | boxes)) != patched) define({"LIT_BY_TEXELS", 1}, source);
    return source;
}

}  // namespace

LightSources sources_of(std::uint32_t features) {
    return {definitions_of(features), std::string(light_sources::uniforms) + light_sources::varyings,
            light_sources::vertex, std::string(light_sources::model) + light_sources::fragment};
}

std::array<std::string, 2> samples_sources(const GlApi& gl, std::uint32_t features) {
    std::string source = glsl_version(gl) + definitions_of(features);
    define({"WIDTH_SHIFT", DataTexture::width_shift}, source);
    define({"DEPTH_RANGE", static_cast<std::uint32_t>(depth_range), ".0"}, source);
    define({"NO_GRADIENT", -height_map_table::no_gradient, ".0"}, source);
    source.append(light_sources::tables).append(light_sources::uniforms);
    return {source + light_sources::samples_vertex, source + light_sources::model + light_sources::samples_fragment};
}

LightLocations set_up(const GlApi& gl, GLuint program) {
    for (const auto& [name, unit] : textures)
        gl.Uniform1i(gl.GetUniformLocation(program, name), static_cast<GLint>(unit));
    return {gl.GetUniformLocation(program, "laige_light"), gl.GetUniformLocation(program, "laige_first_patch")};
}

void set_uniforms(const GlApi& gl, LightLocations locations, const Uniforms& uniforms, std::size_t first_patch) {
    gl.Uniform4fv(locations.uniforms, sizeof uniforms / sizeof(glm::vec4), &uniforms.pixel_to_ground[0].x);
    gl.Uniform1i(locations.first_patch, static_cast<GLint>(first_patch));
}

}  // namespace laige::light_shaders
