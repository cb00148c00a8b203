#include "laige/objects.hpp"

#include <cmath>
#include <string>

#include "internal/bad_id.hpp"
#include "internal/limits.hpp"
#include "world/object_names.hpp"
#include "world/scene_state.hpp"

namespace laige {
namespace {

Result<> check_style(const PackTables& tables, const Sprite& sprite) {
    if (index_of(sprite.sprite) >= tables.sprites.size()) return bad_id("sprite", index_of(sprite.sprite));
    const SpriteRecord& record = tables.sprites[index_of(sprite.sprite)];
    if (sprite.clip != none<ClipId> && !record.clips.contains(index_of(sprite.clip)))
        return bad_id("clip", index_of(sprite.clip), "is not one of the sprite's");
    if (sprite.material != none<MaterialId> && index_of(sprite.material) >= tables.materials.size())
        return bad_id("material", index_of(sprite.material));
    if (sprite.frame != no_index && sprite.frame >= record.cels.count)
        return fail(ErrorCode::invalid, "'frame' must be one of the sprite's");
    return {};
}

glm::vec2 footprint_of(const SceneState& world, const Sprite& sprite) {
    const auto cel = world.art.cel_of(sprite, world.ticks);
    if (!cel || sprite.facing == Facing::ground) return {};
    const glm::vec2 size = glm::vec2(world.tables.frames[cel->frame()].footprint) * std::abs(sprite.scale.x);
    const bool mirrored = (sprite.flip_x != ((cel->bits & SpriteArt::Cel::mirrored) != 0)) != (sprite.scale.x < 0);
    return mirrored && !world.projection.is_top_down() ? glm::vec2(size.y, size.x) : size;
}

}  // namespace

bool Objects::is_removed(std::uint32_t index) const {
    return world_->objects.is_removed(index);
}

Result<> Objects::require(ObjectId id) const {
    if (!world_->mark.accepts(id, size())) return world_->mark.refuse(id, "object");
    if (is_removed(index_of(id))) return bad_id("object", index_of(id), "was removed");
    return {};
}

std::size_t Objects::size() const {
    return world_->objects.records().size();
}

Result<ObjectId> Objects::find(std::string_view name) const {
    const std::uint32_t found = names_->find(name, [this](std::uint32_t index) { return is_removed(index); });
    if (found != no_index) return world_->mark(ObjectId{found});
    return fail(ErrorCode::not_found, "there is no object '" + std::string(name) + "'");
}

std::vector<ObjectId> Objects::of_type(std::string_view type) const {
    std::vector<ObjectId> found;
    for (std::uint32_t index = 0; const ObjectRecord& record : world_->objects.records()) {
        const ObjectId id{index++};
        if (world_->tables.text(record.type) == type && !is_removed(index_of(id))) found.push_back(world_->mark(id));
    }
    return found;
}

Result<Object> Objects::get(ObjectId id) const {
    if (auto present = require(id); !present) return fail(present.error());
    const PackTables& tables = world_->tables;
    const ObjectRecord& record = world_->objects.records()[index_of(id)];
    Sprite sprite = world_->objects.sprite_now(index_of(id));
    sprite.motion = {};
    sprite.id = 0;
    return world_->unless_failed(
        Object{.name = tables.text(record.name),
               .type = tables.text(record.type),
               .parent = world_->mark(record.parent),
               .at = sprite.at,
               .outline = record.outline,
               .size = record.size,
               .points = slice(tables.points, record.points),
               .footprint = footprint_of(*world_, sprite),
               .rotation = sprite.rotation,
               .visible = world_->objects.is_shown(index_of(id)),
               .properties = {tables, record.properties},
               .sprite = sprite.sprite == none<SpriteId> ? std::nullopt : std::optional(sprite)});
}

Result<> Objects::put(ObjectId id, glm::vec3 at, bool on_ground, Move how) {
    if (!world_->mark.accepts(id, size()) || is_removed(index_of(id))) return require(id);
    if (!limits::coordinate.contains(at.x) || !limits::coordinate.contains(at.y) || !limits::height.contains(at.z))
        return fail(ErrorCode::invalid, "'at' must be inside the world");
    world_->objects.move(index_of(id), at, on_ground ? ObjectStore::Footing::ground : ObjectStore::Footing::zero, how);
    return {};
}

Result<> Objects::move(ObjectId id, glm::vec3 at, Move how) {
    return put(id, at, false, how);
}

Result<> Objects::place_on_ground(ObjectId id, glm::vec2 at, Move how) {
    return put(id, {at, 0}, true, how);
}

Result<> Objects::show(ObjectId id, bool shown) {
    return require(id).map([&] { world_->objects.show(index_of(id), shown); });
}

Result<> Objects::remove(ObjectId id) {
    return require(id).map([&] { world_->objects.remove(index_of(id)); });
}

Result<> Objects::restyle(ObjectId id, const Sprite& sprite) {
    return require(id).and_then([&] { return check_style(world_->tables, sprite); }).map([&] {
        world_->objects.restyle(index_of(id), sprite);
    });
}

}  // namespace laige
