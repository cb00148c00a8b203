#include "support/model.hpp"

#include <cmath>
#include <iterator>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "support/ray_cast.hpp"

namespace laige::test {
namespace {

/// The picture of one block as an artist would draw it, with the middle of its top at the picture's centre.
Image block_picture(const Model& model, const Paint& paint) {
    Model block = model;
    block.paints = {paint};
    block.grounds = {{{{{0, 0}, {0, 0}}}, -1}};
    block.billboards.clear();
    const Truth truth = cast_rays(block, {{0.5, 0.5}, 1, {128, 128}});
    Image picture = truth.picture;
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
        if (truth.seen.pixels[i] == Seen{}) picture.pixels[i] = transparent;
    }
    return picture;
}

std::string tile_of(const Model& model, const Paint& paint, const std::string& name, const Workspace& workspace) {
    if (paint.pre_drawn) {
        workspace.write(name + ".png", block_picture(model, paint));
        return fmt::format("  {0}: {{image: {0}.png, pivot: [64, 64]}}\n", name);
    }
    workspace.write(name + ".png", paint.top);
    workspace.write(name + "-l.png", paint.left);
    workspace.write(name + "-r.png", paint.right);
    return fmt::format("  {0}: {{top: {0}.png, side: [{0}-l.png, {0}-r.png]}}\n", name);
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
    for (int y = low.y; y <= high.y; ++y) {
        cells += "\n     ";
        heights += "\n     ";
        for (int x = low.x; x <= high.x; ++x) {
            const auto found = ground.columns.find({x, y});
            cells += found == ground.columns.end() ? " ." : fmt::format(" paint{}", found->second.paint);
            heights += fmt::format(" {}", found == ground.columns.end() ? 0 : found->second.height);
        }
    }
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
    for (std::size_t i = 0; i < model.paints.size(); ++i)
        tiles += tile_of(model, model.paints[i], fmt::format("paint{}", i), workspace);
    for (std::size_t i = 0; i < model.grounds.size(); ++i) tilemaps += tilemap_of(model.grounds[i], i);
    for (std::size_t i = 0; i < model.billboards.size(); ++i) {
        const Billboard& thing = model.billboards[i];
        const std::string name = fmt::format("thing{}", i);
        workspace.write(name + ".png", thing.image);
        (thing.lies_at_its_height ? tiles : sprites) +=
            fmt::format("  {0}: {{image: {0}.png, pivot: [{1}, {2}]}}\n", name, thing.pivot.x, thing.pivot.y);
        if (thing.lies_at_its_height) {
            tilemaps += fmt::format("  - {{name: {0}, kind: overlay, origin: [{1}, {2}], cells: {0}}}\n", name,
                                    std::floor(thing.at.x), std::floor(thing.at.y));
        } else {
            objects += fmt::format("  - {{name: {0}, sprite: {0}, at: [{1}, {2}{3}], layer: {4}, blend: {5}}}\n", name,
                                   thing.at.x, thing.at.y, thing.follows_ground ? "" : fmt::format(", {}", thing.at.z),
                                   thing.layer, thing.blend == Blend::alpha ? "alpha" : "additive");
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
        model.billboards.push_back(figure({x, y, column.height}));
        model.billboards.back().layer = model.grounds[ground].layer;
    }
}

}  // namespace laige::test
