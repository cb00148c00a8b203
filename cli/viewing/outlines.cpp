#include "viewing/outlines.hpp"

#include <algorithm>
#include <optional>

#include <glm/common.hpp>

namespace laige::cli {
namespace {

struct Pen {
    View view;
    std::vector<Line> lines{};
    int marks = 0;

    void line(glm::dvec3 from, glm::dvec3 to) {
        lines.push_back({view.world_to_screen(from), view.world_to_screen(to)});
    }

    /// `rises` go by a corner's x, plus twice its y. Half a top lacks the two edges at the corner that it is `without`.
    void top(glm::dvec3 corner, glm::ivec4 rises, int without = -1) {
        const auto at = [&](int which) { return corner + glm::dvec3(which & 1, which >> 1, rises[which]); };
        for (const glm::ivec2 edge : {glm::ivec2(0, 1), {1, 3}, {3, 2}, {2, 0}}) {
            if (edge.x != without && edge.y != without) line(at(edge.x), at(edge.y));
        }
    }

    void box(glm::dvec3 low, glm::dvec3 high) {
        const auto at = [&](int corner) { return glm::mix(low, high, glm::bvec3(corner & 1, corner & 2, corner & 4)); };
        for (int corner = 0; corner < 8; ++corner) {
            for (const int axis : {1, 2, 4}) {
                if ((corner & axis) == 0) line(at(corner), at(corner | axis));
            }
        }
    }
};

/// Once for each quad, though several passes may draw it.
void for_each_quad(const DrawList& list, const auto& visit) {
    for (const Batch& batch : list.batches) {
        const bool has_colour =
            batch.pass == Pass::colour || batch.pass == Pass::solid || batch.pass == Pass::tested_colour;
        if (!has_colour || batch.behind_veil) continue;
        for (const Instance& quad : list.instances_of(batch)) visit(quad);
    }
}

/// Of the pre-drawn cell that has this least corner.
glm::ivec4 rises_of_block(World& world, std::span<const ListedTilemap> tilemaps, glm::dvec3 corner) {
    for (const ListedTilemap& tilemap : tilemaps) {
        if (tilemap.kind != TilemapKind::ground) continue;
        const Cell cell = world.cell(tilemap.id, glm::round(glm::dvec2(corner))).value_or(Cell());
        const auto [a, b, c, d] = cell.slope.rises;
        if (cell.tile != no_tile && cell.height == corner.z) return {a, b, d, c};
    }
    return {};
}

/// Finds the boxes round height maps, once for each picture and scale.
class MapBounds {
public:
    MapBounds(const Pack& pack, const DrawList& list) : pack_(pack), list_(list) {}

    /// From the quad's position.
    std::optional<SolidBox> of(const Instance& quad) {
        const std::size_t baked = list_.tables->frames.size();
        const Picture picture{quad.frame() < baked ? quad.frame() : list_.parts[quad.frame() - baked].frame,
                              {quad.scale_x, quad.scale_y}};
        const auto known = std::ranges::find(known_, picture, &Known::first);
        return known != known_.end() ? known->second : known_.emplace_back(picture, measure(picture)).second;
    }

private:
    using Picture = std::pair<std::uint32_t, glm::vec2>;
    using Known = std::pair<Picture, std::optional<SolidBox>>;

    std::optional<SolidBox> measure(Picture picture) const {
        const auto [index, scale] = picture;
        const PackTables& tables = *list_.tables;
        const ShapeRecord* shape = tables.shape_of(index);
        if (shape == nullptr) return std::nullopt;
        const HeightMapRecord& map = tables.height_maps[shape->height_map];
        const auto levels = pack_.height_levels(shape->height_map);
        const FrameView frame = FrameView::of(tables.frames[index]);
        const glm::ivec2 stride = glm::ivec2(map.width, map.height) / 256 + 1;
        std::optional<SolidBox> bounds;
        for (glm::ivec2 texel{}; texel.y < map.height; texel.y += stride.y) {
            for (texel.x = 0; texel.x < map.width; texel.x += stride.x) {
                if (pack_.coverage(tables.textures[frame.texture], frame.page, glm::ivec2(frame.position) + texel) !=
                    Coverage::opaque)
                    continue;
                const double z =
                    (map.lowest + double{map.unit} * levels[texel.y * map.width + texel.x]) * std::abs(scale.y);
                const glm::vec3 point(list_.projection.to_ground((frame.corner + glm::vec2(texel) + 0.5F) * scale, z),
                                      z);
                const SolidBox before = bounds.value_or(SolidBox{point, point});
                bounds = {glm::min(before.low, point), glm::max(before.high, point)};
            }
        }
        return bounds;
    }

    const Pack& pack_;
    const DrawList& list_;
    std::vector<Known> known_;
};

}  // namespace

bool is_near_screen(const DrawList& list, glm::dvec3 point) {
    const glm::dvec2 from_middle = list.projection.to_pixels(point - glm::dvec3(list.camera.center, 0));
    const glm::dvec2 reach = glm::dvec2(list.camera.viewport) / (2 * list.camera.zoom) + list.projection.tile_size();
    return std::abs(from_middle.x) < reach.x && std::abs(from_middle.y) < reach.y;
}

std::vector<Line> grid_lines(World& world, const DrawList& list) {
    Pen pen{View(list.projection, list.camera)};
    const std::vector<ListedTilemap> tilemaps = world.tilemaps();
    const auto takes = [&](glm::dvec3 corner) { return is_near_screen(list, corner) && pen.marks++ < most_marks; };
    // Of a stack of blocks, only the last is a cell's top.
    std::optional<glm::dvec3> block;
    const auto finish_stack = [&] {
        if (block && takes(*block)) pen.top(*block, rises_of_block(world, tilemaps, *block));
    };
    for_each_quad(list, [&](const Instance& quad) {
        const glm::dvec3 at = list.position_of(quad);
        const Tilt tilt = quad.tilt();
        if (quad.shape() == Shape::top && quad.scale_x == 1 && quad.scale_y == 1 && takes(at))
            pen.top(at, {0, tilt.rise.x, tilt.rise.y, tilt.rise.x + tilt.rise.y}, tilt.without);
        if (quad.shape() != Shape::block) return;
        const glm::dvec3 corner = at - glm::dvec3(0.5, 0.5, 0);
        if (block && glm::dvec2(*block) != glm::dvec2(corner)) finish_stack();
        block = corner;
    });
    finish_stack();
    return pen.lines;
}

std::vector<Line> shape_lines(const Pack& pack, const DrawList& list) {
    Pen pen{View(list.projection, list.camera)};
    MapBounds map_bounds(pack, list);
    for_each_quad(list, [&](const Instance& quad) {
        if (quad.shape() != Shape::building || pen.marks >= most_marks) return;
        std::vector<SolidBox> boxes = list.boxes_of(quad);
        if (const auto bounds = boxes.empty() ? map_bounds.of(quad) : std::nullopt) boxes.push_back(*bounds);
        for (const SolidBox& box : boxes) {
            const glm::dvec3 low = list.position_of(quad) + glm::dvec3(box.low);
            const glm::dvec3 high = list.position_of(quad) + glm::dvec3(box.high);
            const glm::dvec3 nearest_middle = glm::clamp(glm::dvec3(list.camera.center, 0), low, high);
            if (is_near_screen(list, nearest_middle) && pen.marks++ < most_marks) pen.box(low, high);
        }
    });
    return pen.lines;
}

}  // namespace laige::cli
