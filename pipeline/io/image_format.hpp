#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "io/image_timeline.hpp"
#include "laige/image.hpp"

// The kinds of image file, and what their decoders share.
namespace laige::images {

/// Its message follows the file's name: "is damaged".
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

using ClaimedSize = glm::vec<2, std::int64_t>;

/// All but `matches` may throw a `Refusal`. The last two need a file whose size is within the limits.
struct Format {
    bool (*matches)(std::string_view start);
    ClaimedSize (*size)(std::string_view bytes);
    Timeline (*timeline)(std::string_view bytes);
    std::vector<Image> (*decode)(std::string_view bytes, std::span<const std::string> layers);
};

extern const Format apng;
extern const Format aseprite;
extern const Format gif;
extern const Format webp;
/// PNG, JPEG, BMP and TGA, and the refusal of everything else.
extern const Format still;

Raster<DeepColour> decode_deep_still(std::string_view bytes);

/// Whether the start of a PNG leaves open that it is animated.
bool may_be_apng(std::string_view start);

/// Refuses the file as damaged unless `sound`.
void require(bool sound);

glm::ivec2 checked_size(ClaimedSize size);

/// Refuses too many frames, or too many pixels in them all.
void check_frames(std::size_t count, glm::ivec2 size);

/// As browsers play GIF, WebP and PNG, where next to no delay means that none was given.
int shown_milliseconds(int delay);

/// What becomes of a patch's rectangle once its frame has been shown.
enum class Disposal : std::uint8_t { keep, clear, restore };

/// Where a frame of a GIF or PNG changes the one before.
struct PatchPlace {
    glm::ivec2 corner{};
    bool replaces = false;  ///< Or else it is drawn over what is there.
    Disposal disposal = Disposal::keep;
};

/// Gives the next frame, and leaves `canvas` ready for the one after. The patch may reach past the canvas.
Image apply_patch(Image& canvas, const Image& patch, const PatchPlace& place);

}  // namespace laige::images
