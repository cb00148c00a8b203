#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "laige/frame.hpp"
#include "laige/objects.hpp"
#include "world/terrain.hpp"

namespace laige {

/// Where an object is, before the ground under it is looked up.
struct Pose {
    glm::dvec3 at{};
    std::optional<glm::ivec2> ground;  ///< The cell whose height adds to `at.z`.
    glm::vec2 heading{};               ///< Along its path or a parent's; zero if it has none.
    bool shown = true;
    bool removed = false;

    glm::vec3 resolve(Terrain& terrain) const {
        return {at.x, at.y, at.z + (ground ? terrain.ground_height(*ground) : 0)};
    }
};

/// A scene's objects as the game has left them. Paths are functions of the tick, so a tick costs nothing here.
class ObjectStore {
public:
    /// What an object's z counts from.
    enum class Footing : std::uint8_t { parent, ground, zero };

    struct Place {
        glm::dvec3 at{};  ///< From its parent, and without its path.
        Footing footing = Footing::parent;
    };

    struct State {
        Place place;
        Place earlier;  ///< What `place` was in the tick before `moved_at`.
        std::int64_t moved_at = -1;
        bool shown = true;
        bool removed = false;
        Sprite sprite;
    };

    ObjectStore(const PackTables& tables, const SceneRecord& scene);

    std::span<const ObjectRecord> records() const { return records_; }
    State& state(std::uint32_t index) { return states_[index]; }

    /// `tick` is the current one or the one before.
    Pose pose(std::uint32_t index, std::int64_t tick) const;

    /// Whether its pose may differ from that of the tick before.
    bool may_move(std::uint32_t index, std::int64_t tick) const {
        return records_[index].parent != none<ObjectId> || records_[index].path.count > 0 ||
               states_[index].moved_at == tick;
    }

    void move(std::uint32_t index, Place to, Move how, std::int64_t tick);

private:
    const PackTables& tables_;
    std::span<const ObjectRecord> records_;
    std::vector<State> states_;
};

}  // namespace laige
