#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "laige/draw_list.hpp"
#include "laige/error.hpp"
#include "laige/kinds.hpp"
#include "laige/sprite_queue.hpp"

namespace laige {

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
};

/// What a pick may return. It sees through the rest, except that solid ground still hides things.
struct PickFilter {
    bool tiles = true;
    bool objects = true;
    bool sprites = true;
    std::optional<TilemapId> tilemap{};  ///< Of the tiles, only this tilemap's. An id that the scene refuses has none.
};

/// Collects one frame's sprites, and orders them with the world's tiles and objects. It belongs to its `World`.
class Frame {
public:
    ~Frame();

    /// Past `WorldOptions::max_sprites`, the oldest declaration is dropped.
    [[gnu::always_inline]] void add(const Sprite& sprite) {
        queue_.push(sprite);
        if (queue_.is_full()) [[unlikely]]
            flush();
    }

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

    void begin(const Camera& camera, double alpha);
    void flush();

    std::unique_ptr<State> state_;
    SpriteQueue queue_;
};

}  // namespace laige
