#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "internal/limits.hpp"
#include "laige/compiler.hpp"
#include "laige/objects.hpp"
#include "world/object_grid.hpp"
#include "world/object_names.hpp"
#include "world/paths.hpp"
#include "world/solids.hpp"
#include "world/sprite_art.hpp"
#include "world/terrain.hpp"

namespace laige {

/// Where an object is, before the ground under it is looked up.
struct Pose {
    glm::dvec3 at{};
    glm::vec2 ground{};   ///< If it is on the ground, the point whose height adds to `at.z`.
    glm::vec2 heading{};  ///< Along its path or a parent's; zero if it has none.
    bool on_ground = false;

    LAIGE_ALWAYS_INLINE glm::vec3 resolve(Terrain& terrain) const {
        return {at.x, at.y, at.z + (on_ground ? terrain.ground_surface(ground) : 0)};
    }
};

inline bool is_inside_world(glm::vec3 at) {
    return limits::coordinate.contains(at.x) && limits::coordinate.contains(at.y) && limits::height.contains(at.z);
}

inline tl::unexpected<Error> outside_world() {
    return fail(ErrorCode::invalid, "'at' must be inside the world");
}

/// Whether the pack has the sprite's ids and its frame.
Result<> check_style(const PackTables& tables, const Sprite& sprite);

/// A scene's objects as the game has left them, and after them those that it has spawned. Paths are functions of the
/// tick, so a tick costs nothing here.
class ObjectStore {
public:
    /// What an object's z counts from.
    enum class Footing : std::uint8_t { parent, ground, zero };

    struct Place {
        glm::dvec3 at{};  ///< From its parent, and without its path.
        Footing footing = Footing::parent;

        friend bool operator==(const Place&, const Place&) = default;
    };

    /// What the objects within a spawned one started from.
    struct Origin {
        PrefabId prefab{};
        bool on_ground = true;
        int layer = 0;
    };

    /// `tick` is the world's, and is followed from now on.
    ObjectStore(const PackTables& tables, const SceneRecord& scene, const SpriteArt& art, Terrain& terrain,
                const std::int64_t& tick, std::size_t max_spawned);

    /// Of the scene's own.
    std::span<const ObjectRecord> records() const { return records_; }
    std::uint32_t size() const { return size_; }
    /// What an `ObjectSet` needs room for.
    std::size_t capacity() const { return states_.size(); }

    ObjectId id_of(std::uint32_t index) const { return mark_(ObjectId{index}, states_[index].generation); }
    /// The object whose `sprite_now` had that `id`, even if another has taken its place since.
    ObjectId id_of_sprite(std::uint64_t id) const {
        return mark_(ObjectId{id & UINT32_MAX}, static_cast<std::uint32_t>(id >> 32));
    }
    /// Whether no other object has taken its place. The index must be below `capacity`.
    bool is_current(ObjectId id) const { return SceneMark::is_current(id, states_[index_of(id)].generation); }
    bool holds(ObjectId id) const { return index_of(id) < size_ && !is_removed(index_of(id)) && is_current(id); }

    const ObjectRecord& record_of(std::uint32_t index) const { return *identities_[index].record; }
    std::string_view name_of(std::uint32_t index) const;
    std::string_view type_of(std::uint32_t index) const;
    Properties properties_of(std::uint32_t index) const;
    bool has_own_properties(std::uint32_t index) const {
        return identities_[index].own && identities_[index].own->properties;
    }
    const Origin& origin_of(std::uint32_t index) const { return identities_[index].origin; }
    std::uint32_t parent_of(std::uint32_t index) const { return states_[index].parent; }
    /// After the last of its descendants, which follow it directly.
    std::uint32_t end_of(std::uint32_t index) const { return states_[index].end; }

    /// `no_index` if none has that name.
    std::uint32_t find(std::string_view name) {
        return names_.find(name, [this](std::uint32_t index) { return is_removed(index); });
    }

    /// These four are as they were last set, whatever its parents and its path do.
    const Place& place_of(std::uint32_t index) const { return states_[index].place; }
    const Sprite& style_of(std::uint32_t index) const { return sprites_[index]; }
    bool shows_itself(std::uint32_t index) const { return states_[index].shown; }
    bool walks(std::uint32_t index) const { return states_[index].wander > 0; }

    /// What an object starts with. The scene's own have a default origin.
    static Place first_place(const ObjectRecord& record, const Origin& origin);
    static Sprite first_style(const ObjectRecord& record, const Origin& origin);

    /// Tiles along x and y round its position, or zero.
    glm::vec2 footprint_of(std::uint32_t index) const;
    /// Calls `visit(box)` for each of its footprint or its shape, from its position.
    void for_each_box(std::uint32_t index, const auto& visit) const {
        const auto picture = solid_picture_of(index);
        if (!picture) return;
        const PictureBoxes boxes(tables_, picture->frame, picture->scale, projection_);
        for (std::size_t box = 0; box < boxes.size(); ++box) visit(boxes[box]);
    }
    /// Grows whenever a footprint may have changed, but for those that walk along paths.
    std::uint64_t footprints_version() const { return footprints_version_; }

    /// At least 0, and the z of every solid object that was there when this was asked, less the ground's.
    double highest_solid();

    /// The most pixels from its position that any solid object has ever drawn.
    double largest_solid() const { return largest_solid_; }

    /// The largest scale along x that any object with a lamp has ever had, or 1.
    double largest_lamp_scale() const { return largest_lamp_scale_; }

    /// Fixtures are the objects that are solid or have a lamp. A query for them costs nothing for any other.
    enum class Among : std::uint8_t { all, fixtures };

    /// Those that `Objects::in_area` gives, until the next call.
    std::span<const ObjectId> find_in_area(Between<glm::dvec2> area, Among among = Among::all);

    /// These two take its parents into account.
    bool is_shown(std::uint32_t index) const { return statuses_[index].shown; }
    bool is_removed(std::uint32_t index) const { return statuses_[index].removed; }

    bool is_drawn(std::uint32_t index) const {
        return is_shown(index) && !is_removed(index) && statuses_[index].has_sprite;
    }

    /// `tick` is the current one or the one before.
    Pose pose(std::uint32_t index, std::int64_t tick) const;

    /// How it is drawn at the current tick, with a number for `id_of_sprite` as `id`. The `sprite` is null if it has
    /// none.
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

    /// Inserts at least those others of the plane's objects that show in the view, which is in the projection's pixels
    /// from the world's origin.
    void find(std::uint32_t plane, const Projection& projection, const PixelBox& view, ObjectSet& found) const;

    void move(std::uint32_t index, glm::vec3 to, Footing footing, Move how);
    void restyle(std::uint32_t index, const Sprite& sprite);
    void show(std::uint32_t index, bool shown);
    void remove(std::uint32_t index);
    void set_place(std::uint32_t index, const Place& place);
    void set_property(std::uint32_t index, std::string_view name, const Property& value);

    /// A prefab's objects, or for a null id one that is only a place.
    std::span<const ObjectRecord> records_of(PrefabId prefab) const;
    Result<> check_room(std::size_t spawned) const;
    std::size_t spawned() const { return spawned_; }

    /// Gives the index. There must be room.
    std::uint32_t spawn(const Origin& origin, const Place& place, const Sprite& style, const std::string& name,
                        std::string type);

    /// Makes the scene's own objects as the pack has them, and removes all others.
    void reset();

private:
    /// All that its pose depends on, but its parents.
    struct State {
        std::uint32_t parent = no_index;
        std::uint32_t end = 0;
        Place place;
        Place earlier;  ///< What `place` was in the tick before `moved_at`.
        std::int64_t moved_at = -1;
        float reach = 0;   ///< The most pixels that it draws from its position.
        float wander = 0;  ///< The most pixels that its own path and its parents' can move it.
        Walk walk;
        std::uint32_t generation = 0;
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
        CellSurface ground{unknown_height};
        std::uint32_t plane = 0;
        bool changed = true;  ///< Since its sprite was placed.
        bool moves = false;   ///< Whether its sprite may be elsewhere, or have another motion, at a later tick.
        bool shown = true;
        bool removed = false;
        bool has_sprite = false;
        bool is_building = false;
        bool was_fixture = false;  ///< Whether it, or an object in its place, has ever been one.
    };

    /// What the game has given an object.
    struct Own {
        std::optional<std::string> name;
        std::optional<std::string> type;
        std::optional<std::vector<OwnProperty>> properties;  ///< All of them, once one is set.
    };

    /// What frames do not read.
    struct Identity {
        const ObjectRecord* record = nullptr;  ///< Null for a place that was never used.
        std::unique_ptr<Own> own;
        Origin origin;
        std::uint32_t next_vacant = no_index;  ///< In a list of removed families of one size.
    };

    /// Where objects are on the ground, for queries by area.
    struct AreaIndex {
        ObjectGrid grid;
        ObjectSet found;
        ObjectSet changed;  ///< Since the last query.
        std::vector<ObjectId> ids{};
        double highest_solid = 0;
    };

    struct SolidPicture {
        std::uint32_t frame;
        glm::vec2 scale;  ///< Negative if it is mirrored.
    };
    std::optional<SolidPicture> solid_picture_of(std::uint32_t index) const;

    /// Initialises an object of the family that starts at `first`. Its parents must be started before it.
    void start(std::uint32_t index, std::uint32_t first, const ObjectRecord& record, const Place& place,
               const Sprite& style);
    Own& own_of(std::uint32_t index);
    std::uint32_t take_places(std::uint32_t count);
    void grow(std::size_t capacity);
    Between<glm::dvec2> box_of(std::uint32_t index) const;
    void note_change_of_area(std::uint32_t index);
    void file_by_area(std::uint32_t index, AreaIndex& areas) const;
    /// Brings it up to date.
    AreaIndex& areas_of(Among among);

    void place_sprite(std::uint32_t index);
    /// The ground's height. It asks the terrain only if the object has left the cell that `status` remembers.
    double ground_at(glm::vec2 point, Status& status);
    glm::vec3 stand(const Pose& pose, Status& status);
    Pose pose_within(const Pose& parent, std::uint32_t index, std::int64_t tick) const;
    Pose pose_of(std::uint32_t index, std::int64_t tick) const;

    /// Puts it in the grid where it now is, or takes it out if it is not drawn.
    void file(std::uint32_t index);
    /// Brings the status and the grid up to date, for it and those within it.
    void update_family(std::uint32_t index);
    void note_tick();

    const PackTables& tables_;
    const SceneRecord& scene_;
    SceneMark mark_{tables_, scene_};
    std::span<const ObjectRecord> records_;
    const SpriteArt& art_;
    Terrain& terrain_;
    const std::int64_t& tick_;
    Projection projection_;

    std::vector<State> states_;
    std::vector<Status> statuses_;
    std::vector<Sprite> sprites_;
    std::vector<Identity> identities_;
    ObjectNames names_{tables_, scene_};
    ObjectGrid grid_;
    Between<double> filed_heights_;  ///< Holds the z of all that were ever filed.
    /// An object is filed once it has stopped, so one that moves in every tick costs the grid nothing.
    ObjectSet moved_;
    ObjectSet unfiled_;  ///< Moved in an earlier tick.
    std::int64_t moved_in_ = -1;

    std::array<std::unique_ptr<AreaIndex>, 2> areas_;  ///< By `Among`. Each is made by its first query.
    std::uint64_t footprints_version_ = 0;
    float largest_solid_ = 0;
    float largest_lamp_scale_ = 1;

    std::uint32_t size_;
    std::size_t spawned_ = 0;
    std::size_t max_spawned_;
    std::vector<std::uint32_t> vacant_;  ///< By a family's size: the first that was removed, or `no_index`.
};

}  // namespace laige
