#include "art_sheet.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "noise.hpp"
#include "reference_ground.hpp"

namespace laige::cli {
namespace {

constexpr int gutter = 2;

/// `colour_at` takes the middle of a pixel.
Image painted(glm::ivec2 size, const auto& colour_at) {
    Image image(size, transparent);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) image[{x, y}] = colour_at(glm::vec2(x, y) + 0.5F);
    }
    return image;
}

/// Mottled, and cut with a soft edge. `depth_at` gives how many pixels a point is inside the outline.
Image silhouette(glm::ivec2 size, int seed, const auto& depth_at) {
    const Image paint = mottled(size, seed);
    return painted(size, [&](glm::vec2 at) {
        Colour colour = paint[at];
        colour.a = static_cast<std::uint8_t>(255 * std::clamp(depth_at(at) + 0.5F, 0.0F, 1.0F));
        return colour;
    });
}

float depth_in_ellipse(glm::vec2 at, glm::vec2 center, glm::vec2 radii) {
    return (1 - glm::length((at - center) / radii)) * std::min(radii.x, radii.y);
}

float depth_in_box(glm::vec2 at, glm::vec2 low, glm::vec2 high) {
    const glm::vec2 depth = glm::min(at - low, high - at);
    return std::min(depth.x, depth.y);
}

/// A cell's diamond, drawn out to a block that is `rise` pixels tall.
float depth_in_block(glm::vec2 at, float rise) {
    const glm::vec2 off = glm::abs(at - glm::vec2(32, 16 + rise / 2));
    return std::min((16 + rise / 2 - off.y - off.x / 2) * 0.9F, 33 - off.x);
}

Image figure(int seed) {
    return silhouette({32, 48}, seed, [](glm::vec2 at) {
        const glm::vec2 mirrored(std::abs(at.x - 16), at.y);
        return std::max({depth_in_ellipse(at, {16, 7}, {7, 7}), depth_in_ellipse(at, {16, 24}, {16, 12}),
                         depth_in_box(mirrored, {1.5, 30}, {8.5, 48})});
    });
}

Image tree(int seed) {
    return silhouette({96, 128}, seed, [](glm::vec2 at) {
        return std::max({depth_in_ellipse(at, {48, 34}, {34, 34}), depth_in_ellipse(at, {48, 62}, {48, 32}),
                         depth_in_box(at, {41.5, 80}, {54.5, 128})});
    });
}

Image wall(int seed) {
    return silhouette({64, 96}, seed, [](glm::vec2 at) { return depth_in_block(at, 64); });
}

/// It overlaps its neighbours by a pixel, as art must that is to be filtered without seams.
Image soft_floor(int seed) {
    return silhouette(tile_size + 2, seed, [](glm::vec2 at) { return depth_in_block(at - 1.0F, 0) + 1; });
}

/// `place` takes a pixel to the texture's unit square, outside which the picture is clear.
Image projected(const Image& texture, glm::ivec2 size, const auto& place) {
    return painted(size, [&](glm::vec2 at) {
        const glm::ivec2 texel = glm::floor(place(at) * glm::vec2(texture.size));
        return texture.contains(texel) ? texture[texel] : transparent;
    });
}

Image top_face(int kind) {
    return projected(top_texture(kind), tile_size, [](glm::vec2 at) {
        return glm::vec2(at.y / 32 + (at.x - 32) / 64, at.y / 32 - (at.x - 32) / 64);
    });
}

Image left_face(int kind) {
    return projected(side_texture(kind), {32, 32},
                     [](glm::vec2 at) { return glm::vec2(at.x / 32, (at.y - at.x / 2) / 16); });
}

Image right_face(int kind) {
    return projected(side_texture(kind), {32, 32},
                     [](glm::vec2 at) { return glm::vec2(at.x / 32, (at.y + at.x / 2) / 16 - 1); });
}

/// Lays pictures on a sheet in rows.
class Shelves {
public:
    explicit Shelves(Image& sheet) : sheet_(sheet) {}

    Cutout add(const Image& picture, glm::ivec2 pivot) {
        const glm::ivec2 room = picture.size + 2 * gutter;
        if (next_.x + room.x > sheet_.size.x) next_ = {0, bottom_};
        const Cutout cutout{next_ + gutter, picture.size, pivot};
        for (int y = -gutter; y < picture.size.y + gutter; ++y) {
            for (int x = -gutter; x < picture.size.x + gutter; ++x) {
                Colour colour = picture[glm::clamp({x, y}, glm::ivec2(0), picture.size - 1)];
                if (!picture.contains({x, y})) colour.a = 0;
                sheet_[cutout.corner + glm::ivec2(x, y)] = colour;
            }
        }
        next_.x += room.x;
        bottom_ = std::max(bottom_, next_.y + room.y);
        return cutout;
    }

private:
    Image& sheet_;
    glm::ivec2 next_{};
    int bottom_ = 0;
};

Image sprite_picture(Cast cast, int seed) {
    if (cast == Cast::figures) return figure(seed);
    const int side = cast == Cast::small_discs ? 8 : 32;
    return silhouette({side, side}, seed, [middle = glm::vec2(static_cast<float>(side) / 2)](glm::vec2 at) {
        return depth_in_ellipse(at, middle, middle) - 0.5F;
    });
}

}  // namespace

ArtSheet::ArtSheet(const DrawScene& scene) : image({512, 512}, transparent) {
    Shelves shelves(image);
    for (int sheet = 0; sheet < sheet_count; ++sheet) {
        const Image picture = sprite_picture(scene.cast, 40 + sheet);
        sprites.push_back(shelves.add(picture, {picture.size.x / 2, picture.size.y}));
    }
    if (scene.ground == Ground::level) {
        for (int kind = 0; kind < ground_kinds; ++kind)
            floors.push_back(shelves.add(soft_floor(kind), tile_size / 2 + 1));
        for (int kind = 0; kind < upright_kinds; ++kind)
            uprights.push_back(kind < wall_kinds ? shelves.add(wall(60 + kind), {32, 80})
                                                 : shelves.add(tree(60 + kind), {48, 128}));
        return;
    }
    for (int kind = 0; kind < ground_kinds; ++kind) {
        floors.push_back(shelves.add(top_face(kind), tile_size / 2));
        left_cliffs.push_back(shelves.add(left_face(kind), {32, 0}));
        right_cliffs.push_back(shelves.add(right_face(kind), {0, 0}));
    }
}

}  // namespace laige::cli
