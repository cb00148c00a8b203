#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "laige/colour.hpp"

// Writes Aseprite files from the format's specification, with no code of the reader's. Each function gives a chunk.
namespace laige::test::ase {

inline constexpr int visible = 1;
inline constexpr int background = 8;
inline constexpr int reference = 64;

inline constexpr int group = 1;
inline constexpr int tilemap = 2;

inline constexpr std::uint32_t flip_x = 0x8000'0000;
inline constexpr std::uint32_t flip_y = 0x4000'0000;
inline constexpr std::uint32_t swap_axes = 0x2000'0000;

struct Layer {
    std::string name = "layer";
    int flags = visible;
    int kind = 0;
    int depth = 0;
    int blend = 0;
    int opacity = 255;
};

struct Place {
    int layer = 0;
    glm::ivec2 corner{};
    int opacity = 255;
    int z_index = 0;
};

struct Tag {
    std::string name;
    int from = 0;
    int to = 0;
    int direction = 0;
    int repeat = 0;
};

struct SliceKey {
    int frame = 0;
    glm::ivec2 corner{};
    glm::ivec2 pivot{};
};

std::string chunk(int type, const std::string& data);
std::string layer(const Layer& fields);
std::string cel(const Place& place, glm::ivec2 size, const std::string& pixels, bool compressed = true);
std::string linked_cel(const Place& place, int frame);
std::string tilemap_cel(const Place& place, glm::ivec2 size, const std::vector<std::uint32_t>& tiles);

/// Tileset 0. Without pixels, it is a link to another file.
std::string tileset(glm::ivec2 tile_size, int count, const std::string& pixels);
std::string palette(int first, const std::vector<Colour>& colours);
std::string old_palette(int type, int skip, const std::string& levels);
std::string tags(const std::vector<Tag>& list);
std::string slice(const std::string& name, const std::vector<SliceKey>& keys, bool nine_patch = false);

std::string rgba(const std::vector<Colour>& pixels);

struct Frame {
    int milliseconds = 100;
    std::vector<std::string> chunks{};
};

struct File {
    glm::ivec2 size{1, 1};
    int bits = 32;
    std::uint32_t flags = 1;
    int transparent_index = 0;
    int speed = 100;
    std::vector<Frame> frames{};

    std::string bytes() const;
};

}  // namespace laige::test::ase
