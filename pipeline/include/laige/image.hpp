#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "laige/colour.hpp"
#include "laige/error.hpp"

namespace laige {

/// In one file, with all its frames.
inline constexpr std::int64_t max_image_pixels = std::int64_t{1} << 26;

/// Rows from the top.
template <class Pixel>
struct Raster {
    glm::ivec2 size{};
    std::vector<Pixel> pixels;

    Raster() = default;
    Raster(glm::ivec2 extent, Pixel fill) : size(extent), pixels(static_cast<std::size_t>(extent.x) * extent.y, fill) {}

    bool contains(glm::ivec2 at) const { return at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y; }
    Pixel& operator[](glm::ivec2 at) { return pixels[static_cast<std::size_t>(at.y) * size.x + at.x]; }
    const Pixel& operator[](glm::ivec2 at) const { return pixels[static_cast<std::size_t>(at.y) * size.x + at.x]; }
    friend bool operator==(const Raster&, const Raster&) = default;
};

using Image = Raster<Colour>;

struct DeepColour {
    std::uint16_t r, g, b, a;
};

/// All that a bake needs of an image file whose pictures are in its cache.
struct ImageSummary {
    std::array<std::uint64_t, 2> hash{};  ///< Of the file's bytes.
    glm::ivec2 size{};                    ///< Of each frame.
};

/// An image file in memory. Errors name its path.
struct ImageFile {
    std::filesystem::path path;
    std::string bytes;

    static Result<ImageFile> read(const std::filesystem::path& path);

    /// Of each frame, within the limits. Nothing is decoded.
    Result<glm::ivec2> size() const;
    Result<ImageSummary> summary() const;

    /// One picture, or an animation's, with straight alpha. `layers` is as in `ImageSource`.
    Result<std::vector<Image>> decode(std::span<const std::string> layers = {}) const;
    /// As `read_deep_image`.
    Result<Raster<DeepColour>> decode_deep() const;
};

/// The first frame of a PNG, JPEG, WebP, GIF, BMP, TGA or Aseprite file.
Result<Image> read_image(const std::filesystem::path& path);

/// Without decoding it.
Result<glm::ivec2> read_image_size(const std::filesystem::path& path);

/// `read_image` at 16 bits a channel, where an 8-bit level v becomes 257 v.
Result<Raster<DeepColour>> read_deep_image(const std::filesystem::path& path);

Result<> write_png(const std::filesystem::path& path, const Image& image);

/// From premultiplied to straight alpha. Added light, which has colour without cover, gets the alpha that shows it.
void straighten(Image& image);

}  // namespace laige
