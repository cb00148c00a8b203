#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <stb_image.h>

#include "io/image_format.hpp"

// What stb_image leaves to its caller.
namespace laige::images {

inline constexpr std::string_view unknown_format = "is not an image that laige reads; save it as a PNG";
inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

/// For a kind of file that stb_image must not or cannot decode, in the words of a `Refusal`. Otherwise empty.
std::string_view reason_to_refuse(std::string_view bytes);

/// Of the first four bytes, or of all if there are fewer.
std::uint32_t big_endian(std::string_view bytes);

struct PngChunk {
    std::string_view type;
    std::string_view data;
    std::uint32_t checksum = 0;
};

/// The whole chunks of a PNG, in turn. Any other file has none.
class PngChunks {
public:
    explicit PngChunks(std::string_view bytes);

    /// Even of a chunk that is cut short. Empty at the end.
    std::string_view next_type() const;
    std::optional<PngChunk> next();

private:
    std::string_view rest_;
};

/// 0 by 0 for any other format. stb_image will not even measure a very large PNG.
ClaimedSize png_size(std::string_view bytes);

/// stb_image reads no checksums, so a changed byte would give a wrong picture.
bool is_damaged_png(std::string_view bytes);

/// Feeds stb_image, and notes if it wants more than there is. It would make the rest of the picture up.
class ImageStream {
public:
    static const stbi_io_callbacks callbacks;

    explicit ImageStream(std::string_view bytes) : rest_(bytes) {}

    bool ended_early() const { return ended_early_; }

private:
    int read(char* out, int size);

    std::string_view rest_;
    const char* read_ahead_ = nullptr;  ///< The decoder's own buffer, which the last bytes of a file need not fill.
    bool ended_early_ = false;
};

}  // namespace laige::images
