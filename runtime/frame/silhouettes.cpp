#include "frame/silhouettes.hpp"

#include <array>
#include <cmath>

#include "frame/geometry.hpp"
#include "internal/pixels_of.hpp"

namespace laige {
namespace {

/// The view as 64 by 64 squares, each of which is marked or not.
class ViewMask {
public:
    explicit ViewMask(const PixelBox& view)
        : corner_(view.min), squares_per_pixel_(side / glm::max(view.max - view.min, 1e-9)) {}

    void mark(const PixelBox& box) {
        const Squares squares = squares_of(box);
        for (int row = squares.first_row; row <= squares.last_row; ++row) rows_[row] |= squares.columns;
    }

    bool meets(const PixelBox& box) const {
        const Squares squares = squares_of(box);
        std::uint64_t marked = 0;
        for (int row = squares.first_row; row <= squares.last_row; ++row) marked |= rows_[row];
        return (marked & squares.columns) != 0;
    }

private:
    static constexpr double side = 64;

    struct Squares {
        int first_row;
        int last_row;
        std::uint64_t columns;
    };

    Squares squares_of(const PixelBox& box) const {
        const auto square = [&](glm::dvec2 pixel) {
            const glm::dvec2 at = (pixel - corner_) * squares_per_pixel_;
            return glm::ivec2(std::min(side - 1, std::max(0.0, at.x)), std::min(side - 1, std::max(0.0, at.y)));
        };
        const glm::ivec2 first = square(box.min);
        const glm::ivec2 last = square(box.max);
        return {first.y, last.y, UINT64_MAX << first.x & UINT64_MAX >> (63 - last.x)};
    }

    glm::dvec2 corner_;
    glm::dvec2 squares_per_pixel_;
    std::array<std::uint64_t, 64> rows_{};
};

}  // namespace

Silhouettes gather_silhouettes(const SceneState& world, const Viewpoint& view, const SpriteList& sprites,
                               const QuadStream::Stretch& cards, QuadStream& stream) {
    const auto box_of = [&](const Instance& quad, const FramePart& part) {
        if (quad.shape() != Shape::card)
            return place(view.projection, view.anchor, quad, FrameView::of(world.tables, part)).box();
        const glm::dvec2 from = quad.has(Instance::absolute) ? view.anchor : glm::ivec2(0);
        const glm::dvec2 pivot = pixels_of(view.projection, {quad.x - from.x, quad.y - from.y, quad.z});
        const double radius =
            world.art.radius_of(part.frame) * std::max(std::abs(quad.scale_x), std::abs(quad.scale_y));
        return PixelBox{pivot - radius, pivot + radius};
    };
    ViewMask mask(view.box);
    Silhouettes gathered{{{static_cast<std::uint32_t>(stream.instances().size()), 0}, cards.traits}};
    std::optional<PixelBox> marked;
    for (std::uint32_t index = cards.instances.first; cards.instances.contains(index); ++index) {
        const Instance quad = stream.instances()[index];
        const FramePart part = sprites.part_of(quad);
        if (part.silhouette.a != 0) {
            const PixelBox box = box_of(quad, part);
            mask.mark(box);
            marked = united(marked.value_or(box), box);
        } else if (marked) {
            const PixelBox box = box_of(quad, part);
            if (!marked->overlaps(box) || !mask.meets(box)) continue;
            const PixelBox shared{glm::max(box.min, marked->min), glm::min(box.max, marked->max)};
            gathered.overlap = united(gathered.overlap.value_or(shared), shared);
        } else {
            continue;
        }
        stream.add(quad, 0);
        ++gathered.cards.instances.count;
    }
    return gathered;
}

}  // namespace laige
