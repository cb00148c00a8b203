#include "support/shadow_rays.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace laige::test {
namespace {

constexpr double soft_edge = 0.25;
constexpr int colour_slack = 8;

std::string hex_of(Colour colour) {
    return fmt::format("'#{:02x}{:02x}{:02x}'", colour.r, colour.g, colour.b);
}

glm::dvec3 shares_of(Colour colour) {
    return glm::dvec3(colour.r, colour.g, colour.b) / 255.0;
}

bool meets_box(glm::dvec3 low, glm::dvec3 high, glm::dvec3 from, glm::dvec3 to) {
    const glm::dvec3 way = to - from + 1e-12;
    const glm::dvec3 enters = glm::min((low - from) / way, (high - from) / way);
    const glm::dvec3 leaves = glm::max((low - from) / way, (high - from) / way);
    return std::max({enters.x, enters.y, enters.z, 0.0}) < std::min({leaves.x, leaves.y, leaves.z, 1.0});
}

bool is_in_ground(const Model& model, glm::dvec3 point) {
    const glm::ivec2 cell = glm::floor(glm::dvec2(point));
    return std::ranges::any_of(model.grounds, [&](const Ground& ground) {
        const auto found = ground.columns.find({cell.x, cell.y});
        return found != ground.columns.end() && point.z > ground.base &&
               point.z < height_in(found->second, glm::dvec2(point) - glm::dvec2(cell));
    });
}

/// A point that shows, with two ways along its surface and one out of it.
struct Spot {
    glm::dvec3 point;
    glm::dvec3 across;
    glm::dvec3 along;
    glm::dvec3 out;
};

class Judge {
public:
    Judge(const Model& model, const Camera& camera) : truth(cast_rays(model, camera)), model_(model), camera_(camera) {}

    /// None near an edge.
    std::optional<Spot> spot_at(glm::ivec2 pixel) const {
        const Seen seen = truth.seen[pixel];
        for (int near = 0; near < 25; ++near) {
            const glm::ivec2 other = pixel + glm::ivec2(near % 5, near / 5) - 2;
            if (truth.seen[other] != seen || truth.picture[other] != truth.picture[pixel]) return std::nullopt;
        }
        if (seen == Seen{}) return std::nullopt;
        if (seen.billboard >= 0) return above_pivot(model_.billboards[seen.billboard].at, pixel);
        const auto solid_at = [&](glm::ivec2 offset) {
            return point_at(pixel + offset, truth.heights[pixel + offset]);
        };
        const glm::dvec3 point = solid_at({0, 0});
        for (const glm::ivec2 offset : {glm::ivec2(2, 0), glm::ivec2(0, 2)}) {
            if (glm::length(solid_at(offset) + solid_at(-offset) - 2.0 * point) > 1e-6) return std::nullopt;
        }
        glm::dvec3 out = glm::normalize(glm::cross(solid_at({1, 0}) - point, solid_at({0, 1}) - point));
        out *= glm::sign(glm::dot(out, point_at(pixel, point.z + 1) - point));
        if (std::abs(out.z) < 1e-6) return Spot{point, {-out.y, out.x, 0}, up_a_tile(), out};
        return Spot{point, {1, 0, -out.x / out.z}, {0, 1, -out.y / out.z}, out};
    }

    /// The least and the most of the spot's surroundings that see a light.
    Between<double> sight_of(const Spot& spot, int rays_across, const auto& light_from) const {
        Between<double> sight{1, 0};
        for (int near = 0; near < rays_across * rays_across; ++near) {
            const glm::dvec2 share =
                glm::dvec2(glm::ivec2(near % rays_across, near / rays_across)) / (rays_across - 1.0);
            const glm::dvec2 offset = (2.0 * share - 1.0) * soft_edge;
            const glm::dvec3 from = spot.point + spot.across * offset.x + spot.along * offset.y + spot.out * 0.01;
            const glm::dvec3 to = light_from(from);
            const double seen = glm::dot(to - from, spot.out) > -0.02 && is_clear(model_, from, to) ? 1 : 0;
            sight = {std::min(sight.low, seen), std::max(sight.high, seen)};
        }
        return sight;
    }

    glm::dvec3 up_a_tile() const { return {0, 0, (model_.axis_x.y + model_.axis_y.y) / model_.step}; }

    Truth truth;

private:
    /// The projection's pixel of a point, at the camera's turn.
    glm::dvec2 pixel_of(glm::dvec3 point) const {
        for (int turn = 0; turn < camera_.turn; ++turn) point = {-point.y, point.x, point.z};
        return model_.axis_x * point.x + model_.axis_y * point.y - glm::dvec2(0, model_.step * point.z);
    }

    glm::dvec2 shown_at(glm::ivec2 pixel) const {
        return pixel_of({camera_.center, 0}) +
               (glm::dvec2(pixel) + 0.5 - glm::dvec2(camera_.viewport) / 2.0) / camera_.zoom;
    }

    glm::dvec3 point_at(glm::ivec2 pixel, double z) const {
        const glm::dmat2 to_pixels(pixel_of({1, 0, 0}), pixel_of({0, 1, 0}));
        return {glm::inverse(to_pixels) * (shown_at(pixel) - pixel_of({0, 0, z})), z};
    }

    Spot above_pivot(glm::dvec3 pivot, glm::ivec2 pixel) const {
        const double rise = std::max((pixel_of(pivot).y - shown_at(pixel).y) / model_.step, 0.05);
        // A shadow's edge may also pass a little to one side.
        return {pivot + glm::dvec3(0, 0, rise), {0.5, 0.5, 0}, up_a_tile(), {}};
    }

    const Model& model_;
    const Camera& camera_;
};

/// The light that a spot may have, and whether it surely gains or loses much.
struct Allowed {
    Between<glm::dvec3> light;
    bool is_lit = false;
    bool is_shaded = false;

    void add(glm::dvec3 colour, Between<double> sight) {
        light = {light.low + colour * sight.low, light.high + colour * sight.high};
        is_lit = is_lit || (colour.g > 0.1 && sight.low == 1);
        is_shaded = is_shaded || (colour.g > 0.1 && sight.high == 0);
    }

    bool allows(Colour got, Colour art) const {
        const glm::dvec3 off = glm::max(shares_of(art) * glm::min(light.low, 1.0) - shares_of(got),
                                        shares_of(got) - shares_of(art) * glm::min(light.high, 1.0));
        return std::max({off.r, off.g, off.b}) * 255 <= colour_slack;
    }
};

Allowed allowed_at(const Spot& spot, const Judge& judge, const Lights& lights, int rays_across) {
    Allowed allowed{{shares_of(lights.ambient), shares_of(lights.ambient)}};
    if (lights.sun.colour != Sun().colour) {
        const glm::dvec3 way = glm::normalize(glm::dvec3(lights.sun.towards)) * 30.0;
        allowed.add(shares_of(lights.sun.colour),
                    judge.sight_of(spot, rays_across, [&](glm::dvec3 from) { return from + way; }));
    }
    for (const Lamp& lamp : lights.lamps) {
        const glm::dvec3 at = lamp.at;
        const double near = 1 - glm::length((at - spot.point) / glm::dvec3(1, 1, judge.up_a_tile().z)) / lamp.radius;
        if (near <= 0) continue;
        allowed.add(shares_of(lamp.colour) * (lamp.intensity * near * near),
                    judge.sight_of(spot, rays_across, [&](glm::dvec3 /*from*/) { return at; }));
    }
    return allowed;
}

}  // namespace

std::string sections_of(const Lights& lights) {
    const glm::vec3 sun = lights.sun.towards;
    std::string text = fmt::format("light: {{ambient: {}, sun: {{towards: [{}, {}, {}], colour: {}}}}}\nlights: [",
                                   hex_of(lights.ambient), sun.x, sun.y, sun.z, hex_of(lights.sun.colour));
    for (const Lamp& lamp : lights.lamps) {
        text += fmt::format("{{at: [{}, {}, {}], radius: {}, colour: {}, intensity: {}}}, ", lamp.at.x, lamp.at.y,
                            lamp.at.z, lamp.radius, hex_of(lamp.colour), lamp.intensity);
    }
    return text + "]\n";
}

bool is_clear(const Model& model, glm::dvec3 from, glm::dvec3 to) {
    for (const Solid& solid : model.solids) {
        for (const SolidBox& box : solid.boxes) {
            if (meets_box(glm::vec3(solid.at) + box.low, glm::vec3(solid.at) + box.high, from, to)) return false;
        }
    }
    constexpr double highest = 12;
    const int strides = static_cast<int>(glm::length(to - from) * 24) + 1;
    for (int stride = 0; stride <= strides; ++stride) {
        const glm::dvec3 point = glm::mix(from, to, static_cast<double>(stride) / strides);
        if (point.z > highest && to.z > from.z) break;
        if (is_in_ground(model, point)) return false;
    }
    return true;
}

testing::AssertionResult is_truly_lit(const Image& got, const Model& model, const Lights& lights, const Camera& camera,
                                      const Workspace& workspace) {
    const Judge judge(model, camera);
    Image marked = got;
    int compared = 0;
    int lit = 0;
    int shaded = 0;
    int wrong = 0;
    const glm::ivec2 inner = got.size - 4;
    for (int place = 0; place < inner.x * inner.y; place += 13) {
        const glm::ivec2 pixel(2 + place % inner.x, 2 + place / inner.x);
        const std::optional<Spot> spot = judge.spot_at(pixel);
        if (!spot) continue;
        const Allowed allowed = allowed_at(*spot, judge, lights, 3);
        ++compared;
        lit += allowed.is_lit ? 1 : 0;
        shaded += allowed.is_shaded ? 1 : 0;
        // A thin shadow can pass between a few rays.
        const Colour art = judge.truth.picture[pixel];
        if (allowed.allows(got[pixel], art) || allowed_at(*spot, judge, lights, 9).allows(got[pixel], art)) continue;
        ++wrong;
        marked[pixel] = {255, 255, 255};
    }
    if (wrong <= compared / 500 && std::min(lit, shaded) >= 20) return testing::AssertionSuccess();
    workspace.write("got.png", got);
    workspace.write("wrong.png", marked);
    return testing::AssertionFailure() << wrong << " of " << compared << " pixels have the wrong light; " << lit
                                       << " are surely lit, and " << shaded << " surely shaded";
}

}  // namespace laige::test
