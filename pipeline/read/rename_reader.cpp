#include <algorithm>
#include <map>
#include <unordered_set>

#include <fmt/format.h>

#include "read/sections.hpp"

namespace laige {
namespace {

using Names = std::unordered_set<std::string_view>;

Names names_of(const auto& definitions) {
    Names names;
    for (const auto& definition : definitions) names.insert(definition.name);
    return names;
}

void read_kind(const yaml::Value& value, NameKind kind, const Names& defined, Scene& scene) {
    const std::vector<yaml::Value> entries = value.entries();
    std::map<std::string_view, std::string_view> renamed;
    for (const yaml::Value& entry : entries) renamed[entry.key()] = entry.text().value_or("");
    for (const yaml::Value& entry : entries) {
        // Other sprites may keep a clip of the old name, and other prefabs an object.
        if (defined.contains(entry.key()) && kind != NameKind::clip && kind != NameKind::object) {
            entry.document().diagnostics().error(
                entry.where_key(), fmt::format("the scene still has {} among its {}, so a save that names it could "
                                               "mean either; give one of them another name",
                                               quote(entry.key()), value.key()));
        }
        constexpr int most_renamings = 64;
        std::string_view now = renamed[entry.key()];
        for (int count = 0; count < most_renamings && !defined.contains(now) && renamed.contains(now); ++count)
            now = renamed[now];
        if (!defined.contains(now) && entry.is_scalar())
            entry.error(fmt::format("the scene has no {} among its {}", quote(now), value.key()));
        scene.renames.push_back({kind, std::string(entry.key()), std::string(now)});
    }
}

}  // namespace

void read_renames(const yaml::Value& value, Scene& scene) {
    if (!value) return;
    const yaml::Fields fields(value,
                              {"scene", "tiles", "tilemaps", "sprites", "clips", "materials", "prefabs", "objects"});
    if (fields["scene"]) {
        for (const yaml::Value& name : fields["scene"].one_or_items())
            scene.renames.push_back({NameKind::scene, std::string(name.text().value_or("")), scene.name});
    }
    Names clips;
    for (const SpriteDefinition& sprite : scene.sprites) clips.merge(names_of(sprite.clips));
    Names objects = names_of(scene.objects);
    for (const PrefabDefinition& prefab : scene.prefabs) objects.merge(names_of(prefab.objects));
    read_kind(fields["tiles"], NameKind::tile, names_of(scene.tiles), scene);
    read_kind(fields["tilemaps"], NameKind::tilemap, names_of(scene.tilemaps), scene);
    read_kind(fields["sprites"], NameKind::sprite, names_of(scene.sprites), scene);
    read_kind(fields["clips"], NameKind::clip, clips, scene);
    read_kind(fields["materials"], NameKind::material, names_of(scene.materials), scene);
    read_kind(fields["prefabs"], NameKind::prefab, names_of(scene.prefabs), scene);
    read_kind(fields["objects"], NameKind::object, objects, scene);
}

}  // namespace laige
