#include "laige/particles.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <type_traits>

#include "internal/bad_id.hpp"
#include "world/particle_scene.hpp"
#include "world/random.hpp"

namespace laige {
namespace {

template <class Number>
class ParticlePool final : public Particles {
public:
    ParticlePool(const ParticleSettings& settings, std::size_t max_emitters, std::size_t sprite_count)
        : settings_(settings), max_emitters_(max_emitters), sprite_count_(sprite_count) {
        pool_.reserve(settings.capacity);
        emitters_.reserve(max_emitters);
        runs_.reserve(max_emitters);
    }

    Result<EmitterId> add(const Emitter& emitter) override {
        if (auto checked = check_all(emitter); !checked) return fail(checked.error());
        const std::size_t index = vacant_place();
        if (index == max_emitters_)
            return fail(ErrorCode::budget,
                        "there is no room for another emitter; raise WorldOptions::max_new_emitters");
        // Each emitter has its own random numbers, so that adding one changes no other.
        Run run{Random(std::uint64_t{settings_.seed} << 32 | added_++)};
        if (index == emitters_.size()) {
            runs_.push_back(run);
            emitters_.push_back(emitter);
        } else {
            if (runs_[index].has_particles())
                std::erase_if(pool_, [&](const Live& live) { return live.emitter == index; });
            --removed_;
            run.generation = runs_[index].generation + 1;
            runs_[index] = run;
            emitters_[index] = emitter;
        }
        return id_of(index);
    }

    Result<> remove(EmitterId id) override {
        return check_id(id).map([&] {
            runs_[index_of(id)].removed = true;
            emitters_[index_of(id)].enabled = false;
            ++removed_;
        });
    }

    Result<> replace(EmitterId id, const Emitter& emitter) override {
        return check_id(id).and_then([&] { return check_all(emitter); }).map([&] {
            emitters_[index_of(id)] = emitter;
        });
    }

    std::span<const Emitter> emitters() const override { return emitters_; }

    Result<> burst(EmitterId id, std::uint32_t count) override {
        return check_id(id).map([&] {
            // The emitter or its ground may have moved since the last tick.
            if (const Emitter& emitter = emitters_[index_of(id)]; scene() && emitter.on_ground)
                runs_[index_of(id)].ground = scene()->ground_height(emitter.at);
            emit(index_of(id), count);
        });
    }

    Result<> set_ground(EmitterId id, double height) override {
        return check_id(id).map([&] { runs_[index_of(id)].ground = height; });
    }

    void tick() override {
        for (Live& particle : pool_) {
            ++particle.age;
            for (int axis = 0; axis < 3; ++axis) particle.at[axis] = particle.at[axis] + particle.velocity[axis];
        }
        std::erase_if(pool_, [](const Live& particle) { return particle.age >= particle.life; });
        for (std::uint32_t index = 0; index < emitters_.size(); ++index) {
            const Emitter& emitter = emitters_[index];
            Run& run = runs_[index];
            const std::int64_t since = run.clock++ - emitter.burst_at;
            if (!emitter.enabled) continue;
            const bool bursts =
                since == 0 || (since > 0 && emitter.burst_every > 0 && since % emitter.burst_every == 0);
            run.owed += Fixed::from(emitter.rate).raw;
            emit(index, run.owed / Fixed::one + (bursts ? emitter.burst : 0));
            run.owed %= Fixed::one;
        }
    }

    std::size_t size() const override { return pool_.size(); }

    Particle operator[](std::size_t index) const override {
        const Live& live = pool_[index];
        const auto vector = [](const Triple& v) {
            return glm::dvec3(static_cast<double>(v[0]), static_cast<double>(v[1]), static_cast<double>(v[2]));
        };
        Colour tint = live.tint;
        if (const int left = live.life - live.age; left < live.fade_ticks)
            tint.a = static_cast<std::uint8_t>(tint.a * left / live.fade_ticks);
        return {vector(live.at),    vector(live.velocity), static_cast<double>(live.size), live.age, live.life, tint,
                id_of(live.emitter)};
    }

    std::uint64_t dropped() const override { return dropped_; }

    /// FNV-1a over 32-bit words.
    std::uint64_t hash() const override {
        std::uint64_t hash = 0xCBF29CE484222325U;
        const auto mix = [&](auto... words) {
            ((hash = (hash ^ std::bit_cast<std::uint32_t>(words)) * 0x100000001B3U), ...);
        };
        for (const Live& p : pool_)
            mix(p.at[0], p.at[1], p.at[2], p.velocity[0], p.velocity[1], p.velocity[2], p.size, p.age, p.life);
        return hash;
    }

private:
    using Triple = std::array<Number, 3>;

    struct Live {
        Triple at;
        Triple velocity;
        Number size;
        std::int32_t age;
        std::int32_t life;
        std::int32_t fade_ticks;
        Colour tint;
        std::uint32_t emitter;
    };

    struct Run {
        Random random;
        std::int64_t clock = 0;
        std::int64_t owed = 0;        ///< The part of a particle that its rate has earned, in Q16.16.
        std::int64_t last_death = 0;  ///< On its clock.
        double ground = 0;
        std::uint32_t generation = 0;
        bool removed = false;

        bool has_particles() const { return clock <= last_death; }
    };

    static Number number(double value) {
        if constexpr (std::is_same_v<Number, Fixed>) {
            return Fixed::from(value);
        } else {
            return static_cast<float>(value);
        }
    }

    static Number between(Random& random, double low, double high) {
        if constexpr (std::is_same_v<Number, Fixed>) {
            return Fixed::from_raw(random.between(number(low).raw, number(high).raw));
        } else {
            return number(low) + (number(high) - number(low)) * random.share();
        }
    }

    SceneMark mark() const { return scene() ? scene()->mark : SceneMark(); }

    Result<> check_id(EmitterId id) const {
        if (!mark().accepts(id, emitters_.size())) return mark().refuse(id, "emitter");
        if (const Run& run = runs_[index_of(id)]; run.removed || !SceneMark::is_current(id, run.generation))
            return bad_id("emitter", index_of(id), "was removed");
        return {};
    }

    EmitterId id_of(std::size_t index) const { return mark()(EmitterId{index}, runs_[index].generation); }

    /// `max_emitters_` if there is none. One whose particles are still alive is the last choice.
    std::size_t vacant_place() const {
        std::size_t place = emitters_.size();
        for (std::size_t index = 0; removed_ > 0 && index < runs_.size(); ++index) {
            if (runs_[index].removed && !runs_[index].has_particles()) return index;
            if (runs_[index].removed && place == max_emitters_) place = index;
        }
        return place;
    }

    Result<> check_all(const Emitter& emitter) const {
        if (index_of(emitter.sprite) >= sprite_count_) return bad_id("sprite", index_of(emitter.sprite));
        return check(emitter);
    }

    void emit(std::uint32_t index, std::uint64_t wanted) {
        const Emitter& emitter = emitters_[index];
        Random& random = runs_[index].random;
        const std::uint64_t count = std::min<std::uint64_t>(wanted, settings_.capacity - pool_.size());
        dropped_ += wanted - count;
        for (std::uint64_t i = 0; i < count; ++i) {
            Live& live = pool_.emplace_back();
            for (int axis = 0; axis < 2; ++axis)
                live.at[axis] = number(emitter.at[axis]) + between(random, -emitter.spread[axis], emitter.spread[axis]);
            live.at[2] = number(emitter.at.z) + number(emitter.on_ground ? runs_[index].ground : 0);
            for (int axis = 0; axis < 3; ++axis)
                live.velocity[axis] = between(random, emitter.velocity.low[axis], emitter.velocity.high[axis]);
            live.size = between(random, emitter.size.low, emitter.size.high);
            live.life = static_cast<std::int32_t>(random.between(emitter.life.low, emitter.life.high));
            runs_[index].last_death = std::max(runs_[index].last_death, runs_[index].clock + live.life);
            live.fade_ticks = emitter.fade_ticks;
            live.tint = emitter.tint;
            live.emitter = index;
        }
    }

    ParticleSettings settings_;
    std::size_t max_emitters_;
    std::size_t sprite_count_;
    std::vector<Live> pool_;
    std::vector<Emitter> emitters_;
    std::vector<Run> runs_;
    std::uint32_t added_ = 0;
    std::size_t removed_ = 0;
    std::uint64_t dropped_ = 0;
};

}  // namespace

std::unique_ptr<Particles> Particles::create(const ParticleSettings& settings, std::size_t max_emitters,
                                             std::size_t sprite_count) {
    if (settings.math == ParticleMath::fixed)
        return std::make_unique<ParticlePool<Fixed>>(settings, max_emitters, sprite_count);
    return std::make_unique<ParticlePool<float>>(settings, max_emitters, sprite_count);
}

}  // namespace laige
