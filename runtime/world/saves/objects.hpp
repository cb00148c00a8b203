#pragma once

#include <functional>

#include "world/saves/saved_names.hpp"

namespace laige::saved {

/// It wraps round, so that any tick at all is defined.
inline std::int64_t ticks_between(std::int64_t earlier, std::int64_t later) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(later) - static_cast<std::uint64_t>(earlier));
}

/// All in which the world's objects differ from the pack's.
Objects save_objects(SceneState& world, NameWriter& names);

/// Checks the saved objects against the scene, and changes nothing. Unless `names` has refused them by then, the
/// function that it gives puts them in the place of the world's, and cannot fail. It borrows the arguments.
std::function<void()> prepare_objects(SceneState& world, const Objects& objects, NameReader& names);

}  // namespace laige::saved
