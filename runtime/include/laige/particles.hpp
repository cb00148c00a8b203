#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "laige/definitions.hpp"
#include "laige/pack_records.hpp"

namespace laige {

struct ParticleScene;

/// A particle as it is now. A double holds the numbers of either arithmetic exactly.
struct Particle {
    glm::dvec3 at{};
    glm::dvec3 velocity{};
    double size = 1;
    std::int32_t age = 0;
    std::int32_t life = 0;
    Colour tint;  ///< Faded.
    EmitterId emitter;
};

/// A bounded pool and its emitters. Its state depends only on the seed, the emitters and the calls made; in fixed
/// point, it is the same bit for bit under any compiler and on any platform.
class Particles {
public:
    /// Reserves all storage. Emitters may use sprite ids below `sprite_count`.
    static std::unique_ptr<Particles> create(const ParticleSettings& settings, std::size_t max_emitters,
                                             std::size_t sprite_count);
    virtual ~Particles() = default;

    /// An invalid emitter is refused by its field's name, and changes nothing. Replacing one, to move it or turn it
    /// off, keeps its clock and its particles.
    [[nodiscard]] virtual Result<EmitterId> add(const Emitter& emitter) = 0;
    [[nodiscard]] virtual Result<> replace(EmitterId id, const Emitter& emitter) = 0;

    /// Its particles live on, unless `add` needs its place before they have died.
    [[nodiscard]] virtual Result<> remove(EmitterId id) = 0;

    /// By index. A removed one stays, turned off, until another takes its place.
    virtual std::span<const Emitter> emitters() const = 0;

    /// Emits at once, even if the emitter is off.
    [[nodiscard]] virtual Result<> burst(EmitterId id, std::uint32_t count) = 0;

    /// The height that an emitter `on_ground` stands on. A `World` keeps it up to date.
    virtual Result<> set_ground(EmitterId id, double height) = 0;

    /// Ages and moves each particle, removes those whose life is over, and then emits. A `World` calls it.
    virtual void tick() = 0;

    /// Oldest first.
    virtual std::size_t size() const = 0;
    virtual Particle operator[](std::size_t index) const = 0;

    /// New particles that found the pool full.
    virtual std::uint64_t dropped() const = 0;

    /// Of all particles, to compare two runs.
    virtual std::uint64_t hash() const = 0;

protected:
    /// Null for a pool that belongs to no world.
    const ParticleScene* scene() const { return scene_; }

private:
    friend class World;

    const ParticleScene* scene_ = nullptr;
};

}  // namespace laige
