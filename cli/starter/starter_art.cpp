#include "starter/starter_art.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include <glm/geometric.hpp>

namespace laige::cli {
namespace {

constexpr int texture_side = 32;
constexpr int wall_height = 16;
constexpr glm::ivec2 walker_size{24, 40};

Colour lit(Colour colour, double light) {
    const auto level = [&](std::uint8_t value) { return static_cast<std::uint8_t>(std::min(value * light, 255.0)); };
    return {level(colour.r), level(colour.g), level(colour.b), colour.a};
}

/// Gives each pixel the colour that `colour_at` finds for it.
Image painted(glm::ivec2 size, const auto& colour_at) {
    Image image(size, transparent);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) image[{x, y}] = colour_at(x, y);
    }
    return image;
}

Image speckled(Colour colour) {
    constexpr std::array lights{0.9, 0.95, 1.05, 1.12};
    std::minstd_rand random(colour.r);
    return painted({texture_side, texture_side}, [&](int /*x*/, int /*y*/) {
        const std::size_t draw = random() % 24;
        return draw < lights.size() ? lit(colour, lights.at(draw)) : colour;
    });
}

/// Courses of stones, each shifted by half a stone.
Image masonry(glm::ivec2 size, Colour colour) {
    constexpr glm::ivec2 stone{16, 8};
    return painted(size, [&](int x, int y) {
        const int course = y / stone.y;
        const int along = (x + course * stone.x / 2) % size.x;
        if (y % stone.y == stone.y - 1 || along % stone.x == 0) return lit(colour, 0.76);
        return lit(colour, (y % stone.y == 0 ? 1.08 : 0.94) + 0.05 * ((along / stone.x + course) % 3));
    });
}

Image ripples(Colour colour) {
    return painted({texture_side, texture_side}, [&](int x, int y) {
        const bool crest = (x + y) % 16 == 0 && (x + 5 * ((x + y) / 16)) % 16 < 6;
        return crest ? lit(colour, 1.35) : colour;
    });
}

/// An ellipse, lit from the upper left in bands by as much as `relief`.
void add_ball(Image& image, glm::dvec2 middle, glm::dvec2 radii, Colour colour, double relief = 0.12) {
    image = painted(image.size, [&](int x, int y) {
        const glm::dvec2 from = (glm::dvec2(x, y) + 0.5 - middle) / radii;
        const double band = std::round(2 - 2 * glm::distance(from, {-0.35, -0.45})) - 1;
        return glm::length(from) <= 1 ? lit(colour, 1 + relief * band) : image[{x, y}];
    });
}

constexpr Colour ground_shadow{10, 24, 20, 70};

Image tree() {
    Image image({56, 76}, transparent);
    add_ball(image, {28, 68}, {18, 7}, ground_shadow, 0);
    add_ball(image, {28, 54}, {4, 16}, {134, 92, 58, 255});
    add_ball(image, {28, 67}, {6, 3}, {124, 84, 54, 255});
    for (const glm::dvec2 tuft : {glm::dvec2(28, 16), {16, 28}, {40, 29}, {19, 39}, {38, 40}, {28, 31}})
        add_ball(image, tuft, {14, 12}, lit({66, 146, 78, 255}, 1.25 - tuft.y / 110));
    return image;
}

/// Four frames of a walk, side by side.
Image walker() {
    constexpr std::array strides{0.0, 2.0, 0.0, -2.0};
    constexpr Colour skin{250, 208, 168, 255};
    constexpr Colour boots{84, 64, 72, 255};
    Image image({walker_size.x * static_cast<int>(strides.size()), walker_size.y}, transparent);
    for (double x = walker_size.x / 2.0; const double stride : strides) {
        const double bob = stride == 0 ? 0 : 1;
        add_ball(image, {x, 36}, {9, 3.5}, ground_shadow, 0);
        add_ball(image, {x - 3, 32 + stride / 2}, {2.4, 4.5}, boots);
        add_ball(image, {x + 3, 32 - stride / 2}, {2.4, 4.5}, boots);
        add_ball(image, {x, 23 + bob}, {6.5, 8}, {218, 78, 66, 255});
        add_ball(image, {x - 7, 25 - stride}, {2, 2}, skin);
        add_ball(image, {x + 7, 25 + stride}, {2, 2}, skin);
        add_ball(image, {x, 12 + bob}, {5.5, 5.5}, skin, 0.05);
        for (const double eye : {-2.5, 2.5}) add_ball(image, {x + eye, 13 + bob}, {0.7, 1}, boots, 0);
        add_ball(image, {x, 8 + bob}, {9, 2.5}, {240, 200, 104, 255});
        add_ball(image, {x, 5 + bob}, {4.5, 3.5}, {240, 200, 104, 255});
        x += walker_size.x;
    }
    return image;
}

}  // namespace

std::vector<std::pair<std::string, Image>> draw_starter_art() {
    constexpr Colour rock{164, 132, 100, 255};
    return {{"art/grass.png", speckled({116, 178, 88, 255})},
            {"art/sand.png", speckled({224, 200, 142, 255})},
            {"art/paving.png", masonry({texture_side, texture_side}, {176, 176, 172, 255})},
            {"art/pond.png", ripples({70, 148, 200, 255})},
            {"art/wall_lit.png", masonry({texture_side, wall_height}, rock)},
            {"art/wall_dim.png", masonry({texture_side, wall_height}, lit(rock, 0.7))},
            {"art/tree.png", tree()},
            {"art/walker.png", walker()}};
}

}  // namespace laige::cli
