#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "laige/scene.hpp"

namespace laige {

/// An object as it is written: perhaps with a prefab whose members become its children.
struct Member {
    ObjectDefinition object;
    std::optional<std::uint32_t> prefab;
};

struct Prefab {
    std::string name;
    std::vector<Member> members;
};

/// Appends each of `members` to the scene's objects, followed by all that is within it. Reports a cycle with its chain,
/// and refuses growth past the limits before it makes anything. It also expands each prefab by itself, for a game to
/// spawn.
void expand_prefabs(std::span<const Member> members, std::span<const Prefab> prefabs, Scene& scene,
                    Diagnostics& diagnostics);

}  // namespace laige
