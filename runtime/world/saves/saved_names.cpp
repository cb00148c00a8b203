#include "world/saves/saved_names.hpp"

#include <algorithm>

namespace laige::saved {

std::string name_in_pack(const SceneState& world, NameKind kind, std::uint32_t index) {
    const PackTables& tables = world.tables;
    const bool is_sprite = kind == NameKind::sprite;
    const std::string name(tables.text(is_sprite ? tables.sprites[index].name : tables.materials[index].name));
    const SceneRecord& owner = *std::ranges::partition_point(tables.scenes, [&](const SceneRecord& scene) {
        const Range range = is_sprite ? scene.sprites : scene.materials;
        return range.first + range.count <= index;
    });
    return &owner == &world.scene ? name : std::string(tables.text(owner.name)) + "/" + name;
}

Name NameWriter::operator()(std::string_view name) {
    const auto [entry, added] = places_.try_emplace(std::string(name), static_cast<Name>(names_.size()));
    if (!added && name.size() <= max_shared_name) return entry->second;
    names_.emplace_back(name);
    return static_cast<Name>(names_.size() - 1);
}

NameReader::NameReader(const SceneState& world, std::span<const std::string> names, const RestoreOptions& options)
    : world_(world), names_(names), options_(options) {
    for (const RenameRecord& rename : slice(world.tables.renames, world.scene.renames))
        renames_[{rename.kind, world.tables.text(rename.name)}] = world.tables.text(rename.now);
}

const NameReader::Indices& NameReader::indices_of(NameKind kind) {
    const auto [entry, added] = indices_.try_emplace(kind);
    Indices& indices = entry->second;
    if (!added) return indices;
    const PackTables& tables = world_.tables;
    const auto add_all = [&](const auto& records) {
        for (std::uint32_t index = 0; index < records.size(); ++index)
            indices.emplace(tables.text(records[index].name), index);
    };
    if (kind == NameKind::tile) add_all(world_.tiles);
    if (kind == NameKind::tilemap) add_all(slice(tables.tilemaps, world_.scene.tilemaps));
    if (kind == NameKind::prefab) add_all(slice(tables.prefabs, world_.scene.prefabs));
    if (kind == NameKind::sprite || kind == NameKind::material) {
        const std::size_t count = kind == NameKind::sprite ? tables.sprites.size() : tables.materials.size();
        for (std::uint32_t index = 0; index < count; ++index) indices.emplace(name_in_pack(world_, kind, index), index);
    }
    return indices;
}

std::optional<std::uint32_t> NameReader::index(NameKind kind, Name name) {
    const Indices& indices = indices_of(kind);
    constexpr std::uint32_t empty_cell = no_index - 1;
    const auto found = resolve(kind, name, [&](std::string_view text) {
        if (const auto entry = indices.find(std::string(text)); entry != indices.end()) return entry->second;
        // A Tiled map numbers the further pivots of one picture, and moving an object may take one away.
        if (const auto plain = indices.find(std::string(text.substr(0, text.rfind('#'))));
            kind == NameKind::sprite && text.find(':') != std::string_view::npos && plain != indices.end())
            return plain->second;
        return kind == NameKind::tile && text == "." ? empty_cell : no_index;
    });
    return found == empty_cell ? no_index : found;
}

std::string_view NameReader::renamed(NameKind kind, std::string_view name) const {
    const auto rename = renames_.find({kind, name});
    return rename != renames_.end() ? rename->second : name;
}

std::uint32_t NameReader::find_renamed(NameKind kind, std::string_view name, const Find& find) const {
    if (const std::uint32_t found = find(name); found != no_index) return found;
    if (kind != NameKind::object || renames_.empty() || name.size() > 2 * max_object_name)
        return find(renamed(kind, name));
    // An object's name is those of its parents and its own, with dots between. Any run of them may have been renamed.
    std::string now;
    for (std::string_view rest = name; !rest.empty();) {
        std::string_view part = rest;
        while (!renames_.contains({kind, part}) && part.find('.') != std::string_view::npos)
            part = part.substr(0, part.rfind('.'));
        now.append(renamed(kind, part)).append(rest.substr(part.size(), 1));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    }
    return find(now);
}

std::optional<std::uint32_t> NameReader::resolve(NameKind kind, Name name, const Find& find,
                                                 std::string_view described) {
    if (!status_) return std::nullopt;
    if (const std::uint32_t found = find_renamed(kind, text(name), find); found != no_index) return found;
    const auto [entry, added] = replacements_.try_emplace({kind, name});
    std::optional<std::string>& replacement = entry->second;
    if (added && options_.replace) replacement = options_.replace(kind, text(name));
    if (replacement && replacement->empty()) return std::nullopt;
    if (const std::uint32_t found = replacement ? find(*replacement) : no_index; found != no_index) return found;

    if (kind == NameKind::scene) {
        refuse({ErrorCode::invalid, "the edits were saved from a different scene, '" + std::string(text(name)) + "'"});
        return std::nullopt;
    }
    constexpr std::array kinds{"scene", "tile", "tilemap", "sprite", "clip", "material", "prefab", "object"};
    std::string message = std::string("the saved edits use the ") + kinds[index_of(kind)];
    if (!text(name).empty()) message.append(" '").append(text(name)).append("'");
    message.append(described).append(", which the scene no longer has");
    refuse({ErrorCode::not_found, replacement ? message + ", nor its replacement '" + *replacement + "'" : message});
    return std::nullopt;
}

void NameReader::refuse(Error error) {
    if (status_) status_ = fail(std::move(error));
}

}  // namespace laige::saved
