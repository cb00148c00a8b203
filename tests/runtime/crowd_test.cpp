#include <random>

#include "support/model.hpp"
#include "support/stage.hpp"

// How a sprite looks does not depend on how it was asked for, or on the other sprites of its frame.
namespace laige::test {
namespace {

class Crowd : public Stage {
protected:
    World crowd_world(const WorldOptions& options = {}) {
        workspace.write("figure.png", Maker(3).figure({}).image);
        return world_of(
            "sprites: {s: {image: figure.png, grid: [7, 6], pivot: [2.5, 5], ms: 50, directions: 8, clips: {end: "
            "{frames: 3-9, ticks: 1.5, mode: once}}}}",
            options);
    }

    /// Sprites of many sorts, some of them out of view.
    static std::vector<Sprite> crowd(const World& world) {
        const SpriteId figure = must(world.sprite("s"));
        const ClipId end = must(world.pack().clip(figure, "end"));
        std::mt19937 random(1);
        const auto between = [&](float low, float high) {
            return low + (high - low) * static_cast<float>(random() % 256) / 256;
        };
        std::vector<Sprite> sprites;
        sprites.reserve(700);
        for (std::uint32_t i = 0; i < 700; ++i) {
            sprites.push_back({.sprite = figure,
                               .at = {between(-2, 2), between(-2, 2), between(0, 1)},
                               .layer = static_cast<int>(i % 3),
                               .frame = i % 7 == 0 ? i % 32 : no_index,
                               .clip = i % 5 == 0 ? end : none<ClipId>,
                               .started = std::int64_t{i % 40} - 5,
                               .direction = {between(-1, 1), between(-1, 1)},
                               .flip_x = i % 2 == 0,
                               .flip_y = i % 11 == 0,
                               .tint = {255, 200, 255, static_cast<std::uint8_t>(i % 4 == 0 ? 128 : 255)},
                               .blend = i % 13 == 0 ? Blend::additive : Blend::alpha,
                               .id = i});
        }
        return sprites;
    }
};

TEST_F(Crowd, APartThatIsTheWholeChangesNothing) {
    World world = crowd_world();
    world.tick(30);
    const std::vector<Sprite> whole = crowd(world);
    std::vector<Sprite> parts = whole;
    for (Sprite& sprite : parts) sprite.part = PixelRect{0, 0, 7, 6};
    for (const double zoom : {1, 2, 4}) {
        const Camera camera{{0.3125, -0.25}, zoom, {201, 120}};
        const Image picture = draw(world, camera, whole);
        EXPECT_LT(count_of(picture, transparent), 201 * 120 * 3 / 4);
        EXPECT_TRUE(same(draw(world, camera, parts), picture, workspace)) << zoom;
    }
}

TEST_F(Crowd, AClearSpriteOfAnotherSortChangesNoOther) {
    World world = crowd_world();
    std::vector<Sprite> sprites = crowd(world);
    for (Sprite& sprite : sprites) std::tie(sprite.tint, sprite.blend) = std::pair(white, Blend::alpha);
    const Camera camera{{0.3125, -0.25}, 2, {201, 120}};
    const Image picture = draw(world, camera, sprites);
    EXPECT_LT(count_of(picture, transparent), 201 * 120 * 3 / 4);
    const SpriteId figure = must(world.sprite("s"));
    for (Sprite other :
         {Sprite{.sprite = figure, .scale = {2, 2}}, Sprite{.sprite = figure, .rotation = 1},
          Sprite{.sprite = figure, .facing = Facing::ground}, Sprite{.sprite = figure, .at = {0, 0, -1}}}) {
        other.frame = 9;
        other.tint = transparent;
        sprites.push_back(other);
        EXPECT_TRUE(same(draw(world, camera, sprites), picture, workspace)) << sprites.size();
    }
}

TEST_F(Crowd, PastTheBudgetTheNewestStayWhateverWasCulled) {
    World world = crowd_world({.max_sprites = 90, .on_warning = [](const Warning&) {}});
    std::vector<Sprite> sprites = crowd(world);
    for (std::size_t i = 0; i < sprites.size(); i += 3)
        sprites[i].part = PixelRect{1, 2, 4, static_cast<std::uint16_t>(1 + i % 4)};
    const Camera camera{{0, 0}, 1, {150, 80}};
    const Image newest = draw(world, camera, std::span(sprites).last(90));
    EXPECT_LT(count_of(newest, transparent), 150 * 80);
    EXPECT_TRUE(same(draw(world, camera, sprites), newest, workspace));
}

}  // namespace
}  // namespace laige::test
