#include "reference_ground.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "noise.hpp"

namespace laige::cli {
namespace {

/// At a cell's least corner.
int hill_corner(int x, int y) {
    const auto wave = [](int along, int half_period) { return std::abs(along % (2 * half_period) - half_period); };
    return (wave(2 * x + y, 37) + wave(x + 3 * y, 47)) / 9;
}

}  // namespace

int ground_kind(int x, int y) {
    return static_cast<int>(scramble(x, y, 9) % ground_kinds);
}

int plateau_height(int x, int y) {
    return static_cast<int>(scramble(x / 24, y / 24, 7) % 3 * 2 + scramble(x / 7, y / 5, 8) % 4 / 3);
}

Slope bump_slope(int x, int y) {
    const auto rise = [](int at_x, int at_y) {
        return at_y % 2 == 0 ? at_x % 2 : static_cast<int>(scramble(at_x, at_y, 13) % 4 == 0) ^ (at_x % 2);
    };
    return {rise(x, y), rise(x + 1, y), rise(x + 1, y + 1), rise(x, y + 1)};
}

int hill_height(int x, int y) {
    return std::min({hill_corner(x, y), hill_corner(x + 1, y), hill_corner(x + 1, y + 1), hill_corner(x, y + 1)});
}

Slope hill_slope(int x, int y) {
    const auto rise = [height = hill_height(x, y)](int at_x, int at_y) { return hill_corner(at_x, at_y) - height; };
    return {rise(x, y), rise(x + 1, y), rise(x + 1, y + 1), rise(x, y + 1)};
}

std::string write_slopes(const SourceFolder& folder, int side, Slope (*slope_of)(int, int)) {
    std::string text;
    for (int cell = 0; cell < side * side; ++cell)
        text +=
            fmt::format("{:04}{}", slope_of(cell % side, cell / side).digits(), (cell + 1) % side == 0 ? '\n' : ',');
    folder.write("slopes.csv", text);
    return "{file: slopes.csv}";
}

Image top_texture(int kind) {
    return mottled({32, 32}, kind);
}

Image side_texture(int kind) {
    return mottled({32, 16}, 10 + kind);
}

std::string write_ground_tiles(const SourceFolder& folder) {
    std::string tiles;
    for (int kind = 0; kind < ground_kinds; ++kind) {
        folder.write(fmt::format("top{}.png", kind), top_texture(kind));
        folder.write(fmt::format("side{}.png", kind), side_texture(kind));
        tiles += fmt::format("  {0}: {{top: top{0}.png, side: side{0}.png}}\n", kind);
    }
    return tiles;
}

}  // namespace laige::cli
