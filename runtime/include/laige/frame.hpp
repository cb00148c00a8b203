#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "laige/compiler.hpp"
#include "laige/draw_list.hpp"
#include "laige/error.hpp"
#include "laige/kinds.hpp"
#include "laige/screen.hpp"
#include "laige/sprite_queue.hpp"

namespace laige {

namespace capi {
struct SpriteArrays;
}

enum class Face : std::uint8_t { top, left, right };

struct Hit {
    using Kind = HitKind;

    Kind kind = Kind::tile;
    DepthKey key = 0;
    TilemapId tilemap{};  ///< With `cell`, `height` and `face`, for a tile.
    glm::ivec2 cell{};
    int height = 0;
    Face face = Face::top;
    ObjectId object{};     ///< For a scene object.
    std::uint64_t id = 0;  ///< For a declared sprite.
    /// The point of the world that shows at the position. From `pick_all`, where the thing stands.
    glm::dvec3 point{};
};

/// What a pick may return. It sees through the rest, except that solid ground still hides things.
struct PickFilter {
    bool tiles = true;
    bool objects = true;
    bool sprites = true;
    /// If either of these names any, only those tilemaps' tiles. An id that the scene refuses has none.
    std::optional<TilemapId> tilemap{};
    std::span<const TilemapId> tilemaps{};
};

/// Collects one frame's sprites, and orders them with the world's tiles and objects. It belongs to its `World`.
class Frame {
public:
    ~Frame();

    /// Past `WorldOptions::max_sprites`, the oldest declaration is dropped.
    LAIGE_ALWAYS_INLINE void add(const Sprite& sprite) {
        queue_.push(sprite);
        if (queue_.is_full()) [[unlikely]]
            flush();
    }

    /// For this frame alone. One that `check` refuses is dropped and counted. It needs `laige::runtime`.
    void add_lamp(const Lamp& lamp);

    /// These draw after the world, in the order of the calls, and are never picked. Of the sprites and glyphs that are
    /// in view, those before the last `WorldOptions::max_screen_sprites` are dropped.
    void add_on_screen(const ScreenSprite& sprite);
    void add_text(const Text& text);

    /// Culls, sorts and batches. Fails if the camera is invalid, a tile block is damaged, or the view holds more than
    /// `WorldOptions::max_tile_quads`.
    [[nodiscard]] Result<DrawList> build();

    /// What the frame last built shows at a screen position inside its viewport. It sees through
    /// particles and parallax images, and needs no OpenGL.
    std::optional<Hit> pick(glm::dvec2 screen, const PickFilter& filter = {}) const;

    /// Each cell, object and sprite of the frame last built that has a pickable pixel in a rectangle, covered or not.
    /// The rectangle includes the pixels of both corners. Cells come first, then objects, and then sprites as they were
    /// declared. The hits last until the next call, which allocates only if it finds more than any before.
    std::span<const Hit> pick_all(glm::dvec2 corner, glm::dvec2 opposite, const PickFilter& filter = {}) const;

private:
    friend class World;
    friend struct capi::SpriteArrays;
    struct State;

    explicit Frame(std::unique_ptr<State> state);

    void begin(const Camera& camera, double alpha);
    void flush();

    std::unique_ptr<State> state_;
    SpriteQueue queue_;
};

}  // namespace laige
