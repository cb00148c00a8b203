#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "laige/error.hpp"
#include "laige/pack.hpp"
#include "laige/sprite.hpp"

// What a game draws over the world. Lengths are framebuffer pixels, whatever the camera's zoom.
namespace laige {

/// Its other fields are those of a `Sprite`.
struct ScreenSprite {
    SpriteId sprite{};
    glm::vec2 at{};                  ///< Of its pivot, from the viewport's top-left corner or from its pin.
    std::optional<glm::vec3> pin{};  ///< A point of the world that it stays with.
    glm::vec3 motion{};              ///< How far that point came in the last tick.
    std::uint32_t frame = no_index;
    ClipId clip = none<ClipId>;
    std::int64_t started = 0;
    glm::vec2 direction{1, 0};
    glm::vec2 scale{1, 1};
    float rotation = 0;
    bool flip_x = false;
    bool flip_y = false;
    Colour tint{};
    Blend blend = Blend::alpha;
    MaterialId material = none<MaterialId>;
    std::optional<PixelRect> part{};
};

/// Which point of each line is at a text's position.
enum class Align : std::uint8_t { left, center, right };

/// Which height of the whole text is at its position. The baseline is the first line's.
enum class VerticalAlign : std::uint8_t { top, middle, baseline, bottom };

struct Text {
    FontId font{};
    /// UTF-8, which is read at once and not kept. A character that the font lacks, and one that is not valid, is a box.
    std::string_view text{};
    glm::vec2 at{};  ///< These three are as for a `ScreenSprite`.
    std::optional<glm::vec3> pin{};
    glm::vec3 motion{};
    Align align = Align::left;
    VerticalAlign vertical_align = VerticalAlign::top;
    float scale = 1;
    Colour tint{};
    Blend blend = Blend::alpha;
    MaterialId material = none<MaterialId>;
};

/// The width of its longest line, and the height of all its lines. Fails if the pack lacks the font, or the scale is
/// negative or not finite.
[[nodiscard]] Result<glm::vec2> measure(const Pack& pack, const Text& text);

}  // namespace laige
