#include "support/model.hpp"

#include <cmath>
#include <iterator>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/common.hpp>

#include "support/ray_cast.hpp"

namespace laige::test {
namespace {

constexpr int picture_side = 256;
constexpr int highest_level = 8;

/// Writes the model's picture as an artist would draw it, with `pivot` in the middle, and gives the keys that name it.
std::string picture_of(const Model& model, glm::dvec2 pivot, int turn, bool with_heights, const std::string& name,
                       const Workspace& workspace) {
    const Truth truth = cast_rays(model, {.center = pivot, .viewport = glm::ivec2(picture_side), .turn = turn});
    Image picture = truth.picture;
    Image levels(picture.size, transparent);
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
        if (truth.seen.pixels[i] == Seen{}) {
            picture.pixels[i] = transparent;
            continue;
        }
        const auto level = static_cast<std::uint8_t>(std::lround(truth.heights.pixels[i] / highest_level * 255));
        levels.pixels[i] = {level, level, level, 255};
    }
    workspace.write(name + ".png", picture);
    std::string keys = fmt::format("image: {0}.png, pivot: [{1}, {1}]", name, picture_side / 2);
    if (!with_heights) return keys;
    workspace.write(name + "-z.png", levels);
    return keys + fmt::format(", height_map: {{file: {}-z.png, range: [0, {}]}}", name, highest_level);
}

Model emptied(const Model& model) {
    return {.axis_x = model.axis_x,
            .axis_y = model.axis_y,
            .step = model.step,
            .settings = {},
            .paints = model.paints,
            .grounds = {},
            .billboards = {},
            .solids = {}};
}

std::string textures_of(int paint) {
    return fmt::format("top: paint{0}.png, side: [paint{0}-l.png, paint{0}-r.png]", paint);
}

std::string art_of(const Model& model, const Solid& solid, const std::string& name, const Workspace& workspace) {
    std::vector<std::string> boxes;
    boxes.reserve(solid.boxes.size());
    for (const auto& [low, high] : solid.boxes)
        boxes.push_back(fmt::format("[[{}, {}, {}], [{}, {}, {}]]", low.x, low.y, low.z, high.x, high.y, high.z));
    const std::string listed = fmt::format(", boxes: [{}]", fmt::join(boxes, ", "));
    if (solid.art == Solid::Art::textures) return textures_of(solid.paint) + listed;
    Model alone = emptied(model);
    alone.solids = {{solid.boxes, {}, solid.paint}};
    const auto picture = [&](int turn) {
        return picture_of(alone, glm::dvec2(solid.is_tile ? 0.5 : 0), turn, solid.art == Solid::Art::height_map,
                          fmt::format("{}-{}", name, turn), workspace);
    };
    if (solid.art == Solid::Art::height_map) return picture(0);
    if (solid.art == Solid::Art::picture) return picture(0) + listed;
    return picture(0) + listed + fmt::format(", turns: [{{{}}}, {{{}}}, {{{}}}]", picture(1), picture(2), picture(3));
}

std::string tile_of(const Model& model, int index, const Workspace& workspace) {
    const Paint& paint = model.paints[index];
    const std::string name = fmt::format("paint{}", index);
    const std::string slope =
        paint.slope.is_level() ? "" : fmt::format(", slope: [{}]", fmt::join(paint.slope.rises, ", "));
    if (paint.pre_drawn) {
        Model block = emptied(model);
        block.grounds = {{{{{0, 0}, {index, 0, paint.slope}}}, -1}};
        return fmt::format("  {}: {{{}{}}}\n", name, picture_of(block, {0.5, 0.5}, 0, false, name, workspace), slope);
    }
    workspace.write(name + ".png", paint.top);
    workspace.write(name + "-l.png", paint.left);
    workspace.write(name + "-r.png", paint.right);
    return fmt::format("  {}: {{{}{}}}\n", name, textures_of(index), slope);
}

std::string tilemap_of(const Ground& ground, std::size_t index) {
    glm::ivec2 low(max_coordinate);
    glm::ivec2 high(-max_coordinate);
    for (const auto& [cell, column] : ground.columns) {
        low = glm::min(low, {cell.first, cell.second});
        high = glm::max(high, {cell.first, cell.second});
    }
    std::string cells;
    std::string heights;
    std::string slopes;
    for (int y = low.y; y <= high.y; ++y) {
        cells += "\n     ";
        heights += "\n     ";
        slopes += "\n     ";
        for (int x = low.x; x <= high.x; ++x) {
            const auto found = ground.columns.find({x, y});
            cells += found == ground.columns.end() ? " ." : fmt::format(" paint{}", found->second.paint);
            heights += fmt::format(" {}", found == ground.columns.end() ? 0 : found->second.height);
            slopes += fmt::format(" {:04}", found == ground.columns.end() ? 0 : found->second.slope.digits());
        }
    }
    if (slopes.find_first_of("123456789") != std::string::npos) heights += "\n    slopes: |" + slopes;
    if (ground.alpha < 255) heights += fmt::format("\n    tint: '#ffffff{:02x}'", ground.alpha);
    return fmt::format(
        "  - name: ground{}\n    origin: [{}, {}]\n    base: {}\n    layer: {}\n    cells: |{}\n    heights: |{}\n",
        index, low.x, low.y, ground.base, ground.layer, cells, heights);
}

}  // namespace

std::string scene_of(const Model& model, const Workspace& workspace) {
    std::string tiles;
    std::string sprites;
    std::string tilemaps;
    std::string objects;
    for (int i = 0; i < std::ssize(model.paints); ++i) tiles += tile_of(model, i, workspace);
    for (std::size_t i = 0; i < model.grounds.size(); ++i) tilemaps += tilemap_of(model.grounds[i], i);
    for (std::size_t i = 0; i < model.solids.size(); ++i) {
        const Solid& solid = model.solids[i];
        const std::string name = fmt::format("solid{}", i);
        (solid.is_tile ? tiles : sprites) += fmt::format("  {}: {{{}}}\n", name, art_of(model, solid, name, workspace));
        (solid.is_tile ? tilemaps : objects) += fmt::format(
            fmt::runtime(solid.is_tile
                             ? "  - {{name: {0}, kind: upright, cells: {0}, origin: [{1}, {2}], heights: {3}, tint: "
                               "'#ffffff{4:02x}'}}\n"
                             : "  - {{name: {0}, sprite: {0}, at: [{1}, {2}, {3}], tint: '#ffffff{4:02x}'}}\n"),
            name, solid.at.x, solid.at.y, solid.at.z, solid.alpha);
    }
    for (std::size_t i = 0; i < model.billboards.size(); ++i) {
        const Billboard& thing = model.billboards[i];
        const std::string name = fmt::format("thing{}", i);
        const auto [r, g, b, a] = thing.silhouette;
        const std::string silhouette = a == 0 ? "" : fmt::format(", silhouette: '#{:02x}{:02x}{:02x}'", r, g, b);
        workspace.write(name + ".png", thing.image);
        (thing.lies_at_its_height ? tiles : sprites) +=
            fmt::format("  {0}: {{image: {0}.png, pivot: [{1}, {2}]}}\n", name, thing.pivot.x, thing.pivot.y);
        if (thing.lies_at_its_height) {
            tilemaps += fmt::format("  - {{name: {0}, kind: overlay, origin: [{1}, {2}], cells: {0}}}\n", name,
                                    std::floor(thing.at.x), std::floor(thing.at.y));
        } else {
            objects +=
                fmt::format("  - {{name: {0}, sprite: {0}, at: [{1}, {2}{3}], layer: {4}, blend: {5}{6}}}\n", name,
                            thing.at.x, thing.at.y, thing.follows_ground ? "" : fmt::format(", {}", thing.at.z),
                            thing.layer, thing.blend == Blend::alpha ? "alpha" : "additive", silhouette);
        }
    }
    return fmt::format(
        "projection: {{axes: {{x: [{}, {}], y: [{}, {}]}}, step: {}}}\nbackground: '#ff00ff'\n{}\n"
        "tiles:\n{}sprites:\n{}tilemaps:\n{}objects:\n{}",
        model.axis_x.x, model.axis_x.y, model.axis_y.x, model.axis_y.y, model.step, model.settings, tiles, sprites,
        tilemaps, objects);
}

Colour Maker::colour() {
    const auto level = [&](int low, int high) { return static_cast<std::uint8_t>(between(low, high)); };
    return {level(0, 220), level(40, 255), level(0, 220), 255};
}

Image Maker::quartered(glm::ivec2 size) {
    const std::vector colours{colour(), colour(), colour(), colour()};
    Image image(size, {});
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) image[{x, y}] = colours[2 * x / size.x + 2 * (2 * y / size.y)];
    }
    return image;
}

Paint Maker::paint(bool pre_drawn) {
    return {quartered({8, 8}), quartered({8, 4}), quartered({8, 4}), pre_drawn};
}

Model Maker::terrain(int low, int high, bool pre_drawn, glm::ivec2 corner) {
    Model model;
    model.paints = {paint(pre_drawn), paint(pre_drawn), paint(pre_drawn)};
    Ground& ground = model.grounds.emplace_back();
    ground.base = low - (pre_drawn ? 1 : 0);
    for (int patch = 0; patch < 16; ++patch) {
        const int height = between(low, high);
        for (int cell = 0; cell < 4; ++cell) {
            const glm::ivec2 at = corner + glm::ivec2(patch % 4 * 2 + cell % 2, patch / 4 * 2 + cell / 2);
            ground.columns[{at.x, at.y}] = {between(0, 2), between(0, 5) == 0 ? between(low, high) : height};
        }
    }
    return model;
}

Billboard Maker::figure(glm::dvec3 at) {
    // Clear margins give trimming something to do.
    Image image({28, 50}, transparent);
    const Image body = quartered({20, 44});
    for (int y = 0; y < body.size.y; ++y) {
        for (int x = 0; x < body.size.x; ++x) image[{x + 3, y + 5}] = body[{x, y}];
    }
    return {.image = image, .pivot = {13, 44}, .at = at};
}

void Maker::populate(Model& model, int count, std::size_t ground) {
    const auto& columns = model.grounds[ground].columns;
    for (int i = 0; i < count; ++i) {
        const auto& [cell, column] = *std::next(columns.begin(), between(0, static_cast<int>(columns.size()) - 1));
        const double x = cell.first + between(5, 11) / 16.0;
        const double y = cell.second + between(5, 11) / 16.0;
        model.billboards.push_back(figure({x, y, height_in(column, {x - cell.first, y - cell.second})}));
        model.billboards.back().layer = model.grounds[ground].layer;
    }
}

}  // namespace laige::test
