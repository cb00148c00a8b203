#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>

#include "internal/saved_edits.hpp"
#include "world/scene_state.hpp"

namespace laige::saved {

/// The name by which a save knows a sprite or a material. One of another scene has that scene's name and a slash first.
std::string name_in_pack(const SceneState& world, NameKind kind, std::uint32_t index);

/// Lists the names that a save uses.
class NameWriter {
public:
    explicit NameWriter(std::vector<std::string>& names) : names_(names) {}

    Name operator()(std::string_view name);

private:
    std::vector<std::string>& names_;
    std::unordered_map<std::string, Name> places_;
};

/// Finds what a save's names mean in the scene as it is now, and keeps the first reason to refuse the save.
class NameReader {
public:
    /// Gives the index of what has a name, or `no_index`.
    using Find = std::function<std::uint32_t(std::string_view)>;

    NameReader(const SceneState& world, std::span<const std::string> names, const RestoreOptions& options);

    std::string_view text(Name name) const { return names_[index_of(name)]; }

    /// The index of a tile, a tilemap, a sprite, a material or a prefab. A tile may be `no_index`, for an empty cell.
    /// None if the game drops it, or the save is refused.
    std::optional<std::uint32_t> index(NameKind kind, Name name);

    /// The same for any kind. `described` is added to the error.
    std::optional<std::uint32_t> resolve(NameKind kind, Name name, const Find& find, std::string_view described = {});

    /// By the name itself or by the scene's `renamed`; `no_index` if both fail.
    std::uint32_t find_renamed(NameKind kind, std::string_view name, const Find& find) const;

    /// What the scene says that it is called now, or else itself.
    std::string_view renamed(NameKind kind, std::string_view name) const;

    void refuse(Error error);
    const Result<>& status() const { return status_; }

private:
    using Indices = std::unordered_map<std::string, std::uint32_t>;

    const Indices& indices_of(NameKind kind);

    const SceneState& world_;
    std::span<const std::string> names_;
    const RestoreOptions& options_;
    std::map<NameKind, Indices> indices_;
    std::map<std::pair<NameKind, std::string_view>, std::string_view> renames_;
    std::map<std::pair<NameKind, Name>, std::optional<std::string>> replacements_;
    Result<> status_;
};

}  // namespace laige::saved
