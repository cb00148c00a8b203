#include "frame/sprite_gatherer.hpp"

#include <algorithm>
#include <optional>

namespace laige {
namespace {

/// None if trimming left nothing of the part.
std::optional<FrameRecord> crop(FrameRecord frame, PixelRect part) {
    const glm::ivec2 stored(frame.trim_x, frame.trim_y);
    const glm::ivec2 low = glm::max(glm::ivec2(part.x, part.y), stored);
    const glm::ivec2 high =
        glm::min(glm::ivec2(part.x + part.width, part.y + part.height), stored + glm::ivec2(frame.width, frame.height));
    if (low.x >= high.x || low.y >= high.y) return std::nullopt;
    frame.x = static_cast<std::uint16_t>(frame.x + low.x - stored.x);
    frame.y = static_cast<std::uint16_t>(frame.y + low.y - stored.y);
    frame.width = static_cast<std::uint16_t>(high.x - low.x);
    frame.height = static_cast<std::uint16_t>(high.y - low.y);
    frame.trim_x = static_cast<std::int16_t>(low.x);
    frame.trim_y = static_cast<std::int16_t>(low.y);
    return frame;
}

Instance instance_of(const Sprite& sprite, std::uint32_t frame, glm::ivec2 anchor) {
    return {sprite.at.x - static_cast<float>(anchor.x),
            sprite.at.y - static_cast<float>(anchor.y),
            sprite.at.z,
            sprite.rotation,
            sprite.flip_x ? -sprite.scale.x : sprite.scale.x,
            sprite.flip_y ? -sprite.scale.y : sprite.scale.y,
            sprite.tint,
            Instance::look_of(frame, sprite.facing == Facing::ground ? Shape::flat : Shape::card, sprite.blend)};
}

Sprite sprite_of(const ObjectRecord& object) {
    return {.sprite = SpriteId{object.sprite},
            .at = {object.x, object.y, object.z},
            .layer = object.layer,
            .scale = {object.scale_x, object.scale_y},
            .rotation = object.rotation,
            .flip_x = (object.flags & ObjectRecord::flip_x) != 0,
            .flip_y = (object.flags & ObjectRecord::flip_y) != 0,
            .tint = object.tint,
            .blend = object.blend,
            .facing = object.facing};
}

/// Asked before a height is looked up, since that decodes the chunk beneath the sprite.
bool may_show(const SceneState& world, const QuadPool& pool, const Sprite& sprite, Interval lift) {
    const std::uint32_t frame = world.tables.sprites[index_of(sprite.sprite)].frame;
    PixelBox box = place(world.projection, instance_of(sprite, frame, pool.anchor()), world.tables.frames[frame]).box();
    box.min.y -= lift.high * world.projection.step();
    box.max.y -= lift.low * world.projection.step();
    return box.overlaps(pool.view());
}

DepthKey key_of(SceneState& world, const QuadPool& pool, const Sprite& sprite) {
    if (sprite.key) return *sprite.key;
    int surface = 0;
    if (world.scene.depth == DepthRule::screen_row && may_show(world, pool, sprite, {0, 0}))
        surface = world.terrain.surface_under(cell_under(sprite.at.x, sprite.at.y), sprite.at.z);
    return key_of_row(world.projection.row(sprite.at.x, sprite.at.y), surface, sprite.layer);
}

}  // namespace

void gather_objects(SceneState& world, QuadPool& pool) {
    const Interval ground = world.terrain.ground_heights();
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        Sprite sprite = sprite_of(world.objects[i]);
        if ((world.objects[i].flags & ObjectRecord::follows_ground) != 0) {
            if (!may_show(world, pool, sprite, ground)) continue;
            sprite.at.z += static_cast<float>(world.terrain.ground_height(cell_under(sprite.at.x, sprite.at.y)));
        }
        gather_sprite(world, pool, sprite, {.id = i, .kind = Hit::Kind::object});
    }
}

void gather_sprite(SceneState& world, QuadPool& pool, const Sprite& sprite, const Owner& owner) {
    if (sprite.scale.x == 0 || sprite.scale.y == 0) return;
    const auto& frames = world.tables.frames;
    const std::uint32_t whole = world.tables.sprites[index_of(sprite.sprite)].frame;
    const DepthKey key = key_of(world, pool, sprite);
    if (!sprite.part) {
        pool.add(instance_of(sprite, whole, pool.anchor()), frames[whole], key, owner);
    } else if (const auto part = crop(frames[whole], *sprite.part)) {
        const auto index = static_cast<std::uint32_t>(frames.size() + pool.extra_frames.size());
        if (pool.add(instance_of(sprite, index, pool.anchor()), *part, key, owner)) pool.extra_frames.push_back(*part);
    }
}

}  // namespace laige
