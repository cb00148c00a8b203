#include "laige/renderer.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "gl/gl_state.hpp"
#include "gl/gpu_atlas.hpp"
#include "gl/gpu_quads.hpp"
#include "gl/quad_program.hpp"

namespace laige {
namespace {

constexpr GLint needed_depth_bits = 24;

void accumulate(RenderStats& totals, const RenderStats& frame) {
    totals.draw_calls += frame.draw_calls;
    totals.instances += frame.instances;
    totals.texture_binds += frame.texture_binds;
    totals.state_changes += frame.state_changes;
    totals.bytes_uploaded += frame.bytes_uploaded;
}

template <class Loader>
GlFunction load_with(void* loader, const char* name) {
    return reinterpret_cast<GlFunction>(reinterpret_cast<Loader>(loader)(name));
}

}  // namespace

struct Renderer::State {
    State(Pack source, const GlApi& functions) : pack(std::move(source)), objects(functions) {}

    Result<> link(const Variant& variant) {
        QuadProgram& program = programs[variant.index()];
        return program.is_linked() ? Result<>() : program.link(objects, pack.tables(), variant);
    }

    /// Links the variants that the pack's art can be expected to need, so that no frame waits for the compiler.
    Result<> link_ahead() {
        using Kind = Variant::Kind;
        const PackTables& tables = pack.tables();
        const bool pictures =
            std::ranges::any_of(tables.looks, [](const LookRecord& look) { return look.picture != no_index; });
        const bool buildings =
            std::ranges::any_of(tables.frames, [](const FrameRecord& frame) { return frame.footprint.x > 0; });
        const bool water = std::ranges::count(tables.tilemaps, TilemapKind::water, &TilemapRecord::kind) > 0;
        const bool nearest = std::ranges::count(tables.textures, Filter::nearest, &TextureRecord::filter) > 0;
        const bool tiles = !tables.tilemaps.empty();
        const std::array wanted{tiles, true, tiles || buildings, buildings || (tiles && pictures), water};
        for (std::uint32_t slot = 0; slot <= tables.materials.size(); ++slot) {
            for (std::uint32_t bits = 0; bits < Variant::count_per_material; ++bits) {
                const Variant variant{static_cast<Kind>(bits / 4), (bits & 2) != 0, (bits & 1) != 0,
                                      MaterialId{slot - 1}};
                const bool blends_colour = variant.kind == Kind::planar || variant.kind == Kind::folded;
                if (!wanted[index_of(variant.kind)] || (!variant.smooth && !nearest) || (slot > 0 && !blends_colour) ||
                    (variant.sharp && (!pictures || slot > 0 || variant.kind == Kind::opaque)))
                    continue;
                if (auto linked = link(variant); !linked) return linked;
            }
        }
        return {};
    }

    Result<> prepare(const DrawList& list) {
        if (list.tables != &pack.tables())
            return fail(ErrorCode::invalid, "the frame comes from another pack than the renderer's");
        for (const Batch& batch : list.batches) {
            if (auto linked = link(Variant::of(list, batch)); !linked) return linked;
        }
        if (std::ranges::none_of(list.batches, &Batch::clears_height)) return {};
        if (const GLint bits = depth_bits(gl); bits < needed_depth_bits) {
            return fail(ErrorCode::unsupported,
                        "raised ground, buildings and water need 24 depth bits, and the framebuffer has " +
                            std::to_string(bits));
        }
        return {};
    }

    void draw_batches(const DrawList& list, RenderStats& stats) {
        const Batch* last = nullptr;
        const QuadProgram* current = nullptr;
        for (const Batch& batch : list.batches) {
            if (batch.clears_height) clear_height(gl);
            const Variant variant = Variant::of(list, batch);
            const QuadProgram* wanted = &programs[variant.index()];
            const bool new_texture = last == nullptr || batch.texture != last->texture;
            if (new_texture) {
                atlas.bind(batch.texture, variant.smooth);
                ++stats.texture_binds;
            }
            if (new_texture || wanted != current) wanted->use(gl, list, atlas, batch.texture);
            if (!last || wanted != current || batch.pass != last->pass || batch.clears_height) {
                enter_pass(gl, batch);
                ++stats.state_changes;
            }
            stats.texture_binds += quads.draw(list, batch) ? 1 : 0;
            ++stats.draw_calls;
            stats.instances += batch.count;
            last = &batch;
            current = wanted;
        }
    }

    Pack pack;
    GlObjects objects;
    const GlApi& gl = objects.gl();
    GpuAtlas atlas{objects};
    GpuQuads quads{objects};
    std::vector<QuadProgram> programs{(pack.tables().materials.size() + 1) * Variant::count_per_material};
    RenderStats totals;
};

Result<Renderer> Renderer::create(const Pack& pack, GlLoader loader) {
    return create(pack, load_with<GlLoader>, reinterpret_cast<void*>(loader));
}

Result<Renderer> Renderer::create(const Pack& pack, GlAddressLoader loader) {
    return create(pack, load_with<GlAddressLoader>, reinterpret_cast<void*>(loader));
}

Result<Renderer> Renderer::create(const Pack& pack, GlFunction (*load)(void*, const char*), void* loader) {
    const auto gl = GlApi::load(load, loader);
    if (!gl) return fail(gl.error());
    auto state = std::make_unique<State>(pack, *gl);
    if (auto uploaded = state->atlas.upload(pack); !uploaded) return fail(uploaded.error());
    if (auto linked = state->link_ahead(); !linked) return fail(linked.error());
    return Renderer(std::move(state));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<RenderStats> Renderer::draw(const Result<DrawList>& list, const DrawOptions& options) {
    if (!list) return fail(list.error());
    State& state = *state_;
    if (auto prepared = state.prepare(*list); !prepared) return fail(prepared.error());
    const BorrowedState borrowed(state.gl);
    const auto bytes = state.quads.upload(*list);
    if (!bytes) return fail(bytes.error());
    state.atlas.bind_frames();

    // The four tables have been bound.
    RenderStats stats{.texture_binds = 4, .bytes_uploaded = *bytes};
    begin_drawing(state.gl, options.origin, list->camera.viewport);
    if (options.clear) clear_colour(state.gl, options.background.value_or(list->background));
    state.draw_batches(*list, stats);
    end_drawing(state.gl);
    accumulate(state.totals, stats);
    return stats;
}

const RenderStats& Renderer::totals() const {
    return state_->totals;
}

}  // namespace laige
