#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include <glm/common.hpp>

#include "laige/draw_list.hpp"
#include "laige/sprite.hpp"

// Not for games to name. It is in a header so that `Frame::add` compiles into the game's own loop, where the tests for
// whatever a sprite leaves at its default fold away.
namespace laige::detail {

/// Whom a quad belongs to, for picking and batching.
struct Owner {
    std::uint64_t id = 0;  ///< A tilemap's or an object's index, or the game's id.
    std::int16_t x = 0;    ///< The cell and its height.
    std::int16_t y = 0;
    std::int16_t height = 0;
    std::optional<HitKind> kind{};  ///< None for scenery, which cannot be picked.
    MaterialId material = none<MaterialId>;
    std::uint32_t ordinal = 0;  ///< Among the frame's declared sprites.
};

/// The nearest of `count` (1, 4 or 8) directions, which go from +x round through +y.
inline std::uint32_t direction_index(glm::vec2 direction, std::uint32_t count) {
    constexpr float tan_of_half_an_eighth = 0.41421356F;
    // By the signs of x and y, and then: nearest to the x axis, to the y axis, or to the diagonal.
    constexpr std::uint64_t eighths = 0x0564'0760'0324'0120;
    const float x = std::abs(direction.x);
    const float y = std::abs(direction.y);
    // Arithmetic, since a crowd faces every way and branches here would be taken at random.
    const auto bit = [](bool set) { return static_cast<std::uint32_t>(set); };
    const std::uint32_t diagonal = bit(count == 8) & bit(std::min(x, y) > std::max(x, y) * tan_of_half_an_eighth);
    const std::uint32_t place =
        4 * (bit(direction.x < 0) + 2 * bit(direction.y < 0)) + 2 * diagonal + (bit(y > x) & ~diagonal);
    return static_cast<std::uint32_t>(eighths >> 4 * place & 7) * count / 8;
}

/// Turns ordinary sprites into quads: cards on the pack's main texture, under the `solid` rule, whose clips last whole
/// ticks. It culls by a circle.
struct SpriteLane {
    /// A clip's timelines, one for each direction.
    struct Clip {
        std::uint32_t first = 0;
        std::uint32_t directions = 1;
    };
    struct Sheet {
        Clip playing;  ///< Its default clip, or its first frame.
        Range stills;  ///< A timeline for each of its frames.
    };
    /// A run of `cels`, one for each tick.
    struct Timeline {
        std::uint32_t first = 0;
        std::uint32_t ticks = 0;  ///< 0 if the lane cannot play it.
        std::uint32_t last = 0;   ///< The elapsed tick at which it stops.
        float mirror = 1;
    };
    struct Cel {
        std::uint32_t frame = 0;
        float radius = 0;  ///< Round the pivot.
    };

    /// False if the sprite needs the long way. There must be room for a quad.
    [[gnu::always_inline]] bool take(const Sprite& sprite, std::optional<HitKind> kind, std::uint64_t id,
                                     std::uint32_t ordinal = 0) {
        const Timeline* timeline = timeline_of(sprite);
        // Unsigned, so that any start tick at all is defined.
        const std::uint64_t elapsed = static_cast<std::uint64_t>(tick) - static_cast<std::uint64_t>(sprite.started);
        if (!timeline || timeline->ticks == 0 || elapsed > std::numeric_limits<std::uint32_t>::max()) return false;
        const Cel cel =
            cels[timeline->first + std::min(static_cast<std::uint32_t>(elapsed), timeline->last) % timeline->ticks];

        const glm::vec3 back = sprite.motion * rewind;
        glm::vec2 at = glm::vec2(sprite.at) - anchor - glm::vec2(back);
        const float z = sprite.at.z - back.z;
        const glm::vec2 pixel = axis_x * at.x + axis_y * at.y - glm::vec2(0, step * z) - middle;
        // The last term is NaN unless the transform is finite, and then nothing is drawn.
        const float radius = cel.radius * std::max(std::abs(sprite.scale.x), std::abs(sprite.scale.y)) +
                             (sprite.scale.x + sprite.scale.y + sprite.rotation) * 0;
        const bool near = std::abs(pixel.x) < half_view.x + radius && std::abs(pixel.y) < half_view.y + radius;
        if (!near || sprite.scale.x * sprite.scale.y == 0) return true;
        if (rounding_zoom > 0 && sprite.motion != glm::vec3(0)) at += move_onto_pixel(pixel);

        const glm::vec2 scale =
            sprite.scale * glm::vec2(sprite.flip_x ? -timeline->mirror : timeline->mirror, sprite.flip_y ? -1 : 1);
        instances[count] = {at.x,    at.y,    z,           sprite.rotation,
                            scale.x, scale.y, sprite.tint, Instance::look_of(cel.frame, Shape::card, sprite.blend)};
        keys[count] =
            key_of_row(quantise_row((sprite.at.x - back.x) * x_in_row, sprite.at.y - back.y), 0, sprite.layer);
        // Field by field, since a copy of a whole one that was just put together would stall on the store buffer.
        Owner& owner = owners[count++];
        owner.id = id;
        owner.kind = kind;
        owner.material = none<MaterialId>;
        owner.ordinal = ordinal;
        lowest = std::min(lowest, z);
        highest = std::max(highest, z);
        reach = std::max(reach, radius);
        if (sprite.rotation != 0 || std::abs(sprite.scale.x) != 1 || std::abs(sprite.scale.y) != 1) transformed = true;
        return true;
    }

    [[gnu::always_inline]] const Timeline* timeline_of(const Sprite& sprite) const {
        const bool special =
            sprite.part || sprite.key || sprite.material != none<MaterialId> || sprite.facing != Facing::camera;
        if (special || index_of(sprite.sprite) >= sheets.size() ||
            (sprite.clip != none<ClipId> && index_of(sprite.clip) >= clips.size()))
            return nullptr;
        const Sheet& sheet = sheets[index_of(sprite.sprite)];
        if (sprite.frame != no_index)
            return sprite.frame < sheet.stills.count ? &timelines[sheet.stills.first + sprite.frame] : nullptr;
        const Clip clip = sprite.clip == none<ClipId> ? sheet.playing : clips[index_of(sprite.clip)];
        return &timelines[clip.first + direction_index(sprite.direction, clip.directions)];
    }

    /// The move over the ground that puts it a whole number of screen pixels from the camera's unrounded centre.
    glm::vec2 move_onto_pixel(glm::vec2 pixel) const {
        const glm::vec2 move = glm::floor((pixel - unrounded) * rounding_zoom + rounding_point) / rounding_zoom - pixel;
        return right * move.x + down * move.y;
    }

    /// Not a half, so that a sprite which is exactly half a pixel off does not fall to either side by turns.
    static constexpr float rounding_point = 0.47F;

    std::span<const Sheet> sheets;  ///< Empty while the lane takes nothing.
    std::span<const Clip> clips;
    const Timeline* timelines = nullptr;
    const Cel* cels = nullptr;

    std::int64_t tick = 0;
    float rewind = 0;  ///< The share of a tick by which the frame is behind the world.
    float step = 0;
    float x_in_row = 1;  ///< 0 from above.
    glm::vec2 anchor{};
    glm::vec2 axis_x{};
    glm::vec2 axis_y{};
    glm::vec2 right{};  ///< A pixel to the right and a pixel down, on the ground.
    glm::vec2 down{};
    glm::vec2 middle{};
    glm::vec2 half_view{};
    glm::vec2 unrounded{};    ///< From `middle`.
    float rounding_zoom = 0;  ///< 0 if sprites are not put on whole pixels.

    Instance* instances = nullptr;
    DepthKey* keys = nullptr;
    Owner* owners = nullptr;
    std::size_t count = 0;
    float lowest = 0;  ///< Of the quads taken.
    float highest = 0;
    float reach = 0;
    bool transformed = false;
};

}  // namespace laige::detail
