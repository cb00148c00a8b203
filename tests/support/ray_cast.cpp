#include "support/ray_cast.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <set>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace laige::test {
namespace {

constexpr double nothing = -std::numeric_limits<double>::infinity();

/// The points `corner + a * across + b * down` for a in [0, 1) and b in [0, repeats).
struct Facet {
    glm::dvec3 corner;
    glm::dvec3 across;
    glm::dvec3 down;
    int repeats;
    const Image* texture;
    Seen seen;
};

class Canvas {
public:
    Canvas(const Model& model, const Camera& camera, glm::dvec2 nudge)
        : truth{{camera.viewport, backdrop}, {camera.viewport, {}}},
          model_(model),
          camera_(camera),
          nudge_(nudge),
          nearest_(camera.viewport, nothing),
          to_screen_(glm::dvec3(model.axis_x, 0) * camera.zoom, glm::dvec3(model.axis_y, 0) * camera.zoom,
                     glm::dvec3(0, -model.step * camera.zoom, 1)),
          to_world_(glm::inverse(to_screen_)),
          ray_(to_world_[2]) {}

    void forget_heights() { std::ranges::fill(nearest_.pixels, nothing); }

    /// The walls that face the camera, then the top.
    std::vector<Facet> facets_of(int index, glm::ivec2 cell) const {
        const Ground& ground = model_.grounds[index];
        const Column column = ground.columns.at({cell.x, cell.y});
        const Paint& paint = model_.paints[column.paint];
        std::vector<Facet> facets;
        for (const glm::ivec2 normal : {glm::ivec2(0, 1), glm::ivec2(0, -1), glm::ivec2(1, 0), glm::ivec2(-1, 0)}) {
            const auto neighbour = ground.columns.find({cell.x + normal.x, cell.y + normal.y});
            const int depth =
                column.height - (neighbour == ground.columns.end() ? ground.base : neighbour->second.height);
            if (depth <= 0 || glm::dot(glm::dvec3(normal, 0), ray_) < 1e-9) continue;
            glm::dvec3 across(normal.y, normal.x, 0);
            if ((to_screen_ * across).x < 0) across = -across;
            const glm::dvec3 middle(glm::dvec2(cell) + 0.5 + glm::dvec2(normal) / 2.0, column.height);
            const bool left = normal.y != 0;
            facets.push_back({middle - across / 2.0,
                              across,
                              {0, 0, -1},
                              depth,
                              left ? &paint.left : &paint.right,
                              {index, -1, cell, column.height, left ? Face::left : Face::right}});
        }
        facets.push_back(
            {{cell, column.height}, {1, 0, 0}, {0, 1, 0}, 1, &paint.top, {index, -1, cell, column.height}});
        return facets;
    }

    void draw(const Facet& facet) {
        const glm::dmat3 solve = glm::inverse(glm::dmat3(facet.across, facet.down, -ray_));
        const glm::dvec3 far = facet.corner + facet.down * static_cast<double>(facet.repeats);
        const std::vector corners{on_screen(facet.corner), on_screen(facet.corner + facet.across), on_screen(far),
                                  on_screen(far + facet.across)};
        for_each_pixel(corners, [&](glm::ivec2 pixel) {
            const glm::dvec3 cut = solve * (ray_origin(pixel) - facet.corner);
            if (cut.x < 0 || cut.x >= 1 || cut.y < 0 || cut.y >= facet.repeats || cut.z < nearest_[pixel] - 1e-9)
                return;
            nearest_[pixel] = cut.z;
            truth.picture[pixel] = (*facet.texture)[glm::fract(glm::dvec2(cut)) * glm::dvec2(facet.texture->size)];
            truth.seen[pixel] = facet.seen;
        });
    }

    void draw(int index) {
        const Billboard& thing = model_.billboards[index];
        const glm::dvec2 corner = on_screen(thing.at) - thing.pivot * camera_.zoom;
        for_each_pixel({corner, corner + glm::dvec2(thing.image.size) * camera_.zoom}, [&](glm::ivec2 pixel) {
            const glm::ivec2 texel = glm::floor((sample_point(pixel) - corner) / camera_.zoom);
            if (!thing.image.contains(texel) || height_on(thing, pixel) < nearest_[pixel] - 1e-9) return;
            const Colour source = thing.image[texel];
            const double cover = source.a / 255.0;
            const double kept = thing.blend == Blend::additive ? 1 : 1 - cover;
            const auto mix = [&](int over, int under) {
                return static_cast<std::uint8_t>(std::min(255L, std::lround(over * cover + under * kept)));
            };
            Colour& shown = truth.picture[pixel];
            shown = {mix(source.r, shown.r), mix(source.g, shown.g), mix(source.b, shown.b), 255};
            if (source.a > 0) truth.seen[pixel] = {.billboard = index};
        });
    }

    /// How near the camera a point on the ground is.
    double row(glm::dvec2 at) const { return model_.axis_x.y == 0 ? at.y : at.x + at.y; }

    Truth truth;

private:
    /// A little off the pixel's middle, so that no ray runs exactly along an edge.
    glm::dvec2 sample_point(glm::ivec2 pixel) const {
        return glm::dvec2(pixel) + nudge_ + glm::dvec2(0.50011, 0.50037);
    }

    glm::dvec2 on_screen(glm::dvec3 point) const {
        return glm::dvec2(to_screen_ * (point - glm::dvec3(camera_.center, 0))) + glm::dvec2(camera_.viewport) / 2.0;
    }

    glm::dvec3 ray_origin(glm::ivec2 pixel) const {
        const glm::dvec2 from_middle = sample_point(pixel) - glm::dvec2(camera_.viewport) / 2.0;
        return to_world_ * glm::dvec3(from_middle, 0) + glm::dvec3(camera_.center, 0);
    }

    /// A card is a folding screen: two panels along the ground axes, open to the camera, with flat wings after one
    /// tile and the floor beneath.
    double height_on(const Billboard& thing, glm::ivec2 pixel) const {
        if (thing.lies_at_its_height) return thing.at.z;
        const glm::dvec3 ahead = thing.at - ray_origin(pixel);
        double panels = row(ahead) / row(ray_);
        if (std::abs(ray_.x) > 1e-9) panels = std::max({panels, ahead.x / ray_.x, ahead.y / ray_.y});
        return std::max(thing.at.z, std::min(panels, (row(ahead) + 1) / row(ray_)));
    }

    void for_each_pixel(const std::vector<glm::dvec2>& corners, const std::function<void(glm::ivec2)>& visit) const {
        glm::dvec2 low = camera_.viewport;
        glm::dvec2 high{};
        for (const glm::dvec2 corner : corners) {
            low = glm::min(low, corner - 1.0);
            high = glm::max(high, corner + 1.0);
        }
        const glm::ivec2 first = glm::max(low, 0.0);
        const glm::ivec2 end = glm::min(high, glm::dvec2(camera_.viewport));
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) visit({x, y});
        }
    }

    const Model& model_;
    Camera camera_;
    glm::dvec2 nudge_;
    Raster<double> nearest_;
    glm::dmat3 to_screen_;  ///< The third row keeps z, which makes it invertible.
    glm::dmat3 to_world_;
    glm::dvec3 ray_;
};

/// Things to draw, each with its place in the order.
using Strokes = std::multimap<std::pair<int, double>, std::function<void()>>;

void add_columns(const Model& model, Canvas& canvas, Strokes& strokes, const auto& order_of) {
    for (int index = 0; const Ground& ground : model.grounds) {
        std::set<std::pair<int, int>> row_major;
        for (const auto& [cell, column] : ground.columns) row_major.emplace(cell.second, cell.first);
        for (const auto& [y, x] : row_major) {
            const glm::ivec2 cell(x, y);
            strokes.emplace(std::pair(ground.layer, order_of(cell, ground.columns.at({x, y}).height)),
                            [&canvas, index, cell] {
                                for (const Facet& facet : canvas.facets_of(index, cell)) canvas.draw(facet);
                            });
        }
        ++index;
    }
}

Truth nearest_faces(const Model& model, const Camera& camera, glm::dvec2 nudge) {
    Canvas canvas(model, camera, nudge);
    Strokes strokes;
    add_columns(model, canvas, strokes, [](glm::ivec2, int) { return nothing; });
    for (int index = 0; const Billboard& thing : model.billboards) {
        const double order = thing.lies_at_its_height ? nothing : canvas.row(thing.at);
        strokes.emplace(std::pair(thing.layer, order), [&canvas, index] { canvas.draw(index); });
        ++index;
    }
    for (int layer = 0; const auto& [order, stroke] : strokes) {
        if (order.first != std::exchange(layer, order.first)) canvas.forget_heights();
        stroke();
    }
    return canvas.truth;
}

Truth painted_rows(const Model& model, const Camera& camera, glm::dvec2 nudge) {
    Canvas canvas(model, camera, nudge);
    Strokes strokes;
    add_columns(model, canvas, strokes,
                [&](glm::ivec2 cell, int height) { return canvas.row(glm::dvec2(cell) + 0.5) - height; });
    for (int index = 0; const Billboard& thing : model.billboards) {
        strokes.emplace(std::pair(thing.layer, canvas.row(thing.at) - thing.at.z),
                        [&canvas, index] { canvas.draw(index); });
        ++index;
    }
    for (const auto& [order, stroke] : strokes) {
        canvas.forget_heights();
        stroke();
    }
    return canvas.truth;
}

Truth truth_by(decltype(nearest_faces)* method, const Model& model, const Camera& camera) {
    Truth truth = method(model, camera, {});
    truth.nudged = [=](glm::dvec2 nudge) { return method(model, camera, nudge).picture; };
    return truth;
}

}  // namespace

Truth cast_rays(const Model& model, const Camera& camera) {
    return truth_by(nearest_faces, model, camera);
}

Truth paint_by_rows(const Model& model, const Camera& camera) {
    return truth_by(painted_rows, model, camera);
}

}  // namespace laige::test
