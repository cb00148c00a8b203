#include "frame/tile_colours.hpp"

#include <cstring>

#include <glm/common.hpp>

namespace laige {
namespace {

constexpr int sample_count = 256;

/// A mean that is wanted of one frame, over a parallelogram of its texels.
struct Probe {
    const FrameRecord* frame;
    glm::dvec2 corner;
    glm::dvec2 across;
    glm::dvec2 down;
    float weight;
    glm::vec4* mean;
};

void sample(const Probe& probe, std::span<const std::uint8_t> page, int width) {
    const FrameRecord& frame = *probe.frame;
    glm::vec4 sum{};
    for (int index = 0; index < sample_count; ++index) {
        // These multiples spread evenly, and fall in step with no pattern in the art.
        const glm::dvec2 share = glm::fract(0.5 + glm::dvec2(0.7548776662, 0.5698402910) * static_cast<double>(index));
        const glm::dvec2 at = probe.corner + probe.across * share.x + probe.down * share.y;
        if (at.x < 0 || at.y < 0 || at.x >= frame.width || at.y >= frame.height) continue;
        const auto* texel =
            &page[4 * ((frame.y + static_cast<std::size_t>(at.y)) * width + frame.x + static_cast<std::size_t>(at.x))];
        sum += glm::vec4(texel[0], texel[1], texel[2], texel[3]);
    }
    // Whole numbers add up to the same in any order.
    *probe.mean = glm::round(sum * (probe.weight / sample_count));
}

void add_probes(const SceneState& world, const LookRecord& look, TileColours& colours, std::vector<Probe>& probes) {
    const auto add_whole = [&](std::uint32_t index, float weight, glm::vec4& mean) {
        const FrameRecord& frame = world.tables.frames[index];
        probes.push_back({&frame, {}, {frame.width, 0}, {0, frame.height}, weight, &mean});
    };
    const glm::dvec2 axis_x = world.projection.axis_x();
    const glm::dvec2 axis_y = world.projection.axis_y();
    if (look.left != no_index) {
        add_whole(look.left, 1, colours.left);
        add_whole(look.right, 1, colours.right);
    }
    if (look.top != no_index) {
        add_whole(look.top, 1, colours.top);
        return;
    }
    const FrameRecord& frame = world.tables.frames[look.picture];
    if (!look.covers_cell) {
        const double cell_area = std::abs(axis_x.x * axis_y.y - axis_x.y * axis_y.x);
        add_whole(look.picture, static_cast<float>(frame.width * (frame.height / cell_area)), colours.top);
        return;
    }
    const bool walled = frame.top_y != FrameRecord::no_walls;
    const glm::dvec2 middle =
        glm::dvec2(-FrameView::of(frame).corner) + (walled ? glm::dvec2(frame.top_x, frame.top_y) : glm::dvec2(0));
    // A little inside the top, since art may miss its edges.
    constexpr double inset = 0.875;
    probes.push_back(
        {&frame, middle - (axis_x + axis_y) * (inset / 2), axis_x * inset, axis_y * inset, 1, &colours.top});
    if (!walled || look.left != no_index) return;
    const glm::dvec2 down(0, world.projection.step() / 2);
    const glm::dvec2 front = middle + (axis_x + axis_y) / 2.0 + down / 2.0;
    probes.push_back({&frame, front, -axis_x * inset, down, 1, &colours.left});
    probes.push_back({&frame, front, -axis_y * inset, down, 1, &colours.right});
}

}  // namespace

LAIGE_COLD Result<std::vector<TileColours>> measure_tile_colours(const SceneState& world) {
    const PackTables& tables = world.tables;
    std::vector<TileColours> colours(world.tiles.size());
    std::vector<Probe> probes;
    for (std::size_t index = 0; index < colours.size(); ++index)
        add_probes(world, tables.looks[tables.tile_steps[world.tiles[index].steps.first].shows], colours[index],
                   probes);

    std::vector<std::vector<std::uint32_t>> by_page(tables.pages.size());
    for (std::uint32_t index = 0; const Probe& probe : probes)
        by_page[tables.textures[probe.frame->texture].pages.first + probe.frame->page].push_back(index++);
    std::vector<std::uint8_t> rgba;
    for (const auto& members : by_page) {
        if (members.empty()) continue;
        const FrameRecord& first = *probes[members.front()].frame;
        const TextureRecord& texture = tables.textures[first.texture];
        rgba.resize(4 * texture.page_texels());
        if (auto decoded = world.pack.decode_page(texture, first.page, rgba); !decoded) return fail(decoded.error());
        for (const std::uint32_t index : members) sample(probes[index], rgba, texture.width);
    }
    return colours;
}

}  // namespace laige
