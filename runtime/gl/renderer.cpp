#include "laige/renderer.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include <glm/common.hpp>

#include "gl/context_life.hpp"
#include "gl/gl_state.hpp"
#include "gl/gpu_atlas.hpp"
#include "gl/gpu_quads.hpp"
#include "gl/program_set.hpp"
#include "gl/render_target.hpp"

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

bool is_opaque(const DrawOptions& options, Colour background) {
    return options.clear && background.a == UINT8_MAX;
}

template <class Loader>
GlFunction load_with(void* loader, const char* name) {
    return reinterpret_cast<GlFunction>(reinterpret_cast<Loader>(loader)(name));
}

}  // namespace

struct Renderer::State {
    State(Pack source, const GlApi& functions) : pack(std::move(source)), objects(functions) {}

    /// Does nothing in a context that is lost. A loss during the call is not reported as an error.
    Result<> set_up() {
        if (life == context_lost) return {};
        atlas_state = atlas.upload(pack).and_then([&] { return programs.link_ahead(pack.tables()); });
        return context_life() == context_lost ? Result<>() : atlas_state;
    }

    /// Starts afresh with that pack, in the context as it now is.
    static Result<> renew(std::unique_ptr<State>& state, const Pack& pack) {
        GlApi functions = state->gl;
        functions.measure();
        auto fresh = std::make_unique<State>(pack, functions);
        fresh->totals = state->totals;
        fresh->pages_of_earlier_lives = state->pages_of_earlier_lives + state->atlas.pages_uploaded();
        return fresh->set_up().map([&] { state = std::move(fresh); });
    }

    Result<> prepare(const DrawList& list, bool opaque_framebuffer) {
        if (!atlas_state) return atlas_state;
        if (list.tables != &pack.tables())
            return fail(ErrorCode::invalid, "the frame comes from another pack than the renderer's");
        if (list.lacks_light) {
            return fail(ErrorCode::unsupported,
                        "the scene has light; call World::lighting() once, or open the pack through laige::with_light");
        }
        if (list.light) {
            if (!light) light = list.light->make_pass(objects);
            light->follow(pack, list);
        }
        for (const Batch& batch : list.batches) {
            for (const BlendStep step : steps_of(batch.blend, opaque_framebuffer)) {
                if (auto linked = programs.link(pack.tables(), Variant::of(list, batch, step, light.get())); !linked)
                    return linked;
            }
        }
        if (std::ranges::none_of(list.batches, &Batch::clears_height)) return {};
        if (const GLint bits = depth_bits(gl); bits < needed_depth_bits) {
            return fail(ErrorCode::unsupported,
                        "raised ground, buildings, water and silhouettes need 24 depth bits, and the framebuffer has " +
                            std::to_string(bits));
        }
        return {};
    }

    /// What the last draw call left set.
    struct Current {
        const Batch* batch = nullptr;
        const QuadProgram* program = nullptr;
        BlendStep step = BlendStep::over;
    };

    void change_state(const DrawList& list, const Batch& batch, BlendStep step, Current& last, RenderStats& stats) {
        const Variant variant = Variant::of(list, batch, step, light.get());
        const QuadProgram* program = &programs[variant];
        const bool new_texture =
            last.batch == nullptr || batch.texture != last.batch->texture || batch.on_screen != last.batch->on_screen;
        if (new_texture) {
            atlas.bind(batch.texture, variant.smooth);
            ++stats.texture_binds;
        }
        if (new_texture || program != last.program)
            program->use(gl, batch.on_screen ? list.on_screen() : list, atlas, batch.texture);
        program->light(&batch - list.batches.data());
        if (step != last.step) set_blending(gl, step);
        if (!last.batch || program != last.program || step != last.step || batch.pass != last.batch->pass ||
            batch.clears_height) {
            enter_pass(gl, batch);
            ++stats.state_changes;
        }
        last = {&batch, program, step};
    }

    /// The passes for faded solids keep to the part of the viewport that has any.
    void change_target(const DrawList& list, glm::ivec2 origin, const Batch& batch, const Batch& last) const {
        const auto is_veiled = [](const Batch& one) { return one.pass == Pass::veil || one.behind_veil; };
        if (is_veiled(batch) != is_veiled(last)) {
            const glm::dvec2 size = list.camera.viewport;
            const PixelBox area =
                is_veiled(batch) ? PixelBox{list.veil.min - 2.0, list.veil.max + 2.0} : PixelBox{{}, size};
            const glm::ivec2 first = glm::clamp(area.min, glm::dvec2(0), size);
            const glm::ivec2 end = glm::clamp(area.max, glm::dvec2(0), size);
            gl.Scissor(origin.x + first.x, origin.y + list.camera.viewport.y - end.y, end.x - first.x, end.y - first.y);
        }
        if ((batch.pass == Pass::veil) == (last.pass == Pass::veil)) return;
        if (batch.pass == Pass::veil) {
            veil.draw_into();
            clear_height(gl);
        } else {
            draw_into_games_framebuffer();
        }
    }

    void draw_into_games_framebuffer() const { gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, games_framebuffer); }

    void draw_batches(const DrawList& list, glm::ivec2 origin, bool opaque_framebuffer, RenderStats& stats) {
        Current current;
        for (const Batch& batch : list.batches) {
            change_target(list, origin, batch, current.batch ? *current.batch : Batch());
            if (batch.clears_height) clear_height(gl);
            stats.texture_binds += quads.choose(list, batch) ? 1 : 0;
            for (const BlendStep step : steps_of(batch.blend, opaque_framebuffer)) {
                change_state(list, batch, step, current, stats);
                quads.draw();
                ++stats.draw_calls;
                stats.instances += batch.count;
            }
        }
    }

    /// Draws all that comes before the batches, and then those.
    Result<> draw(const DrawList& list, const DrawOptions& options, Colour background, RenderStats& stats) {
        const bool has_veil = std::ranges::count(list.batches, Pass::veil, &Batch::pass) > 0;
        const bool leaves_framebuffer = has_veil || list.light != nullptr;
        if (leaves_framebuffer) games_framebuffer = gl.integer(GL_DRAW_FRAMEBUFFER_BINDING);
        atlas.bind_frames();
        std::optional<BorrowedUnit> veil_unit;
        Result<> ready;
        if (has_veil) {
            veil_unit.emplace(gl, Unit::veil);
            veil.bind();
            ready = veil.reserve(options.origin + list.camera.viewport).map([](bool /*grew*/) {});
        }
        if (ready && list.light != nullptr) {
            begin_drawing(gl, options.origin, list.camera.viewport);
            ready = light->begin(list, options.origin, stats);
        }
        if (leaves_framebuffer) draw_into_games_framebuffer();
        if (!ready) return ready;

        return quads.upload(list).map([&](std::size_t bytes) {
            stats.bytes_uploaded += bytes;
            // The four tables.
            stats.texture_binds += 4;
            begin_drawing(gl, options.origin, list.camera.viewport);
            if (options.clear) clear_colour(gl, background);
            draw_batches(list, options.origin, is_opaque(options, background), stats);
        });
    }

    Pack pack;
    int life = context_life();
    std::uint64_t pages_of_earlier_lives = 0;
    GlObjects objects;
    const GlApi& gl = objects.gl();
    GpuAtlas atlas{objects};
    Result<> atlas_state;  ///< An error if a reload failed, and the old pack's atlas could not be put back.
    GpuQuads quads{objects};
    ProgramSet programs{objects};
    RenderTarget veil{
        objects,
        RenderTarget::Holds::depth};  ///< The height of faded solids, pixel for pixel with the game's framebuffer.
    GLuint games_framebuffer = 0;
    std::unique_ptr<LightPass> light;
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
    if (auto ready = state->set_up(); !ready) return fail(ready.error());
    return Renderer(std::move(state));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<> Renderer::reload(const Pack& pack) {
    if (const int life = context_life(); life == context_lost || life != state_->life)
        return State::renew(state_, pack);
    State& state = *state_;
    ProgramSet programs(state.objects);
    state.programs.give_plain(programs);
    Result<> outcome = programs.link_ahead(pack.tables());
    if (outcome) {
        outcome = state.atlas.upload(pack);
        // Pages are replaced where they are, so that there are never two atlases.
        state.atlas_state = outcome ? outcome : state.atlas.upload(state.pack);
    }
    if (outcome) {
        std::swap(programs, state.programs);
        state.pack = pack;
        if (state.light) state.light->forget_pack();
    } else {
        programs.give_plain(state.programs);
    }
    programs.unlink_all();
    return outcome;
}

Result<RenderStats> Renderer::draw(const Result<DrawList>& list, const DrawOptions& options) {
    if (!list) return fail(list.error());
    const int life = context_life();
    if (life == context_lost) return RenderStats{};
    if (auto ready = life == state_->life ? Result<>() : State::renew(state_, state_->pack); !ready)
        return fail(ready.error());
    State& state = *state_;
    const Colour background = options.background.value_or(list->background);
    if (auto prepared = state.prepare(*list, is_opaque(options, background)); !prepared)
        return context_life() == context_lost ? Result<RenderStats>() : fail(prepared.error());
    const BorrowedState borrowed(state.gl);
    RenderStats stats;
    const Result<> drawn = state.draw(*list, options, background, stats);
    if (list->light) state.light->end();
    end_drawing(state.gl);
    if (!drawn) return context_life() == context_lost ? Result<RenderStats>() : fail(drawn.error());
    accumulate(state.totals, stats);
    return stats;
}

const RenderStats& Renderer::totals() const {
    return state_->totals;
}

std::uint64_t Renderer::pages_uploaded() const {
    return state_->pages_of_earlier_lives + state_->atlas.pages_uploaded();
}

}  // namespace laige
