#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "laige/draw_list.hpp"
#include "laige/error.hpp"
#include "laige/kinds.hpp"

namespace laige {

/// Pixels of the artist's picture, from its top-left corner.
struct PixelRect {
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint16_t width = 0;
    std::uint16_t height = 0;
};

/// One sprite for one frame. Scale, flips and rotation apply in that order, about the pivot.
struct Sprite {
    SpriteId sprite{};
    glm::vec3 at{};
    glm::vec3 motion{};  ///< How far it came in the last tick. A frame between ticks draws it on its way.
    int layer = 0;
    std::uint32_t frame = no_index;  ///< Shows this one of its frames, and no clip.
    ClipId clip = none<ClipId>;      ///< In place of its default clip.
    std::int64_t started = 0;        ///< The tick at which its clip began.
    glm::vec2 direction{1, 0};       ///< On the ground; chooses among a clip's directions.
    glm::vec2 scale{1, 1};
    float rotation = 0;  ///< Radians, clockwise on screen.
    bool flip_x = false;
    bool flip_y = false;
    Colour tint{};
    Blend blend = Blend::alpha;
    Facing facing = Facing::camera;
    MaterialId material = none<MaterialId>;
    std::optional<PixelRect> part{};  ///< Draws this much of the picture, where it is in the whole.
    std::optional<DepthKey> key{};    ///< Replaces the key, and with it the layer.
    std::uint64_t id = 0;             ///< The game's own; `pick` returns it.
};

enum class Face : std::uint8_t { top, left, right };

struct Hit {
    enum class Kind : std::uint8_t { tile, object, sprite };

    Kind kind = Kind::tile;
    DepthKey key = 0;
    TilemapId tilemap{};  ///< With `cell`, `height` and `face`, for a tile.
    glm::ivec2 cell{};
    int height = 0;
    Face face = Face::top;
    ObjectId object{};     ///< For a scene object.
    std::uint64_t id = 0;  ///< For a declared sprite.
};

/// What a pick may return. It sees through the rest, except that solid ground still hides things.
struct PickFilter {
    bool tiles = true;
    bool objects = true;
    bool sprites = true;
    std::optional<TilemapId> tilemap{};  ///< Of the tiles, only this tilemap's.
};

/// Collects one frame's sprites, and orders them with the world's tiles and objects. It belongs to its `World`.
class Frame {
public:
    ~Frame();

    /// The sprite is placed at once, at the world's current tick. Past `WorldOptions::max_sprites`, the oldest
    /// declaration is dropped.
    void add(const Sprite& sprite);

    /// Culls, sorts and batches. Fails if the camera is invalid, a tile block is damaged, or the view holds more than
    /// `WorldOptions::max_tile_quads`.
    [[nodiscard]] Result<DrawList> build();

    /// What the frame last built shows at a screen position inside its viewport. It sees through
    /// particles and parallax images, and needs no OpenGL.
    std::optional<Hit> pick(glm::dvec2 screen, const PickFilter& filter = {}) const;

private:
    friend class World;
    struct State;

    explicit Frame(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace laige
