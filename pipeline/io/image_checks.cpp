#include "io/image_checks.hpp"

#include <algorithm>
#include <array>

#include <zlib.h>

#include "laige/parse.hpp"

namespace laige::images {
namespace {

bool is_svg(std::string_view bytes) {
    const std::string_view start = without_byte_order_mark(bytes.substr(0, 4096));
    return start.find('<') == start.find_first_not_of(" \t\r\n") && start.find("<svg") != std::string_view::npos;
}

bool is_rle_bitmap(std::string_view bytes) {
    constexpr char oldest_header = 12;
    if (!bytes.starts_with("BM") || bytes.size() < 34 || bytes[14] == oldest_header) return false;
    return bytes[30] == 1 || bytes[30] == 2;
}

}  // namespace

std::string_view reason_to_refuse(std::string_view bytes) {
    if (bytes.starts_with("version https://git-lfs")) return "is a Git LFS pointer; run `git lfs pull`";
    if (is_svg(bytes)) return "is an SVG drawing, which has no pixels; export it as a PNG";
    if (is_rle_bitmap(bytes)) return "is a BMP with RLE compression; save it without, or as a PNG";
    // The decoders of PSD, PIC, PNM and HDR can hang or overrun on a damaged file.
    const auto unsafe = {"8BPS", "\x53\x80\xF6\x34", "P5", "P6", "#?R"};
    return std::ranges::any_of(unsafe, [&](const char* start) { return bytes.starts_with(start); }) ? unknown_format
                                                                                                    : "";
}

std::uint32_t big_endian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(0, 4)) value = value << 8 | static_cast<std::uint8_t>(byte);
    return value;
}

PngChunks::PngChunks(std::string_view bytes)
    : rest_(bytes.starts_with(png_signature) ? bytes.substr(png_signature.size()) : "") {}

std::string_view PngChunks::next_type() const {
    return rest_.size() < 8 ? "" : rest_.substr(4, 4);
}

// A chunk is its data's length, its type, its data, and a checksum of the type and the data.
std::optional<PngChunk> PngChunks::next() {
    const std::size_t length = big_endian(rest_);
    if (rest_.size() < 12 || length > rest_.size() - 12) return std::nullopt;
    const PngChunk chunk{next_type(), rest_.substr(8, length), big_endian(rest_.substr(length + 8))};
    rest_.remove_prefix(length + 12);
    return chunk;
}

ClaimedSize png_size(std::string_view bytes) {
    if (bytes.size() < 24 || PngChunks(bytes).next_type() != "IHDR") return {};
    return {big_endian(bytes.substr(16)), big_endian(bytes.substr(20))};
}

bool is_damaged_png(std::string_view bytes) {
    if (!bytes.starts_with(png_signature)) return false;
    // Apple's variant starts with another chunk, and would come out with red and blue swapped.
    if (png_size(bytes).x == 0) return true;
    constexpr std::array<std::string_view, 7> drawn{"IHDR", "PLTE", "tRNS", "IDAT", "acTL", "fcTL", "fdAT"};
    for (PngChunks chunks(bytes); const auto chunk = chunks.next();) {
        if (chunk->type == "IEND") return false;
        const auto* summed = reinterpret_cast<const Bytef*>(chunk->type.data());
        if (std::ranges::count(drawn, chunk->type) > 0 && crc32_z(0, summed, chunk->data.size() + 4) != chunk->checksum)
            return true;
    }
    return true;
}

const stbi_io_callbacks ImageStream::callbacks{
    .read = [](void* stream, char* out, int size) { return static_cast<ImageStream*>(stream)->read(out, size); },
    .skip =
        [](void* stream, int count) {
            std::string_view& rest = static_cast<ImageStream*>(stream)->rest_;
            rest.remove_prefix(std::min(static_cast<std::size_t>(count), rest.size()));
        },
    .eof = [](void* stream) { return static_cast<ImageStream*>(stream)->rest_.empty() ? 1 : 0; }};

int ImageStream::read(char* out, int size) {
    if (read_ahead_ == nullptr) read_ahead_ = out;
    const auto count = static_cast<int>(rest_.copy(out, static_cast<std::size_t>(size)));
    rest_.remove_prefix(static_cast<std::size_t>(count));
    ended_early_ = ended_early_ || count < (out == read_ahead_ ? 1 : size);
    return count;
}

}  // namespace laige::images
