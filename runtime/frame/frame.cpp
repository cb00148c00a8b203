#include "laige/frame.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <utility>

#include "frame/frame_state.hpp"
#include "frame/geometry.hpp"
#include "internal/fresh_memory.hpp"

namespace laige {
namespace {

/// What is wrong with the camera, or null.
const char* fault_of(const Camera& camera) {
    constexpr double farthest = 1e9;
    const auto near = [&](glm::dvec2 at) { return std::abs(at.x) <= farthest && std::abs(at.y) <= farthest; };
    if (!near(camera.center) || !near(camera.parallax_center.value_or(camera.center)) ||
        !near(camera.unrounded_center.value_or(camera.center)))
        return "the camera's center must be finite and within 1e9 tiles";
    if (!(camera.zoom >= min_zoom) || !(camera.zoom <= max_zoom)) return "the camera's zoom must be from 1/4096 to 256";
    if (camera.cut && (std::isnan(camera.cut->height) || !Limit{0, 1}.contains(camera.cut->opacity)))
        return "the camera's cut must have a height, and an opacity from 0 to 1";
    return camera.viewport.x < 0 || camera.viewport.y < 0 ? "the camera's viewport must not be negative" : nullptr;
}

/// Dropped sprites stay in the list until there are as many as the budget, so that dropping takes constant time.
std::size_t sprites_to_reserve(const SceneState& world, const WorldOptions& options) {
    return 2 * options.max_sprites + 2 * SpriteQueue::capacity + world.objects.records().size() +
           world.scene.particles.capacity + world.parallax.size() + options.max_screen_sprites;
}

}  // namespace

LAIGE_COLD Frame::State::State(SceneState& scene, const WorldOptions& options)
    : world(scene),
      max_sprites(options.max_sprites),
      max_lamps(options.max_lamps),
      on_warning(options.on_warning),
      tiles(scene, options),
      sprites(scene, sprites_to_reserve(scene, options), tiles.art().stand_ins() + scene.parallax.size(),
              detail::ahead_of_use(options.reserved_tile_quads + sprites_to_reserve(scene, options))),
      screen(scene, view, options.max_screen_sprites),
      stream(tiles, sprites, detail::ahead_of_use(options.reserved_tile_quads), sprites_to_reserve(scene, options)),
      stances(scene, tiles.skyline(), sprites, view, sprites_to_reserve(scene, options)),
      batcher(scene, view, tiles, sprites, stances, stream,
              detail::ahead_of_use(options.reserved_tile_quads + sprites_to_reserve(scene, options))) {
    backdrops.reserve(world.parallax.size());
    list.tables = &world.tables;
    list.relief = world.scene.relief;
    list.background = world.scene.background;
    list.parameters = world.parameters;
}

void Frame::State::begin(const Camera& camera, double alpha) {
    list.camera = camera;
    list.projection = world.projection.at_turn(camera.turn);
    view = {.tick = world.ticks, .alpha = alpha >= 0 ? std::min(alpha, 1.0) : 0, .projection = list.projection};
    if (!fault_of(camera)) {
        view.camera = &list.camera;
        if (camera.cut && camera.cut->opacity < 1) view.cut = camera.cut;
        view.anchor = list.anchor = cell_under(camera.center);
        view.box = {list.view_origin(), list.view_origin() + glm::dvec2(camera.viewport) / camera.zoom};
    }
    declared_totals.reset();
    built.reset();
    sprites.begin(view);
    screen.clear();
    if (world.light) world.light->begin();
}

void Frame::State::declare(SpriteQueue& queue) {
    if (declared_totals) sprites.rewind(*declared_totals);
    declared_totals.reset();
    built.reset();
    if (sprites.size() > 2 * max_sprites) sprites.keep_newest(max_sprites);
    if (world.light) world.light->note_casters(queue);
    sprites.take(queue);
}

void Frame::State::gather_backdrops() {
    backdrops.clear();
    for (std::uint32_t index = 0; index < world.parallax.size(); ++index) {
        auto backdrop = backdrop_of(world, ParallaxId{index}, view);
        const std::size_t part = tiles.art().stand_ins() + index;
        sprites.parts()[part] = backdrop ? backdrop->part : FramePart();
        if (!backdrop) continue;
        backdrop->quad.bits |= static_cast<std::uint32_t>(world.tables.frames.size() + part);
        if (place(view.projection, view.anchor, backdrop->quad, list.frame_of(backdrop->quad)).box().overlaps(view.box))
            backdrops.push_back(*backdrop);
    }
}

Result<DrawList> Frame::State::build() {
    if (const char* fault = fault_of(list.camera)) return fail(ErrorCode::invalid, fault);
    if (auto turns = world.check_turn(list.camera.turn); !turns) return fail(turns.error());
    const std::size_t decoded = world.terrain.chunks().decoded();
    if (sprites.totals().offered > max_sprites) sprites.keep_newest(max_sprites);
    const SpriteList::Totals declared = sprites.totals();
    declared_totals = declared;

    if (auto collected = tiles.collect(view); !collected) return fail(collected.error());
    scene_sprites.add_objects(view, sprites);
    const SpriteKinds kinds{static_cast<std::uint32_t>(declared.size),
                            static_cast<std::uint32_t>(sprites.size() - declared.size)};
    scene_sprites.add_particles(sprites);

    screen.number_parts(sprites);
    list.parts = sprites.parts();
    tiles.art().animate(view.tick, list.camera.turn, sprites.parts().data());
    gather_backdrops();
    stream.begin(view.anchor, kinds);
    stances.begin();
    batcher.build(backdrops, screen, list);
    if (world.light) world.light->build(tiles, list);
    list.lacks_light = world.scene.light.given && !world.light;
    if (auto loaded = world.terrain.chunks().take_failure(); !loaded) {
        tiles.skyline().reset();
        return fail(loaded.error());
    }
    list.resident = tiles.store().resident();
    list.seconds = (static_cast<double>(view.tick) - 1 + view.alpha) / world.scene.tick_rate;
    list.stats = {declared.offered - std::min(declared.offered, max_sprites),
                  declared.invalid + screen.invalid(),
                  declared.key_overrides,
                  world.terrain.chunks().decoded() - decoded,
                  tiles.built(),
                  screen.dropped(),
                  list.stats.lamps,
                  list.stats.dropped_lamps};
    built = kinds;
    warn();
    return list;
}

void Frame::State::warn() {
    struct Report {
        Warning warning;
        const char* text;  ///< Null for what is no fault.
    };
    const FrameStats& stats = list.stats;
    for (const auto& [warning, text] :
         {Report{{Warning::Kind::dropped_sprites, stats.dropped_sprites + stats.dropped_screen_sprites},
                 stats.dropped_sprites > 0 ? "sprites were dropped; raise WorldOptions::max_sprites"
                                           : "sprites were dropped; raise WorldOptions::max_screen_sprites"},
          Report{{Warning::Kind::invalid_sprites, stats.invalid_sprites},
                 "sprites are invalid and were not drawn; check their sprite, clip, frame, font and material"},
          Report{{Warning::Kind::key_overrides, stats.key_overrides}, nullptr},
          Report{{Warning::Kind::dropped_lamps, stats.dropped_lamps},
                 "lamps were dropped; raise WorldOptions::max_lamps, or check their values"}}) {
        if (warning.count == 0) continue;
        const unsigned bit = 1U << index_of(warning.kind);
        if (on_warning) {
            on_warning(warning);
        } else if (text != nullptr && (std::exchange(printed_warnings, printed_warnings | bit) & bit) == 0) {
            // Not `fprintf`, which would add 4 KB to a game on the web.
            std::array<char, 24> count{};
            std::to_chars(count.data(), &count.back(), warning.count);
            for (const char* part : {"laige: warning: ", std::as_const(count).data(), " of a frame's ", text, "\n"})
                std::fputs(part, stderr);
        }
    }
}

Frame::Frame(std::unique_ptr<State> state) : state_(std::move(state)) {}
Frame::~Frame() = default;

void Frame::begin(const Camera& camera, double alpha) {
    queue_.clear();
    state_->begin(camera, alpha);
}

void Frame::flush() {
    state_->declare(queue_);
}

Result<DrawList> Frame::build() {
    flush();
    return state_->build();
}

std::optional<Hit> Frame::pick(glm::dvec2 screen, const PickFilter& filter) const {
    const std::optional<SpriteKinds> kinds = state_->built;
    return kinds ? state_->picker.pick(*kinds, screen, filter) : std::nullopt;
}

}  // namespace laige
