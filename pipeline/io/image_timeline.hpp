#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "laige/error.hpp"
#include "laige/image.hpp"

namespace laige {

enum class TagDirection : std::uint8_t { forward, reverse, pingpong, pingpong_reverse };

/// A named run of frames, as in Aseprite.
struct FrameTag {
    std::string name;
    int from = 0;
    int to = 0;
    TagDirection direction = TagDirection::forward;
    int repeat = 0;  ///< 0 for no end.

    int length() const { return to - from + 1; }
};

struct PivotSlice {
    std::string name;
    std::map<int, glm::dvec2> pivots;  ///< In the picture, by the frame from which each holds.
};

/// What an image file says about its frames.
struct Timeline {
    std::vector<int> milliseconds{0};  ///< One for each frame.
    std::vector<FrameTag> tags;
    std::vector<PivotSlice> slices;
    glm::ivec2 size{};                    ///< Known if there are several frames.
    std::optional<ImageSummary> summary;  ///< If all of the file was read.
};

bool has_aseprite_extension(const std::filesystem::path& path);

/// Whether it is of a kind that has one frame, and says nothing about that.
bool has_still_format(const ImageFile& file);

/// Decodes no pixels, and reads only the start of a PNG, JPEG, BMP or TGA that is still. The faults of such a file, or
/// of a missing one, are left for its decoding to find.
Result<Timeline> read_timeline(const std::filesystem::path& path);

}  // namespace laige
