#include "laige/frame.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "frame/frame_state.hpp"
#include "frame/picker.hpp"
#include "world/animation.hpp"

namespace laige {
namespace {

Result<> check(const Camera& camera) {
    constexpr double farthest = 1e9;
    const auto near = [&](glm::dvec2 at) { return std::abs(at.x) <= farthest && std::abs(at.y) <= farthest; };
    if (!near(camera.center) || !near(camera.parallax_center.value_or(camera.center)))
        return fail(ErrorCode::invalid, "the camera's center must be finite and within 1e9 tiles");
    if (!(camera.zoom >= min_zoom) || !(camera.zoom <= max_zoom))
        return fail(ErrorCode::invalid, "the camera's zoom must be from 1/4096 to 256");
    if (camera.viewport.x < 0 || camera.viewport.y < 0)
        return fail(ErrorCode::invalid, "the camera's viewport must not be negative");
    return {};
}

/// A cell near the camera. It moves in strides, so that most frames give a tile the same instance.
glm::ivec2 anchor_near(glm::dvec2 center) {
    constexpr double stride = 32;
    const auto snap = [](double at) { return static_cast<int>(std::round(clamp_coordinate(at) / stride) * stride); };
    return {snap(center.x), snap(center.y)};
}

std::size_t quads_to_reserve(const SceneState& world, const WorldOptions& options) {
    return options.reserved_tile_quads + options.max_sprites + world.objects.records().size() +
           world.scene.particles.capacity + world.parallax.size();
}

}  // namespace

Frame::State::State(SceneState& scene, const WorldOptions& options)
    : world(scene),
      max_sprites(options.max_sprites),
      max_tile_quads(options.max_tile_quads),
      on_warning(options.on_warning),
      pool(scene.projection, scene.frames, QuadPool::Mode::keep),
      scenery(scene, pool),
      batcher(scene.tables, pool),
      assembler(pool, batcher, scene.scene.depth, quads_to_reserve(scene, options)) {
    declared.reserve(max_sprites);
    pool.reserve(quads_to_reserve(scene, options));
    pool.extra_frames.reserve(max_sprites + world.objects.records().size() + world.parallax.size());
    batcher.reserve(quads_to_reserve(scene, options));
    list.tables = &world.tables;
    list.projection = world.projection;
    list.background = world.scene.background;
    list.frames = world.frames;
    list.parameters = world.parameters;
}

void Frame::State::begin(const Camera& camera, double alpha) {
    list.camera = camera;
    moment.alpha = alpha >= 0 ? std::min(alpha, 1.0) : 0;
    declared.clear();
    declarations = 0;
    batcher.reset();
}

Result<> Frame::State::gather() {
    list.anchor = anchor_near(list.camera.center);
    const glm::dvec2 origin = list.view_origin();
    pool.reset(list.anchor, {origin, origin + glm::dvec2(list.camera.viewport) / list.camera.zoom});
    scenery.gather(moment, max_tile_quads);
    const bool too_many = pool.size() > max_tile_quads;
    SpriteGatherer sprites(world, pool, moment);
    sprites.gather_objects();
    gather_declared(sprites);
    sprites.gather_particles();
    if (auto loaded = world.terrain.chunks().take_failure(); !loaded) return loaded;
    if (too_many) {
        return fail(ErrorCode::budget, "the view holds more than " + std::to_string(max_tile_quads) +
                                           " tile quads; zoom in, or raise WorldOptions::max_tile_quads");
    }
    return {};
}

void Frame::State::gather_declared(SpriteGatherer& sprites) {
    list.stats.dropped_sprites = declarations - declared.size();
    if (declared.empty()) return;
    const std::span<const Sprite> ring = declared;
    const std::size_t oldest = list.stats.dropped_sprites % ring.size();
    for (const auto run : {ring.subspan(oldest), ring.first(oldest)}) {
        for (const Sprite& sprite : run) {
            if (!is_drawable(world.tables, sprite)) {
                ++list.stats.invalid_sprites;
                continue;
            }
            if (sprite.key) ++list.stats.key_overrides;
            sprites.gather(sprite, {.id = sprite.id, .kind = Hit::Kind::sprite});
        }
    }
}

void Frame::State::warn() const {
    if (!on_warning) return;
    for (const Warning warning : {Warning{Warning::Kind::dropped_sprites, list.stats.dropped_sprites},
                                  Warning{Warning::Kind::invalid_sprites, list.stats.invalid_sprites},
                                  Warning{Warning::Kind::key_overrides, list.stats.key_overrides}}) {
        if (warning.count > 0) on_warning(warning);
    }
}

Frame::Frame(std::unique_ptr<State> state) : state_(std::move(state)) {}
Frame::~Frame() = default;

void Frame::add(const Sprite& sprite) {
    State& state = *state_;
    if (state.declared.size() < state.max_sprites) {
        state.declared.push_back(sprite);
    } else if (state.max_sprites > 0) {
        state.declared[state.declarations % state.max_sprites] = sprite;
    }
    ++state.declarations;
}

Result<DrawList> Frame::build() {
    State& state = *state_;
    state.batcher.reset();
    state.list.stats = {};
    if (auto checked = check(state.list.camera); !checked) return fail(checked.error());
    const std::size_t decoded = state.world.terrain.chunks().decoded();
    if (auto gathered = state.gather(); !gathered) return fail(gathered.error());
    state.assembler.assemble(state.scenery.strata(), state.scenery.first_mixed(), state.world.hidden_layers);
    state.list.seconds =
        (static_cast<double>(state.world.ticks) - 1 + state.moment.alpha) / state.world.scene.tick_rate;
    state.list.instances = state.batcher.instances();
    state.list.batches = state.batcher.batches();
    state.list.extra_frames = state.pool.extra_frames;
    state.list.stats.decoded_chunks = state.world.terrain.chunks().decoded() - decoded;
    state.warn();
    return state.list;
}

std::optional<Hit> Frame::pick(glm::dvec2 screen, const PickFilter& filter) const {
    return pick_visible(
        {state_->world.pack, state_->world.terrain.tilemaps(), state_->list, state_->pool, state_->batcher}, screen,
        filter);
}

std::optional<PixelBox> measure_scene(SceneState& world) {
    constexpr double everywhere = 1e15;
    QuadPool pool(world.projection, world.frames, QuadPool::Mode::measure);
    pool.reset({0, 0}, {glm::dvec2(-everywhere), glm::dvec2(everywhere)});
    SceneGatherer(world, pool).gather({}, std::numeric_limits<std::size_t>::max());
    SpriteGatherer sprites(world, pool, {});
    sprites.gather_objects();
    sprites.gather_particles();
    return pool.extent();
}

}  // namespace laige
