#include "draw_scene.hpp"

#include "internal/facets.hpp"
#include "noise.hpp"
#include "reference_ground.hpp"

namespace laige::cli {

Camera DrawScene::camera() const {
    return {.center = glm::dvec2(side / 2.0), .zoom = zoom, .viewport = window_size, .turn = turn};
}

int DrawScene::height(int x, int y) const {
    if (ground == Ground::hills) return plateau_height(x, y);
    return ground == Ground::one_raised && x == side / 2 && y == side / 2 ? 1 : 0;
}

std::optional<int> DrawScene::upright_kind(int x, int y) const {
    if (ground != Ground::level) return std::nullopt;
    constexpr int room = 12;
    const auto is_wall = [](int across, int along) { return across % room == 0 && along % room / 2 != room / 4; };
    const auto choice = static_cast<int>(scramble(x, y, 12) % 1000);
    if (is_wall(x, y) || is_wall(y, x)) return choice % wall_kinds;
    if (choice < 40) return wall_kinds + choice % (upright_kinds - wall_kinds);
    return std::nullopt;
}

Crowd DrawScene::crowd() const {
    // Zooms near 1 keep the crowd of zoom 1, so that they can be compared with it.
    Crowd made(sprites, camera().center, zoom > 0.5 ? 29 : 58);
    step(made);
    return made;
}

void DrawScene::step(Crowd& crowd) const {
    crowd.step();
    crowd.stand_on([this](glm::vec2 at) {
        const glm::ivec2 cell = at;
        return height(cell.x, cell.y) + (sloped ? rise_at(bump_slope(cell.x, cell.y), at - glm::vec2(cell)) : 0);
    });
}

Colour DrawScene::tint_of(const Walker& walker) const {
    if (cast != Cast::figures) return {};
    const std::uint32_t bits = scramble(walker.started, 13, 14);
    const auto channel = [&](int shift) { return static_cast<std::uint8_t>(bits >> shift | 128); };
    return {channel(0), channel(8), channel(16), 255};
}

}  // namespace laige::cli
