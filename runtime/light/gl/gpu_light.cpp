#include "light/gl/gpu_light.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "frame/geometry.hpp"
#include "gl/gl_state.hpp"
#include "light/frame_forms.hpp"
#include "light/gl/art_table.hpp"
#include "light/gl/gpu_fog.hpp"
#include "light/gl/gpu_patches.hpp"
#include "light/gl/lamp_lists.hpp"
#include "light/gl/sun_shadows.hpp"

namespace laige {
namespace {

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
            forms_ = find_frame_forms(pack);
            const auto is_masked = [](const UnlitRecord& unlit) { return unlit.mask != no_index; };
            masks_ = std::ranges::any_of(pack.tables().unlit, is_masked) ? light_shaders::masks : 0;
        }
        sources_ |= (light.has_sun() ? light_shaders::sun : 0) | (light.may_have_lamps ? light_shaders::lamps : 0) |
                    (light.fog ? light_shaders::fog : 0);
        patches_.build(list, light, forms_, sources_ != 0);
    }

    std::uint32_t features_of(std::size_t batch) const override {
        const Patches::OfBatch& patches = patches_.of_batch(batch);
        if (!patches.patched) return masks_ | sources_;
        return masks_ | light_shaders::patched | (patches.has_boxes ? light_shaders::boxes : 0);
    }

    LightSources sources_of(std::uint32_t features) const override { return light_shaders::sources_of(features); }
    LightLocations set_up(GLuint program) const override { return light_shaders::set_up(gl_, program); }

    void use(LightLocations locations, std::size_t batch) const override {
        const std::size_t first = GpuPatches::texel_of_entry(patches_, patches_.of_batch(batch).first_entry);
        light_shaders::set_uniforms(gl_, locations, uniforms_, first);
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
            .and_then([&] { return has(light_shaders::sun) ? begin_sun(list, light, stats) : Result<>(); })
            .and_then([&] { return has(light_shaders::lamps) ? begin_lamps(list, light, stats) : Result<>(); })
            .and_then([&] { return has(light_shaders::fog) ? begin_fog(list, light, stats) : Result<>(); })
            .and_then([&] {
                activate(Unit::samples, smooth_);
                const std::uint32_t features =
                    sources_ | (patches_.had_texel_patch() ? light_shaders::texel_patches : 0);
                return patches_.entries().empty() ? Result<>()
                                                  : gpu_patches_.draw(patches_, features, uniforms_, stats);
            });
    }

    void end() override {
        for (std::optional<BorrowedUnit>& unit : borrowed_) unit.reset();
    }

    void forget_pack() override { pack_.reset(); }

private:
    static constexpr const auto& textures = light_shaders::textures;

    bool has(std::uint32_t source) const { return (sources_ & source) != 0; }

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
        return art_table::upload(*pack_, forms_, art_).map([&](std::size_t bytes) {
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
            // Enough steps that the foot of a slope is not shaded by it, and too few for light to pass a thin wall.
            uniforms_.sun_bias.x = std::min(0.06F / glm::length(uniforms_.towards_sun), 0.15F) + 0.002F;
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
        return list_textures_.next()
            .replace(Unit::lamp_lists, std::array{std::as_bytes(lists_.texels())})
            .map([&](std::size_t bytes) { stats.bytes_uploaded += bytes; });
    }

    Result<> begin_fog(const DrawList& list, const FrameLights& light, RenderStats& stats) {
        const Fog clear;
        const Fog& fog = light.fog ? *light.fog : clear;
        const glm::dvec2 size = fog.stored().size;
        uniforms_.fog_elsewhere = static_cast<float>(fog.elsewhere()) / fog_seen;
        uniforms_.fog_middle = glm::dvec2(fog.stored().corner - list.anchor) + size / 2.0;
        uniforms_.fog_reach = fog.levels().empty() ? glm::dvec2(0) : size / 2.0 + 0.5;
        uniforms_.to_fog = 1.0 / glm::max(size, 1.0);
        activate(Unit::fog, smooth_);
        return fog_.update(fog, list.resident.world).map([&](std::size_t bytes) { stats.bytes_uploaded += bytes; });
    }

    GlObjects& objects_;
    const GlApi& gl_ = objects_.gl();
    GLuint smooth_ = objects_.sampler();
    GLuint comparing_ = objects_.sampler();
    std::array<std::optional<BorrowedUnit>, textures.size()> borrowed_;
    /// Feature bits for the sun, lamps and fog. They are never cleared, so a day's cycle does not link programs again.
    std::uint32_t sources_ = 0;
    std::uint32_t masks_ = 0;
    light_shaders::Uniforms uniforms_{};

    std::optional<Pack> pack_;
    DataTexture art_{objects_};
    bool has_art_ = false;
    std::vector<FrameForm> forms_;
    ShadowPainter painter_{objects_};
    SunShadows sun_{objects_};
    LampShadows lamp_shadows_{objects_};
    LampLists lists_;
    DataTextureRing list_textures_{objects_};
    GpuFog fog_{objects_};
    Patches patches_;
    GpuPatches gpu_patches_{objects_};
};

}  // namespace

std::unique_ptr<LightPass> make_gpu_light(GlObjects& objects) {
    return std::make_unique<GpuLight>(objects);
}

}  // namespace laige
