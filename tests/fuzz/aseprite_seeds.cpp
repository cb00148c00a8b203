#include <array>

#include "art/aseprite_writer.hpp"
#include "targets.hpp"

namespace laige::test::ase {
namespace {

std::string ramp(int bytes) {
    std::string levels;
    for (int at = 0; at < bytes; ++at) levels += static_cast<char>(at * 53 % 256);
    return levels;
}

/// Raw cels, whose sizes and pixels can change without breaking a checksum.
File layered(int bits, std::uint32_t flags) {
    const auto picture = [&](int index, glm::ivec2 corner, int z_index) {
        return cel({.layer = index, .corner = corner, .opacity = 200, .z_index = z_index}, {3, 2}, ramp(6 * bits / 8),
                   false);
    };
    return {.size = {4, 4},
            .bits = bits,
            .flags = flags,
            .frames = {{.chunks = {palette(0, {{1, 2, 3, 255}, {90, 60, 30, 128}}), old_palette(4, 1, "abcdef"),
                                   layer({.name = "paper", .flags = visible | background}),
                                   layer({.name = "folder", .kind = group, .blend = 1, .opacity = 180}),
                                   layer({.name = "ink", .depth = 1, .blend = 12}),
                                   layer({.name = "shade", .depth = 1, .blend = 9, .opacity = 99}),
                                   picture(0, {0, 0}, 0), picture(2, {-1, 1}, 1), picture(3, {2, 1}, 0),
                                   tags({{"all", 0, 2, 2, 0}, {"hit", 1, 2, 3, 3}}),
                                   slice("pivot", {{0, {1, 1}, {1, 2}}, {2, {0, 0}, {2, 2}}}, true)}},
                       {.milliseconds = 40, .chunks = {linked_cel({.layer = 2}, 0), palette(1, {{9, 9, 9, 255}})}},
                       {.milliseconds = 0, .chunks = {cel({.layer = 3}, {2, 2}, ramp(4 * bits / 8))}}}};
}

File tiled(int bits) {
    return {
        .size = {5, 5},
        .bits = bits,
        .frames = {{.chunks = {old_palette(0x11, 0, ramp(30)), tileset({2, 2}, 3, ramp(12 * bits / 8)),
                               layer({.name = "ink", .kind = tilemap}),
                               tilemap_cel({.corner = {-1, 0}}, {2, 2}, {1, 2 | flip_x, 0, 1 | flip_y | swap_axes})}},
                   {.chunks = {linked_cel({.corner = {2, 2}}, 0)}}}};
}

}  // namespace
}  // namespace laige::test::ase

namespace laige::fuzz {

std::vector<std::string> aseprite_seeds() {
    using test::ase::layered;
    using test::ase::tiled;
    return {layered(32, 1).bytes(), layered(32, 3).bytes(), layered(16, 3).bytes(),
            layered(8, 1).bytes(),  tiled(32).bytes(),      tiled(8).bytes()};
}

void mutate_aseprite(std::string& bytes, Random& random) {
    if (bytes.empty() || below(4, random) == 0) {
        mutate_bytes(bytes, bytes.size() + 64);
        return;
    }
    constexpr std::array<std::size_t, 8> telling{0, 1, 2, 3, 8, 0x7F, 0x80, 0xFF};
    for (std::size_t left = 1 + below(3, random); left > 0; --left) {
        const std::size_t value = below(2, random) == 0 ? one_of(telling, random) : below(256, random);
        bytes[below(bytes.size(), random)] = static_cast<char>(value);
    }
}

}  // namespace laige::fuzz
