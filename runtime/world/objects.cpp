#include "laige/objects.hpp"

#include <string>

#include "internal/bad_id.hpp"
#include "world/scene_state.hpp"

namespace laige {

Result<> Objects::require(ObjectId id) const {
    if (!world_->mark.accepts(id, world_->objects.capacity())) return world_->mark.refuse(id, "object");
    if (!world_->objects.holds(id)) return bad_id("object", index_of(id), "was removed");
    return {};
}

std::size_t Objects::size() const {
    return world_->objects.size();
}

Result<ObjectId> Objects::find(std::string_view name) const {
    if (const std::uint32_t found = world_->objects.find(name); found != no_index) return world_->objects.id_of(found);
    return fail(ErrorCode::not_found, "there is no object '" + std::string(name) + "'");
}

std::vector<ObjectId> Objects::all() const {
    std::vector<ObjectId> found;
    for (std::uint32_t index = 0; index < size(); ++index) {
        if (!world_->objects.is_removed(index)) found.push_back(world_->objects.id_of(index));
    }
    return found;
}

std::vector<ObjectId> Objects::of_type(std::string_view type) const {
    const ObjectStore& objects = world_->objects;
    std::vector<ObjectId> found;
    for (std::uint32_t index = 0; index < objects.size(); ++index) {
        if (!objects.is_removed(index) && objects.type_of(index) == type) found.push_back(objects.id_of(index));
    }
    return found;
}

Result<Object> Objects::get(ObjectId id) const {
    if (auto present = require(id); !present) return fail(present.error());
    const PackTables& tables = world_->tables;
    ObjectStore& objects = world_->objects;
    const std::uint32_t index = index_of(id);
    const ObjectRecord& record = objects.record_of(index);
    const std::uint32_t parent = objects.parent_of(index);
    Sprite sprite = objects.sprite_now(index);
    sprite.motion = {};
    sprite.id = 0;
    return world_->unless_failed(
        Object{.name = objects.name_of(index),
               .type = objects.type_of(index),
               .parent = parent == no_index ? none<ObjectId> : objects.id_of(parent),
               .at = sprite.at,
               .outline = record.outline,
               .size = record.size,
               .points = slice(tables.points, record.points),
               .footprint = objects.footprint_of(index),
               .rotation = sprite.rotation,
               .visible = objects.is_shown(index),
               .properties = objects.properties_of(index),
               .sprite = sprite.sprite == none<SpriteId> ? std::nullopt : std::optional(sprite)});
}

Result<> Objects::put(ObjectId id, glm::vec3 at, bool on_ground, Move how) {
    if (!world_->mark.accepts(id, size()) || !world_->objects.holds(id)) return require(id);
    if (!is_inside_world(at)) return outside_world();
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
