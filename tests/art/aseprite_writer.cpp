#include "art/aseprite_writer.hpp"

#include <zlib.h>

namespace laige::test::ase {
namespace {

std::string little_endian(std::int64_t value, int bytes) {
    std::string text;
    for (int at = 0; at < bytes; ++at) text += static_cast<char>(value >> (8 * at));
    return text;
}

std::string words(auto... values) {
    return (little_endian(values, 2) + ...);
}

std::string dwords(auto... values) {
    return (little_endian(values, 4) + ...);
}

std::string zeros(std::size_t count) {
    return std::string().append(count, '\0');
}

std::string counted(const std::string& text) {
    return words(std::ssize(text)) + text;
}

std::string with_length(const std::string& data) {
    return dwords(std::ssize(data) + 4) + data;
}

std::string deflated(const std::string& bytes) {
    const auto size = static_cast<uLong>(bytes.size());
    uLongf length = compressBound(size);
    std::string packed = zeros(length);
    compress(reinterpret_cast<Bytef*>(packed.data()), &length, reinterpret_cast<const Bytef*>(bytes.data()), size);
    return packed.substr(0, length);
}

std::string cel_of_kind(const Place& place, int kind, const std::string& data) {
    return chunk(0x2005, words(place.layer, place.corner.x, place.corner.y) + little_endian(place.opacity, 1) +
                             words(kind, place.z_index) + zeros(5) + data);
}

}  // namespace

std::string chunk(int type, const std::string& data) {
    return with_length(words(type) + data);
}

std::string layer(const Layer& fields) {
    return chunk(0x2004, words(fields.flags, fields.kind, fields.depth, 0, 0, fields.blend) + dwords(fields.opacity) +
                             counted(fields.name) + (fields.kind == tilemap ? dwords(0) : ""));
}

std::string cel(const Place& place, glm::ivec2 size, const std::string& pixels, bool compressed) {
    return cel_of_kind(place, compressed ? 2 : 0, words(size.x, size.y) + (compressed ? deflated(pixels) : pixels));
}

std::string linked_cel(const Place& place, int frame) {
    return cel_of_kind(place, 1, words(frame));
}

std::string tilemap_cel(const Place& place, glm::ivec2 size, const std::vector<std::uint32_t>& tiles) {
    std::string cells;
    for (const std::uint32_t tile : tiles) cells += dwords(tile);
    return cel_of_kind(
        place, 3,
        words(size.x, size.y, 32) + dwords(0x1FFF'FFFF, flip_x, flip_y, swap_axes) + zeros(10) + deflated(cells));
}

std::string tileset(glm::ivec2 tile_size, int count, const std::string& pixels) {
    const std::string packed = deflated(pixels);
    return chunk(0x2023, dwords(0, pixels.empty() ? 5 : 6, count) + words(tile_size.x, tile_size.y, 1) + zeros(14) +
                             counted("tiles") + (pixels.empty() ? dwords(1, 0) : dwords(std::ssize(packed)) + packed));
}

std::string palette(int first, const std::vector<Colour>& colours) {
    const std::int64_t end = first + std::ssize(colours);
    std::string data = dwords(end, first, end - 1) + zeros(8);
    for (const Colour colour : colours) data += words(1) + rgba({colour}) + counted("a name");
    return chunk(0x2019, data);
}

std::string old_palette(int type, int skip, const std::string& levels) {
    return chunk(type, words(1) + little_endian(skip, 1) + little_endian(std::ssize(levels) / 3, 1) + levels);
}

std::string tags(const std::vector<Tag>& list) {
    std::string data = words(std::ssize(list)) + zeros(8);
    for (const Tag& tag : list)
        data += words(tag.from, tag.to) + little_endian(tag.direction, 1) + words(tag.repeat) + zeros(10) +
                counted(tag.name);
    return chunk(0x2018, data);
}

std::string slice(const std::string& name, const std::vector<SliceKey>& keys, bool nine_patch) {
    std::string data = dwords(std::ssize(keys), nine_patch ? 3 : 2, 0) + counted(name);
    for (const SliceKey& key : keys) {
        data += dwords(key.frame, key.corner.x, key.corner.y, 4, 4) + (nine_patch ? dwords(1, 1, 2, 2) : "") +
                dwords(key.pivot.x, key.pivot.y);
    }
    return chunk(0x2022, data);
}

std::string rgba(const std::vector<Colour>& pixels) {
    return {reinterpret_cast<const char*>(pixels.data()), pixels.size() * sizeof(Colour)};
}

std::string File::bytes() const {
    std::string data = words(0xA5E0, std::ssize(frames), size.x, size.y, bits) + dwords(flags) + words(speed) +
                       dwords(0, 0, transparent_index);
    data.resize(124);
    for (const Frame& frame : frames) {
        const std::int64_t count = std::ssize(frame.chunks);
        std::string body = words(0xF1FA, count, frame.milliseconds, 0) + dwords(count);
        for (const std::string& part : frame.chunks) body += part;
        data += with_length(body);
    }
    return with_length(data);
}

}  // namespace laige::test::ase
