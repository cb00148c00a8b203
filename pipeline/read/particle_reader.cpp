#include <fmt/format.h>

#include "read/name_index.hpp"
#include "read/sections.hpp"

namespace laige {
namespace {

/// One value, or `[low, high]`.
template <class T>
Between<T> read_range(const yaml::Value& value, Between<T> otherwise, const auto& read) {
    if (!value) return otherwise;
    const auto ends = value.is_list() ? value.tuple(2, 2, "one value, or [low, high]") : std::vector{value};
    if (ends.empty()) return otherwise;
    const auto low = read(ends.front());
    const auto high = read(ends.back());
    return low && high ? Between<T>{*low, *high} : otherwise;
}

/// One vector, or a pair of them.
Between<glm::dvec3> read_velocity(const yaml::Value& value) {
    const auto parts = value.tuple(2, 3, "[x, y], [x, y, z], or a pair [low, high] of those");
    if (parts.empty()) return {};
    if (parts.size() == 2 && parts.front().is_list())
        return {read_point(parts.front()).at, read_point(parts.back()).at};
    const glm::dvec3 velocity = read_point(value).at;
    return {velocity, velocity};
}

EmitterDefinition read_emitter(const yaml::Value& value, const NameIndex& sprites) {
    const yaml::Fields fields(
        value, {"name", "sprite", "at", "lift", "spread", "rate", "burst", "burst_at", "burst_every", "velocity",
                "life", "size", "fade_ticks", "layer", "tint", "blend", "enabled"});
    Emitter emitter;
    emitter.sprite = SpriteId{sprites.resolve(fields.require("sprite")).value_or(0)};
    const Point point = read_point(fields.require("at"));
    emitter.at = point.at + glm::dvec3(0, 0, fields["lift"].number(limits::height).value_or(0));
    emitter.on_ground = !point.has_z;
    emitter.spread = read_one_or_pair(fields["spread"], limits::spread, emitter.spread);
    emitter.rate = fields["rate"].number(limits::rate).value_or(0);
    emitter.burst = fields["burst"].integer(limits::particle_count).value_or(0);
    emitter.burst_at = fields["burst_at"].integer(0, INT32_MAX).value_or(0);
    emitter.burst_every = fields["burst_every"].integer(0, INT32_MAX).value_or(0);
    if (!fields["rate"] && !fields["burst"] && !fields["name"]) fields.lacks("'rate' or 'burst'");
    emitter.velocity = read_velocity(fields["velocity"]);
    emitter.life =
        read_range(fields["life"], emitter.life, [](const yaml::Value& end) { return end.integer(limits::life); });
    emitter.size = read_range(fields["size"], emitter.size,
                              [](const yaml::Value& end) { return end.number(limits::particle_size); });
    emitter.fade_ticks = fields["fade_ticks"].integer(limits::fade_ticks).value_or(0);
    emitter.layer = read_layer(fields["layer"]);
    emitter.tint = fields["tint"].colour().value_or(emitter.tint);
    emitter.blend = read_blend(fields["blend"]);
    emitter.enabled = fields["enabled"].boolean().value_or(true);
    if (const auto checked = check(emitter); !checked) fields.report(checked.error());
    return {std::string(fields["name"].text().value_or("")), emitter};
}

}  // namespace

void read_particles(const yaml::Value& settings, const yaml::Value& emitters, Scene& scene) {
    const yaml::Fields fields(settings, {"capacity", "seed", "math", "warm_up"});
    ParticleSettings& particles = scene.particles;
    particles.capacity = fields["capacity"].integer(limits::particle_count).value_or(particles.capacity);
    particles.seed = fields["seed"].integer(0, INT32_MAX).value_or(particles.seed);
    particles.math = fields["math"].choice<ParticleMath>({"float", "fixed"}).value_or(particles.math);
    particles.warm_up = fields["warm_up"].integer(limits::warm_up).value_or(particles.warm_up);
    if (particles.capacity * particles.warm_up > max_warm_up_steps) {
        fields["warm_up"].error(fmt::format("with a 'capacity' of {}, 'warm_up' is at most {}", particles.capacity,
                                            max_warm_up_steps / particles.capacity));
    }

    const NameIndex sprites(scene.sprites, "sprite");
    UniqueNames names("emitter");
    for (const yaml::Value& item : emitters.items())
        names.add(scene.emitters.emplace_back(read_emitter(item, sprites)).name, item);
}

}  // namespace laige
