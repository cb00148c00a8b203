#include <random>

#include "failure.hpp"
#include "frame_cases.hpp"
#include "reference_ground.hpp"
#include "timing.hpp"

// Edits to tiles, each timed with the frame that shows it.

namespace laige::cli {
namespace {

/// 317 is the side of 100,000 cells, all of which the camera shows.
constexpr WorldPlan forest{317, Extra::trees};
const Camera forest_camera{{158.5, 158.5}, 0.09, full_hd};
const Camera quarter_camera{{512, 512}, 0.25, full_hd};

/// Differs from one tick to the next.
Colour tint_at(std::int64_t tick) {
    return {static_cast<std::uint8_t>(128 + tick % 100), 200, 200, 255};
}

/// Gives what to do to a cell, or with `undo` what puts it back.
using Change = std::function<CellEdit(glm::ivec2 cell, bool undo)>;

/// Each frame changes `count` random cells, or puts those of the frame before back, so that the scene does not drift.
Subjects scattered_edits(const SharedGame& game, const std::string& tilemap_name, int side, int count,
                         const Change& change) {
    const TilemapId tilemap = require(game->world.tilemap(tilemap_name));
    return runs_of(game, [=, cells = std::vector<glm::ivec2>(count), random = std::mt19937(1),
                          undo = true](Game& running) mutable {
        undo = !undo;
        if (!undo) {
            for (glm::ivec2& cell : cells) cell = {random() % side, random() % side};
        }
        running.step();
        return microseconds_of([&] {
            for (const glm::ivec2 cell : cells) require(running.world.edit(tilemap, cell, change(cell, undo)));
            running.build();
        });
    });
}

CellEdit one_step_up(glm::ivec2 cell, bool undo) {
    return {.height = plateau_height(cell.x, cell.y) + (undo ? 0 : 1)};
}

CellEdit tinted(glm::ivec2 /*cell*/, bool undo) {
    return {.tint = undo ? Colour{} : tint_at(0)};
}

Subjects forest_edit(Packs& packs, const std::string& tilemap, const Change& change) {
    return scattered_edits(start_game(packs, forest, forest_camera), tilemap, forest.side, 1, change);
}

Subjects felled_tree(Packs& packs) {
    const SharedGame game = start_game(packs, forest, forest_camera);
    const TileId tree = require(game->world.cell(require(game->world.tilemap("trees")), {0, 0})).tile;
    return scattered_edits(game, "trees", forest.side, 1,
                           [tree](glm::ivec2 /*cell*/, bool undo) { return CellEdit{.tile = undo ? tree : no_tile}; });
}

/// A square of 100 by 100 cells gets a new tint in every frame, as under a fog of war.
Subjects tinted_square(Packs& packs, glm::ivec2 center) {
    const SharedGame game = start_game(packs, {1024}, quarter_camera);
    return frames_of(game, [center, ground = require(game->world.tilemap("ground"))](Game& running) {
        const std::int64_t tick = running.world.ticks();
        for (int y = -50; y < 50; ++y) {
            for (int x = -50; x < 50; ++x)
                require(running.world.edit(ground, center + glm::ivec2(x, y), {.tint = tint_at(tick + 100 + x + y)}));
        }
        running.build();
    });
}

/// Times the frame that sets an overlay to `shown`, after one in which it was not.
Subjects switched_tilemap(Packs& packs, bool shown) {
    const SharedGame game = start_game(packs, {1024, Extra::overlays}, quarter_camera);
    return runs_of(game, [shown, overlay = require(game->world.tilemap("overlay2"))](Game& running) {
        const auto build_with = [&](bool state) {
            require(running.world.show(overlay, state));
            running.build();
        };
        build_with(!shown);
        running.step();
        return microseconds_of([&] { build_with(shown); });
    });
}

}  // namespace

BenchCases tile_cases(Packs& packs) {
    return {
        {"trees-still", reference_case, [&] { return frames_of(start_game(packs, forest, forest_camera)); }},
        {"trees-tile", reference_case, [&] { return felled_tree(packs); }},
        {"trees-height", reference_case, [&] { return forest_edit(packs, "ground", one_step_up); }},
        {"trees-tint", reference_case, [&] { return forest_edit(packs, "trees", tinted); }},
        {"tints-in-view", reference_case, [&] { return tinted_square(packs, quarter_camera.center); }},
        {"tints-out-of-view", reference_case, [&] { return tinted_square(packs, {900, 100}); }},
        {"tilemap-show", reference_case, [&] { return switched_tilemap(packs, true); }},
        {"tilemap-hide", reference_case, [&] { return switched_tilemap(packs, false); }},
        {"heights-40", reference_case,
         [&] { return scattered_edits(start_reference_game(packs), "ground", WorldPlan().side, 40, one_step_up); }},
    };
}

}  // namespace laige::cli
