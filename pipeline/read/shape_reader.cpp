#include "read/shape_reader.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>

#include "bake/cache/noted_images.hpp"
#include "read/sections.hpp"
#include "read/unlit_reader.hpp"

namespace laige {
namespace {

void inherit_premultiplied(const yaml::Fields& thing, const yaml::Fields& own, std::span<ImageSource> images) {
    if (own["premultiplied"] || !thing["premultiplied"].boolean().value_or(false)) return;
    for (ImageSource& image : images) image.premultiplied = true;
}

/// A path, or a mapping with `image`.
Art read_wall(const yaml::Value& value, const yaml::Fields& tile, const Art& face, ArtFiles& files) {
    const yaml::Fields own(value.is_map() ? value : yaml::Value(value.document(), nullptr, "side"),
                           {"image", "rect", "grid", "layers", "premultiplied", "unlit"});
    Art wall = files.read_images(value.is_map() ? own.require("image") : value, own);
    inherit_premultiplied(tile, own, wall.sheet.frames);
    if (!own["unlit"]) inherit_unlit(face.sheet.frames, wall.sheet.frames);
    return wall;
}

std::optional<glm::vec3> read_box_corner(const yaml::Value& value, Limit across) {
    const auto parts = value.tuple(3, 3, "a corner, [x, y, z]");
    if (parts.empty()) return std::nullopt;
    const auto x = parts[0].number(across);
    const auto y = parts[1].number(across);
    const auto z = parts[2].number(limits::height);
    return x && y && z ? std::optional(glm::vec3(*x, *y, *z)) : std::nullopt;
}

std::optional<HeightMapSource> read_height_map(const yaml::Value& value, const FrameSource& art, Scene& scene) {
    if (!value) return std::nullopt;
    const yaml::Fields fields(value, {"file", "range"});
    HeightMapSource map{{}, fields.require("range").number_pair(limits::height).value_or(glm::dvec2(0))};
    const yaml::Value files = fields.require("file");
    for (const yaml::Value& file : files.one_or_items()) {
        const auto path = read_source(file, scene);
        if (!path) continue;
        map.files.push_back({*path, file.where()});
        // The baker reports a file that cannot be read.
        if (const auto timeline = read_timeline(*path, scene.notes); timeline && timeline->milliseconds.size() > 1) {
            file.error(fmt::format("{} has {} frames, and a height map has one; list a file for each frame",
                                   quote(path->string()), timeline->milliseconds.size()));
            return std::nullopt;
        }
    }
    if (files && files.one_or_items().empty()) files.expected("a path, or a list of paths");
    if (!files || art.empty()) return std::nullopt;
    const auto is_first_file = [&](const ImageSource& image) {
        return image.path == art.images.front().path && image.frame == 0;
    };
    if (map.files.size() == art.images.size() ||
        (map.files.size() == 1 && std::ranges::all_of(art.images, is_first_file)))
        return map;
    files.error(fmt::format("the art has {} pictures, so 'file' must list a height map for each", art.images.size()));
    return std::nullopt;
}

/// `same`, `mirror`, a path, or a mapping.
TurnArt read_turn(const yaml::Value& value, const yaml::Fields& thing, const Art& own, const ShapeDefinition& shape,
                  ArtFiles& files, Scene& scene) {
    const yaml::Fields fields(
        value.is_map() ? value : yaml::Value(value.document(), nullptr, "turns"),
        {"image", "sheet", "rect", "grid", "layers", "premultiplied", "pivot", "mirror", "height_map", "unlit"});
    TurnArt turn{.pivot = fields["pivot"].number_pair(limits::pivot), .where = value.where()};
    const std::string_view word = value.is_scalar() ? std::string_view(value.node().text) : "";
    turn.mirrored = word == "mirror" || fields["mirror"].boolean().value_or(false);
    if (fields["sheet"]) {
        turn.frames = files.read_sheet(fields).source();
    } else if (word != "mirror" && word != "same") {
        turn.frames = files.read_images(value.is_map() ? fields["image"] : value, fields).source();
        if (!turn.frames.grid) turn.frames.grid = own.grid;
    }
    for (const std::string_view key : {"rect", "grid", "layers", "premultiplied", "height_map", "unlit"}) {
        if (fields[key] && !fields["image"] && !fields["sheet"])
            fields[key].error(quote(key) + " is for the turn's own 'image' or 'sheet'");
    }
    inherit_premultiplied(thing, fields, turn.frames.images);
    turn.height_map = read_height_map(fields["height_map"], turn.frames, scene);
    if (!turn.frames.empty() && shape.height_map && shape.boxes.empty() && !fields["height_map"])
        value.error("the first picture has a 'height_map', so this one needs its own");
    if (!fields["unlit"] && !inherit_unlit(own.sheet.frames, turn.frames.images))
        value.error("the first picture has a mask for 'unlit', so this one needs its own, or 'unlit: false'");
    return turn;
}

}  // namespace

Slope read_slope(const yaml::Value& value) {
    const auto parts = value.tuple(4, 4, "four rises, such as [0, 1, 1, 0]");
    const auto rise = [&](std::size_t corner) {
        return parts.empty() ? 0 : parts[corner].integer(limits::rise).value_or(0);
    };
    return {rise(0), rise(1), rise(2), rise(3)};
}

std::vector<SolidBox> read_boxes(const yaml::Value& value, Limit across) {
    const std::vector<yaml::Value> items = value.items();
    if (items.size() > max_boxes) {
        value.error(fmt::format("a shape has at most {} boxes", max_boxes));
        return {};
    }
    std::vector<SolidBox> boxes;
    for (const yaml::Value& item : items) {
        const auto corners = item.tuple(2, 2, "a list of boxes, each of two corners: [[[0, 0, 0], [1, 1, 2]]]");
        if (corners.empty()) return {};
        const auto first = read_box_corner(corners[0], across);
        const auto second = read_box_corner(corners[1], across);
        if (!first || !second) continue;
        boxes.push_back({glm::min(*first, *second), glm::max(*first, *second)});
        if (first->x == second->x || first->y == second->y) item.error("a box needs some width along both x and y");
    }
    return boxes;
}

std::array<Art, 2> read_walls(const yaml::Fields& fields, const Art& face, ArtFiles& files) {
    const yaml::Value value = fields["side"];
    if (!value.is_list()) {
        const Art both = read_wall(value, fields, face, files);
        return {both, both};
    }
    const auto pair = value.tuple(2, 2, "one texture, or a pair [left, right]");
    if (pair.empty()) return {};
    return {read_wall(pair[0], fields, face, files), read_wall(pair[1], fields, face, files)};
}

ShapeDefinition read_shape(const yaml::Fields& fields, const Art& art, Limit across, ArtFiles& files, Scene& scene) {
    ShapeDefinition shape;
    for (const std::string_view key : {"slope", "turns", "height_map", "boxes"}) {
        if (fields[key]) shape.where = fields[key].where();
    }
    if (!fields["boxes"] && !fields["height_map"] && !fields["turns"]) return shape;
    shape.boxes = read_boxes(fields["boxes"], across);
    if (fields["top"]) {
        for (const std::string_view key : {"height_map", "turns"}) {
            if (fields[key]) fields[key].error(quote(key) + " is for pre-drawn art, and 'top' is a texture");
        }
    }
    shape.height_map = read_height_map(fields["height_map"], art.source(), scene);
    for (const yaml::Value& turn :
         fields["turns"].tuple(3, 3, "the art for turns 1, 2 and 3, such as [mirror, back.png, same]"))
        shape.turns.push_back(read_turn(turn, fields, art, shape, files, scene));
    return shape;
}

}  // namespace laige
