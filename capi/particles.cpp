#include "held.hpp"

namespace laige::capi {

LAIGE_MIRROR(laige_emitter, Emitter) {
    LAIGE_FIELD(at);
    LAIGE_FIELD(spread);
    LAIGE_FIELD(velocity);
    LAIGE_FIELD(size);
    LAIGE_FIELD(rate);
    LAIGE_FIELD(life);
    LAIGE_FIELD(sprite);
    LAIGE_FIELD(burst);
    LAIGE_FIELD(burst_at);
    LAIGE_FIELD(burst_every);
    LAIGE_FIELD(fade_ticks);
    LAIGE_FIELD(layer);
    LAIGE_FIELD(tint);
    LAIGE_FIELD(blend);
    LAIGE_FIELD(on_ground);
    LAIGE_FIELD(enabled);
}

LAIGE_MIRROR(laige_particle_settings, ParticleSettings) {
    LAIGE_FIELD(capacity);
    LAIGE_FIELD(seed);
    LAIGE_FIELD(math);
}

LAIGE_MIRROR(laige_particle, Particle) {
    LAIGE_FIELD(at);
    LAIGE_FIELD(velocity);
    LAIGE_FIELD(size);
    LAIGE_FIELD(age);
    LAIGE_FIELD(life);
    LAIGE_FIELD(tint);
    LAIGE_FIELD(emitter);
}

template <>
struct Held<laige_particles> final : Entry {
    explicit Held(World& owner) : pool(owner.particles()) {}
    explicit Held(std::unique_ptr<Particles> created) : own(std::move(created)), pool(*own) {}

    std::unique_ptr<Particles> own;
    Particles& pool;
};

}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_emitter laige_emitter_default() {
    return default_of<laige_emitter>();
}

laige_status laige_world_particles(laige_world* world, laige_particles** particles) {
    return LAIGE_CHECK(world, particles).then([&] { return held(world).particles.lend(particles, cpp(world)); });
}

laige_particle_settings laige_particle_settings_default() {
    return default_of<laige_particle_settings>();
}

laige_status laige_particles_create(const laige_particle_settings* settings, uint32_t max_emitters,
                                    uint32_t sprite_count, laige_particles** particles) {
    return LAIGE_CHECK(settings, particles).then([&] {
        return make_handle(particles, Particles::create(to_cpp(*settings), max_emitters, sprite_count));
    });
}

laige_status laige_particles_destroy(laige_particles* particles) {
    return LAIGE_DESTROY(particles);
}

laige_status laige_particles_tick(laige_particles* particles) {
    return LAIGE_CHECK(particles).then([&] { held(particles).pool.tick(); });
}

laige_status laige_particles_set_ground(laige_particles* particles, laige_emitter_id id, double height) {
    return LAIGE_CHECK(particles).then([&] { return held(particles).pool.set_ground(to_cpp(id), height); });
}

laige_status laige_particles_add_emitter(laige_particles* particles, const laige_emitter* emitter,
                                         laige_emitter_id* id) {
    return LAIGE_CHECK(particles, emitter, id).then([&] {
        return put(held(particles).pool.add(to_cpp(*emitter)), id);
    });
}

laige_status laige_particles_replace_emitter(laige_particles* particles, laige_emitter_id id,
                                             const laige_emitter* emitter) {
    return LAIGE_CHECK(particles, emitter).then([&] {
        return held(particles).pool.replace(to_cpp(id), to_cpp(*emitter));
    });
}

laige_status laige_particles_remove_emitter(laige_particles* particles, laige_emitter_id id) {
    return LAIGE_CHECK(particles).then([&] { return held(particles).pool.remove(to_cpp(id)); });
}

laige_status laige_particles_list_emitters(laige_particles* particles, laige_emitter* emitters, size_t capacity,
                                           size_t* count) {
    return LAIGE_CHECK(particles, array(emitters, capacity), count).then([&] {
        return put_list(held(particles).pool.emitters(), emitters, capacity, count);
    });
}

laige_status laige_particles_burst(laige_particles* particles, laige_emitter_id id, uint32_t count) {
    return LAIGE_CHECK(particles).then([&] { return held(particles).pool.burst(to_cpp(id), count); });
}

laige_status laige_particles_list(laige_particles* particles, laige_particle* list, size_t capacity, size_t* count) {
    return LAIGE_CHECK(particles, array(list, capacity), count).then([&] {
        return put_list(held(particles).pool, list, capacity, count);
    });
}

laige_status laige_particles_dropped(laige_particles* particles, uint64_t* count) {
    return LAIGE_CHECK(particles, count).then([&] { put(held(particles).pool.dropped(), count); });
}

laige_status laige_particles_hash(laige_particles* particles, uint64_t* hash) {
    return LAIGE_CHECK(particles, hash).then([&] { put(held(particles).pool.hash(), hash); });
}
