#include <algorithm>

#include "world/saves/object_keys.hpp"
#include "world/saves/objects.hpp"

namespace laige::saved {
namespace {

std::vector<std::uint16_t> numbers_of(const std::optional<PixelRect>& part) {
    if (!part) return {};
    return {part->x, part->y, part->width, part->height};
}

template <class T>
std::optional<T> if_changed(T now, const T& before) {
    return now != before ? std::optional(std::move(now)) : std::nullopt;
}

class ObjectSaver {
public:
    ObjectSaver(SceneState& world, NameWriter& names) : world_(world), names_(names) {}

    Objects save() {
        Objects saved;
        saved.baked = members_of({}, 0, world_.scene.objects.count);
        for (std::uint32_t root = world_.scene.objects.count; root < store_.size(); root = store_.end_of(root)) {
            if (!store_.is_removed(root)) saved.spawned.push_back(spawned(root));
        }
        return saved;
    }

private:
    Name name_of(NameKind kind, std::uint32_t index) {
        if (index == no_index) return names_("");
        if (kind == NameKind::clip) return names_(world_.tables.text(world_.tables.clips[index].name));
        return names_(name_in_pack(world_, kind, index));
    }

    std::optional<Style> style_of(std::uint32_t index, const Sprite& before) {
        const Sprite& now = store_.style_of(index);
        Style style;
        // Frames and clips mean nothing apart from their sprite.
        const bool other_sprite = now.sprite != before.sprite;
        if (other_sprite) style.sprite = name_of(NameKind::sprite, index_of(now.sprite));
        if (now.clip != (other_sprite ? none<ClipId> : before.clip))
            style.clip = name_of(NameKind::clip, index_of(now.clip));
        style.frame = if_changed(now.frame, other_sprite ? no_index : before.frame);
        if (now.material != before.material) style.material = name_of(NameKind::material, index_of(now.material));
        if (now.started != before.started || style.clip) style.played = ticks_between(now.started, world_.ticks);
        // A path turns it at every tick.
        if (!store_.walks(index)) style.direction = if_changed(now.direction, before.direction);
        style.tint = if_changed(now.tint, before.tint);
        style.flip_x = if_changed(now.flip_x, before.flip_x);
        style.flip_y = if_changed(now.flip_y, before.flip_y);
        style.layer = if_changed(now.layer, before.layer);
        style.scale = if_changed(now.scale, before.scale);
        style.rotation = if_changed(now.rotation, before.rotation);
        style.blend = if_changed(now.blend, before.blend);
        style.facing = if_changed(now.facing, before.facing);
        style.pickable = if_changed(now.pickable, before.pickable);
        style.silhouette = if_changed(now.silhouette, before.silhouette);
        style.hidden_in_fog = if_changed(now.hidden_in_fog, before.hidden_in_fog);
        style.part = if_changed(numbers_of(now.part), numbers_of(before.part));
        if (now.key != before.key) style.key = now.key ? std::vector{*now.key} : std::vector<DepthKey>();
        return if_changed(std::move(style), Style());
    }

    Property property_of(std::string_view name, const laige::Property& value) {
        Property property;
        property.name = names_(name);
        if (const auto* flag = std::get_if<bool>(&value)) property.flag = *flag;
        if (const auto* integer = std::get_if<std::int64_t>(&value)) property.integer = *integer;
        if (const auto* real = std::get_if<double>(&value)) property.real = *real;
        if (const auto* text = std::get_if<std::string_view>(&value)) property.text = names_(*text);
        return property;
    }

    std::optional<std::vector<Property>> properties_of(std::uint32_t index) {
        if (!store_.has_own_properties(index)) return std::nullopt;
        const Properties before(world_.tables, store_.record_of(index).properties);
        const Properties now = store_.properties_of(index);
        std::vector<Property> changed;
        for (std::size_t place = 0; place < before.size(); ++place) {
            const std::string_view name = before.name_at(place);
            if (const auto value = now[name]; value != before.value_at(place))
                changed.push_back(property_of(name, value));
        }
        for (std::size_t place = 0; place < now.size(); ++place) {
            const std::string_view name = now.name_at(place);
            if (!before.has(name)) changed.push_back(property_of(name, now.value_at(place)));
        }
        return changed.empty() ? std::nullopt : std::optional(std::move(changed));
    }

    Changes changes_of(std::uint32_t index, const std::optional<ObjectStore::Place>& first_place,
                       const Sprite& first_style) {
        Changes changes;
        if (store_.is_removed(index)) {
            changes.removed = true;
            return changes;
        }
        if (const ObjectStore::Place& place = store_.place_of(index); place != first_place)
            changes.place = {place.at, static_cast<std::uint8_t>(place.footing)};
        changes.style = style_of(index, first_style);
        changes.properties = properties_of(index);
        changes.shown = if_changed(store_.shows_itself(index), store_.record_of(index).visible);
        return changes;
    }

    /// Of the scene's own objects, or of a spawned prefab whose root is `first`.
    std::vector<Member> members_of(const ObjectStore::Origin& origin, std::uint32_t first, std::uint32_t end) {
        const PrefabId prefab = origin.prefab;
        std::vector<Member> members;
        for (std::uint32_t index = first + (prefab != none<PrefabId> ? 1 : 0); index < end;) {
            const ObjectRecord& record = store_.record_of(index);
            Changes changes =
                changes_of(index, ObjectStore::first_place(record, origin), ObjectStore::first_style(record, origin));
            if (!changes.empty()) members.push_back({keys_[prefab].key_of(index - first, names_), std::move(changes)});
            index = store_.is_removed(index) ? store_.end_of(index) : index + 1;
        }
        return members;
    }

    Spawned spawned(std::uint32_t root) {
        Spawned saved;
        if (!store_.name_of(root).empty()) saved.name = names_(store_.name_of(root));
        if (!store_.type_of(root).empty()) saved.type = names_(store_.type_of(root));
        saved.changes = changes_of(root, std::nullopt, {});
        const ObjectStore::Origin& origin = store_.origin_of(root);
        if (origin.prefab == none<PrefabId>) return saved;
        saved.prefab = names_(
            world_.tables.text(world_.tables.prefabs[world_.scene.prefabs.first + index_of(origin.prefab)].name));
        saved.first_on_ground =
            if_changed(origin.on_ground, store_.place_of(root).footing == ObjectStore::Footing::ground);
        saved.first_layer = if_changed(origin.layer, store_.style_of(root).layer);
        if (auto members = members_of(origin, root, store_.end_of(root)); !members.empty())
            saved.members = std::move(members);
        return saved;
    }

    SceneState& world_;
    const ObjectStore& store_ = world_.objects;
    NameWriter& names_;
    KeysByPrefab keys_{world_};
};

}  // namespace

Objects save_objects(SceneState& world, NameWriter& names) {
    return ObjectSaver(world, names).save();
}

}  // namespace laige::saved
