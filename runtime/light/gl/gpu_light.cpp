#include "light/gl/gpu_light.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <glm/mat2x2.hpp>

#include "frame/geometry.hpp"
#include "gl/gl_state.hpp"
#include "gl/program_linking.hpp"
#include "light/gl/art_table.hpp"
#include "light/gl/gpu_fog.hpp"
#include "light/gl/lamp_lists.hpp"
#include "light/gl/sun_shadows.hpp"
#include "light_sources.hpp"

namespace laige {
namespace {

/// As light.frag reads them.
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
    glm::vec4 to_fog;
};

constexpr std::array constants{
    Constant{"LIT", 1},
    Constant{"PLANE", 0, ".0"},
    Constant{"CARD", 1, ".0"},
    Constant{"BOX", 2, ".0"},
    Constant{"MAPPED", 3, ".0"},
    Constant{"SKY", 4, ".0"},
    Constant{"UNLIT", 8, ".0"},
    Constant{"SHAPE_DECAL", index_of(Shape::decal)},
    Constant{"NO_ROOF", static_cast<std::uint32_t>(limits::roof.high), ".0"},
    Constant{"ART_TEXELS", art_table::texels_per_frame},
    Constant{"IS_UNLIT", art_table::is_unlit, "u"},
    Constant{"IS_BACKDROP", art_table::is_backdrop, "u"},
    Constant{"GRADIENT_UNITS", art_table::gradient_units, ".0"},
    Constant{"NO_GRADIENT", art_table::no_gradient, "u"},
    Constant{"CUBE_MARGIN", LampShadows::margin, ".0"},
    Constant{"LEAST_CUBE_SIDE", CubeSlots::least_side, ".0"},
    Constant{"NEAREST_PER_TILE", LampShadows::nearest_per_tile, ".0"},
    Constant{"GRAINS_PER_TILE", static_cast<std::uint32_t>(1 / PlacedLamp::grain), ".0"},
    Constant{"RADIUS_UNITS", LampLists::radius_units, ".0"},
};

enum class Feature : std::uint8_t { sun, lamps, fog, masks };
constexpr std::array<const char*, LightPass::feature_bits> feature_names{"SUN", "LAMPS", "FOG", "MASKS"};

constexpr std::array<std::pair<const char*, Unit>, 5> textures{{{"laige_art", Unit::art},
                                                                {"laige_sun_map", Unit::sun_map},
                                                                {"laige_lamp_maps", Unit::lamp_maps},
                                                                {"laige_lamp_lists", Unit::lamp_lists},
                                                                {"laige_fog", Unit::fog}}};

const FrameLights& light_of(const DrawList& list) {
    return static_cast<const FrameLights&>(*list.light);
}

class GpuLight final : public LightPass {
public:
    explicit GpuLight(GlObjects& objects) : objects_(objects) {
        for (const GLuint sampler : {smooth_, comparing_}) {
            for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
                gl_.SamplerParameteri(sampler, filter, GL_LINEAR);
            for (const GLenum side : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
                gl_.SamplerParameteri(sampler, side, GL_CLAMP_TO_EDGE);
        }
        gl_.SamplerParameteri(comparing_, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }

    void follow(const Pack& pack, const DrawList& list) override {
        const FrameLights& light = light_of(list);
        if (pack_ != pack) {
            pack_ = pack;
            has_art_ = false;
            const auto is_masked = [](const UnlitRecord& unlit) { return unlit.mask != no_index; };
            need(Feature::masks, std::ranges::any_of(pack.tables().unlit, is_masked));
        }
        need(Feature::sun, light.has_sun());
        need(Feature::lamps, light.may_have_lamps);
        need(Feature::fog, light.fog != nullptr);
    }

    std::uint32_t features() const override { return features_; }

    void define_constants(std::string& source) const override {
        for (const Constant& constant : constants) define(constant, source);
        for (std::size_t bit = 0; bit < feature_names.size(); ++bit) {
            if (has(static_cast<Feature>(bit))) define({feature_names[bit], 1}, source);
        }
    }

    const char* varyings() const override { return light_sources::varyings; }
    const char* source(bool vertex) const override { return vertex ? light_sources::vertex : light_sources::fragment; }

    GLint set_up(GLuint program) const override {
        for (const auto& [name, unit] : textures)
            gl_.Uniform1i(gl_.GetUniformLocation(program, name), static_cast<GLint>(unit));
        return gl_.GetUniformLocation(program, "laige_light");
    }

    void use(GLint uniforms) const override {
        gl_.Uniform4fv(uniforms, sizeof uniforms_ / sizeof(glm::vec4), &uniforms_.pixel_to_ground[0].x);
    }

    Result<> begin(const DrawList& list, glm::ivec2 origin, RenderStats& stats) override {
        for (std::size_t index = 0; index < textures.size(); ++index)
            borrowed_[index].emplace(gl_, textures[index].second);
        stats.texture_binds += textures.size();
        const FrameLights& light = light_of(list);
        describe_view(list, origin);
        uniforms_.ambient = share_of(light.ambient);
        uniforms_.sun_colour = share_of(light.sun.colour);
        uniforms_.shadow_strength = light.shadow_strength;
        uniforms_.tiles_per_step = static_cast<float>(light.tiles_per_step);
        return upload_art(stats)
            .and_then([&] { return has(Feature::sun) ? begin_sun(list, light, stats) : Result<>(); })
            .and_then([&] { return has(Feature::lamps) ? begin_lamps(list, light, stats) : Result<>(); })
            .and_then([&] { return has(Feature::fog) ? begin_fog(list, light, stats) : Result<>(); });
    }

    void end() override {
        for (std::optional<BorrowedUnit>& unit : borrowed_) unit.reset();
    }

    void forget_pack() override { pack_.reset(); }

private:
    bool has(Feature feature) const { return (features_ >> index_of(feature) & 1) != 0; }
    void need(Feature feature, bool needed) { features_ |= (needed ? 1U : 0U) << index_of(feature); }

    void activate(Unit unit, GLuint sampler) const {
        gl_.ActiveTexture(GL_TEXTURE0 + index_of(unit));
        gl_.BindSampler(index_of(unit), sampler);
    }

    void describe_view(const DrawList& list, glm::ivec2 origin) {
        const Projection& projection = list.projection;
        const double zoom = list.camera.zoom;
        const glm::dvec2 first_pixel(-origin.x, origin.y + list.camera.viewport.y);
        const glm::dvec2 facing = glm::sign(projection.ray());
        const bool is_odd_turn = projection.turn() % 2 != 0;
        uniforms_.pixel_to_ground =
            glm::dmat2(projection.to_ground({1 / zoom, 0}), projection.to_ground({0, -1 / zoom}));
        uniforms_.first_ground = projection.to_ground((sampled_corner(list) + first_pixel) / zoom);
        uniforms_.ray = projection.ray();
        (is_odd_turn ? uniforms_.left_normal : uniforms_.right_normal) = {facing.x, 0};
        (is_odd_turn ? uniforms_.right_normal : uniforms_.left_normal) = {0, facing.y};
        uniforms_.steps_nearer = glm::dvec2(projection.axis_x().y, projection.axis_y().y) / projection.step();
        uniforms_.zoom = static_cast<float>(zoom);
        uniforms_.steps_per_texel = static_cast<float>(1 / projection.step());
    }

    Result<> upload_art(RenderStats& stats) {
        art_.bind(Unit::art);
        if (has_art_ || !pack_) return {};
        return art_table::upload(*pack_, art_).map([&](std::size_t bytes) {
            stats.bytes_uploaded += bytes;
            has_art_ = true;
        });
    }

    Result<> begin_sun(const DrawList& list, const FrameLights& light, RenderStats& stats) {
        activate(Unit::sun_map, comparing_);
        sun_.bind();
        return sun_.update(list, light, painter_, stats).map([&] {
            uniforms_.towards_sun = light.sun.towards;
            uniforms_.sun_lift = sun_.tiles_per_texel() * 1.1;
            uniforms_.to_sun_map = sun_.to_map(list.anchor);
        });
    }

    Result<> begin_lamps(const DrawList& list, const FrameLights& light, RenderStats& stats) {
        activate(Unit::lamp_maps, comparing_);
        lamp_shadows_.bind();
        if (auto drawn = lamp_shadows_.update(light, painter_, stats); !drawn) return drawn;
        lists_.build(light.lamps, lamp_shadows_);
        uniforms_.lists_corner = lists_.corner() - glm::dvec2(list.anchor);
        uniforms_.lists_size = lists_.size();
        uniforms_.lists_per_tile = static_cast<float>(1 / lists_.side());
        uniforms_.to_lamp_maps = 1.0F / glm::vec2(lamp_shadows_.size());
        DataTexture& texture = list_textures_[++frame_ % list_textures_.size()];
        return texture.replace(Unit::lamp_lists, std::as_bytes(lists_.texels())).map([&](std::size_t bytes) {
            stats.bytes_uploaded += bytes;
        });
    }

    Result<> begin_fog(const DrawList& list, const FrameLights& light, RenderStats& stats) {
        const Fog clear;
        const Fog& fog = light.fog ? *light.fog : clear;
        const glm::dvec2 size = fog.stored().size;
        uniforms_.fog_elsewhere = static_cast<float>(fog.elsewhere()) / fog_seen;
        uniforms_.fog_middle = glm::dvec2(fog.stored().corner - list.anchor) + size / 2.0;
        uniforms_.fog_reach = fog.levels().empty() ? glm::dvec2(0) : size / 2.0 + 0.5;
        uniforms_.to_fog = {1.0 / glm::max(size, 1.0), 0, 0};
        activate(Unit::fog, smooth_);
        return fog_.update(fog, list.resident.world).map([&](std::size_t bytes) { stats.bytes_uploaded += bytes; });
    }

    GlObjects& objects_;
    const GlApi& gl_ = objects_.gl();
    GLuint smooth_ = objects_.sampler();
    GLuint comparing_ = objects_.sampler();
    std::array<std::optional<BorrowedUnit>, textures.size()> borrowed_;
    std::uint32_t features_ = 0;
    Uniforms uniforms_{};

    std::optional<Pack> pack_;
    DataTexture art_{objects_};
    bool has_art_ = false;
    ShadowPainter painter_{objects_};
    SunShadows sun_{objects_};
    LampShadows lamp_shadows_{objects_};
    LampLists lists_;
    /// Written by turns, so that no write waits for an earlier frame.
    std::array<DataTexture, 3> list_textures_{DataTexture(objects_), DataTexture(objects_), DataTexture(objects_)};
    std::size_t frame_ = 0;
    GpuFog fog_{objects_};
};

}  // namespace

std::unique_ptr<LightPass> make_gpu_light(GlObjects& objects) {
    return std::make_unique<GpuLight>(objects);
}

}  // namespace laige
