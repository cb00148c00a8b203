#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "laige/objects.hpp"
#include "world/object_grid.hpp"
#include "world/paths.hpp"
#include "world/sprite_art.hpp"
#include "world/terrain.hpp"

namespace laige {

/// Where an object is, before the ground under it is looked up.
struct Pose {
    glm::dvec3 at{};
    glm::ivec2 ground{};  ///< If it is on the ground, the cell whose height adds to `at.z`.
    glm::vec2 heading{};  ///< Along its path or a parent's; zero if it has none.
    bool on_ground = false;

    [[gnu::always_inline]] glm::vec3 resolve(Terrain& terrain) const {
        return {at.x, at.y, at.z + (on_ground ? terrain.ground_height(ground) : 0)};
    }
};

/// A scene's objects as the game has left them. Paths are functions of the tick, so a tick costs nothing here.
class ObjectStore {
public:
    /// What an object's z counts from.
    enum class Footing : std::uint8_t { parent, ground, zero };

    /// `tick` is the world's, and is followed from now on.
    ObjectStore(const PackTables& tables, const SceneRecord& scene, const SpriteArt& art, Terrain& terrain,
                const std::int64_t& tick);

    std::span<const ObjectRecord> records() const { return records_; }

    /// These two take its parents into account.
    bool is_shown(std::uint32_t index) const { return statuses_[index].shown; }
    bool is_removed(std::uint32_t index) const { return statuses_[index].removed; }

    bool is_drawn(std::uint32_t index) const {
        return is_shown(index) && !is_removed(index) && statuses_[index].has_sprite;
    }

    /// `tick` is the current one or the one before.
    Pose pose(std::uint32_t index, std::int64_t tick) const;

    /// How it is drawn at the current tick, with its index as `id`. The `sprite` is null if it has none.
    const Sprite& sprite_now(std::uint32_t index) {
        const Status& status = statuses_[index];
        const bool stands = status.ground_version == terrain_.version() && (!status.moves || status.placed_at == tick_);
        if (!stands || status.changed) place_sprite(index);
        return sprites_[index];
    }

    /// 0 for an object that is fixed in the world, and otherwise one more than the index of its parallax layer.
    std::uint32_t plane_of(std::uint32_t index) const { return statuses_[index].plane; }

    /// Inserts those that were moved in this tick, which may be anywhere on their way. It must come before `find`.
    void find_moved(ObjectSet& found);

    /// Inserts at least those others of the plane's objects that show in the view, which is in pixels from the world's
    /// origin.
    void find(std::uint32_t plane, const PixelBox& view, ObjectSet& found) const;

    void move(std::uint32_t index, glm::vec3 to, Footing footing, Move how);
    void restyle(std::uint32_t index, const Sprite& sprite);
    void show(std::uint32_t index, bool shown);
    void remove(std::uint32_t index);

private:
    struct Place {
        glm::dvec3 at{};  ///< From its parent, and without its path.
        Footing footing = Footing::parent;
    };

    /// All that its pose depends on, but its parents.
    struct State {
        std::uint32_t parent = no_index;
        std::uint32_t end = 0;  ///< After the last of its descendants, which follow it directly.
        Place place;
        Place earlier;  ///< What `place` was in the tick before `moved_at`.
        std::int64_t moved_at = -1;
        float reach = 0;   ///< The most pixels that it draws from its position.
        float wander = 0;  ///< The most pixels that its own path and its parents' can move it.
        Walk walk;
        bool shown = true;
        bool removed = false;
    };

    static constexpr int unknown_height = max_height + 1;

    /// What follows from its state and its parents'. It is all that a frame reads of a still object, but its sprite.
    struct Status {
        std::int64_t placed_at = 0;  ///< The tick for which its sprite has its position.
        /// The ground that was last looked up for it, which holds for that version of the terrain.
        std::uint64_t ground_version = 0;
        glm::ivec2 ground_cell{};
        int ground_height = unknown_height;
        std::uint32_t plane = 0;
        bool changed = true;  ///< Since its sprite was placed.
        bool moves = false;   ///< Whether its sprite may be elsewhere, or have another motion, at a later tick.
        bool shown = true;
        bool removed = false;
        bool has_sprite = false;
    };

    void place_sprite(std::uint32_t index);
    glm::vec3 stand(const Pose& pose, Status& status);
    Pose pose_within(const Pose& parent, std::uint32_t index, std::int64_t tick) const;
    Pose pose_of(std::uint32_t index, std::int64_t tick) const;

    /// Puts it in the grid where it now is, or takes it out if it is not drawn.
    void file(std::uint32_t index);
    /// Brings the status and the grid up to date, for it and those within it.
    void update_family(std::uint32_t index);
    void note_tick();

    std::span<const ObjectRecord> records_;
    const SpriteArt& art_;
    Terrain& terrain_;
    const std::int64_t& tick_;
    Projection projection_;

    std::vector<State> states_;
    std::vector<Status> statuses_;
    std::vector<Sprite> sprites_;
    ObjectGrid grid_;
    /// An object is filed once it has stopped, so one that moves in every tick costs the grid nothing.
    ObjectSet moved_;
    ObjectSet unfiled_;  ///< Moved in an earlier tick.
    std::int64_t moved_in_ = -1;
};

}  // namespace laige
