#include "laige/frame.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <string>
#include <tuple>

#include "frame/frame_state.hpp"
#include "frame/picker.hpp"
#include "frame/sprite_gatherer.hpp"

namespace laige {
namespace {

Result<> check(const Camera& camera) {
    constexpr double farthest = 1e9;
    if (!(std::abs(camera.center.x) <= farthest) || !(std::abs(camera.center.y) <= farthest))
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

std::span<const std::uint32_t> sort(Sorter& sorter, std::span<const DepthKey> keys) {
    if (keys.size() > sorter.capacity()) sorter = Sorter(2 * keys.size());
    // The only failure is a lack of capacity.
    std::ignore = sorter.sort(keys);
    return sorter.order();
}

}  // namespace

Frame::State::State(SceneState& scene, const WorldOptions& options)
    : world(scene),
      max_sprites(options.max_sprites),
      max_tile_quads(options.max_tile_quads),
      on_warning(options.on_warning),
      pool(scene.projection, QuadPool::Mode::keep),
      tiles(scene, pool),
      stratum_sorter(options.reserved_tile_quads),
      sprite_sorter(options.reserved_tile_quads + scene.objects.size() + max_sprites),
      batcher(scene.tables, pool) {
    declared.reserve(max_sprites);
    pool.reserve(sprite_sorter.capacity());
    pool.extra_frames.reserve(max_sprites);
    batcher.reserve(sprite_sorter.capacity());

    const auto tilemaps = world.terrain.tilemaps();
    std::vector<std::uint32_t> order(tilemaps.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t tilemap) {
        return std::pair(tilemaps[tilemap].record->layer, tilemaps[tilemap].record->kind);
    });
    for (const std::uint32_t tilemap : order) {
        if (world.scene.depth == DepthRule::screen_row || tilemaps[tilemap].record->kind == TilemapKind::upright) {
            sorted_tilemaps.push_back(tilemap);
        } else {
            strata.push_back({tilemap});
        }
    }
    list.tables = &world.tables;
    list.projection = world.projection;
    list.background = world.scene.background;
}

void Frame::State::begin(const Camera& camera) {
    list.camera = camera;
    declared.clear();
    declarations = 0;
    batcher.reset();
}

Result<> Frame::State::gather() {
    list.anchor = anchor_near(list.camera.center);
    const glm::dvec2 origin = list.view_origin();
    pool.reset(list.anchor, {origin, origin + glm::dvec2(list.camera.viewport) / list.camera.zoom});
    for (Stratum& stratum : strata) {
        stratum.first = pool.size();
        tiles.gather(stratum.tilemap, max_tile_quads);
        stratum.count = pool.size() - stratum.first;
    }
    first_sorted = pool.size();
    for (const std::uint32_t tilemap : sorted_tilemaps) tiles.gather(tilemap, max_tile_quads);
    const bool too_many = pool.size() > max_tile_quads;
    gather_objects(world, pool);
    gather_declared();
    if (auto loaded = world.terrain.chunks().take_failure(); !loaded) return loaded;
    if (too_many) {
        return fail(ErrorCode::budget, "the view holds more than " + std::to_string(max_tile_quads) +
                                           " tile quads; zoom in, or raise WorldOptions::max_tile_quads");
    }
    return {};
}

void Frame::State::gather_declared() {
    list.stats.dropped_sprites = declarations - declared.size();
    if (declared.empty()) return;
    const std::span<const Sprite> ring = declared;
    const std::size_t oldest = list.stats.dropped_sprites % ring.size();
    for (const auto run : {ring.subspan(oldest), ring.first(oldest)}) {
        for (const Sprite& sprite : run) {
            if (index_of(sprite.sprite) >= world.tables.sprites.size()) {
                ++list.stats.invalid_sprites;
                continue;
            }
            if (sprite.key) ++list.stats.key_overrides;
            gather_sprite(world, pool, sprite, {.id = sprite.id, .kind = Hit::Kind::sprite});
        }
    }
}

/// Under `solid`, what lies flat goes beneath all that stands, like an overlay.
void Frame::State::append_sorted(std::span<const std::uint32_t> order) {
    const auto first = static_cast<std::uint32_t>(first_sorted);
    const auto beneath = [&](std::uint32_t index) {
        return world.scene.depth == DepthRule::solid && pool.instances[first + index].shape() != Shape::card;
    };
    for (const bool flat : {true, false}) {
        for (const std::uint32_t index : order) {
            if (beneath(index) == flat) batcher.append(first + index);
        }
    }
}

void Frame::State::assemble() {
    const std::span<const DepthKey> keys = pool.keys;
    const auto tilemaps = world.terrain.tilemaps();
    const auto layer_of_sorted = [&](std::uint32_t index) { return layer_of(keys[first_sorted + index]); };
    std::span<const std::uint32_t> sorted = sort(sprite_sorter, keys.subspan(first_sorted));
    auto stratum = strata.begin();
    const auto stratum_layer = [&] {
        return stratum == strata.end() ? max_layer + 1 : int{tilemaps[stratum->tilemap].record->layer};
    };
    while (!sorted.empty() || stratum != strata.end()) {
        const int layer = sorted.empty() ? stratum_layer() : std::min(stratum_layer(), layer_of_sorted(sorted.front()));
        bool uneven = false;
        for (; stratum_layer() == layer; ++stratum) {
            for (const std::uint32_t index : sort(stratum_sorter, keys.subspan(stratum->first, stratum->count)))
                batcher.append(static_cast<std::uint32_t>(stratum->first) + index);
            const Tilemap& map = tilemaps[stratum->tilemap];
            if (map.record->kind != TilemapKind::ground) continue;
            batcher.mark_solid();
            uneven = uneven || map.raised > 0 || (map.filled > 0 && map.record->base < 0);
        }
        const auto above = std::ranges::upper_bound(sorted, layer, {}, layer_of_sorted);
        append_sorted({sorted.begin(), above});
        sorted = {above, sorted.end()};
        batcher.finish_layer(uneven);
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
    state.assemble();
    state.list.instances = state.batcher.instances();
    state.list.batches = state.batcher.batches();
    state.list.extra_frames = state.pool.extra_frames;
    state.list.stats.decoded_chunks = state.world.terrain.chunks().decoded() - decoded;
    state.warn();
    return state.list;
}

std::optional<Hit> Frame::pick(glm::dvec2 screen, const PickFilter& filter) const {
    return pick_visible({state_->world.pack, state_->list, state_->pool, state_->batcher}, screen, filter);
}

std::optional<PixelBox> measure_scene(SceneState& world) {
    constexpr double everywhere = 1e15;
    QuadPool pool(world.projection, QuadPool::Mode::measure);
    pool.reset({0, 0}, {glm::dvec2(-everywhere), glm::dvec2(everywhere)});
    TileGatherer tiles(world, pool);
    for (std::uint32_t tilemap = 0; tilemap < world.terrain.tilemaps().size(); ++tilemap)
        tiles.gather(tilemap, std::numeric_limits<std::size_t>::max());
    gather_objects(world, pool);
    return pool.extent();
}

}  // namespace laige
