// Objects and properties that a game makes.
#include <algorithm>
#include <utility>

#include "world/scene_state.hpp"

namespace laige {

std::span<const ObjectRecord> ObjectStore::records_of(PrefabId prefab) const {
    static const ObjectRecord lone{};
    if (prefab == none<PrefabId>) return {&lone, 1};
    return slice(tables_.prefab_objects, tables_.prefabs[scene_.prefabs.first + index_of(prefab)].value);
}

Result<> ObjectStore::check_room(std::size_t spawned) const {
    if (spawned <= max_spawned_) return {};
    return fail(ErrorCode::budget, "there would be more than " + std::to_string(max_spawned_) +
                                       " spawned objects; raise WorldOptions::max_spawned_objects");
}

void ObjectStore::grow(std::size_t capacity) {
    statuses_.resize(capacity);
    sprites_.resize(capacity);
    identities_.resize(capacity);
    for (ObjectSet* set : {&moved_, &unfiled_}) set->grow(capacity);
    states_.resize(capacity);
    areas_ = {};
    grid_ = ObjectGrid(capacity, scene_.parallax.count + 1);
    for (std::uint32_t index = 0; index < size_; ++index) file(index);
}

std::uint32_t ObjectStore::take_places(std::uint32_t count) {
    if (count >= vacant_.size()) vacant_.resize(count + 1, no_index);
    if (std::uint32_t& first = vacant_[count]; first != no_index)
        return std::exchange(first, identities_[first].next_vacant);
    constexpr std::size_t least_growth = 256;
    // Spawning into a large scene must not double it.
    if (size_ + count > capacity())
        grow(size_ + std::max({std::size_t{count}, least_growth, size_ - records_.size(), records_.size() / 4}));
    return std::exchange(size_, size_ + count);
}

ObjectStore::Own& ObjectStore::own_of(std::uint32_t index) {
    std::unique_ptr<Own>& own = identities_[index].own;
    if (!own) own = std::make_unique<Own>();
    return *own;
}

std::uint32_t ObjectStore::spawn(const Origin& origin, const Place& place, const Sprite& style, const std::string& name,
                                 std::string type) {
    const std::span<const ObjectRecord> records = records_of(origin.prefab);
    const std::uint32_t first = take_places(static_cast<std::uint32_t>(records.size()));
    spawned_ += records.size();
    for (std::uint32_t index = first; const ObjectRecord& record : records) {
        if (identities_[index].record != nullptr) {
            names_.erase(name_of(index), index);
            ++states_[index].generation;
        }
        const bool is_root = index == first;
        start(index, first, record, is_root ? place : first_place(record, origin),
              is_root ? style : first_style(record, origin));
        // As in a scene, a name follows that of its parent, if both have one.
        if (is_root ? !name.empty() : record.name.count > 0 && identities_[parent_of(index)].own)
            own_of(index).name = is_root ? name : name + "." + std::string(tables_.text(record.name));
        if (!name_of(index).empty()) names_.add(name_of(index), index);
        ++index;
    }
    if (!type.empty()) own_of(first).type = std::move(type);
    identities_[first].origin = origin;
    return first;
}

void ObjectStore::set_property(std::uint32_t index, std::string_view name, const Property& value) {
    const auto own_property = [](std::string_view its_name, const Property& its_value) {
        OwnProperty own{std::string(its_name), {}};
        std::visit(
            [&]<class T>(T held) {
                own.value = std::conditional_t<std::is_same_v<T, std::string_view>, std::string, T>(held);
            },
            its_value);
        return own;
    };
    OwnProperty property = own_property(name, value);
    const Properties baked(tables_, record_of(index).properties);
    std::optional<std::vector<OwnProperty>>& own = own_of(index).properties;
    if (!own) {
        own.emplace();
        for (std::size_t place = 0; place < baked.size(); ++place)
            own->push_back(own_property(baked.name_at(place), baked.value_at(place)));
    }
    const auto found = std::ranges::find(*own, property.name, &OwnProperty::name);
    if (std::holds_alternative<std::monostate>(property.value)) {
        if (found != own->end()) own->erase(found);
    } else if (found != own->end()) {
        found->value = std::move(property.value);
    } else {
        own->push_back(std::move(property));
    }
}

Result<ObjectId> Objects::spawn(const Spawn& spawn) {
    ObjectStore& objects = world_->objects;
    if (spawn.prefab != none<PrefabId> && !world_->mark.accepts(spawn.prefab, world_->scene.prefabs.count))
        return world_->mark.refuse(spawn.prefab, "prefab");
    const glm::vec3 at(spawn.at, spawn.z.value_or(0));
    if (!is_inside_world(at)) return outside_world();
    if (spawn.name.size() > max_object_name) return fail(ErrorCode::invalid, "an object's name has at most 1024 bytes");
    const bool has_sprite = spawn.sprite.sprite != none<SpriteId>;
    if (auto checked = has_sprite ? check_style(world_->tables, spawn.sprite) : Result<>(); !checked)
        return fail(checked.error());
    return objects.check_room(objects.spawned() + objects.records_of(spawn.prefab).size()).map([&] {
        // The texts are copied first, since they may be those of the removed object whose place this takes.
        return objects.id_of(objects.spawn({spawn.prefab, !spawn.z, spawn.sprite.layer},
                                           {at, spawn.z ? ObjectStore::Footing::zero : ObjectStore::Footing::ground},
                                           has_sprite ? spawn.sprite : Sprite{.layer = spawn.sprite.layer},
                                           std::string(spawn.name), std::string(spawn.type)));
    });
}

Result<> Objects::set_property(ObjectId id, std::string_view name, const Property& value) {
    return require(id).map([&] { world_->objects.set_property(index_of(id), name, value); });
}

}  // namespace laige
