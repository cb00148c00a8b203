#include <array>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "support/model.hpp"
#include "support/stage.hpp"

// Nothing that a world or a renderer keeps from earlier frames may show: each picture equals a new world's.
namespace laige::test {
namespace {

constexpr std::uint32_t tilemap_count = 5;
constexpr std::uint32_t second_ground = 1;

/// A world, with the test's own account of what was done to it.
class EditedWorld {
public:
    EditedWorld(const Pack& pack, const WorldOptions& options) : world(must(World::create(pack, options))) { save(); }

    void edit(std::uint32_t tilemap, glm::ivec2 at, const CellEdit& change) {
        must(world.edit(TilemapId{tilemap}, at, change));
        CellEdit& sum = edits_[{tilemap, at.y, at.x}];
        if (change.tile) sum.tile = change.tile;
        if (change.height) sum.height = change.height;
        if (change.tint) sum.tint = change.tint;
    }

    void set_heights(const std::vector<HeightEdit>& heights) {
        must(world.set_heights(TilemapId{0}, heights));
        for (const HeightEdit& change : heights) edits_[{0, change.at.y, change.at.x}].height = change.height;
    }

    void show_all_but(std::uint32_t hidden) {
        hidden_ = hidden;
        for (std::uint32_t tilemap = 0; tilemap < tilemap_count; ++tilemap)
            must(world.show(TilemapId{tilemap}, tilemap != hidden));
    }

    void save() {
        saved_bytes_ = must(world.save_edits());
        saved_edits_ = edits_;
    }

    void restore() {
        must(world.restore_edits(saved_bytes_));
        edits_ = saved_edits_;
    }

    /// In the same state, with default budgets and no past.
    World fresh() const {
        World copy = must(World::create(world.pack()));
        for (const auto& [place, change] : edits_) {
            const auto [tilemap, y, x] = place;
            must(copy.edit(TilemapId{tilemap}, {x, y}, change));
        }
        if (hidden_ < tilemap_count) must(copy.show(TilemapId{hidden_}, false));
        if (world.ticks() > 0) copy.tick(static_cast<std::uint32_t>(world.ticks()));
        return copy;
    }

    World world;

private:
    using Edits = std::map<std::tuple<std::uint32_t, int, int>, CellEdit>;

    Edits edits_;
    Edits saved_edits_;
    std::vector<std::byte> saved_bytes_;
    std::uint32_t hidden_ = tilemap_count;
};

class ChangingTiles : public Stage, public testing::WithParamInterface<std::string> {
protected:
    /// Five by five small chunks of textured and pre-drawn ground, a deck, and three tilemaps that follow the ground.
    Pack bake_level() {
        Model model;
        std::tie(model.axis_x, model.axis_y, model.step) = std::tuple(glm::dvec2(8, 4), glm::dvec2(-8, 4), 4);
        model.settings = fmt::format("chunk_size: 8\ndepth: {}\nfilter: {}", GetParam(), filter);
        model.paints = {maker.paint(), maker.paint(true), maker.paint(), maker.paint(true)};
        model.grounds.resize(2);
        model.grounds[second_ground].base = 4;
        for (int i = 0; i < side * side; ++i) {
            // The far half is flat, as most of a level is.
            model.grounds[0].columns[{i % side, i / side}] = {maker.between(0, 3),
                                                              i / side < side / 2 ? 0 : maker.between(0, 3)};
        }
        for (int x = 4; x < 30; ++x) model.grounds[second_ground].columns[{x, 16}] = {x % 2, 5};
        workspace.write("tree.png", maker.figure({}).image);
        workspace.write("puddle.png", Image({40, 10}, {20, 60, 250, 140}));
        std::string scene = replaced(scene_of(model, workspace), "sprites:",
                                     "  tree: {image: tree.png, pivot: [13, 44]}\n  puddle: {image: puddle.png}\n"
                                     "  ripple: {top: [art/turf.png, art/slab.png], ticks: 3}\nsprites:");
        std::string followers;
        for (const auto& [settings, tile] : {std::pair("kind: overlay", "puddle"),
                                             {"kind: upright", "tree"},
                                             {"name: marks, kind: overlay, layer: 1, lift: 0.5", "ripple"}}) {
            followers += fmt::format("  - {}{}, cells: [", '{', settings);
            for (int i = 0; i < side * side; ++i)
                followers +=
                    fmt::format("{}{}", maker.between(0, 19) == 0 ? tile : ".", i % side == side - 1 ? ", " : " ");
            followers += "]}\n";
        }
        return workspace.bake(replaced(scene, "objects:", followers + "objects:"));
    }

    /// Mostly in view, and half of the time on a chunk's border.
    int coordinate_near(double middle) {
        const int anywhere = static_cast<int>(middle) + maker.between(-10, 10);
        return maker.between(0, 1) == 0 ? anywhere : (anywhere + 4) / 8 * 8 - maker.between(0, 1);
    }

    glm::ivec2 cell_near(const Camera& camera) {
        return {coordinate_near(camera.center.x), coordinate_near(camera.center.y)};
    }

    void edit_a_cell(EditedWorld& subject, const Camera& camera) {
        const auto tilemap = static_cast<std::uint32_t>(std::max(0, maker.between(-3, tilemap_count - 1)));
        CellEdit change;
        const int choice = maker.between(0, 9);
        if (choice < 4) change.tile = choice == 0 ? no_tile : static_cast<TileId>(maker.between(0, 6));
        if (choice >= 3 && choice < 8 && tilemap <= second_ground)
            change.height = maker.between(0, 19) == 0 ? 40 : maker.between(-2, 6);
        if (choice >= 7) change.tint = maker.colour();
        if (choice == 9) change.tint = Colour{255, 255, 255, 128};
        subject.edit(tilemap, cell_near(camera), change);
    }

    void change(EditedWorld& subject, const Camera& camera) {
        const int choice = maker.between(0, 19);
        if (choice < 11) {
            for (int count = choice == 0 ? 150 : maker.between(1, 4); count > 0; --count) edit_a_cell(subject, camera);
        } else if (choice < 13) {
            std::vector<HeightEdit> heights(12);
            for (HeightEdit& height : heights) height = {cell_near(camera), maker.between(0, 4)};
            subject.set_heights(heights);
        } else if (choice < 16) {
            subject.show_all_but(maker.between(0, 2 * tilemap_count));
        } else if (choice == 16) {
            subject.save();
        } else if (choice == 17) {
            subject.restore();
        } else {
            subject.world.tick(2);
        }
    }

    void move(Camera& camera) {
        constexpr std::array zooms{1.0, 1.0, 2.0, 0.75, 0.4};
        const int choice = maker.between(0, 9);
        if (choice < 4) camera.center += glm::dvec2(maker.between(-24, 24), maker.between(-24, 24)) / 16.0;
        if (choice == 4) camera.center = {maker.between(0, side), maker.between(0, side)};
        if (choice == 5) camera.zoom = zooms.at(maker.between(0, 4));
    }

    /// Draws each world through each camera by turns, on one renderer.
    void run(int steps, std::size_t world_count, std::size_t camera_count, const WorldOptions& options) {
        const Pack pack = bake_level();
        Renderer renderer = renderer_for(pack);
        Renderer for_fresh_worlds = renderer_for(pack);
        std::vector<EditedWorld> worlds;
        while (worlds.size() < world_count) worlds.emplace_back(pack, options);
        std::vector<Camera> cameras{{{16, 16}, 1, {200, 120}}, {{30, 8}, 2, {121, 91}}};
        cameras.resize(camera_count);
        int views_of_ground = 0;
        for (int step = 0; step < steps; ++step) {
            Camera& camera = cameras[step % camera_count];
            EditedWorld& subject = worlds[step / camera_count % world_count];
            move(camera);
            // Also where another camera looks, or in a world that is not drawn next.
            change(worlds[maker.between(0, 99) % world_count], cameras[maker.between(0, 99) % camera_count]);
            World fresh = subject.fresh();
            const Image want = draw(for_fresh_worlds, fresh.begin_frame(camera));
            ASSERT_TRUE(same(draw(renderer, subject.world.begin_frame(camera)), want, workspace)) << "step " << step;
            views_of_ground += count_of(want, backdrop) < std::ssize(want.pixels) / 2 ? 1 : 0;
        }
        EXPECT_GT(views_of_ground, steps / 2);
    }

    static constexpr int side = 40;
    std::string filter = "nearest";
    Maker maker{2};
};

INSTANTIATE_TEST_SUITE_P(Rule, ChangingTiles, testing::Values("solid", "screen_row"));

TEST_P(ChangingTiles, OneCamera) {
    run(100, 1, 1, {});
}

TEST_P(ChangingTiles, UnderTheLinearFilter) {
    filter = "linear";
    run(20, 1, 1, {});
}

TEST_P(ChangingTiles, TwoCamerasByTurnsWithinSmallBudgets) {
    run(60, 1, 2, {.cached_chunks = 4, .reserved_tile_quads = 64});
}

TEST_P(ChangingTiles, TwoWorldsOnOneRenderer) {
    run(60, 2, 2, {.cached_chunks = 32, .reserved_tile_quads = 4096});
}

}  // namespace
}  // namespace laige::test
