#include "bake/height_casting.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <glm/common.hpp>

#include "internal/facets.hpp"

namespace laige {
namespace {

/// Where the ray through a pixel's middle is at height 0. It is a hair off, so that no ray runs along an edge.
glm::dvec2 ray_origin(const PixelGrid& grid, glm::ivec2 pixel, const Projection& projection) {
    return projection.to_ground(grid.corner + glm::dvec2(pixel) + 0.5) + glm::dvec2(1e-7, 2e-7);
}

/// The first point of the box, coming down the ray.
std::optional<BoxHit> meet(glm::dvec3 low, glm::dvec3 high, glm::dvec2 origin, glm::dvec2 ray) {
    double entering = high.z;
    double leaving = low.z;
    int face = BoxHit::top;
    for (const int axis : {0, 1}) {
        if (ray[axis] == 0) {
            if (origin[axis] < low[axis] || origin[axis] > high[axis]) return std::nullopt;
            continue;
        }
        const glm::dvec2 ends = (glm::dvec2(low[axis], high[axis]) - origin[axis]) / ray[axis];
        if (std::max(ends.x, ends.y) < entering) face = axis;
        entering = std::min(entering, std::max(ends.x, ends.y));
        leaving = std::max(leaving, std::min(ends.x, ends.y));
    }
    return entering >= leaving ? std::optional(BoxHit{{}, {origin + ray * entering, entering}, face}) : std::nullopt;
}

/// How far the height of what is seen of the facet changes from a texel's middle to its corner.
double spread_of(const Facet& facet, const Projection& projection) {
    const Facet plane{facet.gradient};
    return (std::abs(plane.rise_at(projection.to_ground({0.5, 0}))) +
            std::abs(plane.rise_at(projection.to_ground({0, 0.5})))) /
           facet.share_seen(projection.ray());
}

/// A texel has one height. A top gets its least, so that what lies on it shows at any zoom, unless that would sink it
/// behind the wall of the next cell back.
float ramp_height(Slope slope, glm::dvec2 origin, const Projection& projection) {
    const glm::dvec2 ray = projection.ray();
    const auto column = meet({0, 0, -max_footprint}, {1, 1, max_rise + 1}, origin, ray);
    if (!column) return no_height;
    if (column->point.z <= rise_at(slope, glm::clamp(glm::dvec2(column->point), 0.0, 1.0)))
        return static_cast<float>(column->point.z);
    const double back_wall = std::max(-origin.y / ray.y, ray.x > 0 ? -origin.x / ray.x : -max_footprint);
    float nearest = no_height;
    for (const Facet& facet : Facets(slope)) {
        const double share = facet.share_seen(ray);
        if (share < 1e-6) continue;
        const double height = facet.rise_at(origin) / share;
        const glm::dvec2 point = origin + ray * height;
        if (glm::clamp(point, 0.0, 1.0) != point || !facet.holds(point)) continue;
        const double least = std::max(height - spread_of(facet, projection), back_wall + 0.5 / projection.step());
        nearest = std::fmax(nearest, static_cast<float>(std::min(height, least)));
    }
    return nearest;
}

}  // namespace

PixelGrid grid_round(std::span<const SolidBox> boxes, const Projection& projection) {
    constexpr double beyond_any = 1e9;
    glm::dvec2 low(beyond_any);
    glm::dvec2 high(-beyond_any);
    for (const SolidBox& box : boxes) {
        for (int corner = 0; corner < 8; ++corner) {
            const glm::dvec2 pixel =
                projection.to_pixels(glm::mix(box.low, box.high, glm::bvec3(corner & 1, corner & 2, corner & 4)));
            low = glm::min(low, glm::floor(pixel));
            high = glm::max(high, glm::ceil(pixel));
        }
    }
    return {low, high - low};
}

void cast_box(const SolidBox& box, const PixelGrid& grid, const Projection& projection,
              const std::function<void(const BoxHit&)>& visit) {
    const PixelGrid own = grid_round({&box, 1}, projection);
    const glm::dvec2 size = grid.size;
    const glm::ivec2 first = glm::clamp(glm::floor(own.corner - grid.corner), glm::dvec2(0), size);
    const glm::ivec2 end = glm::clamp(glm::ceil(own.corner + glm::dvec2(own.size) - grid.corner), glm::dvec2(0), size);
    const glm::dvec2 ray = projection.ray();
    for (glm::ivec2 pixel = first; pixel.y < end.y; ++pixel.y) {
        for (pixel.x = first.x; pixel.x < end.x; ++pixel.x) {
            if (const auto hit = meet(box.low, box.high, ray_origin(grid, pixel, projection), ray))
                visit({pixel, hit->point, hit->axis});
        }
    }
}

Raster<float> heights_of_boxes(std::span<const SolidBox> boxes, const PixelGrid& grid, const Projection& projection) {
    Raster<float> heights(grid.size, no_height);
    for (const SolidBox& box : boxes) {
        cast_box(box, grid, projection, [&](const BoxHit& hit) {
            heights[hit.pixel] = std::fmax(heights[hit.pixel], static_cast<float>(hit.point.z));
        });
    }
    return heights;
}

Raster<float> heights_of_ramp(Slope slope, const PixelGrid& grid, const Projection& projection) {
    Raster<float> heights(grid.size, no_height);
    for (glm::ivec2 pixel{}; pixel.y < grid.size.y; ++pixel.y) {
        for (pixel.x = 0; pixel.x < grid.size.x; ++pixel.x)
            heights[pixel] = ramp_height(slope, ray_origin(grid, pixel, projection) + 0.5, projection);
    }
    return heights;
}

void fill_from_nearest(Raster<float>& heights) {
    // Each pixel learns from its neighbours where the nearest one with a height is, in sweeps from all four corners.
    constexpr glm::ivec2 nowhere(-2 * max_texture_side);
    const glm::ivec2 size = heights.size;
    Raster<glm::ivec2> sources(size, nowhere);
    const auto learn = [&](glm::ivec2 at, glm::ivec2 from) {
        const auto distance = [&](glm::i64vec2 source) {
            source -= at;
            return source.x * source.x + source.y * source.y;
        };
        if (sources.contains(from) && distance(sources[from]) < distance(sources[at])) sources[at] = sources[from];
    };
    for (const glm::ivec2 sweep : {glm::ivec2(1, 1), glm::ivec2(-1, 1), glm::ivec2(1, -1), glm::ivec2(-1, -1)}) {
        for (glm::ivec2 step{}; step.y < size.y; ++step.y) {
            for (step.x = 0; step.x < size.x; ++step.x) {
                const glm::ivec2 at = (1 - sweep) / 2 * (size - 1) + step * sweep;
                if (!std::isnan(heights[at])) {
                    sources[at] = at;
                    continue;
                }
                learn(at, {at.x - sweep.x, at.y});
                learn(at, {at.x, at.y - sweep.y});
            }
        }
    }
    std::ranges::transform(sources.pixels, heights.pixels.begin(),
                           [&](glm::ivec2 source) { return source == nowhere ? 0 : heights[source]; });
}

}  // namespace laige
