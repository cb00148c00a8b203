#include <memory>

#include "world/saves/object_keys.hpp"
#include "world/saves/objects.hpp"

namespace laige::saved {
namespace {

/// One object's changes, with their names looked up.
struct Patch {
    std::uint32_t index = 0;  ///< In its scene or its prefab.
    const Changes* changes = nullptr;
    std::optional<Sprite> style;
};

struct SpawnPlan {
    const Spawned* saved = nullptr;
    ObjectStore::Origin origin;
    ObjectStore::Place place;
    Sprite style;
    std::vector<Patch> members;
};

ObjectStore::Place place_of(const Place& place) {
    return {place.at, static_cast<ObjectStore::Footing>(place.footing)};
}

bool is_valid(const Changes& changes) {
    // Positions may be sums of a few that are each in the world.
    constexpr Limit positions{-1e9, 1e9};
    const Place place = changes.place.value_or(Place());
    if (!positions.contains(glm::dvec2(place.at)) || !positions.contains(place.at.z) ||
        place_of(place).footing > ObjectStore::Footing::zero)
        return false;
    if (!changes.style) return true;
    const Style& style = *changes.style;
    return style.blend <= Blend::multiply && style.facing <= Facing::ground &&
           (!style.part || style.part->empty() || style.part->size() == 4) && (!style.key || style.key->size() <= 1);
}

class ObjectRestorer {
public:
    ObjectRestorer(SceneState& world, const Objects& objects, NameReader& names) : world_(world), names_(names) {
        baked_ = patches_of(objects.baked, {});
        std::size_t count = 0;
        for (const Spawned& spawned : objects.spawned) {
            auto plan = plan_of(spawned);
            if (plan) count += store_.records_of(plan->origin.prefab).size();
            if (auto room = store_.check_room(count); !room) names_.refuse(room.error());
            if (!names_.status()) return;
            if (plan) spawns_.push_back(std::move(*plan));
        }
    }

    void apply() {
        store_.reset();
        for (const Patch& patch : baked_) apply(patch, 0);
        for (const SpawnPlan& plan : spawns_) {
            const Spawned& saved = *plan.saved;
            const auto text = [&](std::optional<Name> name) { return std::string(name ? names_.text(*name) : ""); };
            const std::uint32_t root =
                store_.spawn(plan.origin, plan.place, plan.style, text(saved.name), text(saved.type));
            for (const Patch& patch : plan.members) apply(patch, root);
            apply({0, &saved.changes, std::nullopt}, root);
        }
    }

private:
    ClipId clip_of(SpriteId sprite, Name name) {
        if (names_.text(name).empty() || sprite == none<SpriteId>) return {};
        const auto find = [&](std::string_view text) {
            return index_of(world_.pack.clip(sprite, text).value_or(ClipId()));
        };
        return ClipId{names_.resolve(NameKind::clip, name, find).value_or(no_index)};
    }

    /// None if the game drops its sprite.
    std::optional<Sprite> restyled(Sprite sprite, const Style& style) {
        if (style.sprite) {
            const auto found = names_.index(NameKind::sprite, *style.sprite);
            if (!found) return std::nullopt;
            sprite.sprite = SpriteId{*found};
            sprite.clip = {};
            sprite.frame = no_index;
        }
        if (style.clip) sprite.clip = clip_of(sprite.sprite, *style.clip);
        if (style.material) {
            const bool has_one = !names_.text(*style.material).empty();
            sprite.material =
                MaterialId{has_one ? names_.index(NameKind::material, *style.material).value_or(no_index) : no_index};
        }
        if (style.played) sprite.started = ticks_between(*style.played, world_.ticks);
        if (const auto& part = style.part)
            sprite.part =
                part->empty() ? std::nullopt : std::optional(PixelRect{(*part)[0], (*part)[1], (*part)[2], (*part)[3]});
        if (style.key) sprite.key = style.key->empty() ? std::nullopt : std::optional(style.key->front());
        sprite.frame = style.frame.value_or(sprite.frame);
        sprite.tint = style.tint.value_or(sprite.tint);
        sprite.direction = style.direction.value_or(sprite.direction);
        sprite.flip_x = style.flip_x.value_or(sprite.flip_x);
        sprite.flip_y = style.flip_y.value_or(sprite.flip_y);
        sprite.layer = style.layer.value_or(sprite.layer);
        sprite.scale = style.scale.value_or(sprite.scale);
        sprite.rotation = style.rotation.value_or(sprite.rotation);
        sprite.blend = style.blend.value_or(sprite.blend);
        sprite.pickable = style.pickable.value_or(sprite.pickable);
        sprite.silhouette = style.silhouette.value_or(sprite.silhouette);
        sprite.hidden_in_fog = style.hidden_in_fog.value_or(sprite.hidden_in_fog);
        sprite.facing = style.facing.value_or(sprite.facing);
        if (sprite.sprite != none<SpriteId> && !check_style(world_.tables, sprite)) {
            names_.refuse({ErrorCode::invalid, "the saved edits use frame " + std::to_string(sprite.frame) +
                                                   " of the sprite '" +
                                                   name_in_pack(world_, NameKind::sprite, index_of(sprite.sprite)) +
                                                   "', which it no longer has"});
        }
        return sprite;
    }

    bool check(const Changes& changes) {
        if (!is_valid(changes)) names_.refuse(damaged("they hold an invalid object").value());
        return names_.status().has_value();
    }

    std::optional<std::uint32_t> find(const Member& member, PrefabId prefab) {
        const Key& key = member.key;
        const auto by_name = [&](std::string_view name) { return keys_[prefab].find(key, name, names_); };
        if (key.is_unique) return names_.resolve(NameKind::object, key.name, by_name);
        const std::uint32_t found = names_.find_renamed(NameKind::object, names_.text(key.name), by_name);
        if (found != no_index) return found;
        // The update has taken away what the player did.
        if (member.changes.removed) return std::nullopt;
        return names_.resolve(NameKind::object, key.name, by_name,
                              std::string(key.is_within ? "'s part" : "") + " at (" + std::to_string(key.at.x) + ", " +
                                  std::to_string(key.at.y) + ")");
    }

    std::vector<Patch> patches_of(std::span<const Member> members, const ObjectStore::Origin& origin) {
        const PrefabId prefab = origin.prefab;
        const auto records = prefab == none<PrefabId> ? store_.records() : store_.records_of(prefab);
        std::vector<Patch> patches;
        for (const Member& member : members) {
            const auto index = check(member.changes) ? find(member, prefab) : std::nullopt;
            if (!index) continue;
            const auto& style = member.changes.style;
            patches.push_back(
                {*index, &member.changes,
                 style ? restyled(ObjectStore::first_style(records[*index], origin), *style) : std::nullopt});
        }
        return patches;
    }

    /// None if the game drops its prefab or its sprite.
    std::optional<SpawnPlan> plan_of(const Spawned& saved) {
        if (saved.name && names_.text(*saved.name).size() > max_object_name)
            names_.refuse(damaged("they hold too long a name").value());
        if (!check(saved.changes)) return std::nullopt;
        const auto prefab = saved.prefab ? names_.index(NameKind::prefab, *saved.prefab) : no_index;
        const auto style = saved.changes.style ? restyled({}, *saved.changes.style) : Sprite();
        if (!prefab || !style) return std::nullopt;
        const ObjectStore::Place place = place_of(saved.changes.place.value_or(Place()));
        const ObjectStore::Origin origin{PrefabId{*prefab},
                                         saved.first_on_ground.value_or(place.footing == ObjectStore::Footing::ground),
                                         saved.first_layer.value_or(style->layer)};
        SpawnPlan plan{&saved, origin, place, *style, {}};
        if (saved.prefab && saved.members) plan.members = patches_of(*saved.members, origin);
        return plan;
    }

    laige::Property value_of(const Property& property) const {
        if (property.flag) return *property.flag;
        if (property.integer) return *property.integer;
        if (property.real) return *property.real;
        return property.text ? laige::Property(names_.text(*property.text)) : laige::Property();
    }

    void apply(const Patch& patch, std::uint32_t first) {
        const std::uint32_t index = first + patch.index;
        const Changes& changes = *patch.changes;
        if (changes.place && place_of(*changes.place) != store_.place_of(index))
            store_.set_place(index, place_of(*changes.place));
        if (patch.style) store_.restyle(index, *patch.style);
        if (changes.shown) store_.show(index, *changes.shown);
        if (changes.properties) {
            for (const Property& property : *changes.properties)
                store_.set_property(index, names_.text(property.name), value_of(property));
        }
        if (changes.removed == true) store_.remove(index);
    }

    SceneState& world_;
    ObjectStore& store_ = world_.objects;
    NameReader& names_;
    KeysByPrefab keys_{world_};
    std::vector<Patch> baked_;
    std::vector<SpawnPlan> spawns_;
};

}  // namespace

std::function<void()> prepare_objects(SceneState& world, const Objects& objects, NameReader& names) {
    return [restorer = std::make_shared<ObjectRestorer>(world, objects, names)] { restorer->apply(); };
}

}  // namespace laige::saved
