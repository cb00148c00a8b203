#include "gl/quad_program.hpp"

#include <array>
#include <cmath>

#include "frame/block_cover.hpp"
#include "frame/geometry.hpp"
#include "frame/heights.hpp"
#include "gl/height_map_table.hpp"
#include "gl/mipmaps.hpp"
#include "gl/program_linking.hpp"
#include "internal/seams.hpp"
#include "internal/turns.hpp"
#include "shader_sources.hpp"
#include "world/sprite_art.hpp"

namespace laige {
namespace {

/// As quad.vert reads them.
struct Uniforms {
    glm::mat2 ground;
    glm::mat2 drop_per_pixel;
    glm::vec2 drop_per_tile;
    glm::vec2 drop_of_unseen;
    glm::vec2 fold_per_pixel;
    float inset_share;
    float step;
    glm::vec2 view_corner;
    glm::vec2 to_clip;
    glm::vec2 anchor;
    float zoom;
    float tiles_per_flat_texel;
    glm::vec2 to_texture;
    float baked_frames;
    float white_frame;
    float is_nearest;
    float picture_lattice;
    glm::vec2 return_per_tile;
    glm::mat2 to_ground;
    glm::vec2 shade_per_rise;
    glm::vec2 half_tile;
};

constexpr std::uint32_t texel_of(std::size_t offset) {
    return static_cast<std::uint32_t>(offset / DataTexture::texel_size);
}

constexpr std::array constants{
    Constant{"SHAPE_CARD", index_of(Shape::card)},
    Constant{"SHAPE_FLAT", index_of(Shape::flat)},
    Constant{"SHAPE_BLOCK", index_of(Shape::block)},
    Constant{"SHAPE_BUILDING", index_of(Shape::building)},
    Constant{"SHAPE_TOP", index_of(Shape::top)},
    Constant{"SHAPE_LEFT_WALL", index_of(Shape::left_wall)},
    Constant{"SHAPE_SHIFT", Instance::shape_shift},
    Constant{"SHAPE_MASK", Instance::shape_mask, "u"},
    Constant{"FRAME_MASK", Instance::frame_mask, "u"},
    Constant{"BLEND_SHIFT", Instance::blend_shift},
    Constant{"BLEND_MASK", Instance::blend_mask, "u"},
    Constant{"BLEND_ALPHA", index_of(Blend::alpha)},
    Constant{"BLEND_ADDITIVE", index_of(Blend::additive)},
    Constant{"SHARP_OUTLINE", Instance::sharp_outline, "u"},
    Constant{"UNTEXTURED", Instance::untextured, "u"},
    Constant{"ABSOLUTE", Instance::absolute, "u"},
    Constant{"WIDTH_SHIFT", DataTexture::width_shift},
    Constant{"FRAME_TEXELS", texel_of(sizeof(GpuFrame))},
    Constant{"OUTLINE_TEXEL", texel_of(offsetof(GpuFrame, outline))},
    Constant{"FOOTPRINT_TEXEL", texel_of(offsetof(GpuFrame, footprint))},
    Constant{"BLOCK_TEXEL", texel_of(offsetof(GpuFrame, block_top))},
    Constant{"LATTICE_POINTS", static_cast<std::uint32_t>(lattice_points), ".0"},
    Constant{"RAGGED_SHARE", static_cast<std::uint32_t>(ragged_share * 1000), "e-3"},
    Constant{"COVER_RANGE", BlockCover::range},
    Constant{"STOPS_PER_TILE", Stance::stops_per_tile, ".0"},
    Constant{"OPAQUE_ALPHA", opaque_alpha, ".0"},
    Constant{"FULL_CLEARANCE", full_clearance},
    Constant{"NO_GRADIENT", -height_map_table::no_gradient, ".0"},
    Constant{"DEPTH_RANGE", static_cast<std::uint32_t>(depth_range), ".0"},
    Constant{"FACE_EDGE_DOUBT", static_cast<std::uint32_t>(face_edge_doubt * 1000), "e-3"},
};

/// What a slope's colour gains for each step that it rises along x and y. As for walls, the light comes from the upper
/// left of the screen.
glm::dvec2 shade_per_rise(const Projection& projection, double relief) {
    constexpr glm::dvec2 at_first_turn(0.17, 0.09);
    return turned(at_first_turn, -projection.turn()) * (relief * 2 * projection.step() / projection.tile_size().y);
}

std::string preamble_of(const GlApi& gl, const Variant& variant, const MaterialRecord* material) {
    std::string text = glsl_version(gl);
    const auto define = [&](const Constant& constant) { laige::define(constant, text); };
    for (const Constant& constant : constants) define(constant);
    using enum Variant::Kind;
    const auto is = [&](auto... kinds) { return ((variant.kind == kinds) || ...); };
    if (is(opaque)) define({"OPAQUE", 1});
    if (is(folded, solid_height, card_height, faded_height, silhouette) || (is(order, covered) && variant.behind_veil))
        define({"FOLDED", 1});
    if (is(solid_height, faded_height, order)) define({"CUTOFF", 100 * opaque_alpha / 255, "e-2"});
    if (is(card_height)) define({"CUTOFF", 50, "e-2"});
    if (is(faded_height)) define({"FADED", 1});
    if (is(silhouette, covered)) define({"SILHOUETTE", 1});
    if (is(order, covered)) define({"ORDER", 1});
    if (variant.height_maps) define({"HEIGHT_MAPS", 1});
    if (variant.behind_veil) define({"BEHIND_VEIL", 1});
    if (variant.step == BlendStep::backing) define({"BACKING", 1});
    if (variant.step == BlendStep::multiply) define({"MULTIPLY", 1});
    if (variant.smooth) define({"SMOOTH", 1});
    if (variant.sharp) define({"SHARP", 1});
    if (material) define({"MARGIN", material->margin, ".0"});
    return text;
}

/// It goes last, so that none of its names or macros reaches laige's own code, and its lines are numbered as the
/// user's.
std::string source_of(const PackTables& tables, const MaterialRecord& material) {
    std::string text = "uniform float seconds;\n";
    for (const ParameterRecord& parameter : slice(tables.parameters, material.parameters)) {
        text += parameter.size == 1 ? "uniform float " : "uniform vec" + std::to_string(parameter.size) + " ";
        text.append(tables.text(parameter.name)).append(";\n");
    }
    return text.append("#line 1\n").append(tables.text(material.source));
}

std::string source_of(bool vertex, const std::string& preamble, const LightSources& light) {
    std::string source = preamble + light.constants;
    source.append("#define LAIGE_VARYING ").append(vertex ? "out\n" : "in\n");
    source.append(shader_sources::tables).append(shader_sources::varyings).append(light.varyings);
    return source.append(vertex ? shader_sources::vertex + light.vertex : shader_sources::fragment + light.fragment);
}

}  // namespace

Variant Variant::of(const DrawList& list, const Batch& batch, BlendStep step, const LightPass* light) {
    const bool lit = list.light != nullptr && takes_light(batch);
    const std::uint32_t features = lit ? light->features_of(&batch - list.batches.data()) : 0;
    // Without patches, light needs each pixel's height.
    Variant variant{batch.folded || (lit && (features & LightPass::patched) == 0) ? Kind::folded : Kind::planar};
    variant.light = lit ? light : nullptr;
    variant.light_features = features;
    if (batch.opaque) variant.kind = Kind::opaque;
    for (const auto& [pass, kind] : {std::pair(Pass::height, Kind::solid_height),
                                     {Pass::card_height, Kind::card_height},
                                     {Pass::veil, Kind::faded_height},
                                     {Pass::faded_height, Kind::faded_height},
                                     {Pass::silhouette, Kind::silhouette},
                                     {Pass::order, Kind::order},
                                     {Pass::covered, Kind::covered}}) {
        if (batch.pass == pass) variant.kind = kind;
    }
    variant.height_maps = batch.height_maps;
    variant.behind_veil = batch.behind_veil || (batch.pass >= Pass::order && batch.folded);
    const double zoom = list.camera.zoom;
    // A sprite on the screen has no zoom to say that it is shrunk.
    variant.smooth = zoom < 1 || batch.on_screen || list.tables->textures[batch.texture].filter == Filter::linear;
    // At a whole zoom the lattice keeps samples off the edges of texels, and enlarged linear art has grown to overlap.
    variant.sharp = batch.sharp && (variant.smooth ? zoom < 1 : zoom != std::floor(zoom));
    variant.material = batch.material;
    variant.step = step;
    return variant;
}

Result<> QuadProgram::link(GlObjects& objects, const PackTables& tables, const Variant& variant) {
    const GlApi& gl = objects.gl();
    const MaterialRecord* material =
        variant.material == none<MaterialId> ? nullptr : &tables.materials[index_of(variant.material)];
    program_ = objects.program();
    light_ = variant.light;
    const LightSources light = light_ ? light_->sources_of(variant.light_features) : LightSources();
    const std::string preamble = preamble_of(gl, variant, material);
    if (const auto built =
            link_program(gl, program_, source_of(true, preamble, light),
                         source_of(false, preamble, light) + (material ? source_of(tables, *material) : ""));
        !built) {
        unlink(objects);
        if (!material)
            return fail(ErrorCode::unsupported, "the driver refused laige's shaders: " + built.error().message);
        return fail(ErrorCode::invalid, "material '" + std::string(tables.text(material->name)) +
                                            "' does not compile: " + built.error().message);
    }
    uniforms_ = gl.GetUniformLocation(program_, "laige_uniforms");
    seconds_ = gl.GetUniformLocation(program_, "seconds");
    if (material) parameters_ = material->parameters;
    for (const ParameterRecord& parameter : slice(tables.parameters, parameters_))
        parameter_locations_.push_back(
            gl.GetUniformLocation(program_, std::string(tables.text(parameter.name)).c_str()));
    gl.UseProgram(program_);
    for (const auto& [name, unit] : {std::pair("laige_atlas", Unit::atlas),
                                     {"laige_frames", Unit::frames},
                                     {"laige_quads", Unit::quads},
                                     {"laige_parts", Unit::parts},
                                     {"laige_veil", Unit::veil}})
        gl.Uniform1i(gl.GetUniformLocation(program_, name), static_cast<GLint>(unit));
    if (light_) light_locations_ = light_->set_up(program_);
    gl.UseProgram(0);
    return {};
}

void QuadProgram::unlink(GlObjects& objects) {
    objects.delete_program(program_);
    *this = {};
}

void QuadProgram::use(const GlApi& gl, const DrawList& list, const GpuAtlas& atlas, std::size_t texture) const {
    const Projection& projection = list.projection;
    const HeightModel heights(projection);
    const Uniforms uniforms{{glm::vec2(projection.axis_x()), glm::vec2(projection.axis_y())},
                            glm::mat2(heights.drop_per_pixel),
                            heights.drop_per_tile,
                            heights.drop_of_unseen,
                            heights.fold_per_pixel,
                            static_cast<float>(inset_share(projection)),
                            static_cast<float>(projection.step()),
                            sampled_corner(list),
                            glm::vec2(2, -2) / glm::vec2(list.camera.viewport),
                            list.anchor,
                            static_cast<float>(list.camera.zoom),
                            static_cast<float>(1 / flat_texels_per_tile(projection)),
                            1.0F / atlas.layer_size(texture),
                            static_cast<float>(list.tables->frames.size()),
                            static_cast<float>(atlas.white_frame(texture)),
                            list.tables->textures[texture].filter == Filter::nearest ? 1.0F : 0.0F,
                            static_cast<float>(picture_lattice(list.camera.zoom)),
                            heights.return_per_tile,
                            {glm::vec2(projection.to_ground({1, 0})), glm::vec2(projection.to_ground({0, 1}))},
                            shade_per_rise(projection, list.relief),
                            projection.tile_size() / 2.0};
    gl.UseProgram(program_);
    gl.Uniform4fv(uniforms_, sizeof uniforms / sizeof(glm::vec4), &uniforms.ground[0].x);

    const std::array setters{gl.Uniform1fv, gl.Uniform2fv, gl.Uniform3fv, gl.Uniform4fv};
    for (std::uint32_t index = parameters_.first; const GLint at : parameter_locations_) {
        setters[list.tables->parameters[index].size - 1](at, 1, &list.parameters[index].x);
        ++index;
    }
    gl.Uniform1f(seconds_, static_cast<float>(list.seconds));
}

}  // namespace laige
