#include "light/world_light.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "light/gl/gpu_light.hpp"

namespace laige {
namespace {

/// Shadows fade out as a tile's width on screen goes from the second of these to the first, in pixels.
constexpr Between<double> shadow_fade{4, 8};

/// A shadow is at most this many times as long as its caster is high, and at most this many tiles.
constexpr double longest_shadow_ratio = 16;
constexpr double longest_shadow = 128;

Area clipped(const Area& area) {
    const glm::dvec2 excess = glm::max(area.high - area.low - widest_gathering, 0.0) / 2.0;
    return {area.low + excess, area.high - excess};
}

/// A queued sprite, with only the fields that its casters depend on.
Sprite queued(const SpriteQueue& queue, std::size_t i) {
    const auto has = [flags = queue.flags[i]](std::uint32_t flag) { return (flags & flag) != 0; };
    return {.sprite = SpriteId{queue.sprite[i]},
            .at = {queue.x[i], queue.y[i], queue.z[i]},
            .motion = {queue.motion_x[i], queue.motion_y[i], queue.motion_z[i]},
            .layer = queue.layer[i],
            .frame = queue.frame[i],
            .clip = ClipId{queue.clip[i]},
            .started = queue.started[i],
            .direction = {queue.direction_x[i], queue.direction_y[i]},
            .scale = {queue.scale_x[i], queue.scale_y[i]},
            .flip_x = has(SpriteQueue::flip_x),
            .tint = std::bit_cast<Colour>(queue.tint[i]),
            .blend = static_cast<Blend>((queue.flags[i] & SpriteQueue::blend_bits) >> SpriteQueue::blend_shift),
            .facing = has(SpriteQueue::faces_ground) ? Facing::ground : Facing::camera,
            .key = has(SpriteQueue::has_key) ? std::optional(queue.key[i]) : std::nullopt,
            .hidden_in_fog = has(SpriteQueue::hidden_in_fog)};
}

}  // namespace

WorldLight& WorldLight::of(SceneState& world, const Viewpoint& view, std::size_t max_lamps) {
    if (!world.light) world.light = std::make_unique<WorldLight>(world, view, max_lamps);
    return static_cast<WorldLight&>(*world.light);
}

WorldLight::WorldLight(SceneState& world, const Viewpoint& view, std::size_t max_lamps)
    : ambient(world.scene.light.ambient),
      sun(world.scene.light.sun),
      world_(world),
      view_(view),
      lamps_(world, view, max_lamps) {
    declared_lamps_.reserve(max_lamps);
    const SceneLight& light = world.scene.light;
    fog.fill(light.fog);
    if (light.fog_width > 0) {
        // The pack's verifier has checked these.
        std::ignore = fog.write({light.fog_corner, {light.fog_width, light.fog_levels.count / light.fog_width}},
                                slice(world.tables.fog_levels, light.fog_levels));
    }
    list_.make_pass = make_gpu_light;
    list_.may_have_lamps = !scene_lamps_.empty();
    list_.tiles_per_step = world.projection.step() / world.projection.tile_size().y;
    list_.casters = {&of_tiles_, &of_sprites_};
}

void WorldLight::begin() {
    declared_lamps_.clear();
    declared_casters_.clear();
}

void WorldLight::declare(const Lamp& lamp) {
    list_.may_have_lamps = true;
    declared_lamps_.push_back(lamp);
}

void WorldLight::hide_in_fog(SpriteQueue& queue) const {
    if (fog.is_clear()) return;
    for (std::size_t i = 0; i < queue.size; ++i) {
        if ((queue.flags[i] & SpriteQueue::hidden_in_fog) != 0 && fog.hides_what_is_at({queue.x[i], queue.y[i]}))
            queue.scale_x[i] = 0;
    }
}

void WorldLight::note_casters(const SpriteQueue& queue) {
    if (sprite_casters_.empty()) return;
    for (std::size_t i = 0; i < queue.size; ++i) {
        if (!sprite_casters_.may_cast(queue.sprite[i])) continue;
        const Sprite sprite = queued(queue, i);
        if (is_on_shown_layer(world_, sprite) && !fog.hides(sprite))
            sprite_casters_.add(sprite, view_.rewind(), no_index, declared_casters_);
    }
}

Sun WorldLight::shining_sun() const {
    if (sun.towards.z <= 0) return {};
    const glm::dvec3 towards = sun.towards;
    const double lowest = glm::length(glm::dvec2(towards)) / longest_shadow_ratio / list_.tiles_per_step;
    return {{glm::dvec2(towards) / std::max(towards.z, lowest), 1}, sun.colour};
}

void WorldLight::gather_casters(const Area& area) {
    if (tile_cache_.renew(world_, grown(area, world_.tile_solids.overhang()))) {
        of_tiles_.casters().clear();
        add_tile_casters(world_, tile_cache_.cells(), true, of_tiles_.casters());
        of_tiles_.file(tile_cache_.cells(), caster_block_shift);
    }
    of_sprites_.casters() = declared_casters_;
    sprite_casters_.add_objects(area, view_.rewind(), of_sprites_.casters());
    std::erase_if(of_sprites_.casters(), [this](const Caster& caster) {
        return caster.owner != no_index && fog.hides(world_.objects.sprite_now(caster.owner));
    });
    of_sprites_.file(tile_cache_.cells(), caster_block_shift);
}

/// Moves a lamp that is on a face a little off it. False if it is inside something solid.
bool WorldLight::settle(PlacedLamp& lamp) const {
    const PlacedLamp placed = lamp;
    const glm::dvec2 margin = PlacedLamp::clearance / glm::dvec2(1, list_.tiles_per_step);
    const auto is_clear_at = [&](glm::dvec3 nudge) {
        lamp.at = placed.at + 2.0 * nudge * glm::dvec3(margin.x, margin.x, margin.y);
        return !list_.any_caster_near(grown({lamp.at, lamp.at}, margin.x), [&](const Caster& caster) {
            return caster.holds(lamp.at, margin) && placed.heeds(caster, list_.tiles_per_step);
        });
    };
    // It tries the least nudges first, and upwards before downwards.
    constexpr std::array<double, 3> ways{0, 1, -1};
    for (int axes = 0; axes <= 3; ++axes) {
        for (int choice = 0; choice < 27; ++choice) {
            const glm::dvec3 nudge(ways[choice / 9], ways[choice / 3 % 3], ways[choice % 3]);
            if (glm::dot(nudge, nudge) == axes && is_clear_at(nudge)) return true;
        }
    }
    lamp = placed;
    return lamp.owner != no_index && !std::exchange(lamp.between_own_boxes, true) && settle(lamp);
}

void WorldLight::cast_shadows(const Area& seen, std::vector<PlacedLamp>& lamps) {
    std::optional<Area> needed;
    if (list_.has_sun()) {
        double highest = reach_.highest_caster();
        for (const Caster& caster : declared_casters_) highest = std::max<double>(highest, caster.top);
        const glm::dvec2 way = glm::clamp(glm::dvec2(list_.sun.towards) * (highest - list_.space.heights.low),
                                          -longest_shadow, longest_shadow);
        needed = list_.sun_casters = united(seen, {seen.low + way, seen.high + way});
    }
    for (const PlacedLamp& lamp : lamps) {
        if (lamp.shadows) needed = united(needed.value_or(lamp.area()), lamp.area());
    }
    if (!needed) return;
    gather_casters(clipped(grown(*needed, 1)));
    for (PlacedLamp& lamp : lamps) {
        if (!lamp.shadows) continue;
        if (!settle(lamp)) {
            // All of its light is in shadow, and so shows as shadows fade.
            lamp.shadows = false;
            lamp.colour *= 1 - list_.shadow_strength;
        }
        const glm::dvec4 sphere(lamp.at, lamp.radius);
        lamp.hash = list_.hash_near(lamp.area()) +
                    hash_of(std::array{sphere, glm::dvec4(lamp.owner, list_.tiles_per_step, 0, 0)});
    }
    std::erase_if(lamps, [](const PlacedLamp& lamp) { return lamp.colour == glm::vec3(0); });
}

void WorldLight::build(const TileMeshes& tiles, DrawList& list) {
    const bool darkens = (ambient.r & ambient.g & ambient.b) != UINT8_MAX;
    list_.ambient = ambient;
    list_.sun = darkens ? shining_sun() : Sun();
    list_.fog = fog.is_clear() ? nullptr : &fog;
    list_.lamps = {};
    list.light = darkens || list_.fog != nullptr ? &list_ : nullptr;
    list.stats.lamps = list.stats.dropped_lamps = 0;
    if (!darkens) return;

    list_.space = reach_.space_of(view_, tiles, list);
    list_.lowest_ground = world_.terrain.ground_heights().low;
    const double tile_pixels = world_.projection.tile_size().x * view_.zoom();
    list_.shadow_strength = static_cast<float>(glm::smoothstep(shadow_fade.low, shadow_fade.high, tile_pixels));

    const Area seen = list_.space.ground;
    lamps_.begin(list_.space.box);
    for (const Lamp& lamp : declared_lamps_) check(lamp) ? lamps_.offer(lamp) : lamps_.refuse();
    scene_lamps_.offer(seen, view_.rewind(), fog, lamps_);
    std::vector<PlacedLamp>& lamps = lamps_.finish();
    std::erase_if(lamps, [&](const PlacedLamp& lamp) {
        return glm::distance(glm::dvec2(lamp.at), glm::clamp(glm::dvec2(lamp.at), seen.low, seen.high)) > lamp.radius;
    });
    for (PlacedLamp& lamp : lamps) lamp.shadows = lamp.shadows && list_.shadow_strength > 0;
    if (list_.shadow_strength > 0) cast_shadows(seen, lamps);
    list_.lamps = lamps;
    list.stats.lamps = lamps.size();
    list.stats.dropped_lamps = lamps_.dropped();
    if (!world_.terrain.chunks().has_failed()) return;
    // A chunk failed to load, so what was gathered is incomplete and must not be kept.
    tile_cache_.forget();
    scene_lamps_.forget();
}

}  // namespace laige
