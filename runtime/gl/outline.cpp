#include "gl/outline.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <tuple>

#include <glm/geometric.hpp>

namespace laige {
namespace {

/// The points p with `dot(normal, p) <= distance`.
struct Side {
    glm::vec2 normal;
    float distance = -std::numeric_limits<float>::max();

    float spread() const { return std::abs(normal.x) + std::abs(normal.y); }
};

float cross(glm::vec2 a, glm::vec2 b) {
    return a.x * b.y - a.y * b.x;
}

glm::vec2 meeting(const Side& a, const Side& b, float along_a, float along_b) {
    return glm::vec2(along_a * b.normal.y - along_b * a.normal.y, along_b * a.normal.x - along_a * b.normal.x) /
           cross(a.normal, b.normal);
}

glm::vec2 corner_between(const Side& a, const Side& b) {
    return meeting(a, b, a.distance, b.distance);
}

/// Sixteen sides that touch the picture, among them those of a dimetric diamond. False if it is wholly clear.
bool enclose(const Texels& texels, std::array<Side, 16>& sides) {
    sides = {{{{1, 0}}, {{2, 1}}, {{1, 1}}, {{1, 2}}}};
    for (std::size_t index = 4; index < sides.size(); ++index)
        sides[index].normal = {-sides[index - 4].normal.y, sides[index - 4].normal.x};
    bool seen = false;
    for (int y = 0; y < texels.size.y; ++y) {
        int first = 0;
        int last = texels.size.x - 1;
        while (first <= last && texels.at(first, y)[3] == 0) ++first;
        while (first < last && texels.at(last, y)[3] == 0) --last;
        if (first > last) continue;
        seen = true;
        for (Side& side : sides) {
            const glm::vec2 centre = glm::vec2(side.normal.x > 0 ? last : first, y) + 0.5F;
            side.distance = std::max(side.distance, glm::dot(side.normal, centre) + side.spread() / 2);
        }
    }
    return seen;
}

/// Takes away the side whose loss adds least to the area.
std::span<Side> without_cheapest(std::span<Side> sides) {
    std::size_t cheapest = 0;
    float least = std::numeric_limits<float>::max();
    for (std::size_t index = 0; index < sides.size(); ++index) {
        const Side& before = sides[(index + sides.size() - 1) % sides.size()];
        const Side& after = sides[(index + 1) % sides.size()];
        if (cross(before.normal, after.normal) <= 0) continue;
        const glm::vec2 tip = corner_between(before, after);
        const float area =
            std::abs(cross(corner_between(before, sides[index]) - tip, corner_between(sides[index], after) - tip));
        if (area < least) std::tie(least, cheapest) = std::pair(area, index);
    }
    std::ranges::copy(sides.subspan(cheapest + 1), sides.subspan(cheapest).begin());
    return sides.first(sides.size() - 1);
}

}  // namespace

std::array<OutlineCorner, 4> outline_of(const Texels& texels) {
    // Slanted edges cost more than straight ones, so a small saving is none.
    constexpr float worthwhile = 0.85F;
    const glm::vec2 size = texels.size;
    std::array<Side, 16> all{};
    if (!enclose(texels, all)) return {};
    std::span<Side> sides = all;
    while (sides.size() > 4) sides = without_cheapest(sides);

    std::array<OutlineCorner, 4> round{};
    for (std::size_t index = 0; index < round.size(); ++index) {
        const Side& side = sides[index];
        const Side& next = sides[(index + 1) % 4];
        round[index] = {corner_between(side, next), meeting(side, next, side.spread(), next.spread())};
    }
    const glm::vec2 even = round[2].at - round[0].at;
    const glm::vec2 odd = round[3].at - round[1].at;
    if (std::abs(cross(even, odd)) / 2 > worthwhile * size.x * size.y) return {};
    if (glm::dot(even, even) < glm::dot(odd, odd)) return {round[0], round[1], round[3], round[2]};
    return {round[1], round[2], round[0], round[3]};
}

}  // namespace laige
