// Pools of particles, and their emitters. Times are in ticks.
#ifndef LAIGE_C_PARTICLES_H
#define LAIGE_C_PARTICLES_H

#include "base.h"

typedef struct laige_emitter {
    laige_dvec3 at;
    laige_dvec2 spread;  ///< Particles start up to this far to either side.
    laige_dvec3_range velocity;
    laige_double_range size;  ///< The sprite's scale. Default: 1 to 1.
    double rate;              ///< Particles a tick.
    laige_int_range life;     ///< Default: 60 to 60.
    laige_sprite_id sprite;
    uint32_t burst;  ///< Particles at `burst_at`, and again each `burst_every` unless that is 0.
    uint32_t burst_at;
    uint32_t burst_every;
    int32_t fade_ticks;
    int32_t layer;
    laige_colour tint;  ///< Default: opaque white.
    laige_blend blend;
    laige_bool on_ground;  ///< Whether `at.z` counts from the ground.
    laige_bool enabled;    ///< Default: 1.
} laige_emitter;

LAIGE_API laige_emitter laige_emitter_default(void);

/// The world's own pool ticks with the world, and is destroyed with it. Its handle is always the same, and
/// `laige_particles_destroy` leaves it alone.
LAIGE_API laige_status laige_world_particles(laige_world* world, laige_particles** particles);

typedef uint8_t laige_particle_math;
enum {
    LAIGE_PARTICLE_MATH_REAL = 0,
    LAIGE_PARTICLE_MATH_FIXED = 1  ///< The same bit for bit, under any compiler and on any platform.
};

typedef struct laige_particle_settings {
    uint32_t capacity;  ///< Default: 4,096.
    uint32_t seed;
    laige_particle_math math;
} laige_particle_settings;

LAIGE_API laige_particle_settings laige_particle_settings_default(void);

/// A pool that belongs to no world, and is not drawn. Its emitters may use sprite ids whose `number` is at most
/// `sprite_count`. The game ticks it, and says what an emitter `on_ground` stands on.
LAIGE_API laige_status laige_particles_create(const laige_particle_settings* settings, uint32_t max_emitters,
                                              uint32_t sprite_count, laige_particles** particles);
LAIGE_API laige_status laige_particles_destroy(laige_particles* particles);
LAIGE_API laige_status laige_particles_tick(laige_particles* particles);
LAIGE_API laige_status laige_particles_set_ground(laige_particles* particles, laige_emitter_id id, double height);

/// An invalid emitter is refused by its field's name, and changes nothing. Replacing one, to move it or turn it off,
/// keeps its clock and its particles.
LAIGE_API laige_status laige_particles_add_emitter(laige_particles* particles, const laige_emitter* emitter,
                                                   laige_emitter_id* id);
LAIGE_API laige_status laige_particles_replace_emitter(laige_particles* particles, laige_emitter_id id,
                                                       const laige_emitter* emitter);

/// Its particles live on, unless a new emitter needs its place before they have died.
LAIGE_API laige_status laige_particles_remove_emitter(laige_particles* particles, laige_emitter_id id);

/// An id's emitter is at its `number` less one. A removed one stays, turned off, until another takes its place.
LAIGE_API laige_status laige_particles_list_emitters(laige_particles* particles, laige_emitter* emitters,
                                                     size_t capacity, size_t* count);

/// Emits at once, even if the emitter is off.
LAIGE_API laige_status laige_particles_burst(laige_particles* particles, laige_emitter_id id, uint32_t count);

/// A particle as it is now. A double holds the numbers of either arithmetic exactly.
typedef struct laige_particle {
    laige_dvec3 at;
    laige_dvec3 velocity;
    double size;
    int32_t age;
    int32_t life;
    laige_colour tint;  ///< Faded.
    laige_emitter_id emitter;
} laige_particle;

/// Oldest first.
LAIGE_API laige_status laige_particles_list(laige_particles* particles, laige_particle* list, size_t capacity,
                                            size_t* count);

/// New particles that found the pool full.
LAIGE_API laige_status laige_particles_dropped(laige_particles* particles, uint64_t* count);

/// Of all particles, to compare two runs.
LAIGE_API laige_status laige_particles_hash(laige_particles* particles, uint64_t* hash);

#endif
