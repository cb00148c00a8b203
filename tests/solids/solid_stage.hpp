#pragma once

#include <algorithm>

#include "support/ray_cast.hpp"
#include "support/stage.hpp"

namespace laige::test {

/// No pixel's middle is on an edge of a slope.
inline const Camera over_all{{4.013, 4.031}, 1, {560, 400}};

inline Camera at_turn(int turn, Camera camera = over_all) {
    camera.turn = turn;
    return camera;
}

/// A pre-drawn tile of 64 by 32 pixels, with walls that many pixels deep.
inline Image diamond_of(Colour colour, int walls = 0) {
    Image tile({64, 32 + walls}, transparent);
    for (int place = 0; Colour & pixel : tile.pixels) {
        const glm::dvec2 at = glm::dvec2(glm::ivec2(place % 64, place / 64)) - glm::dvec2(31.5, 15.5);
        const double edge = 16 - std::abs(at.x) / 2;
        pixel = at.y > -edge && at.y < edge + walls ? colour : transparent;
        ++place;
    }
    return tile;
}

/// A fixture for models with slopes and boxes.
class SolidStage : public Stage {
protected:
    using Stage::world_of;
    World world_of(const Model& model) { return world_of(scene_of(model, workspace)); }

    testing::AssertionResult shows(World& world, const Model& model, const Camera& camera = over_all) {
        return equals_truth(draw(world, camera), cast_rays(model, camera), workspace);
    }

    testing::AssertionResult is_true(const Model& model, const Camera& camera = over_all) {
        World world = world_of(model);
        return shows(world, model, camera);
    }

    Slope any_slope(int steepest) {
        std::array<int, 4> rises{};
        for (int& rise : rises) rise = maker.between(0, steepest);
        const int lowest = std::ranges::min(rises);
        return {rises[0] - lowest, rises[1] - lowest, rises[2] - lowest, rises[3] - lowest};
    }

    /// Cliffs and slopes in any mixture, unshaded.
    Model rugged(int steepest = 1, glm::ivec2 corner = {0, 0}) {
        Model model = maker.terrain(0, 3, false, corner);
        model.settings = "relief: 0";
        for (auto& [cell, column] : model.grounds[0].columns) {
            if (maker.between(0, 4) < 3) column.slope = any_slope(steepest);
        }
        return model;
    }

    /// It has nothing below its pivot, and in the middle of a cell it touches no wall.
    Billboard pole(glm::dvec3 at) { return {.image = Image({12, 40}, maker.colour()), .pivot = {6, 40}, .at = at}; }

    /// On every third cell, where laige must find their heights.
    Model peopled(Model model) {
        for (int count = 0; const auto& [cell, column] : model.grounds[0].columns) {
            if (count++ % 3 != 0) continue;
            // No two have the same key at any turn, unless they are far apart.
            const glm::dvec2 within(maker.between(7, 8) / 16.0, 9 / 16.0);
            model.billboards.push_back(pole({within + glm::dvec2(cell.first, cell.second), height_in(column, within)}));
            model.billboards.back().follows_ground = true;
        }
        return model;
    }

    /// Fences, a corner, an arch and stairs on level ground, with people among them.
    Model furnished(Solid::Art art, bool as_tiles = true) {
        constexpr float thin = 0.125;
        Model model = peopled(maker.terrain(0, 0));
        const std::vector<std::vector<SolidBox>> shapes{
            {{{0, 0, 0}, {1, thin, 3}}},
            {{{1 - thin, 0, 0}, {1, 1, 2}}},
            {{{0, 0, 0}, {1, thin, 3}}, {{0, thin, 0}, {thin, 1, 3}}},
            {{{0, 0, 0}, {0.25, thin, 3}}, {{0.75, 0, 0}, {1, thin, 3}}, {{0, 0, 3}, {1, thin, 4}}},
            {{{0, 0, 0}, {1, 0.5, 2}}, {{0, 0.5, 0}, {1, 1, 1}}}};
        // The stairs are on a cell that has nobody.
        for (const glm::ivec3 place : {glm::ivec3(1, 1, 0), {2, 2, 1}, {3, 6, 2}, {6, 3, 3}, {4, 3, 4}, {5, 5, 0}})
            model.solids.push_back({shapes[place.z], {place.x, place.y, 0}, place.z % 3, art, as_tiles});
        return model;
    }

    /// Level ground with a thin wall along x, from y = 3.
    Model walled(bool as_tiles = true) {
        Model model = maker.terrain(0, 0);
        for (int x = 0; x < (as_tiles ? 8 : 1); ++x)
            model.solids.push_back(
                {{{{0, 0, 0}, {as_tiles ? 1 : 8, 0.125, 3}}}, {x, 3, 0}, 0, Solid::Art::textures, as_tiles});
        return model;
    }

    /// Picks across the picture, wherever the truth is the same one pixel all round.
    static void expect_picks(World& world, const Model& model, const Camera& camera) {
        const Truth truth = cast_rays(model, camera);
        Frame& frame = world.begin_frame(camera);
        must(frame.build());
        int hits = 0;
        for (int i = 0; i < 61 * 44; ++i) {
            const glm::ivec2 pixel(1 + i % 61 * 9, 1 + i / 61 * 9);
            const Seen want = truth.seen[pixel];
            int same = 0;
            for (int near = 0; near < 9; ++near)
                same += truth.seen[pixel + glm::ivec2(near % 3, near / 3) - 1] == want ? 1 : 0;
            if (same < 9) continue;
            hits += want == Seen{} ? 0 : 1;
            ASSERT_EQ(seen_of(world, frame.pick(glm::dvec2(pixel) + 0.5)), want) << pixel.x << ',' << pixel.y;
        }
        EXPECT_GT(hits, 300);
    }

    Maker maker{7};

private:
    static Seen seen_of(World& world, const std::optional<Hit>& hit) {
        if (!hit) return {};
        const std::string name(hit->kind == Hit::Kind::tile ? world.name(hit->tilemap)
                                                            : must(world.objects().get(hit->object)).name);
        const int index = std::stoi(name.substr(name.find_first_of("0123456789")));
        if (name.starts_with("solid")) return {.solid = index};
        return name.starts_with("thing") ? Seen{.billboard = index}
                                         : Seen{index, -1, hit->cell, hit->height, hit->face};
    }
};

}  // namespace laige::test
