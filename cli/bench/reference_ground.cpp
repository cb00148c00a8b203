#include "reference_ground.hpp"

#include <fmt/format.h>

#include "noise.hpp"

namespace laige::cli {

int ground_kind(int x, int y) {
    return static_cast<int>(scramble(x, y, 9) % ground_kinds);
}

int plateau_height(int x, int y) {
    return static_cast<int>(scramble(x / 24, y / 24, 7) % 3 * 2 + scramble(x / 7, y / 5, 8) % 4 / 3);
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
