#include "frame/scene_sprites.hpp"

#include <bit>

namespace laige {

SceneSprites::SceneSprites(SceneState& world)
    : world_(world), found_(world.objects.capacity()), offsets_(world.parallax.size() + 1) {}

void SceneSprites::add_objects(const Viewpoint& view, SpriteList& list) {
    ObjectStore& objects = world_.objects;
    if (objects.size() == 0) return;
    found_.grow(objects.capacity());
    objects.find_moved(found_);
    for (std::uint32_t plane = 0; plane < offsets_.size(); ++plane) {
        offsets_[plane] = ParallaxOffset::of(world_, ParallaxId{plane - 1}, view);
        objects.find(plane, view.projection, offsets_[plane].box_in_view(view), found_);
    }

    std::uint32_t queued_plane = 0;
    const bool turned = view.projection.turn() != 0;
    found_.drain([&](std::uint32_t index) {
        const std::uint32_t plane = objects.plane_of(index);
        const ParallaxOffset& offset = offsets_[plane];
        if (!objects.is_drawn(index) || !offset.shown) return;
        if (queue_.is_full() || plane != queued_plane) list.take(queue_, offsets_[queued_plane].shift);
        queued_plane = plane;
        const Sprite& sprite = objects.sprite_now(index);
        queue_.push(sprite);
        if (plane != 0) queue_.tint[queue_.size - 1] = std::bit_cast<std::uint32_t>(sprite.tint * offset.tint);
        // An object's own key is one of turn 0.
        if (turned && sprite.key) {
            queue_.flags[queue_.size - 1] &= ~SpriteQueue::has_key;
            queue_.layer[queue_.size - 1] = layer_of(*sprite.key);
        }
    });
    list.take(queue_, offsets_[queued_plane].shift);
}

void SceneSprites::add_particles(SpriteList& list) {
    const Particles& particles = *world_.particles;
    const auto emitters = particles.emitters();
    for (std::size_t index = 0, count = particles.size(); index < count; ++index) {
        const Particle particle = particles[index];
        const Emitter& emitter = emitters[index_of(particle.emitter)];
        queue_.push({.sprite = emitter.sprite,
                     .at = particle.at,
                     .motion = particle.age > 0 ? particle.velocity : glm::dvec3(0),
                     .layer = emitter.layer,
                     .started = world_.ticks - particle.age,
                     .scale = glm::vec2(static_cast<float>(particle.size)),
                     .tint = particle.tint,
                     .blend = emitter.blend});
        if (queue_.is_full()) list.take(queue_);
    }
    list.take(queue_);
}

}  // namespace laige
