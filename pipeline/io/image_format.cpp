#include "io/image_format.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "aseprite/blend_modes.hpp"
#include "laige/pack_records.hpp"

namespace laige::images {

void require(bool sound) {
    if (!sound) throw Refusal("is damaged or cut short; save it again");
}

glm::ivec2 checked_size(ClaimedSize size) {
    if (std::max(size.x, size.y) > max_texture_side || size.x * size.y > max_image_pixels) {
        throw Refusal(fmt::format("is {}x{}; an image has at most {} pixels a side and {} in all", size.x, size.y,
                                  max_texture_side, max_image_pixels));
    }
    require(size.x > 0 && size.y > 0);
    return size;
}

void check_frames(std::size_t count, glm::ivec2 size) {
    constexpr std::size_t most_frames = 65535;
    const std::size_t most = std::min(most_frames, static_cast<std::size_t>(max_image_pixels / size.x / size.y));
    if (count <= most) return;
    throw Refusal(
        fmt::format("has more than {} frames of {}x{}; an animation has at most {} frames and {} pixels in "
                    "all, so split it into several files",
                    most, size.x, size.y, most_frames, max_image_pixels));
}

int shown_milliseconds(int delay) {
    return delay <= 10 ? 100 : delay;
}

Image apply_patch(Image& canvas, const Image& patch, const PatchPlace& place) {
    Image frame = canvas;
    const glm::ivec2 end = glm::min(place.corner + patch.size, canvas.size);
    for (glm::ivec2 at = place.corner; at.y < end.y; ++at.y) {
        for (at.x = place.corner.x; at.x < end.x; ++at.x) {
            const Colour pixel = patch[at - place.corner];
            frame[at] = place.replaces ? pixel : laige::aseprite::blend(frame[at], pixel);
            if (place.disposal != Disposal::restore)
                canvas[at] = place.disposal == Disposal::keep ? frame[at] : transparent;
        }
    }
    return frame;
}

}  // namespace laige::images
