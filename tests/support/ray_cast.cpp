#include "support/ray_cast.hpp"

#include <algorithm>
#include <array>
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

glm::dvec2 after_turns(glm::dvec2 point, int turns) {
    for (; turns > 0; --turns) point = {-point.y, point.x};
    return point;
}

/// A convex polygon. Its texture repeats from `start`, once along each of two edges.
struct Polygon {
    std::vector<glm::dvec3> corners;
    glm::dvec3 start;
    glm::dvec3 across;
    glm::dvec3 down;
    const Image* texture;
    Seen seen;
    double opacity = 1;
};

/// A column's top, as one polygon or two, from its least corner.
std::vector<std::vector<glm::dvec3>> top_of(const Column& column) {
    const auto [a, b, c, d] = column.slope.rises;
    const glm::dvec3 up(0, 0, column.height);
    const std::array points{glm::dvec3(0, 0, a) + up, glm::dvec3(1, 0, b) + up, glm::dvec3(1, 1, c) + up,
                            glm::dvec3(0, 1, d) + up};
    if (a + c == b + d) return {{points.begin(), points.end()}};
    const int from = std::pair(std::abs(a - c), a + c) < std::pair(std::abs(b - d), b + d) ? 0 : 1;
    return {{points[from], points[from + 1], points[from + 2]},
            {points[from + 2], points[(from + 3) % 4], points[from]}};
}

glm::dvec3 normal_of(const std::vector<glm::dvec3>& corners) {
    glm::dvec3 normal{};
    for (std::size_t i = 2; i < corners.size(); ++i)
        normal += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    return normal;
}

/// How far along a direction the line from `origin` meets the polygon, if it does.
std::optional<double> cut_with(const std::vector<glm::dvec3>& corners, glm::dvec3 origin, glm::dvec3 direction,
                               double slack = 0) {
    const glm::dvec3 normal = normal_of(corners);
    const double distance = glm::dot(corners[0] - origin, normal) / glm::dot(direction, normal);
    const glm::dvec3 point = origin + direction * distance;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::dvec3 edge = corners[(i + 1) % corners.size()] - corners[i];
        if (!(glm::dot(glm::cross(edge, point - corners[i]), normal) >= -slack)) return std::nullopt;
    }
    return distance;
}

Colour blended(Colour source, Colour under, double cover, double kept) {
    const auto mix = [&](int over, int old) {
        return static_cast<std::uint8_t>(std::min(255L, std::lround(over * cover + old * kept)));
    };
    return {mix(source.r, under.r), mix(source.g, under.g), mix(source.b, under.b), 255};
}

class Canvas {
public:
    Canvas(const Model& model, const Camera& camera, glm::dvec2 nudge)
        : truth{{camera.viewport, backdrop}, {camera.viewport, {}}, {camera.viewport, nothing}},
          model_(model),
          camera_(camera),
          nudge_(nudge),
          solids_(camera.viewport, {}),
          to_screen_(glm::dvec3(pixels_of(after_turns({1, 0}, camera.turn)), 0),
                     glm::dvec3(pixels_of(after_turns({0, 1}, camera.turn)), 0),
                     glm::dvec3(0, -model.step * camera.zoom, 1)),
          to_world_(glm::inverse(to_screen_)),
          ray_(to_world_[2]) {}

    void forget_heights() { std::ranges::fill(nearest_.pixels, nothing); }

    bool is_cut(glm::dvec3 foot) const {
        if (!camera_.cut || foot.z < camera_.cut->height) return false;
        const CellRect area = camera_.cut->area.value_or(CellRect{glm::ivec2(-1000), glm::ivec2(2000)});
        const glm::ivec2 cell = glm::floor(glm::dvec2(foot));
        return glm::clamp(cell, area.corner, area.corner + area.size - 1) == cell;
    }
    double opacity_at(glm::dvec3 foot, int alpha = 255) const {
        return alpha / 255.0 * (is_cut(foot) ? camera_.cut.value_or(CameraCut()).opacity : 1);
    }

    /// The walls that face the camera, then the top.
    std::vector<Polygon> faces_of(int index, glm::ivec2 cell) const {
        const Ground& ground = model_.grounds[index];
        const Column column = ground.columns.at({cell.x, cell.y});
        const Paint& paint = model_.paints[column.paint];
        const Seen seen{index, -1, cell, column.height};
        std::vector<Polygon> faces;
        for (const glm::dvec2 normal : seen_normals()) {
            const auto neighbour = ground.columns.find({cell.x + normal.x, cell.y + normal.y});
            const Column beside = neighbour == ground.columns.end() ? Column{0, ground.base} : neighbour->second;
            std::array<glm::dvec3, 2> upper{};
            std::array<glm::dvec3, 2> lower{};
            for (const int end : {0, 1}) {
                const glm::dvec2 within = 0.5 + normal / 2.0 + glm::dvec2(normal.y, normal.x) * (end - 0.5);
                upper[end] = {glm::dvec2(cell) + within, height_in(column, within)};
                lower[end] = {glm::dvec2(cell) + within, height_in(beside, within - normal)};
            }
            const glm::dvec2 depths(upper[0].z - lower[0].z, upper[1].z - lower[1].z);
            if (std::max(depths.x, depths.y) <= 0) continue;
            if (const int sunk = depths.x < 0 ? 0 : 1; depths[sunk] < 0)
                upper[sunk] = lower[sunk] = glm::mix(upper[0], upper[1], depths.x / (depths.x - depths.y));
            faces.push_back(wall({upper[0], upper[1], lower[1], lower[0]}, normal, {cell, 0}, paint, seen));
        }
        for (std::vector<glm::dvec3> corners : top_of(column)) {
            for (glm::dvec3& corner : corners) corner += glm::dvec3(cell, 0);
            if (glm::dot(normal_of(corners), ray_) > 1e-9)
                faces.push_back({corners, {cell, 0}, {1, 0, 0}, {0, 1, 0}, &paint.top, seen});
        }
        for (Polygon& face : faces) face.opacity = opacity_at({glm::dvec2(cell) + 0.5, ground.base}, ground.alpha);
        return faces;
    }

    std::vector<Polygon> faces_of(int index) const {
        const Solid& solid = model_.solids[index];
        const Paint& paint = model_.paints[solid.paint];
        const Seen seen{.solid = index};
        std::vector<Polygon> faces;
        for (const SolidBox& box : solid.boxes) {
            const auto point = [&](glm::dvec2 share, double up) {
                return glm::dvec3(solid.at) +
                       glm::mix(glm::dvec3(box.low), glm::dvec3(box.high), glm::dvec3(share, up));
            };
            for (const glm::dvec2 normal : seen_normals()) {
                const glm::dvec2 from = 0.5 + (normal + glm::dvec2(normal.y, normal.x)) / 2.0;
                const glm::dvec2 to = from - glm::dvec2(normal.y, normal.x);
                faces.push_back(
                    wall({point(from, 1), point(to, 1), point(to, 0), point(from, 0)}, normal, solid.at, paint, seen));
            }
            faces.push_back({{point({0, 0}, 1), point({1, 0}, 1), point({1, 1}, 1), point({0, 1}, 1)},
                             solid.at,
                             {1, 0, 0},
                             {0, 1, 0},
                             &paint.top,
                             seen});
        }
        for (Polygon& face : faces) face.opacity = opacity_at(solid.at, solid.alpha);
        return faces;
    }

    /// One that is not opaque waits for `draw_films`.
    void draw(const Polygon& face) {
        std::vector<glm::dvec2> corners;
        corners.reserve(face.corners.size());
        for (const glm::dvec3 corner : face.corners) corners.push_back(on_screen(corner));
        for_each_pixel(corners, [&](glm::ivec2 pixel) {
            const std::optional<double> height = cut_with(face.corners, ray_origin(pixel), ray_);
            if (!height || face.opacity == 0 || *height < nearest_[pixel] - 1e-9) return;
            const glm::dvec3 point = ray_origin(pixel) + ray_ * *height - face.start;
            const glm::dvec2 share = glm::fract(glm::dvec2(glm::dot(point, face.across), glm::dot(point, face.down)));
            const Colour colour =
                (*face.texture)[glm::min(glm::ivec2(share * glm::dvec2(face.texture->size)), face.texture->size - 1)];
            if (face.opacity < 1) {
                // A thing is seen through once, whatever its own parts hide.
                Film& film = films_[{pixel.x, pixel.y}];
                if (*height >= film.height) film = {*height, colour, face.opacity};
                return;
            }
            nearest_[pixel] = *height;
            truth.picture[pixel] = colour;
            solids_[pixel] = truth.seen[pixel] = face.seen;
        });
    }

    /// Draws the card's pixels that are behind a faded surface, or else all the others.
    void draw(int index, bool behind_film = false) {
        const Billboard& thing = model_.billboards[index];
        const double opacity = opacity_at(thing.at);
        const glm::dvec2 corner = on_screen(thing.at) - thing.pivot * camera_.zoom;
        for_each_pixel({corner, corner + glm::dvec2(thing.image.size) * camera_.zoom}, [&](glm::ivec2 pixel) {
            const glm::ivec2 texel = glm::floor((sample_point(pixel) - corner) / camera_.zoom);
            if (!thing.image.contains(texel) || opacity == 0) return;
            const double height = height_on(thing, pixel);
            const auto film = films_.find({pixel.x, pixel.y});
            if (behind_film != (film != films_.end() && height < film->second.height - 1e-9)) return;
            const Colour source = thing.image[texel];
            const bool hidden = thing.is_behind ? thing.is_behind(solids_[pixel]) : height < nearest_[pixel] - 1e-9;
            if (thing.silhouette.a != 0 && source.a >= 128) outlines_.push_back({pixel, thing.silhouette, hidden});
            if (hidden) return;
            const double cover = source.a / 255.0 * opacity;
            truth.picture[pixel] =
                blended(source, truth.picture[pixel], cover, thing.blend == Blend::additive ? 1 : 1 - cover);
            if (source.a > 0) truth.seen[pixel] = {.billboard = index};
            if (source.a < 255 || thing.silhouette.a != 0) return;
            for (Outline& outline : outlines_) outline.hidden = outline.hidden || outline.pixel == pixel;
        });
    }

    void draw_films() {
        for (const auto& [place, film] : films_) {
            const glm::ivec2 pixel(place.first, place.second);
            if (film.height >= nearest_[pixel] - 1e-9)
                truth.picture[pixel] = blended(film.colour, truth.picture[pixel], film.opacity, 1 - film.opacity);
        }
    }

    void draw_silhouettes() {
        for (const Outline& outline : outlines_) {
            if (outline.hidden) truth.picture[outline.pixel] = outline.colour;
        }
    }

    /// How near the camera a point on the ground is.
    double row(glm::dvec2 at) const {
        at = after_turns(at, camera_.turn);
        return model_.axis_x.y == 0 ? at.y : at.x + at.y;
    }

    Truth truth;

private:
    /// The nearest faded surface at a pixel.
    struct Film {
        double height = nothing;
        Colour colour;
        double opacity = 0;
    };
    struct Outline {
        glm::ivec2 pixel;
        Colour colour;
        bool hidden;
    };

    glm::dvec2 pixels_of(glm::dvec2 turned) const {
        return (model_.axis_x * turned.x + model_.axis_y * turned.y) * camera_.zoom;
    }

    std::vector<glm::dvec2> seen_normals() const {
        std::vector<glm::dvec2> normals{{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
        std::erase_if(normals, [&](glm::dvec2 normal) { return glm::dot(normal, glm::dvec2(ray_)) < 1e-9; });
        return normals;
    }

    Polygon wall(std::vector<glm::dvec3> corners, glm::dvec2 normal, glm::dvec3 start, const Paint& paint,
                 Seen seen) const {
        glm::dvec3 across(normal.y, normal.x, 0);
        if ((to_screen_ * across).x < 0) across = -across;
        const bool left = after_turns(normal, camera_.turn).y != 0;
        if (seen.ground >= 0) seen.face = left ? Face::left : Face::right;
        return {std::move(corners), start, across, {0, 0, -1}, left ? &paint.left : &paint.right, seen};
    }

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

    /// How far along the axis a level cliff first stands before the card, or infinity.
    double cliff_before(const Billboard& thing, int axis) const {
        double nearest = std::numeric_limits<double>::infinity();
        for (const Ground& ground : model_.grounds) {
            glm::ivec2 cell = glm::floor(thing.at);
            const auto top = [&] {
                const auto found = ground.columns.find({cell.x, cell.y});
                if (found == ground.columns.end()) return -max_height;
                return found->second.slope.is_level() ? found->second.height : max_height;
            };
            if (ground.layer != thing.layer || ground.base > thing.at.z + 1) continue;
            for (int before = top(), crossed = 0; crossed < 8; before = top(), ++crossed) {
                ++cell[axis];
                if (top() > std::max<double>(before, thing.at.z) && top() < max_height)
                    nearest = std::min<double>(nearest, cell[axis]);
            }
        }
        return nearest;
    }

    /// A card is a folding screen: two panels along the ground axes, open to the camera, and the floor beneath. A panel
    /// that meets a cliff goes on along its face.
    double height_on(const Billboard& thing, glm::ivec2 pixel) const {
        if (thing.lies_at_its_height) return thing.at.z;
        const glm::dvec3 ahead = thing.at - ray_origin(pixel);
        if (std::abs(ray_.x) <= 1e-9) return std::max(thing.at.z, row(ahead) / row(ray_));
        glm::dvec2 panels(ahead.y / ray_.y, ahead.x / ray_.x);
        for (int axis = 0; axis < 2 && ray_.x > 0 && ray_.y > 0; ++axis)
            panels[axis] = std::min(panels[axis], (cliff_before(thing, axis) - ray_origin(pixel)[axis]) / ray_[axis]);
        return std::max({thing.at.z, panels.x, panels.y, ray_.x * ray_.y > 0 ? thing.at.z : row(ahead) / row(ray_)});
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
    Raster<double>& nearest_ = truth.heights;
    Raster<Seen> solids_;
    std::map<std::pair<int, int>, Film> films_;
    std::vector<Outline> outlines_;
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
                                for (const Polygon& face : canvas.faces_of(index, cell)) canvas.draw(face);
                            });
        }
        ++index;
    }
}

Truth nearest_faces(const Model& model, const Camera& camera, glm::dvec2 nudge) {
    Canvas canvas(model, camera, nudge);
    Strokes strokes;
    add_columns(model, canvas, strokes, [](glm::ivec2, int) { return nothing; });
    for (int index = 0; index < std::ssize(model.solids); ++index) {
        strokes.emplace(std::pair(0, nothing), [&canvas, index] {
            for (const Polygon& face : canvas.faces_of(index)) canvas.draw(face);
        });
    }
    // On layer 0, what is behind faded things goes first, and then those.
    constexpr double far_behind = -1e6;
    strokes.emplace(std::pair(0, far_behind / 2), [&canvas] { canvas.draw_films(); });
    for (int index = 0; const Billboard& thing : model.billboards) {
        const double order = thing.lies_at_its_height ? far_behind / 4 : canvas.row(thing.at);
        strokes.emplace(std::pair(thing.layer, far_behind + order), [&canvas, index] { canvas.draw(index, true); });
        strokes.emplace(std::pair(thing.layer, order), [&canvas, index] { canvas.draw(index); });
        ++index;
    }
    for (int layer = 0; const auto& [order, stroke] : strokes) {
        if (order.first != std::exchange(layer, order.first)) canvas.forget_heights();
        stroke();
    }
    canvas.draw_silhouettes();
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

double height_in(const Column& column, glm::dvec2 within) {
    for (const std::vector<glm::dvec3>& corners : top_of(column)) {
        if (const auto height = cut_with(corners, {within, 0}, {0, 0, 1}, 1e-9)) return *height;
    }
    throw std::logic_error("the point is outside the column");
}

Truth cast_rays(const Model& model, const Camera& camera) {
    return truth_by(nearest_faces, model, camera);
}

Truth paint_by_rows(const Model& model, const Camera& camera) {
    return truth_by(painted_rows, model, camera);
}

}  // namespace laige::test
