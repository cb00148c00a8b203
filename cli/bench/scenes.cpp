#include "scenes.hpp"

#include <fmt/format.h>

#include "crowd.hpp"
#include "noise.hpp"
#include "reference_ground.hpp"

namespace laige::cli {
namespace {

std::string tiles_section(const SourceFolder& folder, const WorldPlan& plan) {
    std::string text = "tiles:\n" + write_ground_tiles(folder);
    if (plan.extra == Extra::trees || plan.extra == Extra::hills) {
        folder.write("tree.png", mottled({64, 64}, 50, 64));
        text += fmt::format("  {}: {{image: tree.png, pivot: [32, 60]}}\n", ground_kinds);
    }
    return text;
}

std::string sprites_section(const SourceFolder& folder, const WorldPlan& plan) {
    std::string text = "sprites:\n";
    for (int sheet = 0; sheet < sheet_count; ++sheet) {
        folder.write(fmt::format("sheet{}.png", sheet), mottled({512, 512}, 20 + sheet, 64));
        const std::string art =
            fmt::format("image: sheet{}.png, grid: [64, 64], ticks: {}, directions: 8", sheet, 4 + sheet);
        text += fmt::format("  unit{}: {{{}}}\n", sheet, art);
        if (plan.extra == Extra::styles) text += fmt::format("  house{}: {{{}, footprint: [1, 1]}}\n", sheet, art);
    }
    return text;
}

std::string materials_section(const WorldPlan& plan) {
    if (plan.extra != Extra::styles) return "";
    return "materials: {flash: {code: 'vec4 material(vec4 colour) { return mix(colour, colour.aaaa, 0.5); }'}}\n";
}

std::string parallax_section(const SourceFolder& folder) {
    std::string text = "parallax:\n";
    for (const int layer : {-2, -1, 1}) {
        folder.write(fmt::format("sky{}.png", layer), mottled({256, 256}, 30 + layer, layer == -2 ? 0 : 64));
        text += fmt::format("  - {{image: sky{0}.png, layer: {0}, factor: {1}, repeat: true, scroll: [0.001, 0]}}\n",
                            layer, layer * -0.4);
    }
    return text;
}

std::string emitters_section() {
    std::string text = "particles: {warm_up: 120}\nemitters:\n";
    for (int emitter = 0; emitter < 8; ++emitter) {
        text += fmt::format(
            "  - {{sprite: unit0, at: [{}, {}], rate: 1, life: [60, 120], fade_ticks: 30, size: [0.2, 0.5], "
            "blend: additive, velocity: [[-0.02, -0.02, 0.02], [0.02, 0.02, 0.05]]}}\n",
            114 + 4 * emitter, 142 - 4 * emitter);
    }
    return text;
}

std::string tilemaps_section(const SourceFolder& folder, const WorldPlan& plan) {
    const auto grid = [&](const std::string& name, const auto& entry) {
        return folder.write_grid(fmt::format("world-{}-{}.csv", plan.side, name), plan.side, entry);
    };
    const bool hills = plan.extra == Extra::hills;
    const std::string slopes = hills || plan.extra == Extra::slopes
                                   ? ", slopes: " + write_slopes(folder, plan.side, hills ? hill_slope : bump_slope)
                                   : "";
    std::string text =
        fmt::format("tilemaps:\n  - {{name: ground, cells: {}, heights: {}{}}}\n", grid("cells", ground_kind),
                    grid("heights", hills ? hill_height : plateau_height), slopes);
    if (hills || plan.extra == Extra::trees) {
        const auto tree = [&](int x, int y) { return !hills || scramble(x, y, 14) % 8 == 0 ? ground_kinds : -1; };
        text += fmt::format("  - {{name: trees, kind: upright, cells: {}}}\n", grid("trees", tree));
    }
    if (hills) {
        text += fmt::format("  - {{name: roads, kind: overlay, cells: {}}}\n",
                            grid("roads", [](int x, int y) { return x % 20 == 0 || y % 20 == 0 ? 0 : -1; }));
    }
    if (plan.extra == Extra::overlays) {
        for (const int overlay : {1, 2, 3}) {
            const std::string name = fmt::format("overlay{}", overlay);
            text += fmt::format("  - {{name: {}, kind: overlay, tint: '#ffffff80', cells: {}}}\n", name,
                                grid(name, [&](int x, int y) { return ground_kind(x + overlay, y); }));
        }
    }
    return text;
}

std::string districts_section(int side) {
    constexpr int district = 128;
    std::string text = "prefabs:\n  district:\n";
    for (int index = 0; index < district * district / 64; ++index) {
        text += fmt::format("    - {{sprite: unit{}, at: [{}.5, {}.5]}}\n", index % sheet_count,
                            scramble(index, 5, 6) % district, scramble(index, 6, 5) % district);
    }
    text += "objects:\n";
    for (int y = 0; y < side; y += district) {
        for (int x = 0; x < side; x += district) text += fmt::format("  - {{prefab: district, at: [{}, {}]}}\n", x, y);
    }
    return text;
}

std::string objects_section(const WorldPlan& plan) {
    if (plan.extra == Extra::districts) return districts_section(plan.side);
    if (plan.objects == 0) return "";
    constexpr int path_side = 2;
    std::string text = "objects:\n";
    for (int index = 0; index < plan.objects; ++index) {
        const auto coordinate = [&](int axis) {
            return scramble(index, axis, 11) % ((plan.side - path_side) * 16) / 16.0;
        };
        const double x = coordinate(0);
        const double y = coordinate(1);
        text += fmt::format("  - {{name: object{}, type: unit, sprite: unit{}, at: [{}, {}]", index,
                            index % sheet_count, x, y);
        if (plan.extra == Extra::walking_objects)
            text += fmt::format(", path: {{points: [[{0}, {1}], [{0}, {2}]], mode: loop}}", x + path_side, y,
                                y + path_side);
        text += "}\n";
    }
    return text;
}

}  // namespace

std::filesystem::path write_world(const SourceFolder& folder, const WorldPlan& plan) {
    const std::string depth = plan.depth == DepthRule::solid ? "depth: solid\n" : "depth: screen_row\n";
    return folder.write(fmt::format("world-{}.yaml", plan.side),
                        depth + tiles_section(folder, plan) + sprites_section(folder, plan) + materials_section(plan) +
                            parallax_section(folder) + emitters_section() + tilemaps_section(folder, plan) +
                            objects_section(plan));
}

std::filesystem::path write_images(const SourceFolder& folder, int count) {
    std::string scene = "sprites:\n";
    for (int index = 0; index < count; ++index) {
        const int side = 24 + static_cast<int>(scramble(index, 3, 4) % 72);
        const std::string name = fmt::format("image{}.png", index);
        if (!std::filesystem::exists(folder / name)) folder.write(name, mottled({side, side + 8}, index, side));
        scene += fmt::format("  s{}: {{image: {}}}\n", index, name);
    }
    return folder.write(fmt::format("images-{}.yaml", count), scene);
}

}  // namespace laige::cli
