#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "laige/frame.hpp"
#include "laige/properties.hpp"

namespace laige {

struct SceneState;

/// An object as it is at the current tick. Its texts last as long as the pack, or if it was spawned, as long as it
/// does.
struct Object {
    std::string_view name;  ///< Within a prefab, after its parent's name and a dot.
    std::string_view type;
    ObjectId parent = none<ObjectId>;
    glm::vec3 at{};
    Outline outline = Outline::point;
    glm::vec2 size{};                     ///< Of a rectangle or an ellipse, whose box starts at `at`.
    std::span<const PointRecord> points;  ///< Of a polygon or a polyline, from `at`.
    /// Of a building: tiles along x and y, centred on `at`, as scaled and mirrored. Zero for anything else.
    glm::vec2 footprint{};
    float rotation = 0;
    bool visible = true;  ///< False also if a parent is hidden.
    Properties properties;
    std::optional<Sprite> sprite;  ///< None for a spawn point, an area or a group.
};

enum class Move : std::uint8_t {
    glide,  ///< Frames between ticks draw it on its way.
    jump,
};

/// A new object, with the same meaning as one in a scene.
struct Spawn {
    Sprite sprite{};    ///< How it looks, as for `Objects::restyle`. With a null id, it draws nothing itself.
    PrefabId prefab{};  ///< Whose objects become its children.
    glm::vec2 at{};
    std::optional<float> z{};  ///< Without it, it stands on the ground.
    std::string_view name{};
    std::string_view type{};
};

/// A handle on a world's objects. What is done to an object is done to those within it. A null id, one that
/// the scene lacks, one of another scene and one whose object was removed are each a `not_found` error, also after
/// another object has taken its place.
class Objects {
public:
    /// Indices run from 0 up to this, those of removed objects too.
    std::size_t size() const;

    /// The first of that name, in constant time among the scene's own. A world's first call indexes all its names.
    [[nodiscard]] Result<ObjectId> find(std::string_view name) const;

    /// These scan all objects.
    std::vector<ObjectId> all() const;
    std::vector<ObjectId> of_type(std::string_view type) const;

    /// Those whose position, footprint, boxes or outline's box is at least partly in a box of the ground, hidden ones
    /// too. It visits only those nearby. A world's first call indexes all its objects.
    std::vector<ObjectId> in_area(Between<glm::vec2> area) const;

    [[nodiscard]] Result<Object> get(ObjectId id) const;

    /// It may allocate. Past `WorldOptions::max_spawned_objects` it is a budget error.
    [[nodiscard]] Result<ObjectId> spawn(const Spawn& spawn);

    /// Copies the name and any text. `std::monostate` takes the property away.
    [[nodiscard]] Result<> set_property(ObjectId id, std::string_view name, const Property& value);

    /// To an exact point, or to stand on the ground. One with a path goes on along it from there.
    [[nodiscard]] Result<> move(ObjectId id, glm::vec3 at, Move how = Move::glide);
    [[nodiscard]] Result<> place_on_ground(ObjectId id, glm::vec2 at, Move how = Move::glide);

    [[nodiscard]] Result<> show(ObjectId id, bool shown);
    [[nodiscard]] Result<> remove(ObjectId id);

    /// Draws this object alone as `sprite`, but for its `at`, `motion` and `id`. A clip must be one of that sprite's.
    [[nodiscard]] Result<> restyle(ObjectId id, const Sprite& sprite);

private:
    friend class World;

    explicit Objects(SceneState& world) : world_(&world) {}

    Result<> require(ObjectId id) const;
    Result<> put(ObjectId id, glm::vec3 at, bool on_ground, Move how);

    SceneState* world_;
};

}  // namespace laige
